"""A track as it lies on a table: a row of spaces, a gauge, or a pile. The page's styles ink it."""

from collections.abc import Iterator

from markupsafe import Markup

from domain.scenario import TrackSetUp
from projections.drawing.svg import element, ink_on

_WIDTH, _HEIGHT = 200, 20
_MOST_SPACES = 15
_MOST_CHIPS = 75
_CHIPS_IN_A_STACK = 5


def draw_track(track: TrackSetUp, value: int, was: int, colour: str) -> Markup:
    """A ring marks where it `was` before its last change. A track with no top is a pile."""
    low = min(0, value, was) if track.min is None else track.min
    if track.max is None:
        drawn = _pile(value, colour)
    elif track.max - low < _MOST_SPACES:
        drawn = _spaces(range(low, track.max + 1), value, was, colour)
    else:
        drawn = _gauge((value - low) / (track.max - low), colour)
    return element("svg", drawn, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", aria_hidden="true")


def _spaces(numbers: range, value: int, was: int, colour: str) -> Iterator[Markup]:
    width = _WIDTH / len(numbers)

    def middle(number: int) -> float:
        return (number - numbers.start + 0.5) * width

    def figure(number: int, **style: object) -> Markup:
        digits = str(number).replace("-", "−")
        return element("text", digits, y=13.5, font_size=10, text_anchor="middle", **style)

    for number in numbers:
        left = middle(number) - width / 2 + 0.75
        yield element("rect", class_="space", x=left, y=2, width=width - 1.5, height=16, rx=3)
        yield figure(number, x=middle(number), class_="figure")
    yield element("circle", class_="was", cx=middle(was), cy=10, r=7.5, stroke=colour)
    token = element("circle", cy=10, r=9.5, fill=colour)
    token += figure(value, fill=ink_on(colour), font_weight=700)
    yield element("g", token, class_="token", transform=f"translate({middle(value):.1f} 0)")


def _gauge(share: float, colour: str) -> Iterator[Markup]:
    x = 6 + (_WIDTH - 12) * share
    yield element("rect", class_="space", y=6, width=_WIDTH, height=8, rx=4)
    yield element("rect", y=6, width=x, height=8, rx=4, fill=colour, fill_opacity=0.55)
    token = element("circle", cy=10, r=6, fill=colour)
    yield element("g", token, class_="token", transform=f"translate({x:.1f} 0)")


def _pile(count: int, colour: str) -> Iterator[Markup]:
    yield element("rect", class_="space", y=18, width=_WIDTH, height=2, rx=1)
    for chip in range(min(count, _MOST_CHIPS)):
        stack, level = divmod(chip, _CHIPS_IN_A_STACK)
        place = {"x": 13.3 * stack, "y": 14.5 - 3.6 * level}
        yield element("rect", class_="chip", width=11.5, height=2.8, rx=1.4, fill=colour, **place)
