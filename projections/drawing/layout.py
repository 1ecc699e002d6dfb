"""Where things go on a drawn board."""

from functools import cached_property
from math import ceil, dist, inf
from statistics import median
from typing import NamedTuple

from domain.board import Board, Place

_MOST_BOXES_IN_A_ROW = 5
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
        self._box_numbers = {place.id: number for number, place in enumerate(self.boxes)}
        self.map_height = board.height if drawn else 0
        self._box_rows = ceil(len(self.boxes) / _MOST_BOXES_IN_A_ROW)
        self._box_height = 92 * self.unit
        self.width = board.width
        self.height = self.map_height + self._box_rows * self._box_height
        self.is_empty = self.height == 0
        self.is_tall = self.height > self.width * 1.15

    @cached_property
    def counter(self) -> float:
        """The side of a counter that has all the room it wants."""
        if self.board.grid:
            return self.board.grid.radius * 1.2
        if self.board.kind == "table":
            return self.unit * 34
        # On a crowded map, a lone counter shouldn't dwarf those that share a zone.
        return min(self.unit * 62, median(self._elbow_room.values() or [inf]) * 0.52)

    def is_box(self, place: str) -> bool:
        return place in self._box_numbers

    def box(self, place: Place) -> Area:
        in_a_row = ceil(len(self.boxes) / self._box_rows)
        row, column = divmod(self._box_numbers[place.id], in_a_row)
        width = self.width / min(in_a_row, len(self.boxes) - row * in_a_row)
        y = self.map_height + (row + 0.5) * self._box_height
        return Area(
            (column + 0.5) * width, y, width - 8 * self.unit, self._box_height - 8 * self.unit
        )

    def area(self, place: str) -> Area | None:
        if self.is_box(place):
            x, y, width, height = self.box(self.board.named[place])
            return Area(x, y + 9 * self.unit, width * 0.95, height - 22 * self.unit)
        centre = self.board.locate(place) if self.map_height else None
        if centre is None:
            return None
        if self.board.grid:
            x, y, radius = *centre, self.board.grid.radius
            # The foot of a hex is kept for its name or number.
            return Area(x, y - radius * 0.16, radius * 1.55, radius * 1.32)
        room = self._elbow_room.get(place, self.counter * 3)
        return Area(*centre, room * 0.92, room * 0.8)

    @cached_property
    def _elbow_room(self) -> dict[str, float]:
        """How far each zone's centre is from the next."""
        centres = {
            p.id: p.at for p in self.board.places[:_NEIGHBOURS_MEASURED] if p.at and not p.box
        }
        widest = self.unit * 260
        return {
            place: min([widest, *(dist(at, other) for other in centres.values() if other != at)])
            for place, at in centres.items()
        }
