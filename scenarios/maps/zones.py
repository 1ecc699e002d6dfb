"""Zones from GeoJSON. Polygons are zones, points are places within them, and lines are scenery."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import shapely
from shapely.ops import polylabel

from domain.errors import Malformed
from scenarios.formats.names import id_from, is_latin
from scenarios.formats.nodes import Node
from scenarios.formats.shorthand import give_ids
from scenarios.lists.traits import trait_named
from scenarios.maps.atlas import Atlas
from scenarios.maps.geojson import MAX_FEATURES, Feature, GeoJson
from scenarios.maps.projection import Projection, Size

# Both are in map units, of which the longer side has 2,000.
_SLIVER = 1.0
_SHORTEST_BORDER = 5.0

_MOST_PAIRS = 20 * MAX_FEATURES
_LINES = ("road", "river", "border")


class Zones(NamedTuple):
    places: list[Node]
    scenery: list[Node]
    atlas: Atlas


@dataclass
class _Zone:
    feature: Feature
    shape: Any
    neighbours: set[int] = field(default_factory=set)

    @property
    def is_a_point(self) -> bool:
        return not self.shape.area

    @property
    def parts(self) -> list[Any]:
        """The largest first."""
        return sorted(shapely.get_parts(self.shape), key=lambda part: -part.area)


def zones_of(source: GeoJson, size: Size | None) -> Zones:
    """Given a `size`, the zones are stretched to fill it, as far as the file's `bbox`."""
    located = [each for each in source.features if each.parts]
    if not located:
        raise Malformed(f"No feature of {source.name} has a geometry.")
    if size and (bounds := source.bounds()):
        projection = Projection(bounds, *size)
    else:
        projection = Projection.fitting([part for each in located for part in each.parts], size)

    zones = [_Zone(each, _shape(each, projection)) for each in located if not each.is_a_line]
    # The largest are drawn first, so that an enclave lies on top.
    zones.sort(key=lambda zone: -shapely.envelope(zone.parts[0]).area)
    _find_neighbours(zones, source.name)
    places = [zone.feature.node.like(_place(zone.feature) | _position(zone)) for zone in zones]
    unlocated = (each for each in source.features if not each.parts and each.said["name"])
    boxes = [each.node.like(_place(each) | {"box": True}) for each in unlocated]
    give_ids(places + boxes, "zone")

    atlas = Atlas(projection)
    scenery: list[Node] = []
    for zone, place in zip(zones, places, strict=True):
        if ids := sorted(places[other]["id"].text for other in zone.neighbours):
            place.members["adjacent"] = place.like(ids)
        atlas.add(place, zone.shape)
        scenery += map(place.like, _islands(zone))
    for line in (each for each in located if each.is_a_line):
        scenery += map(line.node.like, _lines(line, projection))
    return Zones(places + boxes, scenery, atlas)


def _shape(feature: Feature, projection: Projection) -> Any:
    """Mending a ring leaves its spikes as lines, which are no part of the zone."""
    drawn = [projection.drawn(part) for part in feature.parts]
    mended = shapely.make_valid(shapely.simplify(drawn, _SLIVER / 10))
    areas = [part for part in shapely.get_parts(shapely.get_parts(mended)) if part.area]
    return shapely.union_all(areas) if areas else shapely.Point(shapely.get_coordinates(drawn)[0])


def _find_neighbours(zones: list[_Zone], name: str) -> None:
    """Zones that share a stretch of border, give or take a sliver. A corner is not enough."""
    shapes = [zone.shape for zone in zones]
    widened = [each.buffer(_SLIVER, quad_segs=2) for each in shapes]
    near = shapely.STRtree(widened)
    pairs = ((one, int(other)) for one, each in enumerate(shapes) for other in near.query(each))
    some_pairs = list(islice(pairs, _MOST_PAIRS))
    if len(some_pairs) == _MOST_PAIRS:
        raise Malformed(f"The zones of {name} lie on top of each other.")
    for one, other in some_pairs:
        if one != other and other not in zones[one].neighbours:
            edge = shapes[one] if zones[one].is_a_point else shapes[one].boundary
            shared = edge.intersection(widened[other])
            if not shared.is_empty and shared.length >= min(_SHORTEST_BORDER, edge.length / 2):
                zones[one].neighbours.add(other)
                zones[other].neighbours.add(one)


def _place(feature: Feature) -> dict[str, Any]:
    place: dict[str, Any] = {"name": feature.said["name"]}
    properties = dict(feature.others)
    for key in ("id", "terrain"):
        if is_latin(text := feature.said[key]) and id_from(text):
            place[key] = id_from(text)
        elif text:
            properties[key] = text
    for key, value in properties.items():
        holder, trait = trait_named(key)
        place.setdefault(holder, {})[key if trait in place.get(holder, ()) else trait] = value
    return place


def _position(zone: _Zone) -> dict[str, Any]:
    main = zone.parts[0]
    if zone.is_a_point:
        return {"at": _corners(main)[0]}
    centre = main.centroid
    if not main.contains(centre) or main.boundary.distance(centre) < main.area**0.5 / 4:
        centre = polylabel(main, tolerance=max(_SLIVER, main.area**0.5 / 20))
    return {"at": _corners(centre)[0], "outline": _corners(main.exterior)[:-1]}


def _islands(zone: _Zone) -> Iterator[dict[str, Any]]:
    """A zone has only one outline, so the rest of it is scenery."""
    kind = "sea" if zone.feature.said["terrain"].lower() == "sea" else "land"
    for island in zone.parts[1:]:
        if island.area > _SHORTEST_BORDER**2:
            yield {"kind": kind, "points": _corners(island.exterior)}


def _lines(feature: Feature, projection: Projection) -> Iterator[dict[str, Any]]:
    kind = said if (said := feature.said["kind"].lower()) in _LINES else "road"
    told = _place(feature)
    about = {key: told[key] for key in ("name", "traits", "secrets") if key in told}
    for index, line in enumerate(feature.parts):
        drawn = {"kind": kind, "points": _corners(projection.drawn(line))}
        yield drawn if index else drawn | about


def _corners(line: Any) -> list[list[int]]:
    simpler = line.simplify(_SLIVER)
    return [[round(x), round(y)] for x, y in (line if simpler.is_empty else simpler).coords]
