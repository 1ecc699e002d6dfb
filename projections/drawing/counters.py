"""The part of a board that changes: counters, and the names that must stay clear of them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from markupsafe import Markup

from domain.errors import shortened
from domain.scenario import Scenario
from domain.seats import ALL
from projections.drawing.captions import Captions
from projections.drawing.contacts import contact_face
from projections.drawing.layout import Area, Layout
from projections.drawing.placing import Square, in_rows, nudged_apart
from projections.drawing.sides import NEUTRAL, Side, sides_of
from projections.drawing.svg import INK, element, ink_on, label
from projections.drawing.symbols import code_for, draw_symbol
from projections.views.contacts import ContactView
from projections.views.game_view import PieceView

Stack = list[PieceView]

_DAMAGE = ("hits", "shock")
_MOST_NAMED_IN_A_PLACE = 4
_LETTERS_AN_EM = 1.7


def draw_counters(
    layout: Layout,
    scenario: Scenario,
    pieces: Sequence[PieceView],
    contacts: Sequence[ContactView] = (),
    faint: Collection[str] = (),
) -> list[Markup]:
    """An element for each name and each counter. Names come first, so that they cover nothing.

    A side's `pieces` include its contacts, which are drawn as `contacts` describes them.
    """
    sheet = CounterSheet(scenario, contacts)
    by_place: defaultdict[str, Stack] = defaultdict(list)
    for piece in pieces:
        by_place[piece.place or ""].append(piece)
    laid: list[tuple[Stack, Square]] = []
    loose: list[tuple[Stack, Area]] = []
    names: list[tuple[Markup, Area]] = []
    for place in dict.fromkeys((*layout.board.named, *by_place)):
        if (area := layout.area(place)) is None:
            continue
        here, named = by_place[place], layout.board.named.get(place)
        is_box = layout.is_box(place)
        has_room = not layout.board.grid and len(here) <= _MOST_NAMED_IN_A_PLACE
        stacks = sheet.stacks(here, by_name=is_box or has_room)
        largest = max(layout.counter, layout.unit * 40) if is_box else layout.counter
        squares = in_rows(len(stacks), area, largest, may_fan=not is_box)
        if layout.board.kind == "table" and not is_box:
            loose += ((stack, area) for stack in stacks)
            squares = squares[:1]
        else:
            # Where they are fanned out, this leaves each one's badges in sight.
            laid += reversed(list(zip(stacks, squares, strict=True)))
        if named and not is_box and not layout.board.grid:
            names.append(_name(named.name, area, squares, layout))
    leaders = []
    spots = [spot for _, spot in loose]
    nudged = nudged_apart(spots, layout, clear_of=[room for _, room in names])
    for (stack, spot), square in zip(loose, nudged, strict=True):
        laid.append((stack, square))
        if (spot.x, spot.y) != (square.x, square.y):
            leaders.append(leader(square, spot, layout))
    counters = []
    for stack, square in laid:
        counter, is_faint = sheet.counter(stack, square), all(p.id in faint for p in stack)
        counters.append(element("g", counter, opacity=0.35) if is_faint else counter)
    return [*(name for name, _ in names), *leaders, *counters]


def _name(name: str, area: Area, squares: Sequence[Square], layout: Layout) -> tuple[Markup, Area]:
    """With the room that it takes. In a narrow zone it is set smaller, and then on more lines."""
    size, lines = 15 * layout.unit, [name]
    if layout.board.kind == "zones":
        size = max(size * 0.72, min(size, _LETTERS_AN_EM * area.width / max(len(name), 1)))
        lines = wrap(name, ceil(_LETTERS_AN_EM * area.width / size) or 1, break_long_words=False)
    # A page may draw both a tenth larger, to keep them legible.
    tops = (square.y - square.side * 0.55 - size * 0.4 for square in squares)
    y = min(tops, default=area.y + size * 0.35)
    first = f"{1 - len(lines)}em"
    rows = (
        element("tspan", line, x=area.x, dy="1em" if n else first) for n, line in enumerate(lines)
    )
    room = Area(area.x, y - size * 0.35, size * len(name) / _LETTERS_AN_EM, size)
    return label(Markup().join(rows), area.x, y, size, font_weight=600, class_="name"), room


def leader(square: Square, spot: Area, layout: Layout) -> Markup:
    """From a counter that had to give way, to where its piece really stands."""
    ends = {"x1": square.x, "y1": square.y, "x2": spot.x, "y2": spot.y}
    line = element("line", stroke=INK, stroke_width=layout.unit, **ends)
    dot = element("circle", cx=spot.x, cy=spot.y, r=2.5 * layout.unit, fill=INK)
    return element("g", line, dot, pointer_events="none")


class _Look(NamedTuple):
    side: Side
    kind: str
    code: str | None
    marker: str
    damage: int
    is_secret: bool


class CounterSheet:
    def __init__(self, scenario: Scenario, contacts: Sequence[ContactView] = ()) -> None:
        self._contacts = {contact.id: contact for contact in contacts}
        self._captions = Captions(scenario)
        self._sides = sides_of(scenario)

    def stacks(self, pieces: Stack, *, by_name: bool) -> list[Stack]:
        """Pieces that look alike share a counter."""
        stacks: defaultdict[object, Stack] = defaultdict(list)
        for piece in pieces:
            look = (piece.owner, piece.audience, self._look(piece))
            name = self._captions.of(piece, numbered=False) if by_name else ""
            stacks[look, name, piece.id in self._contacts and piece.id].append(piece)
        return sorted(stacks.values(), key=lambda s: (s[0].owner is None, s[0].owner or ""))

    def counter(self, stack: Stack, square: Square) -> Markup:
        if contact := self._contacts.get(stack[0].id):
            return self.contact(contact, square)
        return element(
            "g",
            element("title", "\n".join(map(_described, stack))),
            _face(self._look(stack[0]), self._caption(stack), len(stack)),
            class_="counter",
            **_laid(" ".join(piece.id for piece in stack), stack[0].place, square),
        )

    def contact(self, contact: ContactView, square: Square) -> Markup:
        title = element("title", " · ".join((contact.label, *contact.notes)))
        face = contact_face(contact, self._sides.get(contact.owner))
        where = _laid(contact.id, contact.place, square)
        return element("g", title, face, class_="counter contact", **where)

    def _look(self, piece: PieceView) -> _Look:
        code = str(piece.traits.get("sidc") or "") or code_for(piece.kind)
        side = self._sides.get(piece.owner, NEUTRAL)
        return _Look(side, piece.kind, code, _marker(piece), _damage(piece), piece.audience != ALL)

    def _caption(self, stack: Stack) -> str:
        said = {self._captions.of(piece, numbered=len(stack) == 1) for piece in stack}
        return said.pop() if len(said) == 1 else ""


def _laid(pieces: str, place: str | None, square: Square) -> dict[str, object]:
    x, y, side = square
    return {
        "transform": f"translate({x - side / 2:.1f} {y - side / 2:.1f}) scale({side / 100:.3f})",
        "data_pieces": pieces,
        "data_at": place,
        "data_square": f"{x:.1f} {y:.1f} {side:.1f}",
    }


@lru_cache(4096)
def _face(look: _Look, caption: str, count: int) -> Markup:
    return Markup().join(_layers(look, caption, count))


def _layers(look: _Look, caption: str, count: int) -> Iterator[Markup]:
    """In a square from 0 to 100. A counter that others can't see has a broken edge."""
    ink = ink_on(look.side.colour)
    card = {"width": 100, "height": 100, "rx": 9, "fill": look.side.colour}
    edge: dict[str, object] = {"stroke": INK, "stroke_width": 2.5}
    for depth in reversed(range(1, min(count, 3))):
        yield element("rect", class_="stacked", x=6 * depth, y=6 * depth, **card, **edge)
    if look.is_secret:
        edge |= {"stroke_dasharray": "12 8", "stroke_width": 6}
    yield element("rect", class_="face", **card, **edge)
    if look.side.shape:
        yield element("path", d=look.side.shape, fill=ink, transform="translate(6 5) scale(1.4)")
    yield element(
        "g",
        draw_symbol(look.kind, ink, look.code),
        transform="translate(6 0) scale(.88)" if caption else "translate(0 3)",
        class_="symbol",
        data_sidc=look.code,
        color=ink,
    )
    if caption:
        yield _lettering(caption, 92, ink, class_="caption")
    if look.marker:
        strip = {"x": -2, "y": 32, "width": 104, "height": 28, "rx": 4, "fill": "#ffd75e"}
        yield element("rect", class_="marker", stroke=INK, stroke_width=2, **strip)
        yield _lettering(shortened(look.marker, 12), 54, INK)
    if count > 1:
        yield element("g", _badge(f"×{count}", 86, "#ffffff", INK), class_="stacked")
    if look.damage:
        yield _badge(str(look.damage), 42, "#c0231b", "#ffffff")


