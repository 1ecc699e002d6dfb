"""Templates. Everything that goes into one is escaped."""

from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from domain.engine.fields import spoken
from domain.exercise import USUAL_CHANNELS
from projections.drawing.dice import draw_die
from projections.drawing.sides import draw_swatch
from projections.views.markdown import markdown_html, markdown_line
from projections.views.phrases import percent, rating_in_words
from service.web.chances import split_odds, weighed
from service.web.moves import is_on_the_desk, marks_of, offers_for

_templates = Environment(
    loader=PackageLoader("service.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "spoken": spoken,
    "percent": percent,
    "rating": rating_in_words,
    "markdown": markdown_html,
    "markdown_line": markdown_line,
    "seat_in": lambda seat, words: words.seat(seat),
}
_templates.globals |= {
    "swatch": draw_swatch,
    "die": draw_die,
    "split_odds": split_odds,
    "weighed": weighed,
    "is_on_the_desk": is_on_the_desk,
    "marks_of": marks_of,
    "offers_for": offers_for,
    "usual_channels": USUAL_CHANNELS,
}
# A form's fields are in the order that they should be asked.
_templates.policies["json.dumps_kwargs"] = {}


def page(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(fragment(template, **values), status)


def fragment(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def part(macro: str, *values: Any, template: str = "frame.html") -> str:
    """One of the pieces of a game's page that change with play."""
    return str(getattr(_templates.get_template(template).module, macro)(*values)).strip()
