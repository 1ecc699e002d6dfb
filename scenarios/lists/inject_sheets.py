"""A master events list from a planner's spreadsheet. Any other column stays as a note."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from domain.errors import Malformed
from scenarios.formats.cells import Cell, day_first_in
from scenarios.formats.files import File
from scenarios.formats.names import id_from, simplified
from scenarios.formats.nodes import Finding, Node
from scenarios.formats.spreadsheets import Row, Table, read_table
from scenarios.lists.columns import INJECTS
from scenarios.lists.inject_times import cue_in, day_in, heading_says

_AS_WRITTEN = (
    *("sender", "to", "channel", "method", "subject", "text"),
    *("effects", "expected", "objective"),
)


@dataclass
class InjectSheet:
    """A day or a turn holds for the rows below it, whether it is in a heading or a column."""

    file: File
    findings: list[Finding]
    _day: str = ""
    _turn: int | None = None
    _section: str = ""

    def read(self, sheet: str | None, mapped: Mapping[str, str], ignored: list[str]) -> list[Node]:
        # Without recipients, a secret for one cell would go to all of them.
        table = read_table(
            self.file, INJECTS, required=["to"], mapped=mapped, sheet=sheet, advice=self._advice
        )
        if not table.headers.keys() & {"subject", "text"}:
            raise Malformed(f"{table.where} has no column of messages. {self._advice('text')}")
        if not table.rows:
            raise Malformed(f"{table.where} has headers, but no injects below them.")
        unwanted = set(map(simplified, ignored))
        unread = [key for key, header in table.headers.items() if simplified(header) in unwanted]
        day_first = day_first_in([*table.column("day"), *table.column("at")])
        injects = []
        for whole in table.rows:
            others = {h: cell for h, cell in whole.others.items() if simplified(h) not in unwanted}
            row = replace(whole.without(unread), others=others)
            try:
                if heading := row.lone_cell:
                    self._begin_section(row, heading, day_first)
                elif row.cells or row.others:
                    injects.append(self._inject(row, table, day_first))
            except Malformed as refusal:
                self._note(row, refusal)
        return injects

    def _advice(self, key: str) -> str:
        entry = f"{{file: {PurePath(self.file.name).name}, columns: {{{key}: HEADER}}}}"
        return f"Head the right one '{key.title()}', or name it: `injects: {entry}`."

    def _begin_section(self, row: Row, heading: Cell, day_first: bool | None) -> None:
        day, turn = heading_says(heading.text)
        if not day and (heading.is_date or (row["day"] and not turn)):
            day = day_in(heading, day_first)
        if not (day or turn) and (row["text"] or row["subject"]):
            raise heading.refusal("This row has nothing else. Say when it is sent, and to whom.")
        self._day, self._turn = day or self._day, turn or self._turn
        self._section = heading.text

    def _inject(self, row: Row, table: Table, day_first: bool | None) -> Node:
        said = {key: cell for key, cell in row.cells.items() if cell.says_something}
        if "to" not in said:
            raise row["to"].refusal("Say whom it goes to: some cells, All, or Control.")
        inject = Node({}, self.file.name, row.number, row.where)

        def put(key: str, cell: Cell, value: Any) -> None:
            here = Node(None, self.file.name, row.number, cell.where)
            inject.members[key] = replace(here.like(value), header=table.headers.get(key, ""))

        for key in said.keys() & _AS_WRITTEN:
            put(key, said[key], said[key].text)
        for key, (cell, value) in self._cue(said, day_first).items():
            put(key, cell, value)
        if serial := id_from(row["id"].text):
            put("id", row["id"], serial)
        if "attachments" in said:
            put("attachments", row["attachments"], row["attachments"].items())
        notes = {"Section": self._section} if self._section else {}
        notes |= {header: cell.text for header, cell in row.others.items()}
        inject.members["notes"] = inject.like(notes)
        return inject

    def _cue(self, said: dict[str, Cell], day_first: bool | None) -> dict[str, tuple[Cell, Any]]:
        if "day" in said:
            self._day = day_in(said["day"], day_first)
        cue: dict[str, tuple[Cell, Any]] = {}
        for key in (key for key in ("elapsed", "at") if key in said):
            found = cue_in(said[key], self._day, day_first, is_elapsed=key == "elapsed")
            cue |= {name: (said[key], value) for name, value in found.items()}
        if turn := said.get("turn"):
            cue["turn"] = turn, heading_says(turn.text)[1] or turn.whole()
        elif self._turn and "at" in cue:
            cue.setdefault("turn", (cue["at"][0], self._turn))
        if (condition := said.get("condition")) and not _is_only_the_time(condition):
            earlier = [cue["condition"][1]] if "condition" in cue else []
            cue["condition"] = condition, ". ".join((*earlier, condition.text))
        return cue

    def _note(self, row: Row, refusal: Malformed) -> None:
        cells = (*row.cells.values(), *row.others.values(), row["to"])
        where = next(c.where for c in cells if refusal.message.startswith(f"{c.where}: "))
        here = Node(None, self.file.name, row.number, where)
        self.findings.append(here.finding(refusal.message.removeprefix(f"{where}: ")))


def _is_only_the_time(condition: Cell) -> bool:
    return simplified(condition.text) in ("time", "timed", "scheduled", "automatic", "none")
