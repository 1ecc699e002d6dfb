"""A side has a shape as well as a colour, so that nobody has to tell red from green."""

from typing import NamedTuple

from markupsafe import Markup

from domain.scenario import Scenario
from projections.drawing.svg import element

_SHAPES = (  # In a square from 0 to 10.
    "M5 .5a4.5 4.5 0 1 0 .01 0z",
    "M5 0l5 5l-5 5l-5-5z",
    "M5 .3l5 9h-10z",
    "M1 1h8v8h-8z",
    "M3.3 0h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z",
    "M0 .7h10l-5 9z",
    "M2.5 .7h5l2.5 4.3l-2.5 4.3h-5l-2.5-4.3z",
    "M0 0h10l-3 5l3 5h-10l3-5z",
)


class Side(NamedTuple):
    colour: str
    shape: str


NEUTRAL = Side("#fbfaf5", "")


def sides_of(scenario: Scenario) -> dict[str | None, Side]:
    seats = enumerate(scenario.seats)
    return {seat.id: Side(seat.colour, _SHAPES[index % len(_SHAPES)]) for index, seat in seats}


def draw_swatch(scenario: Scenario, seat: str | None) -> Markup:
    """Empty for a seat that is no side."""
    if (side := sides_of(scenario).get(seat)) is None:
        return Markup()
    shape = element("path", d=side.shape, fill=side.colour)
    return element("svg", shape, class_="swatch", viewBox="-1 -1 12 12", aria_hidden="true")
