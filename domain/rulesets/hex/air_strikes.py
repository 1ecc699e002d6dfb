"""Air strikes, and the no-fly zone that ends them."""

from functools import partial
from typing import Any

from domain.engine.board_fields import PlaceChoice
from domain.engine.fields import Choice, Field, Settled
from domain.engine.forms import Many, Maybe
from domain.engine.waits import Odds
from domain.rulesets.hex import losses
from domain.rulesets.hex.forces import Forces, chooser, enemy_of
from domain.rulesets.hex.options import Game, Options
from domain.table import Table

NO_FLY_ZONE = "no-fly-zone"
"""A marker: the seats that it grounds."""


def can_strike(seat: str, table: Table, rules: Options) -> bool:
    air_force = rules.air_strikes.get(seat)
    return air_force is not None and air_force.per_turn > 0 and not _is_grounded(table, seat)


def are_due(game: Game, seat: str, turn: int) -> bool:
    return can_strike(seat, game.table, game.rules)


async def strike(game: Game, seat: str) -> None:
    column = game.rules.results_table.air_strike
    odds = losses.odds(column)
    for _ in range(game.rules.air_strikes[seat].per_turn):
        form = partial(_target_form, game, seat)
        place = await game.ask(seat, "air-strike", form, {"seat": seat}, odds=lambda: Odds(odds))
        if place is None:
            return
        roll = await game.roll(f"{seat}/air-strike", sides=len(column), seat=seat)
        hits = column[roll.total - 1]
        told = {"place": place, "rolled": roll.total, "hits": hits}
        result = losses.outcome(hits)
        game.explain("air-strike", result, told, seat=seat, rolls=roll.events, odds=odds)
        if hits:
            await _suffer(game, enemy_of(seat, game.scenario), place, hits)


def _target_form(game: Game, seat: str) -> Field[str | None]:
    forces = Forces.of(game)
    targets = sorted(forces.stacks[forces.enemy(seat)])
    if not targets or _is_grounded(game.table, seat):
        return Settled(None)
    why_not = "An air strike falls on a hex with enemy pieces in it."
    target = PlaceChoice("Strike", game.board, targets, rule="air-strike", why_not=why_not)
    return Maybe(target, "No air strike")


async def _suffer(game: Game, seat: str, place: str, hits: int) -> None:
    def form() -> losses.Losses:
        forces = Forces.of(game)
        stack = forces.weakest_first(forces.at(seat, place))
        return losses.by_number("Pieces to lose", stack, hits, "air-strike")

    who = chooser(game, seat, game.rules.house.losses_chosen_by)
    about = {"seat": seat, "place": place, "count": hits}
    for piece in await game.ask(who, "air-strike-losses", form, about):
        game.remove(piece, losses.ELIMINATED)


# The no-fly zone


def watch_for_a_no_fly_zone(game: Game) -> None:
    for seat, air_force in game.rules.air_strikes.items():
        for trigger in air_force.no_fly_zone:
            value = game.table.track(trigger.track)
            if trigger.is_met_by(value) and not _is_grounded(game.table, seat):
                told = {"value": value, **trigger.as_data()}
                game.explain(NO_FLY_ZONE, "imposed", told, seat=seat)
                game.mark(NO_FLY_ZONE, [*game.table.marker(NO_FLY_ZONE, ()), seat])


def markers(game: Game) -> dict[str, Field[Any]]:
    """So that the umpire can impose the zone, or lift it with an empty list."""
    if not game.rules.air_strikes:
        return {}
    names = {seat: game.scenario.players[seat].name for seat in game.rules.air_strikes}
    grounded = Many("No-fly zone over", Choice("Side", names), distinct=True)
    return {NO_FLY_ZONE: grounded.to(lambda seats: seats or None)}


def _is_grounded(table: Table, seat: str) -> bool:
    return seat in table.marker(NO_FLY_ZONE, ())
