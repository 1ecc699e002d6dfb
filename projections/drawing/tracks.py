"""A track as it lies on a table, with a chart above it of where it has been."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from domain.scenario import TrackSetUp
from projections.drawing.svg import element, ink_on, points

_WIDTH, _HEIGHT = 220, 36
_CELL, _BAR, _GAP = 18, 8, 2
_MOST_CELLS = 15
_MOST_STEPS = 120
_EDGE = "#c9c4b4"


def draw_track(track: TrackSetUp, history: Sequence[int], colour: str) -> Markup:
    """`history` ends with its present value. A track with no top has only the chart."""
    low = min(0, *history) if track.min is None else track.min
    high = max(low + 1, *history) if track.max is None else track.max
    if track.max is None:
        depth, scale = 0, [element("path", d=f"M0 -{_GAP}h{_WIDTH}", stroke=_EDGE)]
    elif high - low < _MOST_CELLS:
        depth, scale = _CELL, list(_cells(low, high, history[-1], colour))
    else:
        depth, scale = _BAR, list(_bar(low, high, history[-1], colour))
    recent = history[-_MOST_STEPS:]
    return element(
        "svg",
        element("g", scale, transform=f"translate(0 {_HEIGHT - depth})"),
        _chart(recent, low, high, _HEIGHT - depth - _GAP, colour),
        viewBox=f"-1 -2 {_WIDTH + 2} {_HEIGHT + 3}",
        role="img",
        aria_label=f"{track.name} has stood at {', '.join(map(str, recent[-8:]))}",
    )


def _cells(low: int, high: int, value: int, colour: str) -> Iterator[Markup]:
    width = _WIDTH / (high - low + 1)
    for index, number in enumerate(range(low, high + 1)):
        here, x = number == value, index * width
        fill, ink = (colour, ink_on(colour)) if here else ("#fff", "#5f5b4c")
        yield element("rect", x=x, width=width, height=_CELL, fill=fill, stroke=_EDGE)
        lettering = {"font_size": 12, "font_weight": 700 if here else 400, "text_anchor": "middle"}
        digits = str(number).replace("-", "−")
        yield element("text", digits, x=x + width / 2, y=13, fill=ink, **lettering)


def _bar(low: int, high: int, value: int, colour: str) -> Iterator[Markup]:
    filled = _WIDTH * (value - low) / max(high - low, 1)
    yield element("rect", width=_WIDTH, height=_BAR, rx=2, fill="#fff", stroke=_EDGE)
    yield element("rect", width=max(filled, 0.0), height=_BAR, rx=2, fill=colour)


def _chart(history: Sequence[int], low: int, high: int, height: int, colour: str) -> Markup:
    step = _WIDTH / len(history)
    heights = (height * (high - value) / max(high - low, 1) for value in history)
    line = [((i + end) * step, y) for i, y in enumerate(heights) for end in (0, 1)]
    beneath = points([*line, (_WIDTH, height), (0, height)])
    shade = element("polygon", points=beneath, fill=colour, fill_opacity=0.14)
    return shade + element("polyline", points=points(line), fill="none", stroke=colour)
