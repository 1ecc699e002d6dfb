"""The chances of a trial's outcomes: exact, by trying every fall of the dice, or else sampled."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from random import Random
from typing import Generic, TypeVar, cast

from domain.engine.chance import Slot

T = TypeVar("T", bound=Hashable)


class OverBudget(Exception):
    """There are too many ways to try them all."""


class TrialLuck(ABC):
    """Serves the rules in place of a seed."""

    @abstractmethod
    def choose(self, weights: Sequence[int]) -> int: ...

    @abstractmethod
    def lap(self, standing: Hashable) -> None: ...

    def pick(self, slot: Slot, among: int) -> int:
        return self.choose((1,) * among)

    def comes_up(self, chance: Fraction) -> bool:
        return self.choose((chance.numerator, chance.denominator - chance.numerator)) == 0


Trial = Callable[[TrialLuck], T]


def exact_chances(trial: Trial[T], budget: int) -> dict[T, Fraction]:
    """Runs the trial at most `budget` times."""
    return cast(dict[T, Fraction], _Search(trial, budget).explore((), ()))


def sampled_chances(trial: Trial[T], samples: int) -> dict[T, Fraction]:
    """The same question always gets the same answer."""
    luck = _Sampled(Random(0))
    counts = Counter(trial(luck) for _ in range(samples))
    return {outcome: Fraction(count, samples) for outcome, count in counts.items()}


class _Sampled(TrialLuck):
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, weights: Sequence[int]) -> int:
        return self._rng.choices(range(len(weights)), weights)[0]

    def lap(self, standing: Hashable) -> None:
        """A sampled loop just goes round again."""


class _Fork(Exception):
    def __init__(self, weights: Sequence[int]) -> None:
        self.weights = weights


class _Lapped(Exception):
    def __init__(self, standing: Hashable) -> None:
        self.standing = standing


@dataclass(frozen=True)
class _Again:
    """In place of an outcome: a re-roll loop has come back to where it stood before."""

    standing: Hashable


class _OneWay(TrialLuck):
    """Falls as it is told, and stops the trial when it is asked for more."""

    def __init__(self, choices: Sequence[int]) -> None:
        self._to_come = list(reversed(choices))
        self._laps: set[Hashable] = set()
        self.laps_just_begun: list[Hashable] = []

    def choose(self, weights: Sequence[int]) -> int:
        if not self._to_come:
            raise _Fork(weights)
        return self._to_come.pop()

    def lap(self, standing: Hashable) -> None:
        if standing in self._laps:
            raise _Lapped(standing)
        self._laps.add(standing)
        if not self._to_come:
            self.laps_just_begun.append(standing)


class _Search(Generic[T]):
    def __init__(self, trial: Trial[T], budget: int) -> None:
        self._trial = trial
        self._left = self._budget = budget

    def explore(
        self, choices: tuple[int, ...], forks: tuple[int, ...]
    ) -> dict[T | _Again, Fraction]:
        self._left -= 1
        # A big handful of dice shows on the first way down, so it is given up at once.
        if self._left < 0 or (not any(choices) and prod(forks) > self._budget):
            raise OverBudget
        luck = _OneWay(choices)
        try:
            return {self._trial(luck): Fraction(1)}
        except _Lapped as lapped:
            return {_Again(lapped.standing): Fraction(1)}
        except _Fork as fork:
            weights = fork.weights

        chances: dict[T | _Again, Fraction] = defaultdict(Fraction)
        for choice, weight in enumerate(weights):
            further = self.explore((*choices, choice), (*forks, len(weights))) if weight else {}
            for outcome, chance in further.items():
                chances[outcome] += chance * weight / sum(weights)
        # Coming back to here changes nothing, so its chance is shared among the other outcomes.
        again = sum(chances.pop(_Again(standing), 0) for standing in luck.laps_just_begun)
        return {outcome: chance / (1 - again) for outcome, chance in chances.items()}
