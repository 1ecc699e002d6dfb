"""The part of a board that never changes: scenery, zones, hexes and boxes."""

from collections.abc import Iterator
from math import cos, radians, sin

from markupsafe import Markup

from domain.board import Feature, HexGrid, Place
from projections.drawing.layout import Layout
from projections.drawing.svg import INK, PAPER, element, label, points

_FILLS = {
    "sea": "#c4dbe6",
    "land": "#efe8d2",
    "woods": "#b9cfa0",
    "hill": "#e0cfa6",
    "mountain": "#d6c096",
    "town": "#d3c4b8",
    "rough": "#d9d2b4",
    "desert": "#f1e4bd",
}
_LINES = {
    "road": ("#b99b6b", 3.5, None),
    "river": ("#7fb0cc", 4.0, None),
    "border": ("#7a5560", 2.5, (9, 5)),
}
_FAINT = "#9d957d"


def draw_terrain(layout: Layout) -> Markup:
    board = layout.board
    layers: list[Markup] = []
    if layout.map_height:
        areas = [feature for feature in board.features if feature.kind in _FILLS]
        lines = [feature for feature in board.features if feature.kind in _LINES]
        sheet = [
            element("rect", width=board.width, height=board.height, fill=PAPER),
            *(element("polygon", points=points(f.points), fill=_FILLS[f.kind]) for f in areas),
            *(_hexes(board.grid, layout) if board.grid else _zones(layout)),
            *(_line(feature, layout) for feature in lines),
            *(_scenery_name(feature, layout) for feature in board.features if feature.name),
        ]
        # An inner drawing clips whatever runs off the map.
        layers.append(element("svg", sheet, width=board.width, height=board.height))
    layers += (_box(place, layout) for place in layout.boxes)
    return element("g", layers, class_="terrain")


def _line(feature: Feature, layout: Layout) -> Markup:
    colour, width, dashes = _LINES[feature.kind]
    return element(
        "polyline",
        points=points(feature.points),
        fill="none",
        stroke=colour,
        stroke_width=width * layout.unit,
        stroke_dasharray=dashes and " ".join(f"{dash * layout.unit:g}" for dash in dashes),
        stroke_linejoin="round",
        pointer_events="none",
    )


def _scenery_name(feature: Feature, layout: Layout) -> Markup:
    if feature.kind in _LINES:
        x, y = map(float, feature.points[len(feature.points) // 2])
    else:
        x, y = (sum(along) / len(along) for along in zip(*feature.points, strict=True))
    style = {"fill": "#5f5b4c", "font_style": "italic", "stroke": "none", "pointer_events": "none"}
    return label(feature.name, x, y, 14 * layout.unit, **style)


def _hexes(grid: HexGrid, layout: Layout) -> Iterator[Markup]:
    angles = [radians(60 * corner) for corner in range(6)]
    for place, terrain in grid.terrain.items():
        x, y = grid.centre(place)
        corners = ((x + grid.radius * cos(a), y + grid.radius * sin(a)) for a in angles)
        named = layout.board.named.get(place)
        fill = _FILLS.get(named.terrain if named else terrain, _FILLS["land"])
        yield _space("polygon", place, layout, points=points(corners), fill=fill, fill_opacity=0.6)


def _zones(layout: Layout) -> Iterator[Markup]:
    board = layout.board
    zones = [place for place in board.places if place not in layout.boxes and place.at]
    for zone in zones:
        for neighbour in (board.named[each] for each in zone.adjacent):
            if not zone.outline and zone.at and neighbour.at and zone.id < neighbour.id:
                ends = points((zone.at, neighbour.at))
                dots = f"{2 * layout.unit:g} {5 * layout.unit:g}"
                style = {"stroke": _FAINT, "stroke_width": layout.unit, "stroke_dasharray": dots}
                yield element("polyline", points=ends, **style)
    for zone in zones:
        fill = _FILLS.get(zone.terrain, _FILLS["land"])
        if zone.outline:
            yield _space("polygon", zone.id, layout, points=points(zone.outline), fill=fill)
        elif zone.at:
            x, y = zone.at
            size = {"rx": layout.counter * 0.95, "ry": layout.counter * 0.72}
            yield _space(
                "ellipse", zone.id, layout, cx=x, cy=y, fill=fill, fill_opacity=0.85, **size
            )


def _box(place: Place, layout: Layout) -> Markup:
    x, y, width, height = layout.box(place)
    top = y - height / 2
    frame = {"x": x - width / 2, "y": top, "width": width, "height": height, "rx": 6 * layout.unit}
    name = label(place.name, x, top + 17 * layout.unit, 14 * layout.unit, fill=INK, stroke="none")
    return _space("rect", place.id, layout, fill="#ebe7dc", **frame) + name


def _space(shape: str, place: str, layout: Layout, **attributes: object) -> Markup:
    title = element("title", layout.board.name_of(place))
    edge = {"stroke": _FAINT, "stroke_width": layout.unit}
    return element(shape, title, class_="place", data_place=place, **edge, **attributes)
