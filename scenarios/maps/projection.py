"""From a map's own coordinates, which are usually degrees, to the units that it is drawn in."""

from collections.abc import Sequence
from itertools import accumulate
from math import cos, radians
from typing import Any, NamedTuple

import shapely
from shapely.affinity import translate

LONGEST_SIDE = 2_000

Size = tuple[int, int]


class Bounds(NamedTuple):
    """Across the antimeridian, `east` is above 180."""

    west: float
    south: float
    east: float
    north: float

    @property
    def in_degrees(self) -> bool:
        return self.west >= -360 and self.east <= 540 and -90.1 <= self.south <= self.north <= 90.1


class Projection(NamedTuple):
    """Degrees are drawn true to scale at the middle latitude. Anything else is already flat."""

    bounds: Bounds
    width: int
    height: int

    @classmethod
    def fitting(cls, parts: Sequence[Any], size: Size | None = None) -> "Projection":
        west, south, east, north = bounds = narrowest(parts)
        has_points = any(shapely.get_dimensions(part) == 0 for part in parts)
        margin = max(east - west, north - south, 1e-6) * (0.06 if has_points else 0.01)
        framed = Bounds(west - margin, south - margin, east + margin, north + margin)
        narrowing = max(cos(radians((north + south) / 2)), 0.01) if bounds.in_degrees else 1
        across, down = (framed.east - framed.west) * narrowing, framed.north - framed.south
        scale = LONGEST_SIDE / max(across, down)
        return cls(framed, *(size or (max(round(across * scale), 1), max(round(down * scale), 1))))

    @property
    def is_of_the_globe(self) -> bool:
        west, south, east, north = self.bounds
        return east - west < 420 and abs(west + east) < 720 and max(-south, north) < 120

    def drawn(self, part: Any) -> Any:
        """One polygon, line or point, on whichever side of the antimeridian the map is."""
        west, _, east, _ = self.bounds
        if self.is_of_the_globe:
            part = _unwrapped(part) if east - west < 360 else part
            left, _, right, _ = part.bounds
            part = translate(part, 360 * round((west + east - left - right) / 720))
        return self.scaled(part)

    def scaled(self, part: Any) -> Any:
        west, south, east, north = self.bounds
        scale = self.width / (east - west), -self.height / (north - south)
        return shapely.transform(part, lambda points: (points - (west, north)) * scale)


def narrowest(parts: Sequence[Any]) -> Bounds:
    """Russia or Fiji is drawn in one piece. A map of the world stays as it is."""
    whole = Bounds(*shapely.total_bounds(parts))
    if not whole.in_degrees or whole.east - whole.west <= 180:
        return whole
    spans = sorted((box[0], box[2]) for box in (_unwrapped(part).bounds for part in parts))
    reached = list(accumulate((east for _, east in spans), max))
    ways_round = [(spans[0][0], reached[-1])] + [
        (west, max(before + 360, reached[-1]))
        for (west, _), before in zip(spans[1:], reached, strict=False)
    ]
    west, east = min(ways_round, key=lambda way: way[1] - way[0])
    is_cut_in_two = whole.east - whole.west > 358
    if east - west < (330 if is_cut_in_two else 180):
        return whole._replace(west=west, east=east)
    return whole


def _unwrapped(part: Any) -> Any:
    """A border that steps from 179 to -179 goes the short way."""
    points = shapely.get_coordinates(part)
    steps = abs(points[1:, 0] - points[:-1, 0])
    if not (steps > 180).any():
        return part
    points[:, 0] %= 360
    west, east = points[:, 0].min(), points[:, 0].max()
    return shapely.transform(part, lambda _: points) if 0 < east - west < 180 else part
