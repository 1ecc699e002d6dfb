"""Terrain on an open table: what a point lies in, and what a line of sight passes through."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.board import Point
from domain.mechanics.geometry import is_inside, length_inside

_LINES_REMEMBERED = 50_000
_POINTS_REMEMBERED = 5_000


class Area(NamedTuple):
    """Sight passes through `depth` of a screen, such as a wood. None is no screen at all.

    High ground blocks sight between two points unless one of them is on it.
    """

    kind: str
    outline: tuple[Point, ...]
    depth: int | None = None
    is_high: bool = False


class Terrain:
    def __init__(self, areas: tuple[Area, ...]) -> None:
        self._areas = [(area, *_bounds(area.outline)) for area in areas]
        self._is_clear = lru_cache(_LINES_REMEMBERED)(self._trace)
        self.kinds_at = lru_cache(_POINTS_REMEMBERED)(self._kinds_at)

    def kinds_along(self, one: Point, other: Point) -> list[str]:
        near = self._near(one, other)
        return [area.kind for area in near if length_inside(one, other, area.outline)]

    def is_clear(self, one: Point, other: Point) -> bool:
        """The same from either end."""
        return self._is_clear(one, other) if one <= other else self._is_clear(other, one)

    def _kinds_at(self, point: Point) -> Sequence[str]:
        return [area.kind for area in self._near(point, point) if is_inside(point, area.outline)]

    def _trace(self, one: Point, other: Point) -> bool:
        return not any(_blocks(area, one, other) for area in self._near(one, other))

    def _near(self, one: Point, other: Point) -> list[Area]:
        (west, east), (north, south) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        return [
            area
            for area, left, top, right, bottom in self._areas
            if west <= right and east >= left and north <= bottom and south >= top
        ]


@lru_cache(16)
def terrain_of(areas: tuple[Area, ...]) -> Terrain:
    """Shared, so that a line is traced once however often the rules ask about it."""
    return Terrain(areas)


def _blocks(area: Area, one: Point, other: Point) -> bool:
    if area.depth is None and not area.is_high:
        return False
    crossed = length_inside(one, other, area.outline)
    if area.depth is not None and crossed > area.depth:
        return True
    if area.is_high and crossed:
        return not (is_inside(one, area.outline) or is_inside(other, area.outline))
    return False


def _bounds(outline: tuple[Point, ...]) -> tuple[int, int, int, int]:
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
