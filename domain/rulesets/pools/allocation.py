"""Before the war: each supreme command shares its points in secret."""

from domain.engine.fields import Allocation
from domain.engine.waits import Phase
from domain.rulesets.pools.components import AGGRESSOR, INITIATIVE_HOLDER
from domain.rulesets.pools.exhaustion import leave_idle
from domain.rulesets.pools.logistics import lay_in_stockpile
from domain.rulesets.pools.options import Game
from domain.rulesets.pools.pool import INITIATIVE, POOL_NAMES, Pool, pools_of


async def allocation(game: Game) -> Phase:
    await game.together(_allocate(game, seat) for seat in game.rules.seats)

    # The west comes first, and so takes a tie. Even that there was a tie stays secret.
    first = max(game.rules.seats, key=lambda seat: Pool(game, seat, INITIATIVE).value)
    far_side = game.rules.lines[game.rules.far_side(first)].place
    inputs = {"line": far_side, "turns": game.rules.house.turns}
    game.explain("first-initiative", "starts-the-war", inputs, seat=first)
    game.mark(AGGRESSOR, first)
    game.mark(INITIATIVE_HOLDER, first)
    return Phase("command", new_turn=True)


async def _allocate(game: Game, seat: str) -> None:
    total = game.rules.points
    form = Allocation("Your five pools", POOL_NAMES, total, "allocation")
    points = await game.ask(seat, "allocate", form, {"points": total})
    for pool in pools_of(game, seat):
        pool.fill(points[pool.id], "allocation")
        if pool.is_gone and game.rules.house.exhaustion.pool_allocated_nothing == "idle":
            leave_idle(pool)
    lay_in_stockpile(game, seat)
