"""Where things go on a drawn board."""

from functools import cached_property
from math import ceil, dist
from typing import NamedTuple

from domain.board import Board, Place

_BOXES_IN_A_ROW = 4
_NEIGHBOURS_MEASURED = 300


class Area(NamedTuple):
    """The room that a place's counters have, about its centre."""

    x: float
    y: float
    width: float
    height: float


class Layout:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.unit = max(board.width, board.height) / 1000
        """Lines and lettering are measured in this, so that every map looks alike."""

        drawn = board.kind != "none"
        self.boxes = [p for p in board.places if not drawn or p.box or not board.locate(p.id)]
        self.map_height = board.height if drawn else 0
        self.height = self.map_height + ceil(len(self.boxes) / _BOXES_IN_A_ROW) * self._box_height

    @property
    def is_empty(self) -> bool:
        return self.height == 0

    @cached_property
    def counter(self) -> float:
        """The side of a counter that has all the room it wants."""
        if self.board.grid:
            return self.board.grid.radius * 1.35
        return self.unit * (24 if self.board.kind == "table" else 52)

    def box(self, place: Place) -> Area:
        row, column = divmod(self.boxes.index(place), _BOXES_IN_A_ROW)
        width = self.board.width / min(len(self.boxes), _BOXES_IN_A_ROW)
        y = self.map_height + (row + 0.5) * self._box_height
        return Area(
            (column + 0.5) * width, y, width - 8 * self.unit, self._box_height - 8 * self.unit
        )

    def area(self, place: str) -> Area | None:
        named = self.board.named.get(place)
        if named in self.boxes and named:
            x, y, width, height = self.box(named)
            return Area(x, y + 8 * self.unit, width * 0.95, height - 26 * self.unit)
        centre = self.board.locate(place) if self.map_height else None
        if centre is None:
            return None
        if self.board.grid:
            return Area(*centre, self.board.grid.radius * 1.55, self.board.grid.radius * 1.45)
        if self.board.kind == "table":
            return Area(*centre, self.counter * 2.2, self.counter * 2.2)
        room = self._elbow_room.get(place, self.counter * 3)
        return Area(*centre, room * 0.95, room * 0.62)

    @property
    def _box_height(self) -> float:
        return 96 * self.unit

    @cached_property
    def _elbow_room(self) -> dict[str, float]:
        """How far each zone's centre is from the next."""
        centres = {
            p.id: p.at for p in self.board.places[:_NEIGHBOURS_MEASURED] if p.at and not p.box
        }
        widest = self.counter * 5
        return {
            place: min([widest, *(dist(at, other) for other in centres.values() if other != at)])
            for place, at in centres.items()
        }
