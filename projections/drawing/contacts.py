"""A contact's counter. It is round, so that nobody takes a report for the thing itself."""

from markupsafe import Markup

from projections.drawing.sides import Side
from projections.drawing.svg import INK, element, ink_on
from projections.drawing.symbols import draw_symbol
from projections.views.contacts import ContactView

_UNIDENTIFIED = "#ffe9a0"
_RIMS = {"possible": "3 13", "probable": "22 13", "certain": None}
_FAINTEST, _FADING_A_TURN = 0.55, 0.15


def contact_face(contact: ContactView, side: Side | None) -> Markup:
    """In a square from 0 to 100. `side` is the one that it is taken to belong to."""
    colour = side.colour if side else _UNIDENTIFIED
    ink, disc = ink_on(colour), {"cx": 50, "cy": 50, "r": 48}
    rim = {"stroke": INK, "stroke_width": 7, "stroke_dasharray": _RIMS[contact.confidence]}
    layers = [
        element("circle", class_="face", fill=colour, **disc),
        element("circle", fill="none", stroke_linecap="round", **disc, **rim),
        element(
            "g", draw_symbol(contact.kind or "unknown", ink), transform="translate(7 0) scale(.86)"
        ),
        _figures(contact.id.rpartition("-")[2], 50, 90, ink),
    ]
    if side:
        layers.append(element("path", d=side.shape, fill=ink, transform="translate(14 66)"))
    faded = element("g", layers, opacity=max(1 - _FADING_A_TURN * contact.age, _FAINTEST))
    if not contact.age:
        return faded
    pill = element("rect", x=62, y=-10, width=52, height=33, rx=16, fill=INK)
    return faded + pill + _figures(f"−{contact.age}", 88, 15, "#ffffff")


def _figures(text: str, x: int, y: int, ink: str) -> Markup:
    lettering = {"font_size": 25, "font_weight": 700, "text_anchor": "middle"}
    return element("text", text, x=x, y=y, fill=ink, **lettering)
