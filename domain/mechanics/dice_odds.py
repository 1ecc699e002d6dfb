"""The exact odds of a handful of d6, whether they are added up or counted one by one."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb

_FACES = (1, 2, 3, 4, 5, 6)


def either(one: str, chance: Fraction, other: str) -> dict[str, Fraction]:
    return {one: chance, other: 1 - chance}


@lru_cache(maxsize=512)
def chance_to_total(dice: int, at_least: int) -> Fraction:
    return Fraction(sum(ways_to_total(dice)[max(at_least, 0) :]), 6**dice)


def chance_of_any(dice: int, scores_on: int) -> Fraction:
    """That at least one die shows `scores_on` or more."""
    return 1 - Fraction(6 - _scoring_faces(scores_on), 6) ** dice


def net_scores(dice: int, scores_on: int, saves: int, saves_on: int) -> dict[int, Fraction]:
    """The chance of each number of scoring dice that is left when each save has cancelled one."""
    throws: Counter[int] = Counter()
    ways_to_save = _ways_to_score(saves, saves_on)
    for scored, ways in enumerate(_ways_to_score(dice, scores_on)):
        for saved, their_ways in enumerate(ways_to_save):
            throws[max(scored - saved, 0)] += ways * their_ways
    return {net: Fraction(ways, 6 ** (dice + saves)) for net, ways in throws.items() if ways}


@lru_cache(maxsize=512)
def ways_to_total(dice: int, worths: tuple[int, ...] = _FACES) -> tuple[int, ...]:
    """How many throws give each total, from 0 up. `worths` has what each face counts for."""
    # A polynomial's power, with its coefficients packed side by side in one large number.
    size = (len(worths) ** dice).bit_length() // 8 + 1
    packed = sum(1 << 8 * size * worth for worth in worths) ** dice
    digits = packed.to_bytes(size * (dice * max(worths) + 1), "little")
    return tuple(
        int.from_bytes(digits[i : i + size], "little") for i in range(0, len(digits), size)
    )


def _ways_to_score(dice: int, scores_on: int) -> list[int]:
    """How many throws have each number of scoring dice, from 0 up."""
    good = _scoring_faces(scores_on)
    return [comb(dice, n) * good**n * (6 - good) ** (dice - n) for n in range(dice + 1)]


def _scoring_faces(scores_on: int) -> int:
    return sum(face >= scores_on for face in _FACES)
