"""Dice as people write them, such as `3d6+1`, with their exact chances."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from domain.errors import Malformed, shortened

MOST_DICE = 20
MOST_SIDES = 100

_WRITTEN = re.compile(r"(\d{0,2})d(\d{1,3}|%)([-+]\d{1,3})?")


class Throw(NamedTuple):
    dice: int
    sides: int
    modifier: int = 0

    @classmethod
    def read(cls, written: str) -> "Throw":
        found = _WRITTEN.fullmatch(written.lower().replace(" ", "").replace("−", "-"))
        if found is None:
            raise Malformed(f"Write dice as in 2d6, d100 or 3d6+1, not '{shortened(written)}'.")
        throw = cls(int(found[1] or 1), int(found[2].replace("%", "100")), int(found[3] or 0))
        if not (1 <= throw.dice <= MOST_DICE and 2 <= throw.sides <= MOST_SIDES):
            raise Malformed(f"Roll from 1 to {MOST_DICE} dice, of from 2 to {MOST_SIDES} sides.")
        return throw

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")

    def chances(self) -> dict[int, Fraction]:
        """Of each score, lowest first."""
        falls = self.sides**self.dice
        ways = enumerate(_ways(self.dice, self.sides), self.dice + self.modifier)
        return {score: Fraction(count, falls) for score, count in ways}


@lru_cache(64)
def _ways(dice: int, sides: int) -> list[int]:
    ways = [1]
    for _ in range(dice):
        ways = [sum(ways[max(0, i - sides + 1) : i + 1]) for i in range(len(ways) + sides - 1)]
    return ways
