"""A map of real geography, from the name of a country or a sea, or from a box of degrees."""

from collections.abc import Iterable, Iterator
from itertools import compress
from math import ceil, cos, pi, radians
from typing import Any

import shapely
from shapely.affinity import translate

from domain.errors import Malformed, no_such
from domain.geography import EARTH_RADIUS, METRES_IN
from scenarios.formats.cells import Cell
from scenarios.formats.degrees import latitude, longitude
from scenarios.formats.names import simplified
from scenarios.formats.nodes import Node
from scenarios.maps.atlas import Atlas
from scenarios.maps.natural_earth import base
from scenarios.maps.projection import Bounds, Projection, narrowest

_FEWEST_UNITS = 20_000
"""Along the longer side, so that a point on a map of 2,000 km is good to 100 m."""
_MOST_NAMES = 20
_LEAST_DEGREES = 0.05
_UNITS = {"km": "km", "kilometres": "km", "kilometers": "km"} | dict.fromkeys(
    ("nautical miles", "nm", "nmi"), "nautical miles"
)
_MADE_HERE = ("width", "height", "scale", "globe", "grid", "picture")

# As shares of the map's longer side.
_MARGIN = 0.06
_FINEST = 1 / 1500
_LETTER, _LINE = 0.009, 0.03

Scenery = dict[str, Any]


def draw_region(board: Node) -> Atlas:
    """The coasts become ordinary features, so that a game keeps its map whatever befalls ours."""
    region = board.members.pop("region")
    for key in (key for key in _MADE_HERE if key in board.members):
        raise board[key].refusal(f"The region settles the map's {key}. Leave one of them out.")
    if (unit := _UNITS.get(board["unit"].text.lower() or "km")) is None:
        raise board["unit"].refusal("A region is measured in km or in nautical miles.")
    west, south, east, north = bounds = _box(region) if region.members else _named(region)
    a_degree = EARTH_RADIUS * pi / 180 / METRES_IN[unit]
    across = (east - west) * a_degree * cos(radians((north + south) / 2))
    down = (north - south) * a_degree
    scale = ceil(_FEWEST_UNITS / max(across, down))
    atlas = Atlas(Projection(bounds, ceil(across * scale), ceil(down * scale)))
    atlas.give_size(board)
    board.members.setdefault("kind", region.like("table"))
    board.members.update(region.like({"unit": unit, "scale": scale, "globe": atlas.globe}).members)
    scenery = map(region.like, _scenery(atlas.projection))
    board.members.setdefault("features", board.like([])).items[:0] = scenery
    return atlas


def _box(region: Node) -> Bounds:
    if set(region.members) != set(Bounds._fields):
        raise region.refusal("A box of degrees has a west, a south, an east and a north.")
    try:
        west, east = (longitude(Cell(region[side].text, side)) for side in ("west", "east"))
        south, north = (latitude(Cell(region[side].text, side)) for side in ("south", "north"))
    except Malformed as refusal:
        raise region.refusal(refusal.message) from None
    east += 360 * (east < west)
    if min(north - south, east - west) < _LEAST_DEGREES:
        least = f"at least {_LEAST_DEGREES} degrees"
        raise region.refusal(f"North must be {least} above south, and east as far from west.")
    return Bounds(west, south, east, north)


def _named(region: Node) -> Bounds:
    known = base().regions
    boxes = {simplified(name): box for name, box in known.items()}
    named = []
    for name in region.items or [region]:
        spellings = map(simplified, (name.text, name.text.lower().removeprefix("the ")))
        if (box := next(filter(None, map(boxes.get, spellings)), None)) is None:
            raise name.refusal(no_such("country or sea", name.text, known))
        # In strips, since a step of more than 180 degrees is taken to go the other way round.
        named.append(shapely.box(*box).segmentize(90))
    west, south, east, north = map(float, narrowest(named))
    margin = max(max(east - west, north - south) * _MARGIN, _LEAST_DEGREES)
    aside = min(margin, (360 - east + west) / 2)
    return Bounds(west - aside, max(south - margin, -90), east + aside, min(north + margin, 90))


def _scenery(projection: Projection) -> Iterator[Scenery]:
    sheet = shapely.box(0, 0, projection.width, projection.height)
    yield {"kind": "sea", "points": _corners(sheet.exterior)}
    for land in _within(projection, base().land):
        yield {"kind": "land", "points": _corners(land.exterior)}
        yield from ({"kind": "sea", "points": _corners(inland)} for inland in land.interiors)
    for lake in _within(projection, base().lakes):
        yield {"kind": "sea", "points": _corners(lake.exterior)}
    for border in _within(projection, base().borders):
        yield {"kind": "border", "points": _corners(border)}
    taken: list[Any] = []
    yield from _labels("label", base().seas, projection, taken)
    yield from _labels("label", base().countries, projection, taken)
    yield from _labels("city", base().cities, projection, taken)


def _within(projection: Projection, shapes: list[str]) -> Iterator[Any]:
    """Cut to the map, on both sides of the antimeridian, without what is too small to see."""
    finest = max(projection.width, projection.height) * _FINEST
    # Given them all at once, NumPy would pad each text to the length of the longest coast.
    parsed = [shapely.from_wkt(shape) for shape in shapes]
    for turn in (-360, 0, 360):
        window = translate(shapely.box(*projection.bounds), -turn)
        for whole in compress(parsed, shapely.intersects(shapely.envelope(parsed), window)):
            cut = translate(shapely.make_valid(whole).intersection(window), turn)
            for part in shapely.get_parts(shapely.get_parts(projection.scaled(cut))):
                if part.geom_type == whole.geom_type and part.length > 8 * finest:
                    yield part.simplify(finest)


def _labels(
    kind: str, ranked: Iterable[tuple[str, float, float]], projection: Projection, taken: list[Any]
) -> Iterator[Scenery]:
    """The greatest of those that have room."""
    west, south, east, north = projection.bounds
    side, most = max(projection.width, projection.height), len(taken) + _MOST_NAMES
    sheet = shapely.box(0, 0, projection.width, projection.height)
    for name, x, y in ranked:
        if south < y < north and (x - west) % 360 < east - west and len(taken) < most:
            at = projection.drawn(shapely.Point(x, y))
            half, line = len(name) * _LETTER * side / 2, _LINE * side
            room = shapely.box(at.x - half, at.y - line / 2, at.x + half, at.y + line / 2)
            if sheet.contains(room) and not any(map(room.intersects, taken)):
                taken.append(room)
                yield {"kind": kind, "name": name, "points": _corners(at)}


def _corners(line: Any) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in line.coords]
