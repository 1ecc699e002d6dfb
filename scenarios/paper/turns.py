"""Putting a log's rows in the order of their turns."""

import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from domain.errors import shortened
from scenarios.formats.names import simplified
from scenarios.formats.spreadsheets import Row

_MOST_TURNS = 999
_NUMBERED = re.compile(
    r"(?i)(?:(?:game )?turn|round|move|t)?[ #]*(\d{1,9}(?:\.\d{1,9})*?)(?:\.0)?"
    r"(?:\.|st|nd|rd|th| \(?cont(?:inued|'?d)?\.?\)?)?"
)

_Turn = tuple[int, ...] | str
"""Its figures or else its name, so that `Turn 1` and `1` are the same turn."""


class Turns(NamedTuple):
    """`names` are those of turns 1, 2, 3… if the log does not simply count from 1."""

    rows: list[tuple[int, Row]]
    names: tuple[str, ...]
    were_sorted: bool


def in_turns(rows: Sequence[Row]) -> Turns:
    """In the order of play, however the log was sorted."""
    turns = [_turn(row["turn"].text or "1") for row in rows]
    labels: dict[_Turn, str] = {}
    for turn, row in zip(turns, rows, strict=True):
        labels.setdefault(turn, row["turn"].text or "1")

    figures = sorted(turn for turn in labels if isinstance(turn, tuple))
    order = [*figures] if len(figures) == len(labels) else _order_of_names(rows, turns)
    if order == figures and all(len(n) == 1 and 0 < n[0] <= _MOST_TURNS for n in figures):
        numbers: dict[_Turn, int] = {turn: turn[0] for turn in figures}
        names: tuple[str, ...] = ()
    else:
        numbers = {turn: number for number, turn in enumerate(order, 1)}
        names = tuple(_name(labels[turn]) for turn in order)
    placed = [(numbers[turn], row) for turn, row in zip(turns, rows, strict=True)]
    ordered = sorted(placed, key=lambda each: each[0])
    return Turns(ordered, names, ordered != placed)


def _turn(label: str) -> _Turn:
    found = _NUMBERED.fullmatch(label)
    return tuple(map(int, found[1].split("."))) if found else " ".join(label.casefold().split())


def _name(label: str) -> str:
    is_bare = re.fullmatch(r"-?\d{1,3}(\.\d+)*[a-z]?", label)
    return f"Turn {label}" if is_bare else shortened(label, 150)


def _order_of_names(rows: Sequence[Row], turns: Sequence[_Turn]) -> list[_Turn]:
    """Each actor's rows are in the order of play, whatever is true of the whole log."""
    first_seen = list(dict.fromkeys(turns))
    if sum(one != other for one, other in pairwise(turns)) == len(first_seen) - 1:
        return first_seen
    order = TopologicalSorter[_Turn](dict.fromkeys(first_seen, ()))
    latest: dict[str, _Turn] = {}
    for row, turn in zip(rows, turns, strict=True):
        if (before := latest.get(actor := simplified(row["actor"].text), turn)) != turn:
            order.add(turn, before)
        latest[actor] = turn
    try:
        return list(order.static_order())
    except CycleError as cycle:
        last_rows = dict(zip(turns, rows, strict=True))
        again = last_rows[cycle.args[1][0]]["turn"]
        raise again.refusal("Two turns have this name. Give each its own.") from None
