"""What a side has drawn on its map, and its whole picture laid over the truth."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from markupsafe import Markup

from domain.board import Point
from domain.scenario import Scenario
from domain.seats import includes
from projections.drawing.counters import CounterSheet, leader
from projections.drawing.layout import Area, Layout
from projections.drawing.placing import Square, in_rows, nudged_apart
from projections.drawing.sides import NEUTRAL, sides_of
from projections.drawing.svg import element, label, points
from projections.views.contacts import ContactView, MarkView
from projections.views.game_view import GameView

_ERROR = "#b3005e"


def draw_marks(layout: Layout, scenario: Scenario, marks: Iterable[MarkView]) -> list[Markup]:
    sides = sides_of(scenario)
    return [_mark(mark, sides.get(mark.seat, NEUTRAL).colour, layout.unit) for mark in marks]


def draw_overlay(layout: Layout, scenario: Scenario, truth: GameView, seat: str) -> list[Markup]:
    """Its marks and contacts, with a line from each contact to what is really behind it."""
    contacts = [c for c in truth.contacts if c.seat == seat and layout.area(c.place or "")]
    spots = {piece.id: layout.area(piece.place or "") for piece in truth.pieces}
    sheet, lines, counters = CounterSheet(scenario), [], []
    for contact, square in _beside(layout, contacts, [*filter(None, spots.values())]):
        seen_at = layout.area(contact.place or "")
        assert seen_at
        if layout.board.kind == "table":
            lines.append(leader(square, seen_at, layout))
        if (really := spots.get(contact.truth or "")) and really != seen_at:
            ends = {"x1": seen_at.x, "y1": seen_at.y, "x2": really.x, "y2": really.y}
            pen = {"stroke": _ERROR, "stroke_width": 2 * layout.unit, "pointer_events": "none"}
            lines.append(element("line", **ends, **pen))
        counters.append(sheet.contact(contact, square))
    marks = draw_marks(layout, scenario, (mark for mark in truth.marks if mark.seat == seat))
    return [*marks, *lines, *counters]


def unknown_to(seat: str, truth: GameView) -> list[str]:
    """The pieces that it neither sees nor holds a contact on."""
    found = {contact.truth for contact in truth.contacts if contact.seat == seat}
    return [p.id for p in truth.pieces if not (includes(p.audience, seat) or p.id in found)]


def _beside(
    layout: Layout, contacts: list[ContactView], taken: list[Area]
) -> Iterator[tuple[ContactView, Square]]:
    """Clear of the true pieces on an open table, and otherwise over their corners."""
    if layout.board.kind == "table" and contacts:
        spots = [*filter(None, (layout.area(contact.place or "") for contact in contacts))]
        squares = list(nudged_apart([*taken, *spots], layout))[len(taken) :]
        yield from zip(contacts, squares, strict=True)
        return
    by_place = sorted(contacts, key=lambda contact: contact.place or "")
    for place, grouped in groupby(by_place, lambda contact: contact.place or ""):
        here, area = list(grouped), layout.area(place)
        assert area
        aside = area._replace(x=area.x + layout.counter / 2, y=area.y + layout.counter / 2)
        yield from zip(here, in_rows(len(here), aside, layout.counter, may_fan=True), strict=True)


def _mark(mark: MarkView, colour: str, unit: float) -> Markup:
    pen = {"stroke": colour, "stroke_width": 3 * unit, "stroke_linejoin": "round"}
    wash = {"fill": colour, "fill_opacity": 0.12, "stroke_dasharray": f"{8 * unit} {5 * unit}"}
    if mark.shape == "area":
        shapes = [element("polygon", points=points(mark.points), **wash, **pen)]
    elif mark.shape == "arrow":
        lines = (mark.points, _arrowhead(mark.points[-2], mark.points[-1], 16 * unit))
        shapes = [element("polyline", points=points(line), fill="none", **pen) for line in lines]
    else:
        shapes = [
            element("circle", cx=x, cy=y, r=20 * unit, **wash, **pen)
            + label("?", x, y + 8 * unit, 22 * unit, font_weight=700)
            for x, y in mark.points
        ]
    x, y = mark.points[0]
    above = y - (26 if mark.shape == "guess" else 7) * unit
    note = label(mark.text, x, above, 15 * unit, font_style="italic") if mark.text else ""
    return element("g", shapes, note, data_mark=mark.id, pointer_events="none")


def _arrowhead(tail: Point, tip: Point, size: float) -> list[tuple[float, float]]:
    end, back = complex(*tip), complex(*tail) - complex(*tip)
    barb = size * back / (abs(back) or 1)
    return [(z.real, z.imag) for z in (end + barb * (1 + 0.5j), end, end + barb * (1 - 0.5j))]
