"""Where each counter lies, so that none is lost beneath another."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, hypot
from typing import NamedTuple

from projections.drawing.layout import Area, Layout

_PITCH = 1.1
_SMALLEST_SHARE = 0.58
_CLOSEST_FAN = 0.45
_MOST_OF_A_TABLE = 1 / 3
_NUDGES = sorted(product(range(-10, 11), repeat=2), key=lambda step: hypot(*step))


class Square(NamedTuple):
    """About its centre."""

    x: float
    y: float
    side: float


def in_rows(count: int, area: Area, largest: float, *, may_fan: bool) -> list[Square]:
    """As large as will fit. Counters that would be too small to read are fanned out instead."""
    if count == 0:
        return []

    def side_with(columns: int) -> float:
        rows = ceil(count / columns)
        return min(largest, area.width / columns / _PITCH, area.height / rows / _PITCH)

    columns = max(range(count, 0, -1), key=side_with)
    rows, fitted = ceil(count / columns), side_with(columns)
    fanned = min(largest * _SMALLEST_SHARE, fitted * _PITCH / _CLOSEST_FAN)
    side = max(fitted, fanned) if may_fan else fitted
    across = min(side * _PITCH, max(area.width / columns, side * _CLOSEST_FAN))
    down = min(side * _PITCH, max(area.height / rows, side * _CLOSEST_FAN))
    squares = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        x = area.x + (column - (in_row - 1) / 2) * across
        squares.append(Square(x, area.y + (row - (rows - 1) / 2) * down, side))
    return squares


def nudged_apart(
    spots: Sequence[Area], layout: Layout, clear_of: Sequence[Area] = ()
) -> Iterator[Square]:
    """On an open table, each as near to its own spot as names, and those before it, allow.

    A great many are drawn smaller, or the table would have no room for them.
    """
    side = layout.counter
    while len(spots) * side**2 > _MOST_OF_A_TABLE * layout.width * layout.map_height:
        side *= 0.8  # In steps, so that one piece more or less seldom changes them all.
    pitch, margin = side * _PITCH, side / 2
    taken: dict[tuple[int, int], tuple[float, float]] = {}

    def is_free(x: float, y: float) -> bool:
        if not (margin <= x <= layout.width - margin and margin <= y <= layout.map_height - margin):
            return False
        column, row = int(x // side), int(y // side)
        near = (taken.get((column + i, row + j)) for i in (0, -1, 1) for j in (0, -1, 1))
        if any(at and abs(at[0] - x) < side and abs(at[1] - y) < side for at in near):
            return False
        return not any(
            abs(room.y - y) < margin + room.height / 2 and abs(room.x - x) < margin + room.width / 2
            for room in clear_of
        )

    # Once a crowd has left no room for one, it is not searched again for its neighbours.
    packed: set[tuple[float, float]] = set()
    for spot in spots:
        patch = spot.x // (2 * side), spot.y // (2 * side)
        nudges = () if patch in packed else _NUDGES
        tries = ((spot.x + i * pitch / 2, spot.y + j * pitch / 2) for i, j in nudges)
        free = next((at for at in tries if is_free(*at)), None)
        if free is None:
            packed.add(patch)
        x, y = free or (spot.x, spot.y)
        taken[int(x // side), int(y // side)] = x, y
        yield Square(x, y, side)
