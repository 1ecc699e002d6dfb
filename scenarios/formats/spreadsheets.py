"""Reading a table from a CSV or .xlsx file, as people really save them.

columns = {"actor": ("side", "team"), "modifier": ("mod", "drm")}
for row in read_table(File.at(path), columns, required=["actor"]).rows:
    print(row.number, row["actor"].text, row["modifier"].whole() if row["modifier"] else 0)
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from string import ascii_uppercase

from domain.errors import Malformed, require_known, shortened, suggestion
from scenarios.formats.archives import is_zip
from scenarios.formats.cells import Cell
from scenarios.formats.files import File
from scenarios.formats.names import KEPT_BACK, THE_UMPIRE, simplified
from scenarios.formats.sheets import UNCALCULATED, Merged, Sheet, csv_readings

MAX_ROWS_ABOVE_HEADER = 50

Columns = Mapping[str, Sequence[str]]
"""Each column's key, and its other usual headers, likeliest first."""

Advice = Callable[[str], str]
"""Tells the user how to say which column has a key."""

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_LETTERS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]
_ERRORS = ("#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#N/A", "#SPILL!")
_REMARK = re.compile(r"[(\[].*[)\]]")
_A_PRIVATE_REMARK = re.compile(
    rf"(?i)[(\[].*({KEPT_BACK}|({THE_UMPIRE}|control).* only)"
    rf"|(notes?|comments?) ?[(\[].*({THE_UMPIRE}|control)"
)
_VISIBILITY = ("visibility", "visible", "public")
_DITTO = ('"', "''", "”", "〃", "ditto")
_TOTALS = ("total", "totals", "grandtotal", "sum")


@dataclass(frozen=True)
class Row:
    number: int
    """As the spreadsheet shows it."""

    where: str
    cells: Mapping[str, Cell]
    others: Mapping[str, Cell]
    """The filled cells of the columns that nobody asked for, by their headers."""

    merged: Collection[str] = ()
    """The keys of the cells that are merged with those above them."""

    def __getitem__(self, key: str) -> Cell:
        """Empty, if the table has no such column."""
        return self.cells.get(key, Cell("", f"{self.where}, {key}"))

    def without(self, keys: Collection[str]) -> "Row":
        return replace(self, cells={k: cell for k, cell in self.cells.items() if k not in keys})

    def is_marked_secret(self, key: str) -> bool:
        """By a yes in that column, or by words such as `Hidden` under `Visibility`."""
        said = (cell for header, cell in self.others.items() if simplified(header) in _VISIBILITY)
        if any(re.fullmatch(f"{KEPT_BACK}|no|n|false", cell.text.lower()) for cell in said):
            return True
        return bool(re.fullmatch(KEPT_BACK, self[key].text.lower())) or self[key].yes_or_no()

    @property
    def lone_cell(self) -> Cell | None:
        """If it fills only one, as a heading does."""
        filled = [*self.cells.values(), *self.others.values()]
        return filled[0] if len(filled) == 1 else None


@dataclass(frozen=True)
class Table:
    where: str
    headers: Mapping[str, str]
    """The columns that were found: each key, with its header as written."""

    other_headers: Sequence[str]
    """A column that holds something but has no header is called by its letter: `Column F`."""

    rows: Sequence[Row]

    def column(self, key: str) -> list[Cell]:
        return [row[key] for row in self.rows]


@dataclass(frozen=True)
class _Header:
    sheet: Sheet
    number: int
    texts: list[str]
    keys: dict[int, str]


