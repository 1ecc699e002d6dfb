"""Sheets that are laid out in groups: under heading rows, or with a side named once above each."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from domain.errors import shortened
from scenarios.formats.cells import Cell
from scenarios.formats.names import simplified
from scenarios.formats.spreadsheets import Row
from scenarios.lists.traits import is_a_note, trait_named

GROUP = "Group"

_NOBODY = re.compile(r"none|nobody|n/?a|neutrals?|[-–—]", re.IGNORECASE)
_COLLECTIVE = re.compile(r"\b(forces?|units|assets|side|team|orbat|order of battle)\b", re.I)
_DECORATED = re.compile(r"[-=*_–—]{2}.*|.*:", re.DOTALL)
_SUBTOTAL = re.compile(r"(sub-? ?|grand )?totals?\b.*|.*\b(sub-? ?)?total:?", re.IGNORECASE)


@dataclass
class Groups:
    """`key` is the column that may be named once for a group, and `known` are its usual values."""

    rows: Sequence[Row]
    key: str
    known: Collection[str]
    note_doubt: Callable[[Row, Cell, str], None]

    def __post_init__(self) -> None:
        self.rows = _with_notes_joined(self.rows)
        self._names = set(map(simplified, self.known))
        self._full = [row for row in self.rows if not row.lone_cell and not _is_a_subtotal(row)]
        filled = [{*row.cells, *row.others} for row in self._full] or [set()]
        self._always_filled = set.intersection(*filled) - {"name", "id"}
        self._names_are_in_capitals = all(row["name"].text.isupper() for row in self._full)

    def items(self) -> Iterator[Row]:
        """Each row that is a thing, with its side filled in, and its heading as a `GROUP`."""
        sections = list(self._sections())
        named = [[simplified(cell.text) for cell in self._named(rows)] for _, rows in sections]
        is_named_once = all(len(names) == len(set(names)) for names in named)
        side, group, is_under_a_side = Cell(""), Cell(""), False
        for heading, rows in sections:
            if heading and (its_side := self._side_in(heading)):
                side, group, is_under_a_side = its_side, Cell(""), True
            elif heading:
                group = replace(heading, text=heading.text.strip("-=*_–—: "))
            for row in rows:
                own = row[self.key]
                if own:
                    side = self._side_in(own) or own
                is_owned = (own or is_named_once or is_under_a_side) and not self._is_nobody(side)
                cells = dict(row.without([self.key]).cells)
                cells |= {self.key: side} if is_owned and side else {}
                others = {GROUP: group} if group else {}
                yield replace(row, cells=cells, others=others | dict(row.others))
            if not is_under_a_side:
                self._doubt_blanks(rows, is_named_once)

    def _sections(self) -> Iterator[tuple[Cell | None, list[Row]]]:
        heading, rows = None, list[Row]()
        for row in self.rows:
            if self._is_a_heading(row):
                yield heading, rows
                heading, rows = row.lone_cell, []
            elif not _is_a_subtotal(row):
                rows.append(row)
        yield heading, rows

    def _is_a_heading(self, row: Row) -> bool:
        """A row of one cell may also be a thing that has only a name."""
        if not (cell := row.lone_cell) or not self._full:
            return False
        if any(trait_named(header)[0] == "secrets" for header in row.others):
            return False
        if row[self.key] or _DECORATED.fullmatch(cell.text) or self._side_in(cell):
            return True
        stands_out = cell.text.isupper() and not self._names_are_in_capitals
        is_collective = bool(_COLLECTIVE.search(cell.text))
        lacks = self._always_filled - {*row.cells, *row.others}
        if lacks <= {self.key} or row is self.rows[-1]:
            return stands_out and is_collective
        if self.key == "owner" and not (stands_out or is_collective):
            advice = "Put it in capitals if so, or else fill in more of its row."
            taken = f"'{shortened(cell.text)}' is taken as a heading."
            self.note_doubt(row, cell, f"{taken} {advice}")
        return stands_out or self.key == "owner"

    def _side_in(self, heading: Cell) -> Cell | None:
        """From `Blue`, `BLUE FORCES` or `Neutrals`."""
        for text in (heading.text, _COLLECTIVE.sub("", heading.text)):
            side = replace(heading, text=text.strip("-=*_–—: "))
            if simplified(side.text) in self._names or self._is_nobody(side):
                return side
        return None

    def _is_nobody(self, side: Cell) -> bool:
        return bool(_NOBODY.fullmatch(side.text)) and simplified(side.text) not in self._names

    def _named(self, rows: list[Row]) -> list[Cell]:
        cells = (row[self.key] for row in rows if self.key not in row.merged)
        return [c for c in cells if c and not self._is_nobody(c)]

    def _doubt_blanks(self, rows: list[Row], is_named_once: bool) -> None:
        """Where a blank could as well mean nobody as the same as above."""
        runs = [list(run) for _, run in groupby(rows, lambda row: bool(row[self.key]))]
        blanks = [run[0] for run in runs[1:] if not run[0][self.key]]
        if is_named_once and len(runs) == 2 and blanks and len(self._named(runs[0])) > 1:
            taken = shortened(runs[0][-1][self.key].text)
        elif not is_named_once and len(runs) > 2 and blanks:
            taken = "nobody"
        else:
            return
        doubt = f"This blank is taken as {taken}. Fill it in, with 'none' if need be."
        self.note_doubt(blanks[0], blanks[0][self.key], doubt)


def _with_notes_joined(rows: Sequence[Row]) -> list[Row]:
    """A note may run on into the row below."""
    joined: list[Row] = []
    for row in rows:
        header, cell = next(iter(row.others.items()), ("", Cell("")))
        is_prose = is_a_note(header) or trait_named(header)[0] == "secrets"
        if joined and row.lone_cell and is_prose:
            above = joined[-1].others
            text = f"{above[header].text}\n{cell.text}" if header in above else cell.text
            joined[-1] = replace(joined[-1], others={**above, header: replace(cell, text=text)})
        else:
            joined.append(row)
    return joined


def _is_a_subtotal(row: Row) -> bool:
    """Nothing but that word and figures."""
    words = [c.text for c in (*row.cells.values(), *row.others.values()) if not c.is_number]
    has_figures = len(words) < len(row.cells) + len(row.others)
    return has_figures and len(words) == 1 and bool(_SUBTOTAL.fullmatch(words[0][:100]))
