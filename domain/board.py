"""The map: named zones, a hex grid, an open table, or nothing at all.

A piece's place is always a string: a zone's id, a hex's column and row (`0407`), a point on an
open table (`120,345`), or the id of a holding box beside any of these.
"""

import re
from fractions import Fraction
from functools import cached_property
from math import dist, inf, isqrt
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from domain.geography import METRES_IN, Globe, Position, metres_between
from domain.values import Data, Id, Model, Name

Point = tuple[int, int]
Picture = Annotated[
    str, StringConstraints(pattern=r"^data:image/(png|jpeg);base64,[A-Za-z0-9+/=]+$")
]
"""The picture itself, so that a game keeps it and a page has nothing to fetch."""

_POINT = re.compile(r"(0|[1-9][0-9]{0,6}),(0|[1-9][0-9]{0,6})")
_HEX_STEPS = (
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
)


class Place(Model):
    """A zone, a name for a hex, or a holding box."""

    id: Id
    name: Name
    at: Point | None = None
    outline: tuple[Point, ...] = ()
    terrain: Id = "open"
    adjacent: tuple[Id, ...] = ()
    one_way: bool = Field(default=False, description="It is meant to have no way in, or none back")
    box: bool = Field(default=False, description="A holding box beside the map")
    traits: Data = {}


class Feature(Model):
    """Scenery. Roads, rivers and borders are lines, a label or a city is one point.

    The rest are areas.
    """

    kind: Literal[
        "land", "sea", "woods", "hill", "town", "rough", "road", "river", "border", "label", "city"
    ]
    points: tuple[Point, ...] = Field(min_length=1)
    name: Name = ""
    traits: Data = {}


class CloseUp(Model):
    """A part of the map that gets a button of its own."""

    name: Name
    area: tuple[Point, Point] = Field(description="Its top left and bottom right corners")


class HexGrid(Model):
    """Flat-topped hexes, with odd columns set half a hex lower. Both count from 0."""

    radius: int = Field(gt=0)
    rows: tuple[str, ...] = Field(min_length=1, description="A character for each hex")
    legend: dict[str, Id] = Field(description="Terrain by character. Any other is no hex")

    @cached_property
    def _digits(self) -> int:
        longest = max(len(self.rows), *map(len, self.rows))
        return max(2, len(str(longest - 1)))

    @cached_property
    def terrain(self) -> dict[str, str]:
        return {
            self.hex_at(column, row): self.legend[mark]
            for row, marks in enumerate(self.rows)
            for column, mark in enumerate(marks)
            if mark in self.legend
        }

    def hex_at(self, column: int, row: int) -> str:
        return f"{column:0{self._digits}}{row:0{self._digits}}"

    def column_and_row(self, place: str) -> Point:
        return int(place[: self._digits]), int(place[self._digits :])

    def neighbours(self, place: str) -> tuple[str, ...]:
        column, row = self.column_and_row(place)
        around = (self.hex_at(column + dc, row + dr) for dc, dr in _HEX_STEPS[column % 2])
        return tuple(other for other in around if other in self.terrain)

    def centre(self, place: str) -> Point:
        column, row = self.column_and_row(place)
        half_heights = 2 * row + 1 + column % 2
        return (
            self.radius * (2 + 3 * column) // 2,
            isqrt(3 * (self.radius * half_heights) ** 2) // 2,
        )


