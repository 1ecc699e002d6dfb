"""A sheet as a grid of text: what a person sees on opening it. CSV files are read here too."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import StringIO

from domain.errors import Malformed
from scenarios.formats.files import File

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELLS = 500_000
UNCALCULATED = "#UNCALCULATED!"

_SEPARATORS = ",;\t|"
_STRAYS = str.maketrans("\xa0\u202f", "  ", "\0\u200b\ufeff")
_FORMULA_GUARD = re.compile(r"^'(?=\s*[-=+@])")

Rows = Iterator[list[str]]


class Merged(str):
    """The text of a cell that is merged with the one above it."""


@dataclass(frozen=True)
class Sheet:
    """One way to read a file: a workbook's sheet, or a CSV file with one of the separators."""

    rows: Callable[[], Rows]
    title: str = ""
    hidden: bool = False
    separator: str = ""


def tidy(text: str) -> str:
    text = _FORMULA_GUARD.sub("", text.translate(_STRAYS).strip()).strip()
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def too_large(name: str) -> Malformed:
    return Malformed(f"{name} has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")


def limited(rows: Rows, name: str) -> Rows:
    filled_rows = cells = 0
    for row in rows:
        filled = len(row) - row.count("")
        filled_rows, cells = filled_rows + bool(filled), cells + filled
        if filled_rows > MAX_ROWS or cells > MAX_CELLS:
            raise too_large(name)
        yield row


def csv_readings(file: File) -> list[Sheet]:
    text, separators = file.text(), _SEPARATORS
    if not text.strip():
        raise Malformed(f"{file.name} is empty.")
    if max(text.count("\n"), text.count("\r")) > MAX_CELLS:
        raise too_large(file.name)
    if told := re.match(r'"?sep=([^"\s]|\t)"?[ \t,;]*(\r\n|\r|\n)', text, re.IGNORECASE):
        text, separators = text[told.end() :], told[1]
    text = re.sub(r"(?m)^```\w*\r?$", "", text)
    return [
        Sheet(partial(_csv_rows, text, separator, file.name), separator=separator)
        for separator in separators
    ]


def _csv_rows(text: str, separator: str, name: str) -> Rows:
    text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
    # Not strict, the reader would take all the rows after a stray quote as one cell.
    reader = csv.reader(
        StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for row in limited(([tidy(cell) for cell in row[:MAX_COLUMNS]] for row in reader), name):
            number += 1
            yield row
    except csv.Error:
        raise Malformed(
            f"{name}, row {number + 1}: A quotation mark opens a cell and doesn't close it, "
            'or the cell is far too long. Inside quotes, write a quotation mark as "".'
        ) from None
