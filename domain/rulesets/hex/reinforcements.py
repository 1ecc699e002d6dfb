"""Reinforcements arrive before a side's turn, in cities that it controls."""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from domain.engine.board_fields import PlaceChoice
from domain.engine.fields import Field, Number, Settled, spoken
from domain.engine.forms import Members, Omissible
from domain.errors import Illegal
from domain.rulesets.hex.forces import Forces
from domain.rulesets.hex.options import Game
from domain.table import Piece

RULE = "reinforcements"


class Arrival(NamedTuple):
    place: str
    pieces: dict[str, int]


def are_due(game: Game, seat: str, turn: int) -> bool:
    return bool(_due(game, seat, turn))


async def reinforce(game: Game, seat: str) -> None:
    waiting = _due(game, seat, game.table.turn)
    while waiting:
        about = {"seat": seat, "count": waiting.total()}
        arrival = await game.ask(seat, "reinforce", partial(_form, game, seat, waiting), about)
        if arrival is None:
            game.explain(RULE, "lost", {"count": waiting.total()}, seat=seat)
            return
        told = {"place": arrival.place, "count": sum(arrival.pieces.values())}
        game.explain(RULE, "arrived", told, seat=seat)
        for kind, count in arrival.pieces.items():
            for _ in range(count):
                _bring_on(game, seat, kind, arrival.place)
        waiting -= Counter(arrival.pieces)


def _due(game: Game, seat: str, turn: int) -> Counter[str]:
    due: Counter[str] = Counter()
    for reinforcement in game.rules.reinforcements:
        if (reinforcement.seat, reinforcement.turn) == (seat, turn):
            due.update(reinforcement.pieces)
    return due


def _bring_on(game: Game, seat: str, kind: str, place: str) -> None:
    turn = game.table.turn
    piece = game.unused_id(f"{seat}-turn-{turn}-{kind}")
    number = piece.rpartition("-")[2]
    name = f"{game.scenario.players[seat].name} reserve {spoken(kind).lower()} {number}"
    game.place(Piece(piece, kind, seat, place, name))


def _form(game: Game, seat: str, waiting: Counter[str]) -> Field[Arrival | None]:
    forces, house = Forces.of(game), game.rules.house
    places = [city for city, holder in forces.holders().items() if holder == seat]
    if not places and house.reinforcements_with_no_city == "join-a-stack":
        places = sorted(forces.stacks[seat])
    if len(places) < 2:
        return Settled(Arrival(places[0], dict(waiting)) if places else None)

    def arrival(given: dict[str, Any]) -> Arrival:
        pieces = {kind: given.get(kind, count) for kind, count in waiting.items()}
        if not any(pieces.values()):
            raise Illegal(RULE, "Bring on at least one piece.")
        return Arrival(given["place"], pieces)

    why_not = "Reinforcements arrive in a city that you control."
    place = PlaceChoice("Arrive at", game.board, places, rule=RULE, why_not=why_not)
    numbers = {
        kind: Omissible(
            Number(f"{spoken(kind)} (all {count}, if left blank)", 0, count, RULE), count
        )
        for kind, count in waiting.items()
        if house.reinforcements_may_split
    }
    return Members("Bring on reinforcements", place=place, **numbers).to(arrival)
