"""What hits do: Shock, kills, broken troops and lost vehicles."""

from collections.abc import Sequence
from fractions import Fraction

from domain.engine.fields import Number
from domain.engine.forms import Omissible
from domain.mechanics.dice_odds import chance_of_any, either
from domain.rulesets.miniatures.activation import Activation, Drill, Members, Order
from domain.rulesets.miniatures.battlefield import Battlefield, Unit, set_traits, unit_now
from domain.rulesets.miniatures.house import Fire
from domain.rulesets.miniatures.movement import get_out
from domain.rulesets.miniatures.options import Game


async def take_hits(game: Game, piece: str, hits: int, firer: str) -> None:
    """A die for each hit. A kill wrecks a soft vehicle, and armour keeps all but Shock out."""
    if not hits or piece not in game.table.pieces:
        return
    roll = await game.roll(f"{firer}/effect-of-hits", hits, seat=firer)
    unit, table = unit_now(game, piece), game.rules.house.fire
    if unit is None:
        return
    kills = sum(face >= table.kill_on for face in roll.faces)
    shock = sum(face >= table.shock_on for face in roll.faces) - kills
    if unit.profile.armour:
        kills, shock = 0, min(kills + shock, 1)
    kills = min(kills, unit.men or 1)
    inputs = {"piece": piece, "kills": kills, "shock": shock or None}
    outcome = _worst_harm(unit) if kills else "shock" if shock else "near-miss"
    odds = _odds_of_harm(unit, hits, table)
    game.explain("hits", outcome, inputs, seat=firer, rolls=roll.events, odds=odds)
    if outcome == "wrecks":
        await lose(game, piece, "destroyed", firer)
    else:
        await suffer(game, piece, firer, shock=shock, kills=kills)


def _worst_harm(unit: Unit) -> str:
    return "wrecks" if unit.profile.is_vehicle else "kills"


def _odds_of_harm(unit: Unit, hits: int, table: Fire) -> dict[str, Fraction]:
    harm, worst = chance_of_any(hits, table.shock_on), chance_of_any(hits, table.kill_on)
    if unit.profile.armour:
        return either("shock", harm, "near-miss")
    return {_worst_harm(unit): worst, "shock": harm - worst, "near-miss": 1 - harm}


async def suffer(game: Game, piece: str, firer: str, *, shock: int, kills: int = 0) -> None:
    unit = unit_now(game, piece)
    if unit is None or not (shock or kills):
        return
    shock, men = unit.shock + shock, unit.men - kills
    if unit.profile.is_vehicle:
        set_traits(game, piece, shock=shock)
        if shock > unit.profile.crew_morale:
            await lose(game, piece, "abandoned", firer)
    elif men <= 0:
        await lose(game, piece, "killed", firer)
    else:
        set_traits(game, piece, men=men, shock=shock or None)
        if shock > men * game.rules.house.fire.breaks_at_shock_per_man:
            await lose(game, piece, "broken", firer)


async def lose(game: Game, piece: str, how: str, firer: str) -> None:
    if piece not in game.table.pieces:
        return
    passengers = [unit.id for unit in Battlefield.of(game).passengers(piece)]
    game.explain("crew-morale" if how == "abandoned" else "loss", how, {"piece": piece})
    for passenger in passengers:
        get_out(game, passenger)
    game.remove(piece, how)
    if how == "destroyed":
        for passenger in passengers:
            await take_hits(game, passenger, game.rules.house.gunnery.hits_on_passengers, firer)


def _shaken(ground: Battlefield, activation: Activation) -> list[Unit]:
    return [unit for unit in activation.in_command(ground) if unit.shock]


def _asks(ground: Battlefield, activation: Activation, units: Sequence[Unit]) -> Members:
    return {"initiatives": Omissible(Number("Initiatives to spend, if more than one", 1, 4), 1)}


async def _remove_shock(game: Game, activation: Activation, order: Order) -> None:
    unit = order.victim
    removed = min(order.initiatives, unit.shock, activation.initiatives(Battlefield.of(game)))
    activation.initiatives_used += removed
    inputs = {"leader": order.units[0].id, "piece": unit.id, "shock": removed}
    game.explain("remove-shock", "removed", inputs, seat=activation.seat)
    set_traits(game, unit.id, shock=unit.shock - removed or None)


REMOVE_SHOCK = Drill(
    "remove-shock",
    "Remove Shock",
    lambda ground, activation, unit: activation.initiatives(ground),
    _remove_shock,
    _shaken,
    asks=_asks,
    alone=True,
    by_leader=True,
)
