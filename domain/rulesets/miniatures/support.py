"""Off-table support: batteries through their observers, guided missiles, and aircraft."""

from collections.abc import Sequence
from typing import Any

from domain.board import Point, place_at
from domain.engine.board_fields import PieceChoice
from domain.engine.fields import Choice, Field, Settled
from domain.engine.forms import Form, Many, Omissible
from domain.mechanics.dice_odds import chance_of_any, either
from domain.rulesets.miniatures.activation import Activation, Drill, Members, Order, why_unseen
from domain.rulesets.miniatures.anti_tank import measured_shot, strike_at, take_shot
from domain.rulesets.miniatures.armoury import AIRCRAFT, BLIND, LEADER, OBSERVER
from domain.rulesets.miniatures.battlefield import Battlefield, Unit, set_traits
from domain.rulesets.miniatures.house import COVERS
from domain.rulesets.miniatures.mortars import bombard, burst_radius, measured_burst, tube_of
from domain.rulesets.miniatures.options import Game
from domain.seats import only


def _targets(ground: Battlefield, activation: Activation) -> list[Unit]:
    return ground.targets(activation.seat)


def _has_missions(ground: Battlefield, unit: Unit) -> bool:
    flown = unit.piece.number("missions")
    return tube_of(unit).always_available or 0 <= flown < len(ground.rules.armoury.availability)


async def _is_available(game: Game, unit: Unit) -> bool:
    """Medium mortars always are. Anything else rolls against its figure for this mission."""
    inputs = {"piece": unit.id}
    if tube_of(unit).always_available:
        game.explain("availability", "automatic", inputs, seat=unit.owner)
        return True
    missions = unit.piece.number("missions")
    most = game.rules.armoury.availability[missions]
    if not await _rolls_under(game, "availability", most, unit.owner, inputs):
        return False
    set_traits(game, unit.id, missions=missions + 1)
    return True


async def _rolls_under(game: Game, rule: str, most: int, seat: str, inputs: dict[str, str]) -> bool:
    roll = await game.roll(f"{seat}/{rule}", seat=seat)
    game.explain(
        rule,
        "granted" if roll.total <= most else "refused",
        {**inputs, "most": most, "rolled": roll.total},
        seat=seat,
        rolls=roll.events,
        odds=either("refused", chance_of_any(1, most + 1), "granted"),
    )
    return roll.total <= most


# Batteries


def _batteries(ground: Battlefield, observer: Unit) -> list[Unit]:
    return [
        unit
        for unit in ground.side(observer.owner)
        if unit.piece.traits.get("observer") == observer.id
        and unit.at is None
        and unit.profile.indirect
        and not unit.piece.trait("fire_mission")
        and _has_missions(ground, unit)
    ]


