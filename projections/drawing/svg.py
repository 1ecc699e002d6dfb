"""Just enough to write SVG in which every value is escaped."""

from collections.abc import Iterable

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


def ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else "#ffffff"


def _plain(value: object) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
