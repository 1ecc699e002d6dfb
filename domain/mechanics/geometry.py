"""Measuring on an open table. Whole numbers only, so that every machine replays it alike."""

from collections.abc import Iterator, Sequence
from math import isqrt
from typing import Literal

from domain.board import Point

Aspect = Literal["front", "side", "rear"]

_COMPASS = (
    *((5, 0), (-5, 0), (0, 5), (0, -5)),
    *((x, y) for x in (4, -4) for y in (3, -3)),
    *((x, y) for x in (3, -3) for y in (4, -4)),
)


def distance(one: Point, other: Point) -> int:
    """Rounded up, so that anything past a limit counts as past it."""
    x, y = one[0] - other[0], one[1] - other[1]
    squared = x * x + y * y
    return isqrt(squared - 1) + 1 if squared else 0


def heading(origin: Point, to: Point) -> Point:
    return to[0] - origin[0], to[1] - origin[1]


def towards(origin: Point, to: Point, length: int) -> Point:
    """The point that far along the way, and never further than `length` or than `to`."""
    whole = distance(origin, to)
    if whole <= length:
        return to
    x, y = (abs(step) * length // whole * (1 if step > 0 else -1) for step in heading(origin, to))
    return origin[0] + x, origin[1] + y


def around(centre: Point, radius: int) -> Iterator[Point]:
    """Twelve points on a circle."""
    for x, y in _COMPASS:
        yield towards(centre, (centre[0] + x * radius, centre[1] + y * radius), radius)


def in_ranks(centre: Point, spacing: int) -> Iterator[Point]:
    """Places for a group, without end: the centre, then square rings around it."""
    ring = 0
    while True:
        steps = sorted(range(-ring, ring + 1), key=abs)
        for x, y in ((x, y) for y in steps for x in steps if ring in (abs(x), abs(y))):
            yield centre[0] + x * spacing, centre[1] + y * spacing
        ring += 1


def aspect(target: Point, facing: Point, firer: Point) -> Aspect:
    """The front and the rear are each a quarter of the circle."""
    x, y = heading(target, firer)
    ahead = x * facing[0] + y * facing[1]
    abeam = abs(x * facing[1] - y * facing[0])
    if ahead >= abeam:
        return "front"
    return "rear" if -ahead >= abeam else "side"


def is_inside(point: Point, outline: Sequence[Point]) -> bool:
    crossings = _crossings(point, (1, 0), outline)
    return sum([along > 0 for along, _ in crossings]) % 2 == 1


def length_inside(one: Point, other: Point, outline: Sequence[Point]) -> int:
    """How much of the line between two points lies within an outline."""
    if not (crossings := _crossings(one, heading(one, other), outline)):
        return 0
    whole = distance(one, other)
    marks = sorted([min(max(along * whole // per, 0), whole) for along, per in crossings])
    return sum(marks[1::2]) - sum(marks[::2])


def passes_within(reach: int, point: Point, one: Point, other: Point) -> bool:
    """Whether the line between two points comes this near to a third."""
    (x, y), (px, py) = heading(one, other), heading(one, point)
    along, squared = px * x + py * y, x * x + y * y
    if not 0 < along < squared:
        return min(distance(point, one), distance(point, other)) <= reach
    return (px * y - py * x) ** 2 <= reach**2 * squared


def _crossings(origin: Point, step: Point, outline: Sequence[Point]) -> list[tuple[int, int]]:
    """Where an endless line crosses an outline, as fractions of `step` from `origin`."""
    (ox, oy), (x, y), (ax, ay) = origin, step, outline[-1]
    crossings, side_a = [], x * (ay - oy) - y * (ax - ox)
    for bx, by in outline:
        side_b = x * (by - oy) - y * (bx - ox)
        if (side_a > 0) != (side_b > 0):
            along, per = (ax - ox) * (by - ay) - (ay - oy) * (bx - ax), side_b - side_a
            crossings.append((along, per) if per > 0 else (-along, -per))
        ax, ay, side_a = bx, by, side_b
    return crossings
