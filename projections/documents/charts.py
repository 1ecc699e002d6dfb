"""Line charts through a game, and histograms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from markupsafe import Markup

from projections.drawing.svg import FONTS, INK, NAMESPACE, element, points

_GRID = "#dcd8cc"
_SOFT = "#5b5f66"
_BARS = "#1c5d6e"
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 14, 26, 34


class Series(NamedTuple):
    """`band` holds a low and a high value for each point."""

    name: str
    colour: str
    points: Sequence[tuple[int, float]]
    band: Sequence[tuple[float, float]] = ()
    dashes: str = ""


class Chart:
    def __init__(self, across: tuple[float, float], up: tuple[float, float], *, wide: bool) -> None:
        self._width, self._height = (760, 300) if wide else (380, 180)
        self._across, self._up = across, up
        self._parts: list[Markup] = []

    def scale_up(self, unit: str = "") -> None:
        for value in _round_numbers(*self._up, 5):
            ends = points(self._at(x, value) for x in self._across)
            self._parts.append(element("polyline", points=ends, stroke=_GRID))
            words = f"{value}{unit}".replace("-", "−")
            self._write(words, _LEFT - 6, self._at(0, value)[1] + 4, "end")

    def scale_across(self, name: str, ticks: Mapping[int, str] | None = None) -> None:
        """Ticks that would crowd the next go unlabelled, since a turn's room is to its right."""
        ticks = ticks or {value: str(value) for value in _round_numbers(*self._across, 8)}
        following = float("inf")
        for value, words in reversed(list(ticks.items())):
            x, y = self._at(value, self._up[0])
            self._parts.append(element("line", x1=x, x2=x, y1=y, y2=y + 4, stroke=_SOFT))
            if following - x > 7 * len(words) + 6:
                self._write(words, x, y + 16)
                following = x
        self._write(name, (self._width + _LEFT - _RIGHT) / 2, self._height - 3)

    def line(self, series: Series, *, in_steps: bool = False, is_faint: bool = False) -> None:
        if series.band:
            spans = list(zip((x for x, _ in series.points), series.band, strict=True))
            lows = [self._at(x, low) for x, (low, _) in spans]
            highs = [self._at(x, high) for x, (_, high) in reversed(spans)]
            shade = {"fill": series.colour, "fill_opacity": 0.09}
            self._parts.append(element("polygon", points=points(lows + highs), **shade))
        corners = _steps(series.points) if in_steps else series.points
        drawn = points(self._at(*corner) for corner in corners)
        pen = {"stroke": series.colour, "stroke_width": 2, "stroke_linejoin": "round"}
        pen |= {"stroke_width": 1, "stroke_opacity": 0.3} if is_faint else {}
        pen |= {"stroke_dasharray": series.dashes} if series.dashes else {}
        self._parts.append(element("polyline", points=drawn, fill="none", **pen))

    def bar(self, low: float, high: float, value: float) -> None:
        (left, top), (right, bottom) = self._at(low, value), self._at(high, self._up[0])
        size = {"width": max(right - left - 1, 1.0), "height": bottom - top}
        self._parts.append(element("rect", x=left, y=top, fill=_BARS, **size))

    def dot(self, x: float, y: float, colour: str) -> None:
        across, down = self._at(x, y)
        self._parts.append(element("circle", cx=across, cy=down, r=3, fill=colour, opacity=0.7))

    def whisker(self, x: float, y: float, low: float, high: float) -> None:
        """A value with its interval."""
        ends, (across, down) = points((self._at(x, low), self._at(x, high))), self._at(x, y)
        self._parts.append(element("polyline", points=ends, stroke=INK, stroke_width=2))
        self._parts.append(element("rect", x=across - 4, y=down - 4, width=8, height=8, fill=INK))

    def legend(self, series: Iterable[Series]) -> None:
        x = float(_LEFT)
        for name, colour, _, _, dashes in series:
            pen = {"stroke": colour, "stroke_width": 3, "stroke_dasharray": dashes or "none"}
            self._parts.append(element("line", x1=x, x2=x + 18, y1=10, y2=10, **pen))
            self._write(name, x + 22, 14, "start")
            x += 38 + 6.4 * len(name)

    def flag(self, at: float, words: str, row: int) -> None:
        x, bottom = self._at(at, self._up[0])
        y, dashed = _TOP + 16 + 22 * row, {"stroke": INK, "stroke_dasharray": "3 3"}
        self._parts.append(element("line", x1=x, x2=x, y1=_TOP, y2=bottom, **dashed))
        width = 6.6 * len(words) + 12
        left = min(x, self._width - width)
        self._parts.append(element("rect", x=left, y=y - 13, width=width, height=18, fill=INK))
        self._write(words, left + 6, y, "start", "#ffffff")

    def drawn(self, description: str) -> Markup:
        frame = {"viewBox": f"0 0 {self._width} {self._height}", "role": "img", "xmlns": NAMESPACE}
        lettering = {"font_family": FONTS, "font_size": 11}
        return element("svg", self._parts, aria_label=description, **frame, **lettering)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        (left, right), (low, high) = self._across, self._up
        return (
            _LEFT + (self._width - _LEFT - _RIGHT) * (x - left) / (right - left or 1),
            _TOP + (self._height - _TOP - _BOTTOM) * (high - y) / (high - low or 1),
        )

    def _write(
        self, words: str, x: float, y: float, anchor: str = "middle", colour: str = _SOFT
    ) -> None:
        self._parts.append(element("text", words, x=x, y=y, text_anchor=anchor, fill=colour))


def histogram(counts: Mapping[int, int]) -> Markup:
    low, high = min(counts), max(counts)
    width = (high - low) // 24 + 1
    bins = dict.fromkeys(range(low, high + 1, width), 0)
    for value, games in counts.items():
        bins[value - (value - low) % width] += games
    chart = Chart((low - 1, max(bins) + width), (0, max(bins.values())), wide=False)
    chart.scale_up()
    for start, games in bins.items():
        chart.bar(start - 0.5, start + width - 0.5, games)
    chart.scale_across("")
    return chart.drawn(f"How many games gave each value, from {low} to {high}")


def _steps(corners: Sequence[tuple[int, float]]) -> Iterator[tuple[int, float]]:
    yield corners[0]
    for (_, before), (x, y) in pairwise(corners):
        yield from ((x, before), (x, y))


def _round_numbers(low: float, high: float, most: int) -> range:
    steps = (each * 10**power for power in count() for each in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return range(int(-(-low // step) * step), int(high) + 1, step)