def read_table(
    file: File,
    columns: Columns,
    *,
    required: Collection[str] = (),
    mapped: Mapping[str, str] | None = None,
    sheet: str | None = None,
    advice: Advice = lambda key: "",
    lists: Collection[str] = (),
) -> Table:
    """Finds the sheet, the separator and the header row that match the most columns.

    `mapped` gives, for some keys, the header that the user says it has. The keys in `lists` may
    be spread over numbered columns, which are read as the lines of one cell.
    """
    mapped = mapped or {}
    for key in mapped:
        require_known("column", key, columns)
    names = {key: [header] for key, header in mapped.items()}
    names |= {key: [key, *usual] for key, usual in columns.items() if key not in mapped}
    header = _find_header(file.name, _chosen(file, sheet), names, {*required, *mapped})
    where = f"{file.name}, sheet '{header.sheet.title}'" if header.sheet.title else file.name
    _check_header(header, where, names, [*required, *mapped], advice)
    body = _body(header)
    header = _with_numbered_columns(header, {key: names[key] for key in lists if key in names})
    header = _with_every_column_headed(header, [texts for _, texts in body])
    return Table(
        where=where,
        headers={key: header.texts[index] for index, key in header.keys.items()},
        other_headers=[t for i, t in enumerate(header.texts) if t and i not in header.keys],
        rows=[_row(header, where, number, texts) for number, texts in body],
    )


def is_unheaded(header: str) -> bool:
    return bool(re.fullmatch(r"Column [A-Z]{1,2}", header))


def _sheets_of(file: File) -> list[Sheet]:
    if file.data.startswith(_OLD_OFFICE):
        raise Malformed(
            f"{file.name} is an old .xls workbook, or has a password. Save it as a plain .xlsx."
        )
    if not is_zip(file):
        return csv_readings(file)
    from scenarios.formats.workbooks import worksheets  # It is slow to import.

    return worksheets(file)


def _chosen(file: File, title: str | None) -> list[Sheet]:
    sheets = _sheets_of(file)
    titles = [each.title for each in sheets if each.title]
    if title is None or not titles:
        return [each for each in sheets if not each.hidden]
    if named := [each for each in sheets if simplified(each.title) == simplified(title)]:
        return named
    raise Malformed(f"{file.name} has no sheet '{shortened(title)}'. {suggestion(title, titles)}")


def _find_header(name: str, sheets: list[Sheet], names: Columns, required: set[str]) -> _Header:
    def fit(header: _Header) -> tuple[int, int]:
        return len(required.intersection(header.keys.values())), len(header.keys)

    best_of_each = [
        max(candidates, key=fit)
        for sheet in sheets
        if (candidates := list(_possible_headers(sheet, names)))
    ]
    if not best_of_each:
        raise Malformed(f"{name} holds no table.")
    best = max(best_of_each, key=fit)
    alike = (each for each in best_of_each if fit(each) == fit(best) or _is_like(each, best))
    rivals = [f"'{each.sheet.title}'" for each in alike]
    if best.sheet.title and len(rivals) > 1 and best.keys and fit(best)[0] == len(required):
        raise Malformed(
            f"{name} has such a table on sheets {' and '.join(rivals)}. Name the sheet."
        )
    return best


def _is_like(other: _Header, best: _Header) -> bool:
    """A second day's log, or a second side's forces, seldom has just the same columns."""
    shared = set(other.keys.values()).intersection(best.keys.values())
    return 2 * len(shared) > len(best.keys)


def _possible_headers(sheet: Sheet, names: Columns) -> Iterator[_Header]:
    rows = enumerate(sheet.rows(), start=1)
    names = {key: [*map(simplified, usual)] for key, usual in names.items()}
    try:
        for number, texts in islice(rows, MAX_ROWS_ABOVE_HEADER + 1):
            if any(texts):
                yield _Header(sheet, number, texts, _matched(texts, names))
    except Malformed:
        # The wrong separator trips over quotes. The right one will meet any real fault again.
        if not sheet.separator:
            raise


def _matched(texts: list[str], names: Columns) -> dict[int, str]:
    """A header matches as it stands, or else without a remark in brackets: 'Dice (2d6)'.

    'Status (secret)' is not the status that everybody sees.
    """
    keys: dict[int, str] = {}
    texts = [unicodedata.normalize("NFKC", text[:100]) for text in texts]
    for forms in (texts, [t if _A_PRIVATE_REMARK.search(t) else _REMARK.sub("", t) for t in texts]):
        headers = [simplified(form) for form in forms]
        for key, usual in names.items():
            found = (i for n in usual for i, h in enumerate(headers) if h == n)
            index = next((i for i in found if i not in keys and headers[i]), None)
            if index is not None and key not in keys.values():
                keys[index] = key
    return keys


