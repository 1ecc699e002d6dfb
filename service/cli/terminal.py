"""Printing for people. What users wrote stays text: no markup, and no control codes."""

import json
import re
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import Any

from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.table import Table
from rich.text import Text

from projections.documents import blocks as b

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_STYLES = {"plain": "", "lead": "bold", "aside": "dim", "code": ""}

console = Console(markup=False, emoji=False, highlight=False)
wants_json = ContextVar("wants_json", default=False)


def text(words: object, style: str = "") -> Text:
    return Text(_CONTROLS.sub(" ", str(words)), style)


def say(words: str, style: str = "") -> None:
    """Unwrapped, so that ids, keys and links can be copied."""
    console.print(text(words, style), soft_wrap=True)


def print_json(value: Any) -> None:
    print(json.dumps(to_jsonable_python(value, by_alias=True)), flush=True)


def printed_json(value: Any) -> bool:
    """Only if `--json` was given. Otherwise the command goes on to put it in words."""
    if wants_json.get():
        print_json(value)
    return wants_json.get()


def reply(value: Any, *sentences: str) -> None:
    if not printed_json(value):
        for sentence in filter(None, sentences):
            say(sentence)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, pad_edge=False, header_style="bold", show_header=any(headings))
    for index, heading in enumerate(headings):
        table.add_column(heading, no_wrap=index == 0, overflow="fold")
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    console.print(table)


def print_document(document: Iterable[b.Block]) -> None:
    """Figures are left to the page."""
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
