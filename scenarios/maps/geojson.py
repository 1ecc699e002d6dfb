"""Reading GeoJSON (RFC 7946): each feature's shape, name and properties."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import isfinite
from typing import Any

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from domain.errors import Malformed, shortened, suggestion
from domain.values import MAX_DEPTH, MAX_INTEGER
from scenarios.formats.files import File
from scenarios.formats.names import id_from, simplified
from scenarios.formats.nodes import Node
from scenarios.maps.projection import Bounds

MAX_FEATURES = 5_000

_FARTHEST = 1e12
_PROPERTIES = {
    "id": ("id",),
    "name": (
        "name",
        "name_en",
        "title",
        "label",
        "admin",
        "shapeName",
        "name_2",
        "name_1",
        "nom",
        *("name_0", "adm2_en", "adm1_en", "adm0_en", "region_name"),
    ),
    "terrain": ("terrain",),
    "kind": ("kind", "type"),
}
_PLACEHOLDERS = ("", "-", "-1", "-99", "-999", "-9999", "null", "n/a")
# These say only how a web map would paint it.
_STYLES = (
    *("fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity"),
    *("marker-color", "marker-size", "marker-symbol", "styleUrl", "styleHash", "styleMapHash"),
)


@dataclass
class Feature:
    node: Node
    parts: list[Any]
    """Its polygons, or else its lines, or else its points. None, if it is not located."""

    said: dict[str, str]
    """Its id, name, terrain and kind, each of which may be empty."""

    others: dict[str, Any]

    @property
    def is_a_line(self) -> bool:
        return bool(self.parts) and shapely.get_dimensions(self.parts[0]) == 1


class GeoJson:
    """`mapped` says which property is which."""

    def __init__(self, file: File, mapped: Mapping[str, str], ignored: Collection[str]) -> None:
        self.name = file.name
        self._mapped = mapped
        self._unwanted = set(map(simplified, (*_STYLES, *ignored)))
        for key in mapped:
            if key not in _PROPERTIES:
                hint = suggestion(key, _PROPERTIES)
                raise Malformed(f"A zone has no '{shortened(key)}'. {hint}")
        collection = _collection(file)
        self._bbox = collection.get("bbox")
        self.features = [
            self._feature(given, Node(None, file.name, None, f"{file.name}, feature {number}"))
            for number, given in enumerate(collection["features"], start=1)
        ]
        self._check_mapped(collection["features"])
        self._forget_shared_ids()
        for feature in self.features:
            if feature.parts and not (feature.is_a_line or feature.said["name"]):
                known = shortened(", ".join(feature.others or ["none"]), 200)
                advice = f"Say `columns: {{name: …}}`. Its properties: {known}."
                raise feature.node.refusal(f"It has no name. {advice}")

    def bounds(self) -> Bounds | None:
        """Its `bbox`, which may have heights in it, or cross the antimeridian."""
        match self._bbox:
            case None:
                return None
            case [west, south, east, north] | [west, south, _, east, north, _] if all(
                type(side) in (int, float) and abs(side) < _FARTHEST for side in self._bbox
            ):
                east += 360 if -180 <= east < west <= 180 else 0
                if west < east and south < north:
                    return Bounds(west, south, east, north)
        raise Malformed(f"The bbox of {self.name} should be [west, south, east, north].")

    def _feature(self, given: Any, node: Node) -> Feature:
        try:
            parts = _parts(given.get("geometry"))
            written = given.get("properties") or {}
            others = {
                key: kept
                for key, value in written.items()
                if simplified(key) not in self._unwanted and (kept := _recordable(value)) != ""
            }
        except (
            ShapelyError,
            RecursionError,
            ArithmeticError,
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
        ):
            raise node.refusal("Its geometry or its properties can't be read.") from None
        if not (abs(shapely.get_coordinates(parts)) < _FARTHEST).all():
            raise node.refusal("It has a coordinate that is not a number.")
        feature = Feature(node, parts, dict.fromkeys(_PROPERTIES, ""), others)
        texts = {
            simplified(key): (key, str(value))
            for key, value in others.items()
            if isinstance(value, str | int) and str(value).lower() not in _PLACEHOLDERS
        }
        for key, usual in _PROPERTIES.items():
            names = map(simplified, (self._mapped.get(key, key), *usual))
            if found := next((texts[name] for name in names if name in texts), None):
                feature.said[key] = found[1]
                if key != "kind":
                    others.pop(found[0], None)
        # Programs number their features, and only an id that somebody chose is worth keeping.
        own = given.get("id")
        if isinstance(own, str) and not own.isdecimal() and own.lower() not in _PLACEHOLDERS:
            feature.said["id"] = feature.said["id"] or own
        if not (feature.said["name"] or feature.is_a_line):
            feature.said["name"] = feature.said["id"]
        return feature

    def _check_mapped(self, features: list[Any]) -> None:
        known = dict.fromkeys(key for each in features for key in each.get("properties") or ())
        for name in self._mapped.values():
            if simplified(name) not in map(simplified, known):
                hint = suggestion(name, known)
                raise Malformed(f"{self.name} has no property '{shortened(name)}'. {hint}")

    def _forget_shared_ids(self) -> None:
        """Data sets give one code to every place that has none. Those go by their names."""
        places = [each for each in self.features if not each.is_a_line]
        uses = Counter(id_from(each.said["id"]) for each in places)
        for place in places:
            if place.said["id"] and uses[id_from(place.said["id"])] > 1:
                place.others.setdefault("id", place.said["id"])
                place.said["id"] = ""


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
            return {"features": [given], "bbox": given.get("bbox")}
        case {"features": [_, *others]} if len(others) < MAX_FEATURES:
            return dict(given)
        case {"features": [_, *_]}:
            raise Malformed(f"{file.name} has more than {MAX_FEATURES:,} features.")
    raise Malformed(f"{file.name} is not GeoJSON: it should be a FeatureCollection with features.")


def _parts(geometry: Any) -> list[Any]:
    if geometry is None:
        return []
    whole = shape(_drawable(geometry))
    parts = [part for part in shapely.get_parts(shapely.get_parts(whole)) if not part.is_empty]
    most = max(map(shapely.get_dimensions, parts), default=0)
    return [part for part in parts if shapely.get_dimensions(part) == most]


def _drawable(geometry: Any) -> Any:
    """Without heights, and without the scraps of rings that simplifying a map leaves behind."""

    def flat(coordinates: Any) -> Any:
        is_a_position = coordinates and not isinstance(coordinates[0], list)
        return coordinates[:2] if is_a_position else [flat(each) for each in coordinates]

    def whole(rings: Any) -> Any:
        return [ring for ring in rings if len(ring) >= 3] if rings and len(rings[0]) >= 3 else []

    if geometry["type"] == "GeometryCollection":
        return geometry | {"geometries": list(map(_drawable, geometry["geometries"]))}
    coordinates = flat(geometry["coordinates"])
    if geometry["type"] == "Polygon":
        coordinates = whole(coordinates) or coordinates
    elif geometry["type"] == "MultiPolygon":
        coordinates = list(filter(None, map(whole, coordinates))) or coordinates
    return geometry | {"coordinates": coordinates}


def _recordable(value: Any, depth: int = 0) -> Any:
    """A record holds no fractions, so they become text. What has no value becomes empty."""
    if depth > MAX_DEPTH // 2:
        raise ValueError("It nests too deep")
    match value:
        case str():
            return value.strip()
        case list():
            return [_recordable(item, depth + 1) for item in value]
        case dict():
            return {key: _recordable(item, depth + 1) for key, item in value.items()}
        case int():
            return value if abs(value) <= MAX_INTEGER else str(value)
        case float() if isfinite(value):
            return _recordable(int(value)) if value.is_integer() else f"{value:.15g}"
    return ""
