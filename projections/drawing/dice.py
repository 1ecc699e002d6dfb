"""A die, as it landed."""

from markupsafe import Markup

from projections.drawing.svg import element

_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # Cells of a three by three grid.


def draw_die(sides: int, face: int) -> Markup:
    if sides == 6:
        cells = (divmod(int(cell), 3) for cell in _PIPS[face - 1])
        body = element("rect", x=1, y=1, width=22, height=22, rx=5)
        marks = [element("circle", cx=7 + 5 * x, cy=7 + 5 * y, r=2) for y, x in cells]
    else:
        body = element("path", d="M12 .5l10.5 6v11l-10.5 6l-10.5-6v-11z")
        marks = [element("text", str(face), x=12, y=16, font_size=11, text_anchor="middle")]
    named = {"role": "img", "aria_label": f"{face} on a d{sides}"}
    return element("svg", body, marks, class_="die", viewBox="0 0 24 24", **named)
