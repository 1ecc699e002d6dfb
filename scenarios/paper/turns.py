"""Which turn each row of a scribe's log belongs to."""

import re
from collections.abc import Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from domain.errors import shortened
from scenarios.formats.cells import Cell
from scenarios.formats.names import simplified
from scenarios.formats.spreadsheets import Row

_MOST_TURNS = 999
_A_TURN = r"(?i)(?:(?:game )?turn|round|move|t)?[ #]*(\d{1,9}(?:\.\d{1,9})*?)(?:\.0)?"
_A_TURNS_HEADING = re.compile(r"(?i)\W*((?:game )?turn|round|move|day|week)[ #]*\d")


class Turns(NamedTuple):
    """`names` are those of turns 1, 2, 3… if the log does not simply count from 1."""

    rows: list[tuple[int, Row]]
    names: tuple[str, ...]
    were_sorted: bool


def under_their_headings(rows: Sequence[Row], remarks: list[str]) -> list[Row]:
    """A row with one cell may name the turn, or the team, of those beneath it."""
    filled, above = list[Row](), dict[str, Cell]()
    has_turns = any(row["turn"] and row["actor"] for row in rows)
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        cell = row.lone_cell
        heads_a_team = bool(following and following["action"] and not following["actor"])
        if cell and (row["turn"] or _A_TURNS_HEADING.match(cell.text)):
            above["turn"] = replace(cell, text=cell.text.strip("-=*_: "))
        elif cell and row["actor"] and heads_a_team:
            above["actor"] = cell
        elif cell and row["actor"] and not has_turns and not filled and following:
            above["turn"], has_turns = cell, False
        elif cell and row["actor"]:
            if "turn" in above and not has_turns and not _A_TURNS_HEADING.match(above["turn"].text):
                above["turn"] = cell
            else:
                remarks.append(
                    f"{row.where}: '{shortened(cell.text)}' is passed over as a heading."
                )
        elif row["action"] or row["actor"]:
            above |= {"turn": row["turn"]} if row["turn"].text.strip("-–—") else {}
            filled.append(replace(row, cells={**above, **row.without(["turn"]).cells}))
        else:
            filled.append(row)
    return filled


def in_turns(rows: Sequence[Row]) -> Turns:
    """In the order of play, however the log was sorted."""
    labels = [row["turn"].text or "1" for row in rows]
    figures = {label: _figures_in(label) for label in labels}
    if all(len(each) == 1 and 0 < each[0] <= _MOST_TURNS for each in figures.values()):
        numbers, names = {label: each[0] for label, each in figures.items()}, list[str]()
    elif all(figures.values()):
        in_order = sorted(set(figures.values()))
        numbers = {label: in_order.index(each) + 1 for label, each in figures.items()}
        names = [
            _name({n: label for label, n in numbers.items()}[n + 1]) for n in range(len(in_order))
        ]
    else:
        order = _order_of_names(rows, labels)
        numbers, names = {label: n for n, label in enumerate(order, 1)}, list(map(_name, order))
    placed = [(numbers[label], row) for label, row in zip(labels, rows, strict=True)]
    ordered = sorted(placed, key=lambda each: each[0])
    return Turns(ordered, tuple(names), ordered != placed)


def _figures_in(label: str) -> tuple[int, ...]:
    found = re.fullmatch(_A_TURN, label)
    return tuple(map(int, found[1].split("."))) if found else ()


def _name(label: str) -> str:
    is_bare = re.fullmatch(r"\d{1,3}(\.\d+)*", label)
    return f"Turn {label}" if is_bare else shortened(label, 150)


def _order_of_names(rows: Sequence[Row], labels: Sequence[str]) -> list[str]:
    """Each actor's rows are in the order of play, whatever is true of the whole log."""
    first_seen = list(dict.fromkeys(labels))
    order = TopologicalSorter[str](dict.fromkeys(first_seen, ()))
    latest: dict[str, str] = {}
    for row, label in zip(rows, labels, strict=True):
        if (before := latest.get(actor := simplified(row["actor"].text), label)) != label:
            order.add(label, before)
        latest[actor] = label
    if sum(one != other for one, other in pairwise(labels)) == len(first_seen) - 1:
        return first_seen
    try:
        return list(order.static_order())
    except CycleError as cycle:
        again = rows[len(labels) - 1 - labels[::-1].index(cycle.args[1][0])]["turn"]
        raise again.refusal("Two turns have this name. Give each its own.") from None
