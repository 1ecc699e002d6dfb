"""The parts of a document. All their text is plain text, but for `Markdown`."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

SHORT_CELL = 16
"""A cell of up to this many characters is kept on one line."""


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    """`lead_in` comes first, in bold."""

    text: str
    style: Literal["plain", "lead", "aside", "code"] = "plain"
    lead_in: str = ""


class Markdown(NamedTuple):
    """A brief or a message."""

    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class Moment(NamedTuple):
    """An event's number, which a page can link to."""

    game: str
    n: int

    def __str__(self) -> str:
        return str(self.n)


class Grid(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int | Moment]]


class Figure(NamedTuple):
    svg: Markup
    caption: str


class Figures(NamedTuple):
    """Two to a row."""

    figures: Sequence[Figure]


Block = Heading | Paragraph | Markdown | Bullets | Grid | Figure | Figures


class Slide(NamedTuple):
    """A `picture` stands beside its bullets."""

    title: str
    body: Bullets | Grid | Figures
    picture: Figure | None = None


def reworded(block: Block, change: Callable[[str], str]) -> Block:
    """With `change` made to all its text but what is drawn."""
    match block:
        case Heading():
            return block._replace(text=change(block.text))
        case Paragraph(text, style, lead_in) if style != "code":
            return Paragraph(change(text), style, change(lead_in))
        case Bullets(items):
            return Bullets([change(item) for item in items])
        case Grid(headings, rows):
            return Grid(
                headings, [[change(c) if type(c) is str else c for c in row] for row in rows]
            )
    return block
