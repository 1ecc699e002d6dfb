"""What the rows of every exported table have in common."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from domain import events as e
from domain.seats import ALL, Audience
from projections.reports.chronicle import Chronicle

Cell = str | int | float | None

Rows = Iterator[tuple[int, str | None, tuple[Cell, ...]]]
"""Each row's event, seat, and own cells."""


class Sheet(NamedTuple):
    """With a `marking`, every row begins with it, so that no extract is without it."""

    name: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]
    marking: str = ""

    def marked(self, marking: str) -> "Sheet":
        if not marking:
            return self
        rows = [(marking, *row) for row in self.rows]
        return Sheet(self.name, ("marking", *self.columns), rows, marking)


def dice_of(chronicle: Chronicle, resolved: e.Resolved | None) -> list[e.DiceRolled]:
    seen = (chronicle.by_number.get(n) for n in (resolved.rolls if resolved else ()))
    return [event.data for event in seen if event and isinstance(event.data, e.DiceRolled)]


def faces(rolls: Iterable[e.DiceRolled]) -> str:
    """With signs between, so that a spreadsheet takes them for neither a date nor a decimal."""
    return " + ".join(str(face) for roll in rolls for face in roll.faces or (roll.sum,))


def chance_of(resolved: e.Resolved | None, outcome: str) -> float | None:
    odds = resolved.odds.get(outcome) if resolved else None
    return round(float(Fraction(odds)), 4) if odds else None


def seats_in(audience: Audience) -> str:
    return audience if audience == ALL else "; ".join(audience) or "white cell"


def yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
