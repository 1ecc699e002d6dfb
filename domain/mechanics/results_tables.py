"""Results tables in the Avalon Hill manner: a column for each odds ratio, a row for each face."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")

_ODDS = re.compile(r"([1-9][0-9]{0,2})-([1-9][0-9]{0,2})")


def ratio(odds: str) -> Fraction:
    """A column's heading, such as `3-1`, as attack over defence."""
    found = _ODDS.fullmatch(odds)
    if not found:
        raise ValueError("Write odds as attack-defence, such as 3-1")
    return Fraction(int(found[1]), int(found[2]))


class OddsColumns:
    """A table's headings, from the worst odds to the best."""

    def __init__(self, headings: Iterable[str]) -> None:
        ranked = sorted(headings, key=ratio)
        self._ratios = {odds: ratio(odds).as_integer_ratio() for odds in reversed(ranked)}
        self.worst, self.best = ranked[0], ranked[-1]

    def column(self, attack: int, defence: int) -> str | None:
        """Odds round in the defender's favour. None if they are worse than any column."""
        for odds, (attacking, defending) in self._ratios.items():
            if attack * defending >= defence * attacking:
                return odds
        return None

    def is_off_the_top(self, attack: int, defence: int) -> bool:
        """Whether the odds have reached the next whole ratio past the best column."""
        attacking, defending = self._ratios[self.best]
        return attack >= defence * (attacking // defending + 1)


def chances(column: Sequence[T]) -> dict[T, Fraction]:
    """Each result's chance, on a die with one face for each row."""
    return {result: Fraction(rows, len(column)) for result, rows in Counter(column).items()}
