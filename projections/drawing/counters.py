"""The part of a board that changes: counters, and the names that must stay clear of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap

from markupsafe import Markup

from domain.errors import shortened
from domain.scenario import Scenario
from domain.seats import ALL
from projections.drawing.captions import Captions
from projections.drawing.layout import Area, Layout
from projections.drawing.placing import Square, in_rows, nudged_apart
from projections.drawing.svg import INK, element, ink_on, label
from projections.drawing.symbols import draw_symbol
from projections.views.game_view import PieceView

Stack = list[PieceView]

_NEUTRAL = "#fbfaf5"
_DAMAGE = ("hits", "shock")
_MOST_NAMED_IN_A_PLACE = 4
_LETTERS_AN_EM = 1.7


def draw_counters(layout: Layout, scenario: Scenario, pieces: Sequence[PieceView]) -> Markup:
    sheet = _CounterSheet(scenario)
    by_place: defaultdict[str, Stack] = defaultdict(list)
    for piece in pieces:
        by_place[piece.place or ""].append(piece)
    laid: list[tuple[Stack, Square]] = []
    loose: list[tuple[Stack, Area]] = []
    names: list[Markup] = []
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
        if named and not is_box:
            names.append(_name(named.name, area, squares, layout))
    leaders = []
    spots = [spot for _, spot in loose]
    for (stack, spot), square in zip(loose, nudged_apart(spots, layout), strict=True):
        laid.append((stack, square))
        if (spot.x, spot.y) != (square.x, square.y):
            leaders.append(_leader(square, spot, layout))
    counters = (sheet.counter(stack, square) for stack, square in laid)
    beneath, above = (names + leaders, []) if layout.board.kind == "table" else ([], names)
    return (
        element("g", beneath, pointer_events="none")
        + element("g", counters)
        + element("g", above, pointer_events="none")
    )


def _name(name: str, area: Area, squares: Sequence[Square], layout: Layout) -> Markup:
    """In a narrow zone it is set smaller, and then on more lines."""
    size, lines = 15 * layout.unit, [name]
    if layout.board.kind == "zones":
        size = max(size * 0.72, min(size, _LETTERS_AN_EM * area.width / max(len(name), 1)))
        lines = wrap(name, ceil(_LETTERS_AN_EM * area.width / size) or 1, break_long_words=False)
    tops = (square.y - square.side / 2 - size * 0.35 for square in squares)
    y = min(tops, default=area.y + size * 0.35)
    return Markup().join(
        label(line, area.x, y - size * above, size, font_weight=600)
        for above, line in enumerate(reversed(lines))
    )


def _leader(square: Square, spot: Area, layout: Layout) -> Markup:
    """From a counter that had to give way, to where its piece really stands."""
    ends = {"x1": square.x, "y1": square.y, "x2": spot.x, "y2": spot.y}
    line = element("line", stroke=INK, stroke_width=layout.unit, **ends)
    return line + element("circle", cx=spot.x, cy=spot.y, r=2.5 * layout.unit, fill=INK)


class _CounterSheet:
    def __init__(self, scenario: Scenario) -> None:
        self._captions = Captions(scenario)
        self._colours = {seat.id: seat.colour for seat in scenario.seats}

    def stacks(self, pieces: Stack, *, by_name: bool) -> list[Stack]:
        """Pieces that look alike share a counter."""
        stacks: defaultdict[object, Stack] = defaultdict(list)
        for piece in pieces:
            look = (piece.owner, piece.kind, _damage(piece), _marker(piece), piece.audience)
            name = self._captions.of(piece, numbered=False) if by_name else ""
            stacks[look, name].append(piece)
        return sorted(stacks.values(), key=lambda s: (s[0].owner is None, s[0].owner or ""))

    def counter(self, stack: Stack, square: Square) -> Markup:
        x, y, side = square
        return element(
            "g",
            self._face(stack),
            class_="counter",
            transform=f"translate({x - side / 2:.1f} {y - side / 2:.1f}) scale({side / 100:.3f})",
            data_pieces=" ".join(piece.id for piece in stack),
            data_at=stack[0].place,
        )

    def _face(self, stack: Stack) -> Iterator[Markup]:
        """In a square from 0 to 100. A counter that others can't see has a broken edge."""
        top = stack[0]
        colour = self._colours.get(top.owner or "", _NEUTRAL)
        ink, words = ink_on(colour), self._caption(stack)
        card = {"width": 100, "height": 100, "rx": 10, "fill": colour}
        edge: dict[str, object] = {"stroke": INK, "stroke_width": 3}
        yield element("title", "\n".join(map(_described, stack)))
        if len(stack) > 1:
            yield element("rect", x=6, y=6, **card, **edge)
        if top.audience != ALL:
            edge |= {"stroke_dasharray": "12 8", "stroke_width": 6, "fill_opacity": 0.8}
        yield element("rect", class_="face", **card, **edge)
        yield element(
            "g", draw_symbol(top.kind, ink), transform="translate(0 -11)" if words else None
        )
        if words:
            yield _lettering(words, 91, ink)
        if marker := _marker(top):
            strip = {"x": -2, "y": 28, "width": 104, "height": 30, "rx": 4, "fill": "#ffd75e"}
            yield element("rect", class_="marker", stroke=INK, stroke_width=2, **strip)
            yield _lettering(shortened(marker, 12), 51, INK)
        if len(stack) > 1:
            yield _badge(len(stack), 92, 10, "#ffffff", INK)
        if damage := _damage(top):
            yield _badge(damage, 8, 10, "#c0231b", "#ffffff")

    def _caption(self, stack: Stack) -> str:
        said = {self._captions.of(piece, numbered=len(stack) == 1) for piece in stack}
        return said.pop() if len(said) == 1 else ""


def _marker(piece: PieceView) -> str:
    """As on a table, a piece is marked only once something has happened to it."""
    return "" if piece.status.lower() in ("fresh", "ready", "normal") else piece.status


def _lettering(words: str, y: int, ink: str) -> Markup:
    style = {"font_size": 24, "font_weight": 600, "text_anchor": "middle", "fill": ink}
    squeeze = {"textLength": 90, "lengthAdjust": "spacingAndGlyphs"} if words[6:] else {}
    return element("text", words, x=50, y=y, **style, **squeeze)


def _badge(number: int, x: int, y: int, fill: str, ink: str) -> Markup:
    disc = element("circle", cx=x, cy=y, r=23, fill=fill, stroke=INK, stroke_width=3)
    size = 34 if number < 10 else 27
    lettering = {"font_size": size, "font_weight": 700, "text_anchor": "middle", "fill": ink}
    return disc + element("text", str(number), x=x, y=y + size * 0.35, **lettering)


def _damage(piece: PieceView) -> int:
    marks = (piece.traits.get(trait) for trait in _DAMAGE)
    return sum(mark for mark in marks if isinstance(mark, int))


def _described(piece: PieceView) -> str:
    return " · ".join(filter(None, (piece.name, piece.status, *piece.notes)))