def _check_header(
    header: _Header, where: str, names: Columns, required: list[str], advice: Advice
) -> None:
    written = [text for text in header.texts if text]
    missing = [key for key in required if key not in header.keys.values()]
    if missing or not header.keys:
        key = (missing or [*names])[0]
        usual = " or ".join(f"'{shortened(name)}'" for name in names[key][:4])
        raise Malformed(
            f"{where} has no column headed {usual}. "
            f"Row {header.number} has: {shortened(', '.join(written), 200)}. {advice(key)}".strip()
        )
    plain = [simplified(text) for text in written]
    for text in written:
        if simplified(text) and plain.count(simplified(text)) > 1:
            raise Malformed(
                f"{where}, row {header.number}: Two columns are headed '{shortened(text)}'."
            )


def _body(header: _Header) -> list[tuple[int, list[str]]]:
    """The rows below the header, less empty ones, repeats of the header, and a closing total.

    A ditto mark becomes the text above it.
    """
    below = islice(enumerate(header.sheet.rows(), start=1), header.number, None)
    body = [(number, texts) for number, texts in below if any(texts) and texts != header.texts]
    if body and simplified(next(filter(None, body[-1][1]))) in _TOTALS:
        body.pop()
    above: dict[int, str] = {}
    for _, texts in body:
        for index, text in enumerate(texts):
            if text.lower() in _DITTO:
                texts[index] = above.get(index, text)
            elif text:
                above[index] = str(text)
    return body


def _with_numbered_columns(header: _Header, names: Columns) -> _Header:
    stems = {simplified(name): key for key, usual in names.items() for name in usual}
    numbered = (re.fullmatch(r"(\D+?)#?\d+", simplified(text)) for text in header.texts)
    keys = {i: stems[found[1]] for i, found in enumerate(numbered) if found and found[1] in stems}
    return replace(header, keys=keys | header.keys)


def _with_every_column_headed(header: _Header, body: list[list[str]]) -> _Header:
    columns = zip_longest(header.texts, *body)
    texts = [
        heading or (f"Column {letter}" if any(cells) else "")
        for letter, (heading, *cells) in zip(_LETTERS, columns, strict=False)
    ]
    # In a CSV file, cells beyond the last header come of a stray separator.
    return replace(header, texts=texts[: len(header.texts)] if header.sheet.separator else texts)


def _row(header: _Header, table: str, number: int, texts: list[str]) -> Row:
    where = f"{table}, row {number}"
    if header.sheet.separator and any(texts[len(header.texts) :]):
        raise Malformed(
            f"{where}: There are more cells than headers. "
            f"Put quotes round any text that holds {header.sheet.separator!r}."
        )
    cells, others = dict[str, Cell](), dict[str, Cell]()
    for index, (heading, text) in enumerate(zip(header.texts, texts, strict=False)):
        if not heading or not text:
            continue
        cell = Cell(text, f"{where}, {shortened(heading, 40)}")
        if text == UNCALCULATED:
            raise cell.refusal("The formula has no saved result. Open the workbook and save it.")
        if index not in header.keys:
            others[heading] = cell
        elif text in _ERRORS:
            raise cell.refusal(f"The spreadsheet shows the error {text} here.")
        elif (earlier := cells.get(key := header.keys[index])) is None:
            cells[key] = cell
        elif cell.says_something:
            both = f"{earlier.text}\n{text}" if earlier.says_something else text
            cells[key] = replace(earlier, text=both)
    merged = [
        key
        for i, text in enumerate(texts)
        if type(text) is Merged and (key := header.keys.get(i, "")) in cells
    ]
    return Row(number, where, cells, others, merged)
