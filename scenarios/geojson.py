"""Zones from GeoJSON. Polygons are zones, points are places within them, and lines are scenery."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from math import cos, radians
from typing import Any, NamedTuple

import shapely
from shapely.affinity import affine_transform
from shapely.errors import ShapelyError
from shapely.geometry import shape
from shapely.ops import polylabel

from domain.errors import Malformed, shortened, suggestion
from scenarios.files import File
from scenarios.names import id_from, simplified
from scenarios.nodes import Node
from scenarios.shorthand import give_ids

MAX_FEATURES = 5_000
LONGEST_SIDE = 2_000

# Both are in map units, of which the longer side has 2,000.
_SLIVER = 1.0
_SHORTEST_BORDER = 5.0

_MOST_PAIRS = 20 * MAX_FEATURES
_LINES = ("road", "river", "border")
_PROPERTIES = {
    "id": ("id",),
    "name": ("name", "name_en", "title", "label", "admin", "shapeName", "name_2", "name_1", "nom"),
    "terrain": ("terrain",),
    "kind": ("kind", "type"),
}


class Zones(NamedTuple):
    places: list[Node]
    scenery: list[Node]
    width: int
    height: int


@dataclass
class _Feature:
    node: Node
    shape: Any
    said: dict[str, str]
    neighbours: set[int] = field(default_factory=set)

    @property
    def dimensions(self) -> int:
        return int(shapely.get_dimensions(self.shape))

    @property
    def parts(self) -> list[Any]:
        """The largest first."""
        parts = shapely.get_parts(shapely.get_parts(self.shape))
        alike = (part for part in parts if shapely.get_dimensions(part) == self.dimensions)
        return sorted(alike, key=lambda part: -part.area)


def read_zones(file: File, mapped: Mapping[str, str], size: tuple[int, int] | None) -> Zones:
    """`mapped` says which property is which. Given a `size`, the zones are stretched to fill it."""
    collection = _collection(file)
    features = [
        _feature(given, Node(None, file.name, None, f"{file.name}, feature {number}"), mapped)
        for number, given in enumerate(collection["features"], start=1)
    ]
    width, height = _project(features, collection.get("bbox"), size)
    # The largest are drawn first, so that an enclave lies on top.
    places = [each for each in features if each.dimensions != 1]
    places.sort(key=lambda each: -shapely.envelope(each.parts[0]).area)
    _find_neighbours(places, file.name)
    for place in places:
        place.node.value = place.node.like(_place(place)).value
    give_ids([place.node for place in places], "zone")
    for place in places:
        if ids := sorted(places[other].node["id"].text for other in place.neighbours):
            place.node.members["adjacent"] = place.node.like(ids)
    scenery = [each.node.like(drawn) for each in features for drawn in _scenery(each)]
    return Zones([place.node for place in places], scenery, width, height)


def _collection(file: File) -> dict[str, Any]:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(members := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise Malformed(f"{file.name} gives the key '{shortened(key)}' twice in one object.")
        return members

    try:
        given = json.loads(file.text(), object_pairs_hook=once_each, strict=False)
    except json.JSONDecodeError as error:
        here = Node(None, file.name, error.lineno)
        raise here.refusal(f"This is not valid JSON ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise Malformed(f"{file.name} nests too deep, or holds a number too long.") from None
    match given:
        case {"type": "Feature"}:
            return {"features": [given]}
        case {"features": [_, *others]} if len(others) < MAX_FEATURES:
            return dict(given)
        case {"features": [_, *_]}:
            raise Malformed(f"{file.name} has more than {MAX_FEATURES:,} features.")
    raise Malformed(f"{file.name} is not GeoJSON: it should be a FeatureCollection with features.")


def _feature(given: Any, node: Node, mapped: Mapping[str, str]) -> _Feature:
    try:
        geometry = shapely.force_2d(shape(given["geometry"]))
        properties = {
            simplified(key): each for key, each in (given.get("properties") or {}).items()
        }
    except (ShapelyError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise node.refusal("Its geometry or its properties can't be read.") from None
    if geometry.is_empty or not (abs(shapely.get_coordinates(geometry)) < 1e12).all():
        raise node.refusal("Its geometry is empty, or has a coordinate that is not a number.")
    for key, name in mapped.items():
        if key not in _PROPERTIES:
            raise Malformed(f"A zone has no '{shortened(key)}'. {suggestion(key, _PROPERTIES)}")
        if simplified(name) not in properties:
            hint = suggestion(name, given.get("properties") or ())
            raise node.refusal(f"It has no property '{shortened(name)}'. {hint}")
    said = {}
    for key, usual in _PROPERTIES.items():
        values = (properties.get(simplified(name)) for name in (mapped.get(key, key), *usual))
        texts = (str(value).strip() for value in values if isinstance(value, str | int))
        said[key] = next(filter(None, texts), "")
    # Programs number their features, and only an id that somebody chose is worth keeping.
    if isinstance(given.get("id"), str) and not given["id"].isdecimal():
        said["id"] = said["id"] or given["id"]
    feature = _Feature(node, geometry, said)
    if feature.dimensions != 1 and not (said["name"] or said["id"]):
        known = shortened(", ".join(given.get("properties") or ["none"]), 200)
        raise node.refusal(f"It has no name. Say `columns: {{name: …}}`. Its properties: {known}.")
    return feature


def _project(features: list[_Feature], bbox: Any, size: tuple[int, int] | None) -> tuple[int, int]:
    """Degrees are drawn true to scale at the middle latitude. Anything else is already flat."""
    west, south, east, north = shapely.total_bounds([each.shape for each in features])
    in_degrees = -180.1 <= west <= east <= 360 and -90.1 <= south <= north <= 90.1
    if in_degrees and east - west > 180:
        _join_across_the_date_line(features, east - west)
        west, _, east, _ = shapely.total_bounds([each.shape for each in features])
    match bbox if size else None:
        case [int() | float(), int() | float(), int() | float(), int() | float()] if (
            -1e12 < bbox[0] < bbox[2] < 1e12 and -1e12 < bbox[1] < bbox[3] < 1e12
        ):
            west, south, east, north = bbox
        case _:
            has_points = any(each.dimensions == 0 for each in features)
            margin = max(east - west, north - south, 1e-6) * (0.06 if has_points else 0.01)
            west, south, east, north = west - margin, south - margin, east + margin, north + margin
    across = (east - west) * (max(cos(radians((north + south) / 2)), 0.01) if in_degrees else 1)
    scale = LONGEST_SIDE / max(across, north - south)
    width, height = size or (max(round(across * scale), 1), max(round((north - south) * scale), 1))
    x, y = width / (east - west), height / (north - south)
    for each in features:
        placed = affine_transform(each.shape, [x, 0, 0, -y, -west * x, north * y])
        each.shape = shapely.make_valid(placed.simplify(_SLIVER / 10))
    return width, height


def _join_across_the_date_line(features: list[_Feature], span: float) -> None:
    def eastwards(points: Any) -> Any:
        points[:, 0] %= 360
        return points

    shifted = [shapely.transform(each.shape, eastwards) for each in features]
    west, _, east, _ = shapely.total_bounds(shifted)
    if east - west < min(span, 180):
        for feature, moved in zip(features, shifted, strict=True):
            feature.shape = moved


def _find_neighbours(places: list[_Feature], name: str) -> None:
    """Zones that share a stretch of border, give or take a sliver. A corner is not enough."""
    shapes = [place.shape for place in places]
    widened = [each.buffer(_SLIVER, quad_segs=2) for each in shapes]
    near = shapely.STRtree(widened)
    pairs = ((one, int(other)) for one, each in enumerate(shapes) for other in near.query(each))
    some_pairs = list(islice(pairs, _MOST_PAIRS))
    if len(some_pairs) == _MOST_PAIRS:
        raise Malformed(f"The zones of {name} lie on top of each other.")
    for one, other in some_pairs:
        if one != other and other not in places[one].neighbours:
            edge = shapes[one].boundary if places[one].dimensions else shapes[one]
            shared = edge.intersection(widened[other])
            if not shared.is_empty and shared.length >= min(_SHORTEST_BORDER, edge.length / 2):
                places[one].neighbours.add(other)
                places[other].neighbours.add(one)


def _place(feature: _Feature) -> dict[str, Any]:
    said, main = feature.said, feature.parts[0]
    place: dict[str, Any] = {"name": said["name"] or said["id"]}
    place |= {key: id_from(said[key]) for key in ("id", "terrain") if id_from(said[key])}
    if feature.dimensions == 0:
        return place | {"at": _corners(main)[0]}
    centre = main.centroid
    if not main.contains(centre) or main.boundary.distance(centre) < main.area**0.5 / 4:
        centre = polylabel(main, tolerance=max(_SLIVER, main.area**0.5 / 20))
    return place | {"at": _corners(centre)[0], "outline": _corners(main.exterior)[:-1]}


def _scenery(feature: _Feature) -> Iterator[dict[str, Any]]:
    """Lines, and the islands of a zone, which has only one outline."""
    kind, terrain = (feature.said[key].lower() for key in ("kind", "terrain"))
    if feature.dimensions == 1:
        for index, line in enumerate(feature.parts):
            name = "" if index else feature.said["name"]
            yield {
                "kind": kind if kind in _LINES else "road",
                "name": name,
                "points": _corners(line),
            }
    for island in feature.parts[1:]:
        if island.area > _SHORTEST_BORDER**2:
            yield {
                "kind": "sea" if terrain == "sea" else "land",
                "points": _corners(island.exterior),
            }


def _corners(line: Any) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in line.simplify(_SLIVER).coords]
