"""Anti-tank fire: an aimed shot, a reload and a snap shot, and then strike against armour."""

from collections.abc import Sequence
from fractions import Fraction

from domain.board import Point
from domain.engine.fields import Choice
from domain.engine.forms import Omissible
from domain.events import Modifier
from domain.mechanics import geometry
from domain.mechanics.dice_odds import chance_to_total, either, net_scores
from domain.rulesets.miniatures.activation import (
    Activation,
    Drill,
    Members,
    Order,
    measured,
    why_unseen,
)
from domain.rulesets.miniatures.armoury import AntiTank
from domain.rulesets.miniatures.battlefield import Battlefield, Unit, set_traits
from domain.rulesets.miniatures.casualties import lose, suffer, take_hits
from domain.rulesets.miniatures.house import Gunnery, needed_at
from domain.rulesets.miniatures.options import Game

SHOTS = ("aimed", "snap")
ROUNDS = "anti_tank_rounds"
"""A trait, which a weapon has only once a double has left it short."""


def weapon_of(unit: Unit) -> AntiTank:
    assert unit.profile.anti_tank, f"{unit.id} has an anti-tank weapon"
    return unit.profile.anti_tank


def _cost(activation: Activation, unit: Unit) -> int:
    """One action to fire, and one more to reload after a shot."""
    return 2 if activation.shots[unit.id] else 1


