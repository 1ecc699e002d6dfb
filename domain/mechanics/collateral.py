"""Collateral damage, from the Israel-Hizbullah War of Rex Brynen, Tom Mouat and Dstl."""

from fractions import Fraction
from math import comb

POINTS_PER_MARKER = 4


def destruction(ones: int, density: int) -> int:
    """Markers for so many ones rolled. This gives the printed table, and goes on past it."""
    return ones * density // POINTS_PER_MARKER


def strike_chances(dice: int, density: int) -> dict[int, Fraction]:
    """The chance of each number of markers."""
    chances: dict[int, Fraction] = {}
    for ones in range(dice + 1):
        markers = destruction(ones, density)
        chance = Fraction(comb(dice, ones) * 5 ** (dice - ones), 6**dice)
        chances[markers] = chances.get(markers, 0) + chance
    return chances
