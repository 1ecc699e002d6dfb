"""The effect die: a d6 whose 3 and 4 are blank."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

WORTH = {1: 1, 2: 2, 3: 0, 4: 0, 5: 5, 6: 6}


def effect_of(faces: Iterable[int]) -> int:
    return sum(WORTH[face] for face in faces)


def chances(dice: int) -> dict[int, Fraction]:
    """The exact chance of each total that this many dice can give."""
    throws = 6**dice
    return {total: Fraction(ways, throws) for total, ways in enumerate(_ways(dice)) if ways}


def chance_to_beat(dice: int, against: int, by: int) -> Fraction:
    """The exact chance that one handful's total is at least `by` more than another's."""
    at_most = list(accumulate(_ways(against)))
    throws = sum(
        ways * at_most[min(total - by, len(at_most) - 1)]
        for total, ways in enumerate(_ways(dice))
        if total >= by
    )
    return Fraction(throws, 6 ** (dice + against))


@lru_cache(maxsize=256)
def _ways(dice: int) -> tuple[int, ...]:
    """How many throws give each total, from 0 up."""
    ways = [1]
    for _ in range(dice):
        with_another = [0] * (len(ways) + max(WORTH.values()))
        for total, count in enumerate(ways):
            for worth in WORTH.values():
                with_another[total + worth] += count
        ways = with_another
    return tuple(ways)
