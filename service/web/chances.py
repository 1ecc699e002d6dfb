"""A prompt's odds, set out for the room."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from projections.views.game_view import ModifierView, ReasonView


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


def weighed(
    reasons: Sequence[ReasonView], modifiers: Sequence[ModifierView]
) -> tuple[list[tuple[ReasonView, int | None]], list[ModifierView]]:
    """Each reason with what it counts for, and the other modifiers, so that none is said twice."""
    others = list(modifiers)
    weights: list[tuple[ReasonView, int | None]] = []
    for reason in reasons:
        found = next((each for each in others if each.text.endswith(f": {reason.text}")), None)
        if found:
            others.remove(found)
        weights.append((reason, found.value if found else None))
    return weights, others
