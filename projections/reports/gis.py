"""A seat's picture, as files that mapping programs open: GeoJSON (RFC 7946) and KML 2.2."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from domain.board import Board, Point
from domain.errors import Malformed
from domain.scenario import Scenario
from projections.documents.office import fit_for_xml
from projections.drawing.sides import NEUTRAL, sides_of
from projections.views.game_view import GameView

PictureFormat = Literal["geojson", "kml"]

_GEOMETRIES = {"guess": "Point", "arrow": "LineString", "area": "Polygon"}


class _Feature(NamedTuple):
    """With no `points`, it is off the map."""

    geometry: str
    points: list[tuple[float, float]]
    side: str | None
    properties: dict[str, Any]


def picture_file(view: GameView, scenario: Scenario, form: PictureFormat) -> bytes:
    if scenario.map.globe is None:
        raise Malformed("This game's map has no latitudes and longitudes. Give it a 'region'.")
    features = _features(view, scenario.map)
    title = " · ".join(filter(None, (scenario.markings, scenario.name, view.heading)))
    if form == "kml":
        return _kml(title, features, scenario)
    about = {"name": title, "seat": view.seat, "turn": view.turn}
    collection = {"type": "FeatureCollection", **about, "features": [*map(_geojson, features)]}
    return json.dumps(collection, ensure_ascii=False, indent=1).encode()


def _features(view: GameView, board: Board) -> Iterator[_Feature]:
    def degrees(points: Iterable[Point | None]) -> list[tuple[float, float]]:
        positions = filter(None, (board.position(point) for point in points if point))
        return [(round(float(east), 6), round(float(north), 6)) for north, east in positions]

    contacts = {contact.id for contact in view.contacts}
    for piece in (each for each in view.pieces if each.id not in contacts):
        about = piece.model_dump(include={"id", "name", "kind", "owner", "status"})
        about = {"layer": "piece", **about, "notes": "; ".join(piece.notes)}
        yield _Feature("Point", degrees([board.locate(piece.place or "")]), piece.owner, about)
    for contact in view.contacts:
        about = contact.model_dump(
            exclude={"label", "place", "truth_name", "notes"}, exclude_none=True
        )
        about = {"layer": "contact", **about, "name": contact.label}
        yield _Feature("Point", degrees([board.locate(contact.place or "")]), contact.owner, about)
    for mark in view.marks:
        about = {"layer": mark.shape, "id": mark.id, "name": mark.text, "seat": mark.seat}
        points = degrees(mark.points)
        if mark.shape == "guess":
            yield from (_Feature("Point", [point], mark.seat, about) for point in points)
        else:
            line = _ring(points) if mark.shape == "area" else points
            yield _Feature(_GEOMETRIES[mark.shape], line, mark.seat, about)


def _ring(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Closed and anticlockwise, as both formats want."""
    from shapely import LinearRing  # It is slow to import.

    closed = [*points, points[0]]
    return closed if LinearRing(closed).is_ccw else closed[::-1]


def _geojson(feature: _Feature) -> dict[str, Any]:
    kind, points, _, properties = feature
    geometry = None
    if points:
        nested = {"Point": points[0], "LineString": points, "Polygon": [points]}
        geometry = {"type": kind, "coordinates": nested[kind]}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def _kml(title: str, features: Iterable[_Feature], scenario: Scenario) -> bytes:
    kml = Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document, sides = SubElement(kml, "Document"), sides_of(scenario)
    _write(document, "name", title)
    for kind, points, side, properties in features:
        placemark = SubElement(document, "Placemark")
        _write(placemark, "name", properties["name"])
        style = SubElement(placemark, "Style")
        colour = bytes.fromhex(sides.get(side, NEUTRAL).colour[1:])[::-1].hex()
        for part, opacity in (("IconStyle", "ff"), ("LineStyle", "ff"), ("PolyStyle", "40")):
            _write(style, f"{part}/color", opacity + colour)
        data = SubElement(placemark, "ExtendedData")
        for name, value in properties.items():
            _write(SubElement(data, "Data", name=name), "value", "" if value is None else value)
        if points:
            path = "Polygon/outerBoundaryIs/LinearRing" if kind == "Polygon" else kind
            written = " ".join(f"{east:.6f},{north:.6f}" for east, north in points)
            _write(placemark, f"{path}/coordinates", written)
    indent(kml)
    return bytes(tostring(kml, "utf-8", xml_declaration=True))


def _write(parent: Element, path: str, value: object) -> None:
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = fit_for_xml(str(value), " ")