def _is_observing(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    return unit.kind in (OBSERVER, LEADER) and bool(unit.at and _batteries(ground, unit))


def _why_not_call(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    if order.battery and order.battery not in [each.id for each in _batteries(ground, unit)]:
        return f"{unit.name} does not observe for that battery."
    return why_unseen(ground, unit, order)


def _which_battery(ground: Battlefield, activation: Activation, units: Sequence[Unit]) -> Members:
    batteries = [battery.piece for unit in units for battery in _batteries(ground, unit)]
    return {"battery": Omissible(PieceChoice("Battery", batteries), None)}


async def _call_fire(game: Game, activation: Activation, order: Order) -> None:
    [observer] = order.units
    batteries = _batteries(Battlefield.of(game), observer)
    battery = next(each for each in batteries if order.battery in (None, each.id))
    activation.spend(observer)
    game.explain("call-fire", "called", {"piece": observer.id}, seat=observer.owner)
    if await _is_available(game, battery) and battery.id in game.table.pieces:
        mission = {"fire_mission": place_at(order.aim), "fire_target": order.victim.id}
        game.confide(battery.id, mission, only(observer.owner))


async def act_off_the_table(game: Game, piece: str) -> None:
    """On its own card, a battery fires the mission that it was given, and a launcher reloads."""
    ground = Battlefield.of(game)
    unit = ground.unit(piece)
    if unit is None:
        return
    if unit.piece.trait("reloading"):
        game.explain("missile", "reloaded", {"piece": piece}, seat=unit.owner)
        set_traits(game, piece, reloading=None)
    aim = ground.locate(unit.piece.trait("fire_mission"))
    if aim and unit.profile.indirect:
        game.confide(piece, {"fire_mission": None, "fire_target": None}, only(unit.owner))
        target, radius = unit.piece.trait("fire_target"), burst_radius(ground, [unit])
        about = {"piece": piece, "at": place_at(aim), "target": target, "radius": radius}
        order = await game.ask(
            unit.owner, "fall-of-shot", lambda: _fall_of_shot(Battlefield.of(game), aim), about
        )
        await bombard(game, [unit], order)


def _fall_of_shot(ground: Battlefield, aim: Point) -> Field[Order]:
    """On a real table, only the players can say who is under the shells."""
    afield = [u.piece for u in ground.units.values() if u.is_deployed and u.kind != BLIND]
    if not ground.by_tape or not afield:
        return Settled(Order("call-fire", to=aim))
    beneath = Many("Under the burst", PieceChoice("Piece", afield), distinct=True)
    cover = Omissible(Choice("Their cover, if they are not in the open", COVERS), COVERS[0])
    form: Field[dict[str, Any]] = Form(dict, "Fall of shot", pieces=beneath, cover=cover)
    return form.to(lambda it: Order("call-fire", to=aim, also_hit=it["pieces"], cover=it["cover"]))


# Guided missiles


def _launchers(ground: Battlefield, seat: str) -> list[tuple[Unit, Point]]:
    """Those off the table and loaded, each with its firing point."""
    launchers = []
    for unit in ground.side(seat):
        if unit.at is None and unit.profile.anti_tank and not unit.piece.trait("reloading"):
            marker = ground.table.pieces.get(unit.piece.trait("firing_point", ""))
            if marker and (firing_point := ground.locate(marker.place)):
                launchers.append((unit, firing_point))
    return launchers


def _has_all_his_actions(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    is_fresh = unit.id in activation.pieces and not activation.spent[unit.id]
    is_free = is_fresh and not activation.initiatives_used and activation.actions_left(unit)
    return bool(is_free and unit.at and _launchers(ground, unit.owner))


def _launcher_for(ground: Battlefield, leader: Unit, order: Order) -> tuple[Unit, Point] | None:
    for launcher, point in _launchers(ground, leader.owner):
        if order.is_seen_from(ground, point) and (
            ground.by_tape or ground.sees(leader.point, point)
        ):
            return launcher, point
    return None


def _why_no_missile(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    if unseen := why_unseen(ground, unit, order):
        return unseen
    if not _launcher_for(ground, unit, order):
        return f"The firing point must be in sight of both {unit.name} and the target."
    return None


async def _call_missile(game: Game, activation: Activation, order: Order) -> None:
    """It takes all his actions, whether or not the missile comes."""
    [leader], ground = order.units, Battlefield.of(game)
    found = _launcher_for(ground, leader, order)
    activation.spend(leader)
    activation.initiatives_used += activation.initiatives(ground)
    inputs = {"piece": leader.id, "target": order.victim.id}
    if found and await _rolls_under(game, "missile", leader.level, leader.owner, inputs):
        launcher, firing_point = found
        set_traits(game, launcher.id, reloading=True)
        await take_shot(game, launcher, firing_point, order, "aimed")


# Aircraft


def _can_fly(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    return unit.kind == AIRCRAFT and bool(unit.profile.indirect) and _has_missions(ground, unit)


def _why_no_strike(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    officers = (each for each in ground.side(unit.owner) if each.kind in (LEADER, OBSERVER))
    if any(each.at and order.is_seen_from(ground, each.at) for each in officers):
        return None
    return f"No Big Man or FOO can see {order.victim.name}."


async def _air_strike(game: Game, activation: Activation, order: Order) -> None:
    [aircraft], target = order.units, order.victim
    activation.spend(aircraft)
    game.explain("air-strike", "called", {"target": target.id}, seat=aircraft.owner)
    if not await _is_available(game, aircraft):
        return
    if target.profile.armour and (weapon := aircraft.profile.anti_tank):
        aspect = game.rules.house.gunnery.aircraft_strike_the
        await strike_at(game, target, weapon.strike, aspect, aircraft.owner)
    else:
        await bombard(game, [aircraft], order)


CALL_FIRE = Drill(
    "call-fire",
    "Call for fire",
    _is_observing,
    _call_fire,
    _targets,
    _why_not_call,
    _which_battery,
    alone=True,
)
CALL_MISSILE = Drill(
    "missile",
    "Call in a missile",
    _has_all_his_actions,
    _call_missile,
    _targets,
    _why_no_missile,
    measured_shot,
    alone=True,
    by_leader=True,
)
AIR_STRIKE = Drill(
    "air-strike",
    "Air strike",
    _can_fly,
    _air_strike,
    _targets,
    _why_no_strike,
    lambda ground, activation, units: measured_burst(ground, with_range=False),
    alone=True,
)
