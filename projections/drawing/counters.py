"""The part of a board that changes: counters, and the names that must stay clear of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from domain.errors import shortened
from domain.scenario import Scenario
from domain.seats import ALL
from projections.drawing.layout import Area, Layout
from projections.drawing.svg import INK, element, label
from projections.drawing.symbols import draw_symbol
from projections.view import PieceView

Stack = list[PieceView]

_NEUTRAL = "#fbfaf5"
_DAMAGE = ("hits", "shock")
_PITCH = 1.1
_MOST_NAMED_IN_A_PLACE = 4


class _Grid(NamedTuple):
    side: float
    columns: int
    rows: int


def draw_counters(layout: Layout, scenario: Scenario, pieces: Sequence[PieceView]) -> Markup:
    colours = {seat.id: seat.colour for seat in scenario.seats}
    by_place: defaultdict[str, Stack] = defaultdict(list)
    for piece in pieces:
        by_place[piece.place or ""].append(piece)
    drawn: list[Markup] = []
    names: list[Markup] = []
    for place in dict.fromkeys((*layout.board.named, *by_place)):
        if (area := layout.area(place)) is None:
            continue
        stacks = _stacks(by_place[place])
        grid = _fit(len(stacks), area, layout.counter)
        drawn += _lay_out(stacks, grid, area, colours)
        named = layout.board.named.get(place)
        if named and named not in layout.boxes:
            size = 14 * layout.unit
            top = area.y - grid.rows * grid.side * _PITCH / 2 - size * (0.3 if stacks else -0.35)
            names.append(label(named.name, area.x, top, size, font_weight=600))
    return element("g", drawn) + element("g", names, pointer_events="none")


def _stacks(pieces: Stack) -> list[Stack]:
    """Pieces that look alike share a counter, unless a few of them have names of their own."""
    by_name = len(pieces) <= _MOST_NAMED_IN_A_PLACE
    stacks: defaultdict[object, Stack] = defaultdict(list)
    for piece in pieces:
        name = piece.name if by_name and _caption(piece) else ""
        stacks[piece.owner, piece.kind, name, _damage(piece), piece.audience].append(piece)
    return sorted(stacks.values(), key=lambda stack: (stack[0].owner is None, stack[0].owner or ""))


def _fit(count: int, area: Area, largest: float) -> _Grid:
    """The arrangement that keeps the counters largest."""
    grids = [_Grid(largest, 1, 0)] if count == 0 else []
    for columns in range(count, 0, -1):
        rows = ceil(count / columns)
        side = min(largest, area.width / columns / _PITCH, area.height / rows / _PITCH)
        grids.append(_Grid(side, columns, rows))
    return max(grids, key=lambda grid: grid.side)


def _lay_out(
    stacks: Sequence[Stack], grid: _Grid, area: Area, colours: dict[str, str]
) -> Iterator[Markup]:
    pitch = grid.side * _PITCH
    for index, stack in enumerate(stacks):
        row, column = divmod(index, grid.columns)
        in_row = min(grid.columns, len(stacks) - row * grid.columns)
        x = area.x + (column - (in_row - 1) / 2) * pitch - grid.side / 2
        y = area.y + (row - (grid.rows - 1) / 2) * pitch - grid.side / 2
        yield element(
            "g",
            _counter(stack, colours.get(stack[0].owner or "", _NEUTRAL)),
            class_="counter",
            transform=f"translate({x:.1f} {y:.1f}) scale({grid.side / 100:.3f})",
            data_pieces=" ".join(piece.id for piece in stack),
            data_at=stack[0].place,
        )


def _counter(stack: Stack, colour: str) -> Iterator[Markup]:
    """In a square from 0 to 100. A counter that others can't see has a broken edge."""
    top, ink = stack[0], _ink_on(colour)
    face = {"width": 100, "height": 100, "rx": 10, "fill": colour, "stroke": INK, "stroke_width": 3}
    yield element("title", "\n".join(map(_described, stack)))
    if len(stack) > 1:
        yield element("rect", x=6, y=6, **face)
    if top.audience != ALL:
        face |= {"stroke_dasharray": "12 8", "stroke_width": 6, "fill_opacity": 0.8}
    yield element("rect", class_="face", **face)
    captions = {_caption(piece) for piece in stack}
    caption = captions.pop() if len(captions) == 1 else ""
    yield element(
        "g", draw_symbol(top.kind, ink), transform="translate(0 -12)" if caption else None
    )
    if caption:
        lettering = {"font_size": 24, "font_weight": 600, "text_anchor": "middle", "fill": ink}
        squeeze = {"textLength": 92, "lengthAdjust": "spacingAndGlyphs"} if caption[7:] else {}
        yield element("text", caption, x=50, y=89, **lettering, **squeeze)
    if len(stack) > 1:
        yield _badge(len(stack), 88, 88, "#ffffff", INK)
    if damage := _damage(top):
        yield _badge(damage, 88, 12, "#c0231b", "#ffffff")


def _badge(number: int, x: int, y: int, fill: str, ink: str) -> Markup:
    disc = element("circle", cx=x, cy=y, r=24, fill=fill, stroke=INK, stroke_width=3)
    lettering = {"font_size": 34, "font_weight": 700, "text_anchor": "middle", "fill": ink}
    return disc + element("text", str(number), x=x, y=y + 12, **lettering)


def _caption(piece: PieceView) -> str:
    """Enough of its name to tell it by. One that only gives its kind or a serial is no use."""
    is_plain = piece.name.lower() in (piece.id, piece.kind.replace("-", " "))
    if is_plain or piece.name[-1:].isdigit():
        return ""
    words = piece.name.replace("'s ", " ").split()
    return shortened(" ".join(words) if len(piece.name) <= 9 else words[0], 9) if words else ""


def _damage(piece: PieceView) -> int:
    marks = (piece.traits.get(trait) for trait in _DAMAGE)
    return sum(mark for mark in marks if isinstance(mark, int))


def _described(piece: PieceView) -> str:
    return " · ".join(filter(None, (piece.name, piece.status, *piece.notes)))


def _ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else "#ffffff"
