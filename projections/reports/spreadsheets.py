"""Tables as CSV and .xlsx. What a player wrote is never taken for a formula."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from projections.documents.office import fit_for_xml
from projections.reports.rows import Cell, Sheet

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_MOST_IN_A_CELL = 32_767
_WIDEST_COLUMN = 60
_LONGEST_HEADER = 200


def as_csv(sheet: Sheet) -> bytes:
    """With a byte-order mark, without which Excel misreads anything that isn't ASCII."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(sheet.columns)
    writer.writerows([f"'{c}" if _is_like_a_formula(c) else c for c in row] for row in sheet.rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: Iterable[Sheet]) -> bytes:
    book = Workbook(write_only=True)
    for sheet in sheets:
        page = book.create_sheet(sheet.name)
        for margin in (page.oddHeader, page.oddFooter) if sheet.marking else ():
            margin.center.text = " " + fit_for_xml(sheet.marking)[:_LONGEST_HEADER].replace(
                "&", "&&"
            )
        page.freeze_panes = "A2"
        page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}{len(sheet.rows) + 1}"
        for number, cells in enumerate(zip(sheet.columns, *sheet.rows, strict=True), 1):
            longest = max(len(str(cell)) for cell in cells)
            page.column_dimensions[get_column_letter(number)].width = min(
                longest + 4, _WIDEST_COLUMN
            )
        page.append([_heading(page, column) for column in sheet.columns])
        for row in sheet.rows:
            page.append([_cell(page, value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _is_like_a_formula(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lstrip(" ").startswith(_STARTS_A_FORMULA)


def _heading(page: Any, column: str) -> Any:
    cell = WriteOnlyCell(page, column)
    cell.font = Font(bold=True)
    return cell


def _cell(page: Any, value: Cell) -> Any:
    if not isinstance(value, str):
        return value
    if len(value) > _MOST_IN_A_CELL:
        value = value[: _MOST_IN_A_CELL - 1] + "…"
    cell = WriteOnlyCell(page, fit_for_xml(value))
    cell.data_type = "s"
    if _is_like_a_formula(value):
        cell.quotePrefix = True  # So that it stays text after somebody edits it.
    if len(value) > _WIDEST_COLUMN or "\n" in value:
        cell.alignment = Alignment(wrap_text=True)
    return cell
