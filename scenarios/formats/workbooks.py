"""The sheets of an .xlsx file."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import partial
from io import BytesIO
from typing import Any

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from domain.errors import Malformed, Refusal, shortened
from scenarios.formats.archives import packed, unpacked
from scenarios.formats.files import File
from scenarios.formats.sheets import (
    MAX_CELLS,
    MAX_COLUMNS,
    UNCALCULATED,
    Merged,
    Rows,
    Sheet,
    limited,
    tidy,
    too_large,
)

_MAX_TAGS = 6 * MAX_CELLS


@contextmanager
def _reading_workbook(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged workbook.
        raise Malformed(f"{name} is not a workbook that can be read. Save it as .xlsx.") from None


def worksheets(file: File) -> list[Sheet]:
    members = unpacked(file)
    markup = [data for name, data in members.items() if "/media/" not in name]
    if sum(data.count(b"<") for data in markup) > _MAX_TAGS:
        raise too_large(file.name)
    with _reading_workbook(file.name):
        book = load_workbook(
            BytesIO(packed(members)), read_only=True, data_only=True, keep_links=False
        )
        return [
            Sheet(
                partial(_worksheet_rows, sheet, members, file.name),
                title=shortened(sheet.title),
                hidden=sheet.sheet_state != "visible",
            )
            for sheet in book.worksheets
        ]


def _worksheet_rows(sheet: Any, members: dict[str, bytes], name: str) -> Rows:
    with _reading_workbook(name):
        merged, uncalculated = _survey(members[sheet._worksheet_path], name)
        sheet.reset_dimensions()  # Many programs write the size wrongly.
        rows = ([_shown(cell) for cell in row[:MAX_COLUMNS]] for row in sheet.iter_rows())
        grid = list(limited(rows, name))
    for row, column in uncalculated:
        _put(grid, row, column, UNCALCULATED)
    for (row, column), top in merged.items():
        if top <= len(grid) and column <= len(grid[top - 1]):
            _put(grid, row, column, Merged(grid[top - 1][column - 1]))
    return iter(grid)


def _survey(xml: bytes, name: str) -> tuple[dict[tuple[int, int], int], list[tuple[int, int]]]:
    """What openpyxl's streaming reader leaves out.

    For each cell merged with those above it, the top row; and the formulas with no saved result.
    """
    merged: dict[tuple[int, int], int] = {}
    uncalculated = []
    for _, element in iterparse(BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "row":
            if int(element.get("r", 0)) > 2**20:
                raise too_large(name)
            element.clear()
        elif tag == "c" and element.find("{*}f") is not None:
            if element.get("t") != "str" and not element.findtext("{*}v"):
                uncalculated.append(coordinate_to_tuple(element.get("r")))
        elif tag == "mergeCell":
            corners = [coordinate_to_tuple(each) for each in element.get("ref").split(":")]
            (top, column), (bottom, _) = corners[0], corners[-1]
            if len(merged) + bottom - top > MAX_CELLS:
                raise too_large(name)
            merged |= {(row, column): top for row in range(top + 1, bottom + 1)}
    return merged, uncalculated


def _put(grid: list[list[str]], row: int, column: int, text: str) -> None:
    if row <= len(grid) and column <= MAX_COLUMNS:
        cells = grid[row - 1]
        cells += [""] * (column - len(cells))
        cells[column - 1] = text


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool(value):
            return str(value).lower()
        case int(value) | float(value):
            return _number_shown(value, cell.number_format or "")
        case datetime() as value:
            return value.date().isoformat() if value.time() == time() else value.isoformat()
        case value:
            return tidy(unescape(str(value)))


def _number_shown(value: float, style: str) -> str:
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):
        return f"{value * 100:.12g}%"
    if re.fullmatch("00{1,15}", style) and value == int(value):
        return f"{int(value):0{len(style)}}"
    # A fourth decimal keeps 1.125 from being taken for thousands.
    return re.sub(r"^(-?[1-9]\d*\.\d{3})$", r"\g<1>0", f"{value:.15g}")
