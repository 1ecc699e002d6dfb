"""The roll-off's chances, against fractions worked by hand."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from domain.mechanics.ratings import roll_off

SUCCESS = {"weak": Fraction(2, 6), "average": Fraction(3, 6), "strong": Fraction(4, 6)}


class NeedsDice(Exception):
    pass


def chances_of_standing(ratings, contradictions):
    """Tries every fall of the dice. A restart comes round to the same odds, so it is left out."""
    standing, total = Counter(), 0
    falls = [((), Fraction(1))]
    while falls:
        throws, chance = falls.pop()
        still_to_throw = list(throws)

        async def throw(rolling, still_to_throw=still_to_throw):
            if not still_to_throw:
                raise NeedsDice(rolling)
            return still_to_throw.pop(0)

        try:
            roll_off(dict(enumerate(ratings)), contradictions, throw).send(None)
        except StopIteration as finished:
            standing.update(dict.fromkeys(finished.value, chance))
            total += chance
        except NeedsDice as needs:
            [rolling] = needs.args
            if (throws and not throws[-1]) or len(throws) > 15:
                continue
            for made in product((True, False), repeat=len(rolling)):
                odds = [SUCCESS[ratings[argument]] for argument in rolling]
                likelihood = prod(p if hit else 1 - p for p, hit in zip(odds, made, strict=True))
                successes = [argument for argument, hit in zip(rolling, made, strict=True) if hit]
                falls.append(((*throws, successes), chance * likelihood))
    return [standing[argument] / total for argument in range(len(ratings))]


@pytest.mark.parametrize(
    ("ratings", "contradictions", "expected"),
    [
        (["strong", "weak"], [frozenset((0, 1))], [Fraction(4, 5), Fraction(1, 5)]),
        (["strong", "weak"], [], [Fraction(6, 7), Fraction(3, 7)]),
        (
            ["strong", "weak", "average"],
            [frozenset((0, 1))],
            [Fraction(2, 3), Fraction(1, 6), Fraction(7, 12)],
        ),
    ],
)
def test_the_roll_off(ratings, contradictions, expected):
    assert chances_of_standing(ratings, contradictions) == pytest.approx(expected, abs=1e-8)
