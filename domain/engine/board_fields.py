"""Fields that point at the map, so that a person can answer them by clicking."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from domain.board import Board, Point, place_at, point_of
from domain.engine.fields import Choice, Field, Schema, Text, refusal
from domain.engine.forms import Form, Hinted, Many
from domain.errors import Illegal, Malformed, shortened
from domain.geography import Position
from domain.table import Piece, Table


class PieceChoice(Choice):
    kind = "piece"

    def __init__(self, label: str, pieces: Iterable[Piece], **settings: Any) -> None:
        super().__init__(label, {piece.id: piece.name or piece.id for piece in pieces}, **settings)


class AnyPiece(Choice):
    kind = "piece"

    def __init__(self, label: str, table: Table) -> None:
        super().__init__(label, table.piece_labels)


class PlaceChoice(Choice):
    kind = "place"

    def __init__(self, label: str, board: Board, places: Iterable[str], **settings: Any) -> None:
        super().__init__(label, {place: board.name_of(place) for place in places}, **settings)


class Reach(NamedTuple):
    """How far a piece gets from where it stands, on an average roll and on the best."""

    at: Point
    usual: int
    most: int


@dataclass
class Spot(Field[str]):
    """A point on an open table, as `x,y`, inside `area`. `reaches`, by piece, are only shown.

    On the globe it may be given in degrees.
    """

    label: str
    board: Board
    area: tuple[Point, Point] | None = None
    rule: str | None = None
    reaches: Callable[[], Mapping[str, Reach]] = dict

    def read(self, value: Any) -> str:
        point = self._point(value if isinstance(value, str) else "")
        (left, top), (right, bottom) = self._corners()
        if not (point and left <= point[0] <= right and top <= point[1] <= bottom):
            one, other = (self.board.name_of(place_at(corner)) for corner in self._corners())
            raise refusal(self.rule, f"Keep between {one} and {other}.")
        return place_at(point)

    def schema(self) -> Schema:
        schema: Schema = {"type": "string", "pattern": "^[0-9]+,[0-9]+$", "title": self.label}
        schema |= {"x-kind": "spot", "x-area": [list(corner) for corner in self._corners()]}
        if self.board.globe:
            del schema["pattern"]
        if reaches := self.reaches():
            schema["x-reaches"] = {piece: reach._asdict() for piece, reach in reaches.items()}
            schema["description"] = "Rings show how far a piece gets on average, and at best."
        return schema

    def sample(self, rng: Random) -> str:
        (left, top), (right, bottom) = self._corners()
        return place_at((rng.randint(left, right), rng.randint(top, bottom)))

    def plainest(self) -> str:
        (left, top), (right, bottom) = self._corners()
        return place_at(((left + right) // 2, (top + bottom) // 2))

    def _point(self, text: str) -> Point | None:
        if point := point_of(text):
            return point
        if self.board.globe is None:
            raise Malformed("Give a point as x,y in whole map units, such as 120,345.")
        if position := Position.read(text):
            return self.board.point_at(position)
        raise Malformed(f"Give a position such as {self.board.name_of(self.plainest())}.")

    def _corners(self) -> tuple[Point, Point]:
        return self.area or ((0, 0), (self.board.width, self.board.height))


class Order(NamedTuple):
    pieces: tuple[str, ...]
    to: str


@lru_cache(256)
def _order_form(most: int) -> Field[Order]:
    pieces = Many("Pieces", Text("Piece"), least=1, most=most, distinct=True)
    return Form(Order, pieces=pieces, to=Text("To"))


@dataclass
class Move(Field[Order]):
    """Pieces, and one place that all of them can reach.

    `routes` says where each piece may go, and at least one piece must be able to go somewhere.
    `why_not` may explain why a piece can't go to a place.
    """

    label: str
    routes: Mapping[str, Collection[str]]
    rule: str
    most: int = 1
    why_not: Callable[[str, str], str | None] | None = None

    def read(self, value: Any) -> Order:
        order = _order_form(self.most).read(value)
        for piece in order.pieces:
            if order.to not in self.routes.get(piece, ()):
                raise Illegal(self.rule, self._explain(piece, order.to))
        return order

    def schema(self) -> Schema:
        routes = {piece: list(places) for piece, places in self.routes.items() if places}
        anywhere = sorted({place for places in routes.values() for place in places})
        pieces = {"type": "array", "items": {"type": "string", "enum": list(routes)}}
        pieces_allowed = {"minItems": 1, "maxItems": self.most, "uniqueItems": True}
        return {
            "type": "object",
            "properties": {
                "pieces": pieces | pieces_allowed,
                "to": {"type": "string", "enum": anywhere},
            },
            "required": ["pieces", "to"],
            "additionalProperties": False,
            "title": self.label,
            "x-kind": "move",
            "x-routes": routes,
        }

    def sample(self, rng: Random) -> dict[str, Any]:
        piece = rng.choice(self._mobile())
        return {"pieces": [piece], "to": rng.choice(list(self.routes[piece]))}

    def plainest(self) -> dict[str, Any]:
        piece = self._mobile()[0]
        return {"pieces": [piece], "to": next(iter(self.routes[piece]))}

    def _mobile(self) -> list[str]:
        return [piece for piece, places in self.routes.items() if places]

    def _explain(self, piece: str, to: str) -> str:
        if self.why_not and (reason := self.why_not(piece, to)):
            return reason
        if piece not in self.routes:
            return f"'{shortened(piece)}' is not a piece that you may move now."
        return f"'{piece}' can't go to '{shortened(to)}'."


def any_place(label: str, board: Board, but: str | None = None) -> Field[str]:
    """Anywhere on the map or in a box. With no map, a place is whatever the umpire calls it."""
    if board.kind == "table":
        return _SpotOrBox(label, board)
    if places := [place for place in board.spaces if place != but]:
        return PlaceChoice(label, board, places)
    return Text(label, longest=80)


class _SpotOrBox(Spot):
    def read(self, value: Any) -> str:
        if isinstance(value, str) and value in self.board.named:
            return value
        return super().read(value)

    def schema(self) -> Schema:
        schema = super().schema()
        schema.pop("pattern", None)
        return schema | {"x-labels": {place.id: place.name for place in self.board.places}}


def route(label: str, board: Board) -> Field[tuple[str, ...]]:
    """Places in order, which a person can draw on the map."""
    return Hinted(Many(label, any_place("Through", board), least=1), {"x-route": True})
