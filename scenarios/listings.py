"""A scenario's lists from spreadsheets: an order of battle, cards, places, tracks or seats.

A row is an item. A column that is not one of the item's own keys is a trait.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from domain.errors import Malformed, shortened, suggestion
from domain.seats import ALL
from scenarios.cells import Cell, day_first_in
from scenarios.files import File
from scenarios.names import id_from, simplified
from scenarios.nodes import Finding, Node
from scenarios.spreadsheets import Columns, Row, read_table

_MOST_COPIES = 5_000
_NEVER_READ = ("notes", "note", "comments", "comment", "remarks", "#", "no")

_SECRET = re.compile(r"^(secret|hidden)_|_(secret|hidden)$")

_OWNER = ("side", "seat", "team", "actor", "faction", "player", "force")
_SECRECY = {"seen_by": ("visible to",), "hidden": ("secret",)}
_CARDS = {
    "id": ("card id",),
    "name": ("title", "card", "card name", "event"),
    "text": ("description", "card text", "effect"),
    "copies": ("count", "quantity", "qty"),
}
_COLUMNS: dict[str, Columns] = {
    "pieces": {
        "id": ("unit id", "piece id"),
        "name": ("unit", "unit name", "piece", "formation", "designation", "counter"),
        "kind": ("type", "unit type", "class"),
        "owner": _OWNER,
        "place": ("location", "hex", "zone", "area", "position", "start", "set up"),
        "status": ("state",),
        "count": ("quantity", "qty", "copies"),
    }
    | _SECRECY,
    "cards": _CARDS,
    "decks": _CARDS | {"deck": ("pile", "deck name")},
    "places": {
        "id": ("hex",),
        "name": ("place", "zone", "location", "area"),
        "x": (),
        "y": (),
        "terrain": (),
        "adjacent": ("neighbours", "neighbors", "adjacent to", "borders"),
        "box": (),
    },
    "tracks": {
        "id": (),
        "name": ("track",),
        "start": (
            "value",
            "initial",
            "starts at",
            "start value",
            "starting value",
            "initial value",
        ),
        "min": ("minimum", "low", "from"),
        "max": ("maximum", "high", "to"),
        "owner": _OWNER,
    }
    | _SECRECY,
    "seats": {
        "id": (),
        "name": _OWNER,
        "colour": ("color",),
        "brief": ("briefing", "description", "secret brief", "brief (secret)"),
        "objectives": ("objective", "goals", "aims", "secret objectives", "secret objective"),
        "optional": (),
    },
}
_WITHOUT_TRAITS = ("tracks", "seats")


def _whole(cell: Cell) -> int:
    return Cell(cell.text.removesuffix("%").strip(), cell.where).whole()


def _an_id(cell: Cell) -> str:
    return id_from(cell.text) or cell.text


_READINGS: dict[str, Callable[[Cell], Any]] = {
    **dict.fromkeys(("id", "kind", "terrain"), _an_id),
    **dict.fromkeys(("count", "copies", "x", "y", "start", "min", "max"), _whole),
    **dict.fromkeys(("hidden", "box", "optional"), Cell.yes_or_no),
    "seen_by": lambda cell: ALL if cell.text.lower() == ALL else cell.items(",;\n"),
    "adjacent": lambda cell: cell.items(",;\n"),
    "objectives": Cell.items,
}


@dataclass
class Listing:
    """One spreadsheet. A bad cell adds to `findings`, so that all of them are told at once."""

    file: File
    section: str
    findings: list[Finding]

    def read(self, sheet: str | None, mapped: Mapping[str, str], ignored: list[str]) -> list[Node]:
        required = ["deck"] if self.section == "decks" else []
        table = read_table(
            self.file, _COLUMNS[self.section], required=required, mapped=mapped, sheet=sheet
        )
        if not table.headers.keys() & {"id", "name", "kind"}:
            raise Malformed(f"{table.where} has no column headed 'name' or 'id'.")
        unwanted = {*_NEVER_READ, *map(simplified, ignored)}
        others = [header for header in table.other_headers if simplified(header) not in unwanted]
        if others and self.section in _WITHOUT_TRAITS:
            hint = suggestion(others[0].lower(), _COLUMNS[self.section])
            raise Malformed(
                f"{table.where}: The column '{shortened(others[0])}' is not known. {hint}"
                " Rename it, or list it under 'ignore'."
            )
        traits = {
            header: day_first_in([row.others[header] for row in table.rows if header in row.others])
            for header in others
        }
        items = [self._item(row, traits) for row in table.rows]
        if self.section == "pieces":
            return list(_pieces(items))
        return _decks(items) if self.section == "decks" else items

    def _item(self, row: Row, traits: Mapping[str, bool | None]) -> Node:
        item = Node({}, self.file.name, row.number, row.where)
        for key, cell in row.cells.items():
            self._put(item, [key], cell, _READINGS.get(key, lambda cell: cell.text))
        for header, cell in row.others.items():
            if header in traits:
                self._put(item, _trait_path(header), cell, _trait_reading(traits[header]))
        members = item.members
        if members.pop("hidden", item.like(False)).value:
            members.setdefault("seen_by", item.like([item["owner"].text] if row["owner"] else []))
        if "x" in members or "y" in members:
            members["at"] = item.like([members.pop(axis, None) for axis in "xy"])
        if "name" not in members and "id" in members and self.section != "pieces":
            members["name"] = item.like(row["id"].text)
        return item

    def _put(self, item: Node, path: list[str], cell: Cell, read: Callable[[Cell], Any]) -> None:
        here = Node(None, item.file, item.line, cell.where)
        try:
            node = here.like(read(cell))
        except Malformed as refusal:
            self.findings.append(here.finding(refusal.message.removeprefix(f"{cell.where}: ")))
            return
        node.written = cell.text
        for step in path[:-1]:
            item = item.members.setdefault(step, here.like({}))
        if not isinstance(item.value, dict) or item.members.setdefault(path[-1], node) is not node:
            self.findings.append(here.finding("Another column gives this trait."))


def _trait_path(header: str) -> list[str]:
    """`Air defence` is a trait, `tracks.tension` is within one, and `Secret strength` a secret."""
    first, *within = (id_from(step) or step for step in header.split(".", 4) if step.strip())
    trait = first.replace("-", "_")
    if (openly := _SECRET.sub("", trait)) != trait:
        return ["secrets", openly, *within]
    return (
        [trait, *within]
        if within and trait in ("secrets", "traits")
        else ["traits", trait, *within]
    )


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
