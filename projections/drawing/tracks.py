"""A track as it lies on a table, with a line above it for where it has been."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from domain.scenario import TrackSetUp
from projections.drawing.svg import INK, element, points

_WIDTH, _HISTORY, _BAR = 220, 18, 18
_MOST_CELLS = 15
_MOST_STEPS = 120


def draw_track(track: TrackSetUp, history: Sequence[int], colour: str) -> Markup:
    """`history` ends with its present value."""
    low = min(0, *history) if track.min is None else track.min
    high = max(low + 1, *history) if track.max is None else track.max
    has_cells = track.max is not None and high - low < _MOST_CELLS
    scale = (_cells if has_cells else _bar)(low, high, history[-1], colour)
    recent = history[-_MOST_STEPS:]
    return element(
        "svg",
        _line(recent, low, high, colour),
        element("g", scale, transform=f"translate(0 {_HISTORY + 4})"),
        viewBox=f"-1 -2 {_WIDTH + 2} {_HISTORY + _BAR + 8}",
        role="img",
        aria_label=f"{track.name} has stood at {', '.join(map(str, recent[-8:]))}",
    )


def _cells(low: int, high: int, value: int, colour: str) -> Iterator[Markup]:
    width = _WIDTH / (high - low + 1)
    for index, number in enumerate(range(low, high + 1)):
        here, x = number == value, index * width
        edge = {"stroke": INK if here else "#c9c4b4", "stroke_width": 1}
        yield element("rect", x=x, width=width, height=_BAR, fill=INK if here else "#fff", **edge)
        if here:
            yield element("rect", x=x, y=_BAR - 3, width=width, height=3, fill=colour)
        lettering = {
            "font_size": 10,
            "text_anchor": "middle",
            "fill": "#fff" if here else "#5f5b4c",
        }
        yield element("text", str(number).replace("-", "−"), x=x + width / 2, y=12, **lettering)


def _bar(low: int, high: int, value: int, colour: str) -> Iterator[Markup]:
    filled = _WIDTH * (value - low) / max(high - low, 1)
    yield element("rect", width=_WIDTH, height=_BAR - 6, rx=3, fill="#fff", stroke="#c9c4b4")
    yield element("rect", width=max(filled, 0.0), height=_BAR - 6, rx=3, fill=colour)


def _line(history: Sequence[int], low: int, high: int, colour: str) -> Markup:
    step = _WIDTH / len(history)
    heights = (_HISTORY * (high - value) / max(high - low, 1) for value in history)
    corners = [((i + end) * step, y) for i, y in enumerate(heights) for end in (0, 1)]
    return element("polyline", points=points(corners), fill="none", stroke=colour, stroke_width=1.5)
