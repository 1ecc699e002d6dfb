"""Just enough to write SVG in which every value is escaped."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

NAMESPACE = "http://www.w3.org/2000/svg"
FONTS = "Segoe UI, Helvetica Neue, Arial, DejaVu Sans, Liberation Sans, sans-serif"
INK = "#23272e"
PAPER = "#f6f2e7"


def element(name: str, /, *children: str | Iterable[str], **attributes: object) -> Markup:
    """An underscore in an attribute's name is a hyphen, and a last one is dropped."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_plain(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = (child if isinstance(child, str) else Markup().join(child) for child in children)
    return Markup(f"<{name}{written}>{Markup().join(inside)}</{name}>")


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_plain(x)},{_plain(y)}" for x, y in corners)


def label(words: str, x: float, y: float, size: float, **attributes: object) -> Markup:
    """Centred, with a halo so that it can be read over anything."""
    halo = {"stroke": PAPER, "stroke_width": size / 4, "paint_order": "stroke"}
    style = {"fill": INK, "text_anchor": "middle", "stroke_linejoin": "round"} | halo
    return element("text", words, x=x, y=y, font_size=size, **(style | attributes))


@lru_cache(256)
def ink_on(colour: str) -> str:
    """The first that has WCAG's contrast of 4.5 with it. White or black always does."""
    return next(ink for ink in ("#ffffff", INK, "#000000") if _contrast(ink, colour) >= 4.5)


def _contrast(*colours: str) -> float:
    darker, lighter = sorted(map(_luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _plain(value: object) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