def _marker(piece: PieceView) -> str:
    """As on a table, a piece is marked only once something has happened to it."""
    return "" if piece.status.lower() in ("fresh", "ready", "normal") else piece.status


def _lettering(words: str, y: int, ink: str, **more: str) -> Markup:
    style = {"font_size": 22, "font_weight": 600, "text_anchor": "middle", "fill": ink}
    squeeze = {"textLength": 90, "lengthAdjust": "spacingAndGlyphs"} if words[7:] else {}
    return element("text", words, x=50, y=y, **style, **squeeze, **more)


def _badge(figures: str, x: int, fill: str, ink: str) -> Markup:
    width = 18 + 15 * len(figures)
    size = {"x": x - width / 2, "y": -10, "width": width, "height": 33, "rx": 16}
    pill = element("rect", fill=fill, stroke=INK, stroke_width=2.5, **size)
    lettering = {"font_size": 27, "font_weight": 700, "text_anchor": "middle", "fill": ink}
    return pill + element("text", figures, x=x, y=16, **lettering)


def _damage(piece: PieceView) -> int:
    marks = (piece.traits.get(trait) for trait in _DAMAGE)
    return sum(mark for mark in marks if isinstance(mark, int))


def _described(piece: PieceView) -> str:
    return " · ".join(filter(None, (piece.name, piece.status, *piece.notes)))
