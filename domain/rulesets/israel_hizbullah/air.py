"""Israel's aircraft. Each flies one mission a turn: close support, an ACTION or a strike."""

from collections.abc import Iterable

from domain.rulesets.israel_hizbullah.ground import Ground
from domain.rulesets.israel_hizbullah.options import ISRAEL, Game
from domain.table import Piece

FLOWN = "flown"

_BASES = "close-air-support"
"""For each aircraft that is over the troops, the zone that it came from."""


def ready_aircraft(land: Ground) -> list[Piece]:
    house = land.rules.house
    return [
        piece
        for piece in land.table.pieces_of(ISRAEL)
        if piece.kind in (*house.close_air_support, *house.strike_aircraft)
        if land.is_land(piece.place) and not piece.trait(FLOWN)
    ]


def overhead(land: Ground, zone: str) -> list[Piece]:
    """Those in close support of a zone."""
    bases = land.table.marker(_BASES, {})
    return [piece for piece in land.waiting_in(zone, ISRAEL) if piece.id in bases]


def send_up(game: Game, aircraft: Iterable[str]) -> None:
    for each in aircraft:
        if each in game.table.pieces:
            game.change(each, traits={FLOWN: True})


def send_in_support(game: Game, aircraft: str, zone: str) -> None:
    base = game.table.pieces[aircraft].place
    game.mark(_BASES, {**game.table.marker(_BASES, {}), aircraft: base})
    game.show(aircraft)
    game.explain("close-air-support", "placed", {"aircraft": aircraft, "zone": zone})
    game.move(aircraft, zone)
    send_up(game, [aircraft])


def return_to_base(game: Game) -> None:
    for aircraft, base in game.table.marker(_BASES, {}).items():
        place = game.table.pieces[aircraft].place if aircraft in game.table.pieces else None
        if place in game.board.named and not game.board.named[place].box:
            game.move(aircraft, base)
    game.mark(_BASES, None)
    for piece in game.table.pieces.values():
        if piece.trait(FLOWN):
            game.change(piece.id, traits={FLOWN: None})
