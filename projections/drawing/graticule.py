"""The lines of latitude and longitude on a map of the globe."""

from collections.abc import Iterator

from markupsafe import Markup

from domain.board import Board
from domain.geography import MICRODEGREES
from projections.drawing.svg import element, label

_STEPS = [round(step * MICRODEGREES) for step in (0.01, 0.05, 0.1, 0.5, 1, 2, 5, 10, 30, 60)]
_MOST_LINES = 8
_INK = "#4a6b80"


def draw_graticule(board: Board, unit: float) -> Iterator[Markup]:
    assert board.globe
    globe, size = board.globe, 11 * unit
    pen = {"stroke": _INK, "stroke_width": unit / 2, "opacity": 0.4}
    lettering = {"fill": _INK, "stroke": "none", "text_anchor": "start"}
    for east in _between(globe.west, globe.east):
        x = board.width * (east - globe.west) / (globe.east - globe.west)
        degrees = (east / MICRODEGREES + 180) % 360 - 180
        yield element("line", x1=x, x2=x, y2=board.height, **pen)
        yield label(_named(degrees, "EW"), x + 2 * unit, size, size, **lettering)
    for north in _between(globe.south, globe.north):
        y = board.height * (globe.north - north) / (globe.north - globe.south)
        yield element("line", y1=y, y2=y, x2=board.width, **pen)
        yield label(_named(north / MICRODEGREES, "NS"), 2 * unit, y - 2 * unit, size, **lettering)


def _between(low: int, high: int) -> range:
    step = next((each for each in _STEPS if high - low <= each * _MOST_LINES), _STEPS[-1])
    return range(low - low % step + step, high, step)


def _named(degrees: float, sides: str) -> str:
    return f"{abs(degrees):g}°{sides[degrees < 0] if degrees % 180 else ''}"
