"""A document, as the terminal shows it. Figures are left to the page."""

from collections.abc import Iterable

from projections.documents import blocks as b
from service.cli.terminal import console, print_table, say, text

_STYLES = {"plain": "", "lead": "bold", "aside": "dim", "code": ""}


def print_document(document: Iterable[b.Block]) -> None:
    for block in document:
        match block:
            case b.Heading(words, _):
                console.print(text(words, "bold underline"))
            case b.Paragraph(words, style, lead_in):
                console.print(text(f"{lead_in} {words}".strip(), _STYLES[style]))
            case b.Bullets(items):
                print_table(("", ""), (("-", item) for item in items))
            case b.Grid(headings, rows):
                print_table(headings, rows)
        if isinstance(block, b.Bullets | b.Grid):
            say("")
