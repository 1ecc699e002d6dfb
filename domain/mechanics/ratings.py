"""Chris Engle's six ratings, the roll-off between rated arguments, and Conflict."""

from collections.abc import Awaitable, Callable, Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, TypeVar

K = TypeVar("K")

Lap = Callable[[Hashable], None]
"""Told how things stand each time that a loop comes round, for the sake of exact odds."""

SCORE_NEEDED = {
    "absurd": 7,
    "very-weak": 6,
    "weak": 5,
    "average": 4,
    "strong": 3,
    "very-strong": 2,
}


def is_hopeless(rating: str) -> bool:
    return SCORE_NEEDED[rating] > 6


def chances(rating: str) -> dict[str, Fraction]:
    success = Fraction(7 - SCORE_NEEDED[rating], 6)
    return {"success": success, "failure": 1 - success}


async def roll_off(
    ratings: Mapping[K, str],
    contradictions: Collection[frozenset[K]],
    throw: Callable[[Sequence[K]], Awaitable[Sequence[K]]],
    lap: Lap,
) -> list[K]:
    """The arguments that stand, in the order they were made.

    `throw` rolls a die for each argument that it is given, and returns those that succeed.
    """
    everyone = [argument for argument, rating in ratings.items() if not is_hopeless(rating)]
    standing: list[K] = []
    while everyone and not standing:
        rolling = everyone
        while rolling:
            lap((tuple(standing), tuple(rolling)))
            successes = await throw(rolling)
            rolling = [
                one
                for one in successes
                if any(frozenset((one, other)) in contradictions for other in successes)
            ]
            standing += [argument for argument in successes if argument not in rolling]
    return [argument for argument in everyone if argument in standing]


Attempt = Literal["success", "failure", "no-chance"]


async def conflict(sides: Sequence[K], attempt: Callable[[K], Awaitable[Attempt]]) -> K | None:
    """The sides argue in order of strength, round and round, until one succeeds or none can."""
    anyone_had_a_chance = True
    while anyone_had_a_chance:
        anyone_had_a_chance = False
        for side in sides:
            outcome = await attempt(side)
            if outcome == "success":
                return side
            anyone_had_a_chance |= outcome == "failure"
    return None
