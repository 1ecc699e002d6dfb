"""Section 6.1 and the briefing sheets: mobilising before the war, and reinforcing during it."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.engine.board_fields import Move, Order, PieceChoice, PlaceChoice
from domain.engine.fields import Field, Settled
from domain.engine.forms import Form, Many, Omissible
from domain.errors import Illegal
from domain.mechanics.arguing.members import some_if_any
from domain.rulesets.israel_hizbullah.ground import MILITIA, NAVAL, REGULARS, Ground, ground
from domain.rulesets.israel_hizbullah.movement import follow, ordered, orders_member
from domain.rulesets.israel_hizbullah.options import (
    CALLED_UP,
    HIZBULLAH,
    HIZBULLAH_RESERVES,
    ISRAEL,
    OTHER_ASSETS,
    WAR_TURN,
    Game,
)
from domain.rulesets.israel_hizbullah.support import pay, require_support, support_of

_FREE_UNITS = 1
_EXTRA_UNITS = 2

_MOBILISED = "mobilised"
"""By seat, how many units it has mobilised or upgraded before the war."""

_DIVISION = "division-drawn-on"


class Mobilisation(NamedTuple):
    units: tuple[Order, ...] = ()
    militia: tuple[str, ...] = ()
    upgrade: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(ordered(self.units)) + len(self.militia) + len(self.upgrade)


class CallUp(NamedTuple):
    deploy: tuple[Order, ...] = ()
    units: tuple[Order, ...] = ()
    divisions: tuple[str, ...] = ()

    @property
    def price_of_units(self) -> int:
        return int(len(ordered(self.units)) > _FREE_UNITS)


def mobilisation_form(game: Game, seat: str) -> Field[Mobilisation] | None:
    """None when the side has had its share."""
    land, allowed = ground(game), game.rules.house.prewar_mobilisations
    left = allowed - game.table.marker(_MOBILISED, {}).get(seat, 0)

    def check(order: Mobilisation) -> None:
        if not 1 <= order.size <= left:
            message = f"Name from 1 to {left} units: the limit is {allowed} before the war."
            raise Illegal("mobilisation", message)
        if len(_divisions_drawn_on(game, order)) > 1:
            raise Illegal("mobilisation", "The brigades must all come from one reserve division.")
        if len(order.militia) > len(_reserve_militia(land)):
            raise Illegal("mobilisation", "There are not so many militia left in reserve.")
        require_support(game, seat, order.size, "mobilisation")

    if left <= 0 or support_of(game.table, seat) <= 0:
        return None
    label = "Mobilise, at 1 support a unit"
    if seat == ISRAEL:
        drawn_on = game.table.marker(_DIVISION)
        boxes = (OTHER_ASSETS, *([drawn_on] if drawn_on else game.rules.divisions))
        why_not = "Units come from the other assets or one division, and go to Israel or the sea."
        units = _deployment(land, "Units", boxes, "mobilisation", why_not)
        form = Form(Mobilisation, label, units=units)
    else:
        zone = _militia_zone(land, "mobilisation")
        militia = Omissible(Many("New militia", zone), ()) if zone.options else Settled(())
        upgrade = some_if_any("Upgrade to regulars", _militia_afield(land, "mobilisation"))
        form = Form(Mobilisation, label, militia=militia, upgrade=upgrade)
    return form.where(check) if form.asked else None


def mobilise(game: Game, seat: str, order: Mobilisation) -> None:
    so_far = game.table.marker(_MOBILISED, {})
    game.mark(_MOBILISED, {**so_far, seat: so_far.get(seat, 0) + order.size})
    for division in _divisions_drawn_on(game, order):
        game.mark(_DIVISION, division)
    game.explain("mobilisation", "mobilised", {"count": order.size}, seat=seat)
    follow(game, order.units)
    _muster(game, order)
    pay(game, seat, order.size, "mobilisation")


async def reinforce_israel(game: Game) -> None:
    call = await game.ask(ISRAEL, "reinforce-israel", lambda: _call_up_form(game))
    follow(game, call.deploy)
    follow(game, call.units)
    pay(game, ISRAEL, call.price_of_units, "extra-units")
    for division in call.divisions:
        game.explain("call-up", "called", {"division": division})
        for unit in ground(game).waiting_in(division, ISRAEL):
            game.move(unit.id, CALLED_UP)
        pay(game, ISRAEL, 1, "call-up")


async def reinforce_hizbullah(game: Game) -> None:
    def build(militia: str | None, upgrade: str | None) -> Mobilisation:
        return Mobilisation((), (militia,) if militia else (), (upgrade,) if upgrade else ())

    def form() -> Field[Mobilisation]:
        land = ground(game)
        choices = Form(
            build,
            "Reinforce",
            militia=_militia_zone(land, "new-militia").unless_forced(),
            upgrade=_militia_afield(land, "new-militia").unless_forced(),
        )
        return choices if choices.asked else Settled(choices.read({}))

    if game.table.track(WAR_TURN) >= 2:
        _muster(game, await game.ask(HIZBULLAH, "reinforce-hizbullah", form))


def _muster(game: Game, order: Mobilisation) -> None:
    for unit in order.upgrade:
        audience = game.table.pieces[unit].audience
        game.explain("new-militia", "upgraded", {"unit": unit}, audience=audience)
        game.change(unit, kind=REGULARS)
    for zone in order.militia:
        game.move(_reserve_militia(ground(game))[0], zone)


def _call_up_form(game: Game) -> Field[CallUp]:
    land = ground(game)

    def check(call: CallUp) -> None:
        if len(ordered(call.units)) > _FREE_UNITS + _EXTRA_UNITS:
            raise Illegal("extra-units", "One unit is free, and 1 support buys only two more.")
        require_support(game, ISRAEL, call.price_of_units + len(call.divisions), "call-up")

    not_yet = "A division deploys in Israel, and not until the turn after it is called up."
    not_there = "Only what is left in the other assets may come, and only to Israel or the sea."
    at_home = [box for box in game.rules.divisions if land.waiting_in(box, ISRAEL)]
    division = PlaceChoice("Division", game.board, at_home, rule="call-up")
    form = Form(
        CallUp,
        "Reinforce",
        deploy=_deployment(land, "Deploy those called up", [CALLED_UP], "call-up", not_yet),
        units=_deployment(land, "Other assets", [OTHER_ASSETS], "extra-units", not_there),
        divisions=some_if_any("Call up, at 1 support a division", division),
    )
    return form.where(check) if form.asked else Settled(CallUp())


def _deployment(
    land: Ground, label: str, boxes: Sequence[str], rule: str, why_not: str
) -> Field[tuple[Order, ...]]:
    units = (unit for box in boxes for unit in land.waiting_in(box, ISRAEL))
    routes = {unit.id: land.sea() if unit.kind == NAVAL else land.zones(ISRAEL) for unit in units}
    return orders_member(label, Move("Place", routes, rule, 100, lambda piece, to: why_not))


def _divisions_drawn_on(game: Game, order: Mobilisation) -> list[str]:
    boxes = [game.table.pieces[unit].place for unit in ordered(order.units)]
    return [division for division in game.rules.divisions if division in boxes]


def _reserve_militia(land: Ground) -> list[str]:
    return [unit.id for unit in land.waiting_in(HIZBULLAH_RESERVES, HIZBULLAH)]


def _militia_zone(land: Ground, rule: str) -> PlaceChoice:
    zones = land.free_shiite_zones() if _reserve_militia(land) else []
    why_not = "New militia muster in a Shiite zone that Israel doesn't occupy."
    return PlaceChoice("New militia in", land.board, zones, rule=rule, why_not=why_not)


def _militia_afield(land: Ground, rule: str) -> PieceChoice:
    militia = (unit for unit in land.troops(HIZBULLAH) if unit.kind == MILITIA)
    return PieceChoice("Militia to upgrade", militia, rule=rule)
