"""A prompt's odds, set out for the room."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple


class Share(NamedTuple):
    outcome: str
    start: Fraction
    chance: Fraction


def split_odds(outcomes: Mapping[str, str]) -> tuple[list[Share], list[Share]]:
    """The first outcomes make up the whole. Any after those are degrees of them."""
    whole: list[Share] = []
    degrees: list[Share] = []
    so_far = Fraction()
    for outcome, written in outcomes.items():
        if chance := Fraction(written):
            (whole if so_far + chance <= 1 else degrees).append(Share(outcome, so_far, chance))
            so_far += chance
    return whole, degrees