class Board(Model):
    """Coordinates are whole map units from the top left corner."""

    kind: Literal["none", "zones", "hexes", "table"] = "none"
    width: int = Field(default=1000, gt=0)
    height: int = Field(default=1000, gt=0)
    unit: Name = Field(default="", description="What distances are measured in, such as yards")
    scale: int = Field(default=1, gt=0, description="Map units to one such unit")
    picture: Picture | None = Field(default=None, description="Drawn beneath everything else")
    places: tuple[Place, ...] = ()
    features: tuple[Feature, ...] = ()
    grid: HexGrid | None = None
    close_ups: tuple[CloseUp, ...] = Field(default=(), max_length=4)
    globe: Globe | None = Field(default=None, description="A `region` or GeoJSON gives it")

    @model_validator(mode="after")
    def _grid_goes_with_hexes(self) -> Self:
        if (self.kind == "hexes") != (self.grid is not None):
            raise ValueError("A map of hexes needs a grid, and no other map has one")
        return self

    @model_validator(mode="after")
    def _has_a_real_unit(self) -> Self:
        if self.is_geographic and self.unit not in METRES_IN:
            raise ValueError("A table on the globe is measured in km or in nautical miles")
        return self

    @property
    def is_geographic(self) -> bool:
        """Its points are named in degrees, and its distances follow great circles."""
        return self.kind == "table" and self.globe is not None

    @cached_property
    def named(self) -> dict[str, Place]:
        return {place.id: place for place in self.places}

    @cached_property
    def dry_land(self) -> dict[str, Place]:
        return {p.id: p for p in self.places if not p.box and p.terrain != "sea"}

    @cached_property
    def by_trait(self) -> dict[str, dict[str, Any]]:
        """For each trait, the places that have it, with its value."""
        by_trait: dict[str, dict[str, Any]] = {}
        for place in self.places:
            for trait, value in place.traits.items():
                by_trait.setdefault(trait, {})[place.id] = value
        return by_trait

    @cached_property
    def spaces(self) -> dict[str, tuple[str, ...]]:
        """Every zone, hex and box, with its neighbours."""
        spaces = {place.id: place.adjacent for place in self.places}
        if self.grid:
            spaces |= {place: self.grid.neighbours(place) for place in self.grid.terrain}
        return spaces

    def has(self, place: str) -> bool:
        return place in self.spaces or (self.kind == "table" and self.locate(place) is not None)

    def name_of(self, place: str) -> str:
        if place in self.named:
            return self.named[place].name
        if self.kind == "table" and (point := self.locate(place)):
            if self.globe and (position := self.position(point)):
                return position.written(to_the_second=self.globe.is_small)
            return f"({point[0] / self.scale:g}, {point[1] / self.scale:g})"
        return f"hex {place}" if self.grid else place

    def is_in_range(self, one: str | None, other: str | None, reach: int) -> bool:
        """In the map's unit on an open table, and otherwise in steps. A box is nowhere."""
        if one is None or other is None or any(self._is_a_box(place) for place in (one, other)):
            return False
        if self.kind == "table":
            here, there = self.locate(one), self.locate(other)
            return bool(here and there and self.is_within(reach, here, there))
        return self.steps_between(one, other, reach) is not None

    def steps_between(self, one: str, other: str, most: float = inf) -> int | None:
        """From zone to zone, or hex to hex. None if there is no way that is short enough."""
        reached = edge = {one}
        steps = 0
        while edge and steps < most and other not in reached:
            edge = {step for place in edge for step in self.spaces.get(place, ())} - reached
            reached, steps = reached | edge, steps + 1
        return steps if other in reached else None

    def is_within(self, reach: int, one: Point, other: Point) -> bool:
        """In the map's unit."""
        if (metres := self._metres(one, other)) is None:
            return is_within(reach * self.scale, one, other)
        return metres <= reach * METRES_IN[self.unit]

    def distance(self, one: Point, other: Point) -> float:
        """In the map's unit, for people to read. A rule asks `is_within`."""
        metres = self._metres(one, other)
        return dist(one, other) / self.scale if metres is None else metres / METRES_IN[self.unit]

    def position(self, point: Point) -> Position | None:
        shares = Fraction(point[0], self.width), Fraction(point[1], self.height)
        return self.globe.position(*shares) if self.globe else None

    def point_at(self, position: Position) -> Point | None:
        """None if it is off the map."""
        if self.globe is None:
            return None
        across, down = self.globe.shares(position)
        x, y = round(across * self.width), round(down * self.height)
        return (x, y) if 0 <= x <= self.width and 0 <= y <= self.height else None

    def _metres(self, one: Point, other: Point) -> int | None:
        ends = (self.position(one), self.position(other)) if self.is_geographic else (None, None)
        return metres_between(ends[0], ends[1]) if ends[0] and ends[1] else None

    def _is_a_box(self, place: str) -> bool:
        return place in self.named and self.named[place].box

    def locate(self, place: str) -> Point | None:
        if self.grid and place in self.grid.terrain:
            return self.grid.centre(place)
        if place in self.named:
            return self.named[place].at
        point = point_of(place)
        if point and point[0] <= self.width and point[1] <= self.height:
            return point
        return None


def point_of(place: str) -> Point | None:
    found = _POINT.fullmatch(place)
    return (int(found[1]), int(found[2])) if found else None


def place_at(point: Point) -> str:
    return f"{point[0]},{point[1]}"


def is_within(reach: int, one: Point, other: Point) -> bool:
    """In whole numbers, so that every machine replays it alike."""
    x, y = one[0] - other[0], one[1] - other[1]
    return x * x + y * y <= reach * reach
