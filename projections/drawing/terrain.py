"""The part of a board that never changes: scenery, zones, hexes and boxes."""

from collections.abc import Iterator
from math import cos, floor, log10, radians, sin
from typing import Any

from markupsafe import Markup

from domain.board import Feature, HexGrid, Place
from projections.drawing.gazetteer import in_words
from projections.drawing.graticule import draw_graticule
from projections.drawing.layout import Layout
from projections.drawing.svg import PAPER, element, label, points

_FILLS = {
    "sea": "#b5d5e6",
    "land": "#f0e9d2",
    "woods": "#b7d09c",
    "hill": "#e2d0a4",
    "mountain": "#d3bc92",
    "town": "#dfd0c0",
    "rough": "#d9d2b0",
    "desert": "#f3e3b6",
}
_TEXTURES = {  # Strokes in a tile 40 wide, and their ink.
    "sea": ("M4 12q3-3 6 0t6 0M24 32q3-3 6 0t6 0", "#9cc3d9"),
    "woods": ("M10 16v-3h-4l4-8l4 8h-4M30 36v-3h-4l4-8l4 8h-4", "#86a86a"),
    "hill": ("M3 14q7-9 14 0M23 34q7-9 14 0", "#c4ad7c"),
    "mountain": ("M3 16l7-11l7 11M23 36l7-11l7 11", "#ab9166"),
    "town": ("M6 8h6v5h-6zM27 27h5v7h-5z", "#cbb9a6"),
    "rough": ("M7 12l2-4l2 4M27 32l2-4l2 4M30 10h1M9 30h1", "#b5ac84"),
    "desert": ("M8 10h1M28 16h1M14 30h1M34 36h1", "#d6bf84"),
}
_LINES = {
    "road": ("#b99b6b", 3.5, None),
    "river": ("#7fb0cc", 4.0, None),
    "border": ("#7a5560", 2.5, (9, 5)),
}
_COAST = "#7fa3b8"
_FAINT = "#9d957d"
_MOST_NUMBERED_HEXES = 2000
_MOST_TRAITS_IN_A_TIP = 6
_PENCIL = "#5f5b4c"
_ASIDE: dict[str, Any] = {
    "fill": _PENCIL,
    "font_style": "italic",
    "stroke": "none",
    "pointer_events": "none",
}


def draw_terrain(layout: Layout) -> Markup:
    board = layout.board
    layers: list[Markup] = []
    if layout.map_height:
        areas = [feature for feature in board.features if feature.kind in _FILLS]
        lines = [feature for feature in board.features if feature.kind in _LINES]
        stretched = {"width": board.width, "height": board.height, "preserveAspectRatio": "none"}
        sheet = [
            element("defs", () if board.picture else _textures(layout)),
            element("rect", width=board.width, height=board.height, fill=PAPER),
            *([element("image", href=board.picture, **stretched)] if board.picture else ()),
            *(_area(feature, layout) for feature in areas),
            *(draw_graticule(board, layout.unit) if board.is_geographic else ()),
            *(_hexes(board.grid, layout) if board.grid else _zones(layout)),
            *(_line(feature, layout) for feature in lines),
            *(_hex_names(board.grid, layout) if board.grid else ()),
            *(_scenery_name(feature, layout) for feature in board.features if feature.name),
            *(_scale_bar(layout) if board.unit and not board.grid else ()),
        ]
        # An inner drawing clips whatever runs off the map.
        layers.append(element("svg", sheet, width=board.width, height=board.height))
    layers += (_box(place, layout) for place in layout.boxes)
    return element("g", layers, class_="terrain")


def _textures(layout: Layout) -> Iterator[Markup]:
    tile = {"width": 40, "height": 40, "patternUnits": "userSpaceOnUse"}
    scaled = f"scale({layout.unit * 0.9:g})"
    for terrain, (strokes, ink) in _TEXTURES.items():
        ground = element("rect", x=-1, y=-1, width=42, height=42, fill=_FILLS[terrain])
        marks = element("path", d=strokes, fill="none", stroke=ink, stroke_width=1.3)
        name = _texture_id(terrain, layout)
        yield element("pattern", ground, marks, id=name, patternTransform=scaled, **tile)


def _texture_id(terrain: str, layout: Layout) -> str:
    """Maps of two sizes may share a page."""
    return f"{terrain}-{layout.unit * 1000:.0f}"


def _wash(terrain: str, opacity: float, layout: Layout) -> dict[str, object]:
    """Thin enough, over the map's own picture, to let it show."""
    colour = _FILLS.get(terrain, _FILLS["land"])
    if layout.board.picture:
        return {"fill": colour, "fill_opacity": 0.15}
    fill = f"url(#{_texture_id(terrain, layout)})" if terrain in _TEXTURES else colour
    return {"fill": fill, "fill_opacity": opacity}


