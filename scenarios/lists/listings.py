"""A scenario's lists from spreadsheets: an order of battle, cards, places, tracks or seats.

A row is an item. A column that is not one of the item's own keys is a trait.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from domain.errors import Malformed, shortened, suggestion
from domain.seats import ALL
from scenarios.formats.cells import Cell, day_first_in
from scenarios.formats.degrees import grid_reference, halves, latitude, longitude, position_in
from scenarios.formats.files import File
from scenarios.formats.names import id_from, is_latin, kind_from, simplified
from scenarios.formats.nodes import Finding, Node
from scenarios.formats.spreadsheets import Row, Table, is_unheaded, read_table
from scenarios.lists.columns import COLUMNS, LISTS, ON_THE_GLOBE, SIDES_PERHAPS
from scenarios.lists.groups import GROUP, Groups
from scenarios.lists.traits import is_a_note, trait_path

_MOST_COPIES = 5_000
_SERIALS = ("#", "no", "nr", "ser", "serial")

_WITHOUT_TRAITS = ("tracks", "seats")


def _whole(cell: Cell) -> int:
    return Cell(cell.text.removesuffix("%").strip("x× "), cell.where).whole()


def _text(cell: Cell) -> str:
    return cell.text


def _an_id(cell: Cell) -> str:
    return (is_latin(cell.text) and id_from(cell.text)) or cell.text


_READINGS: dict[str, Callable[[Cell], Any]] = {
    **dict.fromkeys(("id", "terrain"), _an_id),
    "kind": lambda cell: kind_from(cell.text),
    **dict.fromkeys(("count", "copies", "x", "y", "start", "min", "max"), _whole),
    **dict.fromkeys(("box", "optional"), Cell.yes_or_no),
    "seen_by": lambda cell: ALL if cell.text.lower() == ALL else cell.items(",;\n"),
    "adjacent": lambda cell: cell.items(",;\n"),
    "objectives": Cell.items,
}


@dataclass
class Listing:
    """One spreadsheet. A bad cell adds to `findings`, so that all of them are told at once."""

    file: File
    section: str
    seats: Collection[str]
    findings: list[Finding]
    doubts: list[Finding]

    def read(self, sheet: str | None, mapped: Mapping[str, str], ignored: list[str]) -> list[Node]:
        required = ["deck"] if self.section == "decks" else []
        unwanted = set(map(simplified, ignored))
        table = read_table(
            self.file,
            COLUMNS[self.section],
            required=required,
            mapped=mapped,
            sheet=sheet,
            advice=self._advice,
            lists=LISTS,
        )
        if sides := self._column_of_sides(table, unwanted):
            return self.read(sheet, {**mapped, "owner": sides}, ignored)
        if not table.headers.keys() & {"id", "name", "kind"}:
            found = shortened(", ".join((*table.headers.values(), *table.other_headers)), 200)
            raise Malformed(
                f"{table.where} has no column of names. It has: {found}. {self._advice('name')}"
            )
        unread = [key for key, header in table.headers.items() if simplified(header) in unwanted]
        rows = [row.without(unread) for row in self._rows(table)]
        others = {
            header: day_first_in([row.others[header] for row in rows if header in row.others])
            for header in dict.fromkeys((*table.other_headers, GROUP))
            if simplified(header) not in unwanted and self._is_kept(header, table)
        }
        items = [self._item(row, table, others) for row in rows]
        if self.section == "pieces":
            return list(_pieces(items))
        return _decks(items) if self.section == "decks" else items

    def _column_of_sides(self, table: Table, unwanted: Collection[str]) -> str | None:
        if self.section != "pieces" or "owner" in table.headers:
            return None
        seats = set(map(simplified, self.seats))
        for header in table.other_headers:
            named = {simplified(r.others[header].text) for r in table.rows if header in r.others}
            if simplified(header) in set(SIDES_PERHAPS).difference(unwanted) and named <= seats:
                return header
        return None

    def _advice(self, key: str) -> str:
        entry = f"{{file: {PurePath(self.file.name).name}, columns: {{{key}: HEADER}}}}"
        return f"Head the right one '{key.title()}', or name it: `{self.section}: {entry}`."

    def _rows(self, table: Table) -> Sequence[Row]:
        if self.section in _WITHOUT_TRAITS:
            return table.rows
        key, known = ("owner", self.seats) if self.section == "pieces" else ("deck", ())
        return list(Groups(table.rows, key, known, self._doubt).items())

    def _is_kept(self, header: str, table: Table) -> bool:
        rows = [row for row in table.rows if header in row.others]
        rows = [row for row in rows if not (row.lone_cell and is_unheaded(header))]
        is_a_serial = simplified(header) in _SERIALS
        if is_a_serial or is_unheaded(header):
            if _only_counts_rows([row.others[header] for row in rows]):
                return False
        elif self.section in _WITHOUT_TRAITS and rows and not is_a_note(header):
            hint = suggestion(header.lower(), COLUMNS[self.section])
            raise Malformed(
                f"{table.where}: The column '{shortened(header)}' is not known. {hint}"
                " Rename it, or list it under 'ignore'."
            )
        if is_unheaded(header):
            doubt = "It has no header, so it is not read. Give it one, or list it under 'ignore'."
            self._doubt(rows[0], rows[0].others[header], doubt)
        return not is_unheaded(header)

    def _item(self, row: Row, table: Table, others: Mapping[str, bool | None]) -> Node:
        item = Node({}, self.file.name, row.number, row.where)
        blanks = [key for key, cell in row.cells.items() if not cell.says_something]
        row = row.without(set(blanks) - {"name", "id"})
        if not any(row[key].says_something for key in ("id", "name", "kind", "owner", "text")):
            self.findings.append(item.finding("This row has no name. Give it one, or delete it."))
        cells = self._locate(item, row, table)
        if "hidden" in COLUMNS[self.section]:
            mark = cells.pop("hidden", row["hidden"])
            self._put(item, ["hidden"], "", mark, lambda _: row.is_marked_secret("hidden"))
        for key, cell in cells.items():
            path = ["traits", key] if key == "terrain" and not is_latin(cell.text) else [key]
            self._put(item, path, table.headers.get(key, key), cell, _READINGS.get(key, _text))
        if not is_latin(row["kind"].text):
            # No symbol stands for it, so it is spelt out.
            self._put(item, ["traits", "type"], table.headers["kind"], row["kind"], _text)
            item.members.setdefault("name", item.like(row["kind"].text))
        for header, cell in row.others.items():
            if header in others:
                read = _text if is_a_note(header) else _trait_reading(others[header])
                self._put(item, self._path(header), header, cell, read)
        members = item.members
        if members.pop("hidden", item.like(False)).value:
            members.setdefault("seen_by", item.like([item["owner"].text] if row["owner"] else []))
        if "x" in members or "y" in members:
            members["at"] = item.like([members.pop(axis, None) for axis in "xy"])
        if "name" not in members and row["id"] and self.section != "pieces":
            members["name"] = item.like(row["id"].text)
        return item

    def _path(self, header: str) -> list[str]:
        if self.section in _WITHOUT_TRAITS:
            return ["asides", header]
        path = trait_path(header)
        is_on_a_card = self.section in ("cards", "decks") and path[0] == "traits"
        return ["notes", header] if is_on_a_card and is_a_note(header) else path

    def _locate(self, item: Node, row: Row, table: Table) -> dict[str, Cell]:
        """Notes its `degrees`, unless it is placed in another way. Gives its other cells."""
        given = {key: row[key] for key in ON_THE_GLOBE if row[key]}
        both = halves(given["coordinates"]) if "coordinates" in given else None
        if both or given.keys() & {"latitude", "longitude"}:
            north, east = both or (_as_headed(row, table, key) for key in ("latitude", "longitude"))
            if not (row["place"] or row["x"]):
                self._put(item, ["degrees"], "", north, lambda _: _degrees(north, east))
        elif given and not (row["place"] or row["x"]):
            read = grid_reference if "mgrs" in given else position_in
            self._put(item, ["degrees"], "", row["mgrs"] or row["coordinates"], read)
            if not item["degrees"].items:
                item.members.pop("degrees", None)
        for key, cell in given.items():
            self._put(item, ["traits", key], table.headers[key], cell, _text)
        return {key: cell for key, cell in row.cells.items() if key not in ON_THE_GLOBE}

    def _doubt(self, row: Row, cell: Cell, message: str) -> None:
        self.doubts.append(Node(None, self.file.name, row.number, cell.where).finding(message))

    def _put(
        self, item: Node, path: list[str], header: str, cell: Cell, read: Callable[[Cell], Any]
    ) -> None:
        here = Node(None, item.file, item.line, cell.where)
        try:
            node = here.like(read(cell))
        except Malformed as refusal:
            self.findings.append(here.finding(refusal.message.removeprefix(f"{cell.where}: ")))
            return
        node.written, node.header = cell.text, header
        for step in path[:-1]:
            item = item.members.setdefault(step, here.like({}))
        if not isinstance(item.value, dict) or item.members.setdefault(path[-1], node) is not node:
            self.findings.append(here.finding("Another column gives this trait."))


def _as_headed(row: Row, table: Table, key: str) -> Cell:
    """Under `Longitude (W)`, 3.5 is 3.5 W."""
    hemisphere = re.search(r"[(\[]°? ?([SW])(outh|est)?[)\]]", table.headers.get(key, ""))
    is_bare = row[key].text[:1].isdecimal() and not row[key].text[-1].isalpha()
    suffix = hemisphere[1] if hemisphere and is_bare else ""
    return Cell(row[key].text + suffix, row[key].where)


def _degrees(north: Cell, east: Cell) -> list[float]:
    if not (north and east):
        raise north.refusal("Give both a latitude and a longitude.")
    return [longitude(east), latitude(north)]


def _only_counts_rows(cells: list[Cell]) -> bool:
    numbers = [cell.text.rstrip(".") for cell in cells]
    return any(numbers == [str(n + first) for n in range(len(cells))] for first in (0, 1))


def _trait_reading(day_first: bool | None) -> Callable[[Cell], Any]:
    def read(cell: Cell) -> Any:
        if cell.is_date:
            return cell.day(day_first).isoformat()
        if cell.is_number:
            number = cell.percent() if cell.text.endswith("%") else cell.number()
            # A record holds no fractions.
            return int(number) if number.denominator == 1 else f"{float(number):.15g}"
        return {"true": True, "false": False}.get(cell.text.lower(), cell.text)

    return read


def _pieces(rows: list[Node]) -> Iterator[Node]:
    copies = 0
    for row in rows:
        row.members.setdefault("kind", row.like("unit"))
        count = row.members.pop("count", row.like(1))
        copies += count.value
        if count.value < 0 or copies > _MOST_COPIES:
            raise count.refusal(f"A scenario has from 0 to {_MOST_COPIES:,} pieces.")
        for number in range(1, count.value + 1):
            piece = row.copy()
            if count.value > 1 and "id" in piece.members:
                piece["id"].value += f"-{number}"
            yield piece


def _decks(cards: list[Node]) -> list[Node]:
    decks: dict[str, Node] = {}
    for card in cards:
        name = card.members.pop("deck", None)
        if name is None:
            raise card.refusal("Say which deck this card is in.")
        deck = decks.setdefault(simplified(name.text), card.like({"name": name, "cards": []}))
        deck["cards"].items.append(card)
    return list(decks.values())
