"""Moving, and getting in and out of vehicles."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice

from domain.board import Point, place_at
from domain.engine.board_fields import Reach, Spot
from domain.engine.fields import Field, Flag
from domain.engine.forms import Omissible
from domain.mechanics.geometry import heading, in_ranks, towards
from domain.rulesets.miniatures.activation import (
    Activation,
    Drill,
    Members,
    Order,
    actions_to_spend,
)
from domain.rulesets.miniatures.battlefield import Battlefield, Unit, set_traits, unit_now
from domain.rulesets.miniatures.options import Game


def spot(
    label: str, ground: Battlefield, reaches: Callable[[], Mapping[str, Reach]] = dict
) -> Field[Point | None]:
    return Spot(label, ground.board, reaches=reaches).to(ground.locate)


def _can_move(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    return unit.is_deployed and not unit.piece.trait("immobile")


def _asks(ground: Battlefield, activation: Activation, units: Sequence[Unit]) -> Members:
    def reaches() -> dict[str, Reach]:
        return {unit.id: _reach(ground, unit, activation.actions_left(unit)) for unit in units}

    if not ground.by_tape:
        return {"to": spot("Towards", ground, reaches), **actions_to_spend()}
    return {
        "to": Omissible(spot("Towards, to show it on the map", ground), None),
        "bad_going": Omissible(Flag("Through bad going"), False),
        **actions_to_spend(),
    }


def _reach(ground: Battlefield, unit: Unit, dice: int) -> Reach:
    """In the open, with all its actions."""
    per_die = ground.house.movement.per_die[unit.profile.speed]
    by_face = [ground.span(_inches(unit, [face] * dice, per_die)) for face in range(1, 7)]
    return Reach(unit.point, usual=sum(by_face) // len(by_face), most=by_face[-1])


def _inches(unit: Unit, faces: Sequence[int], per_die: int) -> int:
    return max(sum(max(face + per_die, 0) for face in faces) - unit.shock, 0)


async def _move(game: Game, activation: Activation, order: Order) -> None:
    """Those who move together share one roll, and each counts a die for each of its actions."""
    ground = Battlefield.of(game)
    actions = [activation.spend(unit, order.actions) for unit in order.units]
    activation.moved += [unit.id for unit in order.units]
    roll = await game.roll(f"{activation.seat}/movement", max(actions), seat=activation.seat)

    ranks = in_ranks(order.to or (0, 0), ground.span(ground.house.movement.spacing))
    moves = []
    for unit, dice, place in zip(order.units, actions, ranks, strict=False):
        goal = ground.on_the_table(place) if order.to else unit.point
        inches = _allowance(ground, unit, roll.faces[:dice], goal, order)
        moves.append((unit, inches, towards(unit.point, goal, ground.span(inches))))
    allowed = sorted({inches for _, inches, _ in moves})
    inputs = {
        "pieces": [unit.id for unit in order.units],
        "inches": [inches for _, inches, _ in moves] if len(allowed) > 1 else allowed,
    }
    game.explain("move", "moved", inputs, seat=activation.seat, rolls=roll.events)
    for unit, _, to in moves:
        _drive(game, unit, to)


def _allowance(
    ground: Battlefield, unit: Unit, faces: Sequence[int], goal: Point, order: Order
) -> int:
    table, speed = ground.house.movement, unit.profile.speed
    in_the_open = _inches(unit, faces, table.per_die[speed])
    reach = towards(unit.point, goal, ground.span(in_the_open))
    is_slowed = order.bad_going if ground.by_tape else ground.is_bad_going(unit.point, reach)
    return _inches(unit, faces, table.per_die_in_bad_going[speed]) if is_slowed else in_the_open


def _drive(game: Game, unit: Unit, to: Point) -> None:
    if to == unit.point or unit.id not in game.table.pieces:
        return
    passengers = Battlefield.of(game).passengers(unit.id)
    for each in (unit, *passengers):
        game.move(each.id, place_at(to))
    if unit.profile.is_vehicle:
        set_traits(game, unit.id, facing=list(heading(unit.point, to)))


def _vehicles(ground: Battlefield, activation: Activation) -> list[Unit]:
    return [u for u in ground.side(activation.seat) if u.is_deployed and u.profile.is_vehicle]


def _is_on_foot(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    return unit.is_deployed and bool(unit.profile.men) and not unit.profile.is_vehicle


def _why_not_mount(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    vehicle, reach = order.victim, ground.house.movement.mount_within
    if (order.range_from(ground, unit.point) or 0) > reach:
        return f"{unit.name} is more than {reach} inches from {vehicle.name}."
    riding = sum(each.men for each in ground.passengers(vehicle.id) if not each.level)
    if not unit.level and riding + unit.men > vehicle.profile.carries:
        return f"{vehicle.name} has no room for {unit.name}."
    return None


async def _mount(game: Game, activation: Activation, order: Order) -> None:
    [unit] = order.units
    activation.spend(unit, 1)
    game.move(unit.id, order.victim.piece.place)
    set_traits(game, unit.id, aboard=order.victim.id)


async def _dismount(game: Game, activation: Activation, order: Order) -> None:
    for unit in order.units:
        activation.spend(unit, 1)
    game.explain("dismount", "done", {"pieces": [u.id for u in order.units]}, seat=activation.seat)
    for unit in order.units:
        get_out(game, unit.id)


def get_out(game: Game, piece: str) -> None:
    """To the nearest free place beside the vehicle."""
    ground, unit = Battlefield.of(game), unit_now(game, piece)
    if unit is None or unit.at is None:
        return
    taken = {each.place for each in game.table.pieces.values()}
    beside = map(ground.on_the_table, islice(in_ranks(unit.at, ground.span(1)), 1, 9))
    free = next((at for at in beside if place_at(at) not in taken), unit.at)
    set_traits(game, piece, aboard=None)
    game.move(piece, place_at(free))


MOVE = Drill("move", "Move", _can_move, _move, asks=_asks)
MOUNT = Drill(
    "mount", "Mount a vehicle", _is_on_foot, _mount, _vehicles, _why_not_mount, alone=True
)
DISMOUNT = Drill("dismount", "Dismount", lambda ground, activation, unit: unit.aboard, _dismount)
