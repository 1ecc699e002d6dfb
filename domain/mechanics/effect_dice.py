"""The effect die: a d6 whose 3 and 4 are blank."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from domain.mechanics.dice_odds import ways_to_total

WORTH = {1: 1, 2: 2, 3: 0, 4: 0, 5: 5, 6: 6}


def effect_of(faces: Iterable[int]) -> int:
    return sum(WORTH[face] for face in faces)


def chances(dice: int) -> dict[int, Fraction]:
    """The exact chance of each total that this many dice can give."""
    throws = 6**dice
    return {total: Fraction(ways, throws) for total, ways in enumerate(_ways(dice)) if ways}


@lru_cache(4096)
def chance_to_beat(dice: int, against: int, by: int) -> Fraction:
    """The exact chance that one handful's total is at least `by` more than another's."""
    at_most = list(accumulate(_ways(against)))
    throws = sum(
        ways * at_most[min(total - by, len(at_most) - 1)]
        for total, ways in enumerate(_ways(dice))
        if total >= by
    )
    return Fraction(throws, 6 ** (dice + against))


def is_above_average(dice: int, total: int) -> bool:
    return total * len(WORTH) > dice * sum(WORTH.values())


def chance_above_average(dice: int) -> Fraction:
    throws = (ways for total, ways in enumerate(_ways(dice)) if is_above_average(dice, total))
    return Fraction(sum(throws), 6**dice)


def _ways(dice: int) -> tuple[int, ...]:
    return ways_to_total(dice, tuple(WORTH.values()))
