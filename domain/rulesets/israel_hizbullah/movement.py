"""Section 6.2: free movement, and movement that takes the military ACTION."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.engine.board_fields import Move, Order
from domain.engine.fields import Field, Settled
from domain.engine.forms import Form, Many, Omissible
from domain.errors import Illegal
from domain.mechanics.arguing.tokens import TOKENS
from domain.rulesets.israel_hizbullah import air
from domain.rulesets.israel_hizbullah.ground import MILITIA, Ground, ground
from domain.rulesets.israel_hizbullah.options import HIZBULLAH, ISRAEL, Game
from domain.table import Piece

Routes = Mapping[str, Sequence[str]]


class Moves(NamedTuple):
    orders: tuple[Order, ...] = ()
    air_support: tuple[Order, ...] = ()


def free_routes(land: Ground, seat: str) -> Routes:
    occupied = land.held_against(seat)
    return {
        unit.id: land.neighbours(unit.place)
        for unit in _mobile(land, seat)
        if unit.place and unit.place not in occupied
        if not (seat == HIZBULLAH and unit.kind == MILITIA)
    }


def action_routes(land: Ground, seat: str) -> Routes:
    """House rule: so many zones, stopping on meeting the enemy."""
    occupied = land.held_against(seat)
    open_ground = [zone for zone in land.zones() if zone not in occupied]

    def reach(start: str) -> list[str]:
        steps = land.steps_from([start], open_ground)
        passed = (zone for zone in steps if steps[zone] < land.rules.house.action_reach)
        reached = {onward for zone in passed for onward in land.neighbours(zone)}
        return sorted(reached - {start})

    return {unit.id: reach(unit.place) for unit in _mobile(land, seat) if unit.place}


def free_movement_form(game: Game, seat: str) -> Field[Moves]:
    land = ground(game)

    def why_not(piece: str, to: str) -> str | None:
        unit = next((unit for unit in _mobile(land, seat) if unit.id == piece), None)
        if unit is None:
            return None
        if unit.place in land.held_against(seat):
            return f"{unit.label} shares its zone with the enemy, so moving it takes the ACTION."
        if seat == HIZBULLAH and unit.kind == MILITIA:
            return f"{unit.label} is militia, so moving it takes the ACTION."
        return f"A free move takes {unit.label} only to an adjacent land zone."

    move = Move("Move", free_routes(land, seat), "free-movement", 100, why_not)
    return _moves_form(land, seat, "Move for free", move)


def action_movement_form(game: Game, seat: str) -> Field[Moves]:
    land = ground(game)
    routes, reach = action_routes(land, seat), game.rules.house.action_reach
    too_far = f"A unit goes up to {reach} zones and stops at the enemy. Argue for anything bolder."
    move = Move(
        "Move",
        routes,
        "movement-by-action",
        100,
        lambda piece, to: too_far if piece in routes else None,
    )
    return _moves_form(land, seat, "Move, in place of an argument", move)


def carry_out(game: Game, moves: Moves) -> None:
    follow(game, moves.orders)
    for order in moves.air_support:
        for aircraft in order.pieces:
            air.send_in_support(game, aircraft, order.to)


def follow(game: Game, orders: Sequence[Order]) -> None:
    for order in orders:
        for piece in order.pieces:
            game.move(piece, order.to)


def orders_member(label: str, move: Move) -> Field[tuple[Order, ...]]:
    """Any number of orders, and no more than one for each piece."""

    def once_each(orders: tuple[Order, ...]) -> None:
        pieces = ordered(orders)
        if twice := [piece for piece in pieces if pieces.count(piece) > 1]:
            raise Illegal(move.rule, f"'{twice[0]}' has two orders, and may follow only one.")

    if not any(move.routes.values()):
        return Settled(())
    return Omissible(Many(label, move).where(once_each), ())


def ordered(orders: Sequence[Order]) -> list[str]:
    return [piece for order in orders for piece in order.pieces]


def _mobile(land: Ground, seat: str) -> list[Piece]:
    """Combat aircraft go on missions instead."""
    house = land.rules.house
    grounded = (*TOKENS, *house.close_air_support, *house.strike_aircraft)
    on_land = (piece for piece in land.table.pieces_of(seat) if land.is_land(piece.place))
    return [piece for piece in on_land if piece.kind not in grounded]


def _moves_form(land: Ground, seat: str, label: str, move: Move) -> Field[Moves]:
    troops = land.troops(ISRAEL)

    def over_troops(moves: Moves) -> None:
        bound_for = {piece: order.to for order in moves.orders for piece in order.pieces}
        manned = {bound_for.get(unit.id, unit.place) for unit in troops}
        for order in moves.air_support:
            if order.to not in manned:
                zone = land.board.name_of(order.to)
                raise Illegal("close-air-support", f"There will be no troops in {zone} to support.")

    reached = {zone for unit in troops for zone in (unit.place, *move.routes.get(unit.id, ()))}
    zones = [zone for zone in land.zones() if zone in reached]
    ready = air.ready_aircraft(land) if seat == ISRAEL else []
    missions = {each.id: zones for each in ready if each.kind in land.rules.house.close_air_support}
    form = Form(
        Moves,
        label,
        orders=orders_member("Orders", move),
        air_support=orders_member(
            "Close air support", Move("Aircraft", missions, "close-air-support", 100)
        ),
    )
    if not form.asked:
        return Settled(Moves())
    return form.where(over_troops)
