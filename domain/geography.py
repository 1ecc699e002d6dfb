"""Where a map lies on the earth, and how far apart its points are."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

from pydantic import Field, model_validator

from domain.values import Model

MICRODEGREES = 1_000_000
METRES_IN = {"km": 1_000, "nautical miles": 1_852}
EARTH_RADIUS = 6_371_009
"""The mean, in metres. A distance on this sphere is within 0.6% of the true one."""

_FIGURE = r"(\d{1,3}(?:\.\d{1,12})?)"
_ANGLE = rf"""{_FIGURE}(?:[° ] ?{_FIGURE}(?:['′ ] ?{_FIGURE})?)?[°'′"″]? ?"""
_POSITION = re.compile(rf"{_ANGLE}([NS]),? ?{_ANGLE}([EW])", re.ASCII)


class Position(NamedTuple):
    """In degrees. South and west are negative."""

    latitude: Fraction
    longitude: Fraction

    @classmethod
    def read(cls, text: str) -> "Position | None":
        """Such as `64.5N 3.25W` or `64°30'N 3°15'W`."""
        if not (found := _POSITION.fullmatch(text.strip().upper())):
            return None
        north, east = _angle(90, *found.groups()[:4]), _angle(180, *found.groups()[4:])
        return None if north is None or east is None else cls(north, east)

    def written(self, *, to_the_second: bool) -> str:
        halves = zip(self, ("NS", "EW"), strict=True)
        return " ".join(_written(angle, sides[angle < 0], to_the_second) for angle, sides in halves)


class Globe(Model):
    """The map's edges, in millionths of a degree. Between them, degrees are evenly spaced."""

    west: int
    south: int
    east: int = Field(description="Across the antimeridian, it is more than 180 degrees")
    north: int

    @model_validator(mode="after")
    def _has_an_area(self) -> Self:
        if self.west >= self.east or self.south >= self.north:
            raise ValueError("West must be less than east, and south less than north")
        return self

    @property
    def is_small(self) -> bool:
        return self.north - self.south < 2 * MICRODEGREES

    def position(self, across: Fraction, down: Fraction) -> Position:
        """From shares of the map's width and height."""
        longitude = (self.west + across * (self.east - self.west)) / MICRODEGREES
        latitude = (self.north - down * (self.north - self.south)) / MICRODEGREES
        return Position(latitude, (longitude + 180) % 360 - 180)

    def shares(self, position: Position) -> tuple[Fraction, Fraction]:
        """How far across and down the map it is. Off the map, one is below 0 or above 1."""
        middle = Fraction(self.west + self.east, 2 * MICRODEGREES)
        longitude = middle + (position.longitude - middle + 180) % 360 - 180
        return (
            (longitude * MICRODEGREES - self.west) / (self.east - self.west),
            (self.north - position.latitude * MICRODEGREES) / (self.north - self.south),
        )


@lru_cache(16_384)
def metres_between(one: Position, other: Position) -> int:
    """Along a great circle, by the haversine formula."""
    m = _arithmetic()
    north, east, other_north, other_east = (
        m.radians(m.mpf(angle.numerator) / angle.denominator) for angle in (*one, *other)
    )
    across = m.cos(north) * m.cos(other_north) * m.sin((east - other_east) / 2) ** 2
    haversine = min(abs(m.sin((north - other_north) / 2) ** 2 + across), 1)
    return int(m.nint(2 * EARTH_RADIUS * m.asin(m.sqrt(haversine))))


@cache
def _arithmetic() -> Any:
    """It works in integers, so every machine replays alike. The processor's sines would not."""
    from mpmath import MPContext  # type: ignore[import-untyped]  # It is slow to import.

    return MPContext()


def _angle(most: int, *parts: str) -> Fraction | None:
    degrees, minutes, seconds = (Fraction(part or 0) for part in parts[:3])
    angle = degrees + minutes / 60 + seconds / 3600
    if angle > most or max(minutes, seconds) >= 60:
        return None
    return -angle if parts[3] in "SW" else angle


def _written(angle: Fraction, side: str, to_the_second: bool) -> str:
    seconds = round(abs(angle) * 3600) if to_the_second else round(abs(angle) * 60) * 60
    exactly = f"{seconds % 60:02}″" if to_the_second else ""
    return f"{seconds // 3600}°{seconds // 60 % 60:02}′{exactly}{side}"