def _area(feature: Feature, layout: Layout) -> Markup:
    wash = _wash(feature.kind, 1, layout)
    if layout.board.is_geographic and feature.kind in ("land", "sea"):
        wash = {"fill": _FILLS[feature.kind], "stroke": _COAST, "stroke_width": layout.unit * 0.8}
    return element("polygon", points=points(feature.points), stroke_linejoin="round", **wash)


def _line(feature: Feature, layout: Layout) -> Markup:
    colour, width, dashes = _LINES[feature.kind]
    width /= 2 if layout.board.is_geographic else 1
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
    if feature.kind == "city":
        dot = element("circle", cx=x, cy=y, r=2.5 * layout.unit, fill=_PENCIL)
        upright = _ASIDE | {"font_style": None}
        return dot + label(feature.name, x, y - 5 * layout.unit, 12 * layout.unit, **upright)
    return label(feature.name, x, y, 15 * layout.unit, **_ASIDE)


def _scale_bar(layout: Layout) -> Iterator[Markup]:
    """A round distance, at most a fifth of the way across."""
    board, unit = layout.board, layout.unit
    most = board.width / 5 / board.scale
    power = 10 ** floor(log10(most))
    distance = max(step * power for step in (1, 2, 5) if step * power <= most)
    right, y = board.width - 16 * unit, board.height - 14 * unit
    left, tick = right - distance * board.scale, y - 6 * unit
    bar = points(((left, tick), (left, y), (right, y), (right, tick)))
    style = {"fill": "none", "stroke": _PENCIL, "stroke_width": 1.5 * unit}
    yield element("polyline", points=bar, pointer_events="none", **style)
    words = f"{distance:,g} {board.unit}{' at mid-map' if board.is_geographic else ''}"
    yield label(words, right, tick - 2 * unit, 14 * unit, text_anchor="end", **_ASIDE)


def _hexes(grid: HexGrid, layout: Layout) -> Iterator[Markup]:
    angles = [radians(60 * corner) for corner in range(6)]
    for place, terrain in grid.terrain.items():
        x, y = grid.centre(place)
        corners = ((x + grid.radius * cos(a), y + grid.radius * sin(a)) for a in angles)
        named = layout.board.named.get(place)
        wash = _wash(named.terrain if named else terrain, 0.6, layout)
        yield _space("polygon", place, layout, points=points(corners), **wash)


def _hex_names(grid: HexGrid, layout: Layout) -> Iterator[Markup]:
    """The log calls a hex by its name or else its number, so the map must too."""
    for place in grid.terrain:
        x, y = grid.centre(place)
        foot = x, y + grid.radius * 0.78
        if named := layout.board.named.get(place):
            beneath = x, y + grid.radius * 0.98
            yield label(named.name, *beneath, grid.radius * 0.44, font_weight=700, class_="name")
        elif len(grid.terrain) <= _MOST_NUMBERED_HEXES:
            yield label(
                place, *foot, grid.radius * 0.3, fill=_FAINT, stroke="none", pointer_events="none"
            )


def _zones(layout: Layout) -> Iterator[Markup]:
    board = layout.board
    zones = [place for place in board.places if not layout.is_box(place.id) and place.at]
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
            outline = points(zone.outline)
            yield _space(
                "polygon", zone.id, layout, points=outline, **_wash(zone.terrain, 1, layout)
            )
        elif zone.at:
            x, y = zone.at
            size = {"rx": layout.counter * 0.95, "ry": layout.counter * 0.72}
            if board.is_geographic:
                size = dict.fromkeys(size, 5 * layout.unit)
            wash = {"fill": fill, "fill_opacity": 0.5 if board.picture else 0.85}
            yield _space("ellipse", zone.id, layout, cx=x, cy=y, **size, **wash)


def _box(place: Place, layout: Layout) -> Markup:
    x, y, width, height = layout.box(place)
    top = y - height / 2
    frame = {"x": x - width / 2, "y": top, "width": width, "height": height, "rx": 6 * layout.unit}
    size = min(15 * layout.unit, 1.7 * width / max(len(place.name), 1))
    corner = x - width / 2 + 8 * layout.unit, top + 17 * layout.unit
    name = label(place.name, *corner, size, text_anchor="start", **_ASIDE)
    return _space("rect", place.id, layout, fill="#ebe7dc", **frame) + name


def _space(shape: str, place: str, layout: Layout, **attributes: object) -> Markup:
    title = element("title", "\n".join(_described(place, layout)))
    edge = {"stroke": _FAINT, "stroke_width": layout.unit}
    area = layout.area(place)
    about = {"data_place": place, "data_centre": area and points([(area.x, area.y)])}
    return element(shape, title, class_="place", **about, **edge, **attributes)


def _described(place: str, layout: Layout) -> list[str]:
    named = layout.board.named.get(place)
    traits = in_words(named.traits) if named else []
    more = ["…"] if traits[_MOST_TRAITS_IN_A_TIP:] else []
    return [layout.board.name_of(place), *traits[:_MOST_TRAITS_IN_A_TIP], *more]