def _can_shoot(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    return (
        unit.is_deployed
        and unit.profile.anti_tank is not None
        and unit.piece.number(ROUNDS, 1) > 0
        and activation.shots[unit.id] < len(SHOTS)
        and activation.actions_left(unit) >= _cost(activation, unit)
    )


def _objection(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    weapon, target = weapon_of(unit), order.victim
    if not target.profile.is_vehicle and not weapon.dice_against_infantry:
        return f"{target.name} is not a vehicle."
    if (inches := order.range_from(ground, unit.point)) is not None:
        if order.is_nearer_than(weapon.min_range, ground, unit.point):
            return f"The {weapon.name} has a minimum range of {weapon.min_range} inches."
        if not weapon.strike_at(inches) or needed_at(inches, ground.house.gunnery.to_hit) is None:
            return f"{target.name} is out of range of {unit.name}, at {inches} inches."
    return why_unseen(ground, unit, order)


def measured_shot(ground: Battlefield, activation: Activation, units: Sequence[Unit]) -> Members:
    if not ground.by_tape:
        return {}
    aspect = Choice("Where it is struck, if not in front", ("front", "side", "rear"))
    return {**measured(ground), "aspect": Omissible(aspect, "front")}


async def _shoot(game: Game, activation: Activation, order: Order) -> None:
    """One after another. Once the target is lost, the rest hold their fire."""
    for unit in order.units:
        if order.victim.id not in game.table.pieces:
            return
        shot = SHOTS[activation.shots[unit.id]]
        activation.spend(unit, _cost(activation, unit))
        activation.shots[unit.id] += 1
        await take_shot(game, unit, unit.point, order, shot, has_moved=unit.id in activation.moved)


async def take_shot(
    game: Game, unit: Unit, origin: Point, order: Order, shot: str, *, has_moved: bool = False
) -> None:
    ground, weapon, target = Battlefield.of(game), weapon_of(unit), order.victim
    table, cover = ground.house.gunnery, order.cover_of(ground, target)
    inches = order.range_from(ground, origin) or 0
    needs = needed_at(inches, table.to_hit) or table.to_hit[-1].needs
    applied = {
        "snap-shot": table.snap_shot if shot == "snap" else 0,
        "moved": table.moved if has_moved else 0,
        "cover": table.cover[cover],
        "shock": -unit.shock,
    }
    roll = await game.roll(f"{unit.owner}/the-shot", 2, seat=unit.owner)
    score = roll.total + sum(applied.values())
    inputs = {"piece": unit.id, "target": target.id, "shot": shot, "range": inches}
    game.explain(
        "anti-tank",
        "hit" if score >= needs else "miss",
        inputs | {"needs": needs, "score": score},
        seat=unit.owner,
        modifiers=[Modifier(source=why, value=by) for why, by in applied.items() if by],
        rolls=roll.events,
        odds=either("hit", chance_to_total(2, needs - sum(applied.values())), "miss"),
    )
    _count_the_round(game, unit, is_double=roll.faces[0] == roll.faces[1])
    if score < needs:
        return
    if target.profile.is_vehicle:
        # From off the table, a missile flies further than the range to its firing point.
        strike = weapon.strike_at(max(inches, weapon.min_range))
        aspect = order.aspect or _aspect(ground, target, origin)
        await strike_at(game, target, strike, aspect, unit.owner)
    else:
        await _burst_among_infantry(game, unit, target, cover)


def _count_the_round(game: Game, unit: Unit, *, is_double: bool) -> None:
    if (rounds := unit.piece.number(ROUNDS)) > 0:
        set_traits(game, unit.id, **{ROUNDS: rounds - 1})
        if rounds == 1:
            game.explain("ammunition", "out", {"piece": unit.id})
    elif is_double and weapon_of(unit).runs_short:
        game.explain("ammunition", "last-round", {"piece": unit.id})
        set_traits(game, unit.id, **{ROUNDS: 1})


async def strike_at(game: Game, target: Unit, strike: int, aspect: str, firer: str) -> None:
    table, armour = game.rules.house.gunnery, target.profile.armour or 0
    strikes = await game.roll(f"{firer}/strike", strike, seat=firer)
    saves = await game.roll(f"{target.owner}/armour", armour, seat=target.owner)
    scored = sum(face >= table.strike_on[aspect] for face in strikes.faces)
    saved = sum(face >= table.save_on for face in saves.faces)
    net = max(scored - saved, 0)
    outcome = _damage(net, table)
    inputs = {"target": target.id, "aspect": aspect, "strike": strike, "scored": scored}
    game.explain(
        "strike",
        outcome,
        inputs | {"armour": armour, "saved": saved},
        seat=firer,
        rolls=(*strikes.events, *saves.events),
        odds=_odds_of_damage(strike, aspect, armour, table),
    )
    if outcome == "destroyed":
        await lose(game, target.id, "destroyed", firer)
        return
    if outcome == "immobilised":
        set_traits(game, target.id, immobile=True)
    await suffer(game, target.id, firer, shock=net)


def _damage(net_hits: int, table: Gunnery) -> str:
    if net_hits >= table.destroys_at:
        return "destroyed"
    if net_hits >= table.immobilises_at:
        return "immobilised"
    return "shaken" if net_hits else "unharmed"


def _odds_of_damage(strike: int, aspect: str, armour: int, table: Gunnery) -> dict[str, Fraction]:
    odds: dict[str, Fraction] = {}
    for net, chance in net_scores(strike, table.strike_on[aspect], armour, table.save_on).items():
        damage = _damage(net, table)
        odds[damage] = odds.get(damage, 0) + chance
    return odds


async def _burst_among_infantry(game: Game, unit: Unit, target: Unit, cover: str) -> None:
    dice = weapon_of(unit).dice_against_infantry
    roll = await game.roll(f"{unit.owner}/the-missile", dice, seat=unit.owner, summed=True)
    per_hit = game.rules.house.fire.pips_per_missile_hit[cover]
    hits = roll.total // per_hit
    inputs = {"target": target.id, "dice": dice, "score": roll.total, "per_hit": per_hit}
    game.explain(
        "missile-effect",
        "hit" if hits else "miss",
        inputs | {"hits": hits},
        seat=unit.owner,
        rolls=roll.events,
        odds=either("hit", chance_to_total(dice, per_hit), "miss"),
    )
    await take_hits(game, target.id, hits, unit.owner)


def _aspect(ground: Battlefield, target: Unit, origin: Point) -> str:
    """A vehicle faces the way it last moved, and at first away from its own edge."""
    match target.piece.trait("facing"):
        case [int(x), int(y)]:
            facing = x, y
        case _:
            facing = ground.rules.sides[target.owner].facing
    return geometry.aspect(target.point, facing, origin)


SHOOT = Drill(
    "anti-tank",
    "Anti-tank shot",
    _can_shoot,
    _shoot,
    lambda ground, activation: ground.targets(activation.seat),
    _objection,
    measured_shot,
)
