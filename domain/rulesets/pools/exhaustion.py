"""What happens when a pool hits zero.

A cascade always ends. Within it, a pool can only come back to zero through a die that also lowers
a maximum, and a pool that is gone for good takes effect once in a turn.
"""

from domain.engine.fields import Choice, Field, Settled
from domain.engine.forms import Members
from domain.mechanics.effect_dice import WORTH
from domain.rulesets.pools.components import track_of
from domain.rulesets.pools.effect_rolls import explain_effect, roll_effect
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.pool import POOL_NAMES, WILL, Pool, pools_of
from domain.rulesets.pools.will import give_morale_cards
from domain.seats import only

_DICE_AT_FIRST = 2
_WILL_FIRST = sorted(POOL_NAMES, key=lambda pool: pool != WILL)
_NEVER = "never"
_CASCADE = "cascade"


def is_due(game: Game, seat: str) -> bool:
    """Whether a pool stands at zero with nobody seeing to it."""
    return not is_under_way(game, seat) and _next_due(game, seat) is not None


def is_under_way(game: Game, seat: str) -> bool:
    return bool(game.table.marker(track_of(seat, _CASCADE)))


def begin_cascade(game: Game, seat: str) -> None:
    """A side has one cascade at a time, which deals with all that comes up while it runs."""
    game.mark(track_of(seat, _CASCADE), True, only(seat))


async def cascade(game: Game, seat: str) -> None:
    while pool := _next_due(game, seat):
        if pool.is_gone:
            game.mark(_last_effect(pool), game.table.turn, only(seat))
            game.explain("gone-for-good", "gone", {"pool": pool.track}, audience=only(seat))
        await (_exhaust_will(game, pool) if pool.id == WILL else _exhaust(game, pool))
    game.mark(track_of(seat, _CASCADE), None)


def leave_idle(pool: Pool) -> None:
    """While its maximum is zero, this pool has no effect."""
    pool.game.mark(_last_effect(pool), _NEVER, only(pool.seat))


def _last_effect(pool: Pool) -> str:
    return f"{pool.track}-last-effect"


def _next_due(game: Game, seat: str) -> Pool | None:
    # Will goes first: it is the one public step, so no secret prompt may come before it.
    table = game.table
    for name in _WILL_FIRST:
        if table.track(track_of(seat, name)) <= 0:
            pool = Pool(game, seat, name)
            has_had_effect = table.marker(_last_effect(pool)) in (table.turn, _NEVER)
            if not (pool.is_gone and has_had_effect):
                return pool
    return None


async def _exhaust(game: Game, pool: Pool) -> None:
    seat, secret = pool.seat, only(pool.seat)
    will = Pool(game, seat, WILL)
    dice = _DICE_AT_FIRST + pool.exhaustions
    game.adjust(pool.exhaustions_track, 1, "exhaustion")
    pool.refresh("exhaustion")

    roll = await roll_effect(game, seat, f"{pool.id}-exhaustion", dice, secret)
    about = {"pool": pool.track, "faces": roll.faces}
    explain_effect(game, "exhaustion", roll, about)

    # A blank die does nothing wherever it goes, so nobody is asked about it.
    telling = {f"die-{n}": face for n, face in enumerate(roll.faces, 1) if WORTH[face]}
    assigned = await game.ask(
        seat, "assign-dice", lambda: _assignment_form(telling, pool, will), about, audience=secret
    )
    for target in (pool, will):
        points = sum(WORTH[telling[die]] for die, to in assigned.items() if to == target.id)
        _wear_down(game, target, points, "exhaustion")


def _assignment_form(dice: dict[str, int], *pools: Pool) -> Field[dict[str, str]]:
    """A pool that is gone can't soak up dice."""
    left = [pool for pool in pools if not pool.is_gone]
    if not dice or not left:
        return Settled({})
    if len(left) == 1:
        return Settled(dict.fromkeys(dice, left[0].id))
    options = {pool.id: f"{pool.name} ({pool.value} of {pool.maximum})" for pool in left}
    choices = {die: Choice(f"The {face} lowers", options) for die, face in dice.items()}
    return Members("Assign each die", **choices)


async def _exhaust_will(game: Game, will: Pool) -> None:
    seat, secret = will.seat, only(will.seat)
    enemy = game.rules.enemy_of(seat)
    cards = 1 + will.exhaustions
    game.explain("will-exhaustion", "exhausted", {"enemy": enemy, "cards": cards}, seat=seat)
    game.adjust(will.exhaustions_track, 1, "will-exhaustion")
    will.refresh("will-exhaustion")
    give_morale_cards(game, enemy, cards)

    pools = pools_of(game, seat)
    for_each = game.rules.house.exhaustion.exhausted_will_rolls == "for-each-pool"
    names = [pool.name for pool in pools] if for_each else ["Every pool"]
    roll = await roll_effect(game, seat, "will-exhaustion", len(names), secret, names)
    losses = [WORTH[face] for face in (roll.faces if for_each else roll.faces * len(pools))]
    inputs = {"pools": [pool.track for pool in pools], "losses": losses}
    explain_effect(game, "worn-down", roll, inputs)
    for pool, points in zip(pools, losses, strict=True):
        _wear_down(game, pool, points, "will-exhaustion")


def _wear_down(game: Game, pool: Pool, points: int, rule: str) -> None:
    if points:
        value_too = game.rules.house.exhaustion.dice_lower == "maximum-and-value"
        pool.lose_for_good(points, rule, value_too=value_too)
