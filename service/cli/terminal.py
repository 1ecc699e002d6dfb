"""Printing for people. What users wrote stays text: no markup, and no control codes."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.table import Table
from rich.text import Text

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")

console = Console(markup=False, emoji=False, highlight=False)


def text(words: object, style: str = "") -> Text:
    return Text(_CONTROLS.sub(" ", str(words)), style)


def say(words: str, style: str = "") -> None:
    """Unwrapped, so that ids, keys and links can be copied."""
    console.print(text(words, style), soft_wrap=True)


def print_json(value: Any) -> None:
    print(json.dumps(to_jsonable_python(value, by_alias=True)), flush=True)


def reply(as_json: bool, value: Any, *sentences: str) -> None:
    if as_json:
        print_json(value)
    else:
        for sentence in filter(None, sentences):
            say(sentence)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, pad_edge=False, header_style="bold", show_header=any(headings))
    for index, heading in enumerate(headings):
        table.add_column(heading, no_wrap=index == 0, overflow="fold")
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    console.print(table)
