"""What a seat can see of the table, as a row of numbers."""

from typing import Any

import numpy as np
from gymnasium import spaces

from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.table import Table

_CELLS = 8
"""An open table is cut into so many each way."""


class Encoder:
    """The turn, each track, and then the seat's own pieces and everybody else's, by place."""

    def __init__(self, brief: Scenario, seat: str) -> None:
        self._board = brief.map
        self._viewer = Viewer(seat)
        self._tracks = list(brief.track_by_id)
        self._places = {place: index for index, place in enumerate(brief.map.spaces)}
        self._size = len(self._places) + (_CELLS**2 if brief.map.kind == "table" else 0)
        self.space = spaces.Box(-(2.0**53), 2.0**53, (1 + len(self._tracks) + 2 * self._size,))

    def encode(self, table: Table) -> Any:
        seen, counts = self._viewer.table(table), np.zeros((2, self._size))
        for piece in self._viewer.picture(seen):
            if (index := self._index(piece.place or "")) is not None:
                counts[int(piece.owner != self._viewer.seat), index] += 1
        tracks = map(seen.track, self._tracks)
        return np.array([seen.turn, *tracks, *counts.flat], np.float32)

    def _index(self, place: str) -> int | None:
        board = self._board
        if place in self._places or board.kind != "table" or not (at := board.locate(place)):
            return self._places.get(place)
        column, row = at[0] * _CELLS // (board.width + 1), at[1] * _CELLS // (board.height + 1)
        return len(self._places) + row * _CELLS + column
