"""Section 6.2: civilians take flight, and refugees move."""

from collections.abc import Callable
from functools import partial

from domain.engine.board_fields import Move, Order, PlaceChoice
from domain.engine.fields import Field, Number, Settled
from domain.engine.forms import Maybe, Members, OneOf
from domain.mechanics.arguing.variant import Aim, AimForm, Verdict, target_of
from domain.rulesets.israel_hizbullah.ground import CIVILIANS, REFUGEES, Ground, ground
from domain.rulesets.israel_hizbullah.options import ISRAEL, LEBANON, Game
from domain.rulesets.israel_hizbullah.support import is_at_war
from domain.table import Argument

Activation = Callable[[], None]

GOVERNMENTS = (ISRAEL, LEBANON)


async def activate_one(game: Game, seat: str) -> bool:
    """Says whether the government took the chance."""
    activation = await game.ask(seat, "civilians", lambda: _form(game, seat))
    if activation:
        activation()
    return activation is not None


def refugee_routes(land: Ground, country: str) -> dict[str, list[str]]:
    """One zone nearer to Beirut or to the south, and never over a border."""
    home = [place.id for place in land.board.places if place.traits.get("country") == country]
    steps = land.steps_from((place for place in home if land.trait(place, "refuge")), home)
    return {
        piece.id: [
            nearer
            for nearer in steps
            if steps[nearer] < steps[piece.place] and piece.place in land.board.spaces[nearer]
        ]
        for piece in land.table.pieces.values()
        if piece.kind == REFUGEES and piece.place is not None and piece.place in steps
    }


def _form(game: Game, seat: str) -> Field[Activation | None]:
    land = ground(game)
    kinds: dict[str, Field[Activation]] = {}
    if peopled := [zone for zone in land.zones(seat) if land.count(zone, CIVILIANS)]:
        zone = PlaceChoice("Civilians take flight in", game.board, peopled, rule="refugees")
        kinds["flee"] = zone.to(lambda chosen: partial(_flee, game, chosen))
    routes = refugee_routes(land, seat)
    if any(routes.values()):
        way = "towards Beirut" if seat == LEBANON else "towards the southern edge"
        why_not = f"Your own refugees move one zone {way}, and never cross a border."
        move = Move("Refugees move", routes, "refugees", why_not=lambda piece, to: why_not)
        kinds["move"] = move.to(lambda order: partial(_move, game, order))
    return Maybe(OneOf("Activate", kinds), "Nobody moves") if kinds else Settled(None)


def _flee(game: Game, zone: str) -> None:
    civilians = next(piece for piece in game.table.pieces_at(zone) if piece.kind == CIVILIANS)
    game.explain("refugees", "flee", {"zone": zone})
    game.show(civilians.id)
    game.remove(civilians.id, "displaced")
    name = f"Refugees from {game.board.name_of(zone)}"
    game.place(civilians._replace(id=game.unused_id(REFUGEES), kind=REFUGEES, name=name))


def _move(game: Game, order: Order) -> None:
    game.move(order.pieces[0], order.to)


def _evacuation_form(game: Game, seat: str, kind: str) -> AimForm:
    if seat not in GOVERNMENTS or not is_at_war(game.table):
        return "Only Israel and Lebanon move civilians, and only in wartime."
    most = game.rules.house.refugee_activations
    return Members("Activate more civilians", activations=Number("How many?", 1, most, "refugees"))


async def _evacuate(game: Game, made: Argument, verdict: Verdict) -> None:
    for _ in range(target_of(made)["activations"]):
        if not await activate_one(game, made.seat):
            return


AIMS = {"evacuate": Aim("refugees", _evacuation_form, _evacuate)}
