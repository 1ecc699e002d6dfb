"""From a log's rows as they are laid out, with headings and blanks, to a row for each argument."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.errors import shortened
from scenarios.formats.cells import Cell
from scenarios.formats.names import simplified
from scenarios.formats.spreadsheets import Row

_RUN_ON = ("reasons", "against", "tracks", "narration")
_DECORATION = "-=*_: "
_A_TURN = r"(?i)\W*((game )?turn|round|move|day|week)[ #]*\d[\d.]*"
_A_BREAK = re.compile(r"(?i)\W*(lunch|break|(coffee|tea|lunch)( break)?|end of \w+( \d+)?)\W*")


def arguments_in(rows: Sequence[Row], remarks: list[str]) -> list[Row]:
    """Each with its turn and its team. `remarks` is told of whatever is passed over or assumed."""
    return _with_teams(_joined(list(_under_headings(rows, remarks))), remarks)


def _under_headings(rows: Sequence[Row], remarks: list[str]) -> Iterator[Row]:
    """A row with one cell may name the turn, or the team, of those beneath it."""
    above: dict[str, Cell] = {}
    has_turns = any(row["turn"] and row["actor"] for row in rows)
    for index, row in enumerate(rows):
        cell, following = row.lone_cell, rows[index + 1 : index + 2]
        heads_a_team = any(each["action"] and not each["actor"] for each in following)
        # Such as Spring and Autumn, which are known for turns only if the log opens with one.
        turns_have_names = "turn" in above and not re.match(_A_TURN, above["turn"].text)
        if cell and _A_BREAK.fullmatch(cell.text):
            remarks.append(f"{row.where}: '{shortened(cell.text)}' is passed over as a heading.")
        elif cell and _names_a_turn(row, cell):
            above["turn"] = replace(cell, text=cell.text.strip(_DECORATION))
        elif cell and row["actor"] and heads_a_team:
            above["actor"] = cell
        elif cell and row["actor"] and not has_turns and (index == 0 or turns_have_names):
            above["turn"] = cell
        elif row["actor"] and row.cells.keys() <= {"turn", "actor"} and not row.others:
            above |= {"turn": row["turn"]} if row["turn"].says_something else {}
            name = shortened(row["actor"].text)
            remarks.append(f"{row.where}: '{name}' has no argument, and is passed over.")
        elif row["action"] or row["actor"]:
            above |= {"turn": row["turn"]} if row["turn"].says_something else {}
            yield replace(row, cells={**above, **row.without(["turn"]).cells})
        else:
            yield row


def _names_a_turn(row: Row, cell: Cell) -> bool:
    """In a column of prose, `Move 2 brigades north` does not."""
    ending = "" if row["actor"] else r"\s*($|[-–—:(=*,])"
    return bool(row["turn"] or re.match(_A_TURN + ending, cell.text))


def _joined(rows: Sequence[Row]) -> list[Row]:
    """An argument may run on down the sheet, with a reason or a track change on each row."""
    joined: list[Row] = []
    for row in rows:
        if joined and _runs_on(row, joined[-1]):
            joined[-1] = _continued(joined[-1], row)
        else:
            # A track that is moved in a cell merged over several rows is moved once.
            joined.append(row.without({"tracks"}.intersection(row.merged)))
    return joined


def _runs_on(row: Row, above: Row) -> bool:
    is_the_same_team = row["actor"].text in ("", above["actor"].text)
    return "action" in row.merged or (is_the_same_team and not row["action"])


def _continued(argument: Row, row: Row) -> Row:
    cells, others = dict(argument.cells), dict(argument.others)
    for key, cell in row.without(row.merged).cells.items():
        if key in _RUN_ON:
            cells[key] = replace(cell, text=f"{argument[key].text}\n{cell.text}".strip())
        elif cell.text != argument[key].text:
            raise cell.refusal("This row has no action of its own, so what is this for?")
    for header, cell in row.others.items():
        texts = dict.fromkeys((others.get(header, cell).text, cell.text))
        others[header] = replace(cell, text="\n".join(texts))
    return replace(argument, cells=cells, others=others)


def _with_teams(rows: list[Row], remarks: list[str]) -> list[Row]:
    """A log that is sorted by team may name each one only once."""
    named = [simplified(row["actor"].text) for row in rows if row["actor"]]
    if len(set(named)) < len(named) or len(named) == len(rows):
        return rows
    remarks.append("Each team is named once, so a row with no team is taken as the one above's.")
    for index, row in enumerate(rows[1:], 1):
        rows[index] = replace(row, cells={"actor": rows[index - 1]["actor"], **row.cells})
    return rows
