"""Odds for the table, with no game needed. Each comes from the mechanic that the rules use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, Field, StrictInt, model_validator

from domain.engine.waits import Procedure
from domain.errors import RulesFault, no_such
from domain.mechanics import argument_methods, collateral, effect_dice, ratings, scrud
from domain.simulation.enumeration import (
    OverBudget,
    Trial,
    TrialLuck,
    exact_chances,
    sampled_chances,
)
from domain.values import Model

T = TypeVar("T")

BUDGET = 20_000
SAMPLES = 20_000
MOST_SCRUD_EFFORT = 20_000


class Chances(Model):
    exact: bool
    outcomes: dict[str, str] = Field(description="Each one's chance, as a fraction")
    samples: int | None = Field(default=None, description="How many, if they are not exact")

    @classmethod
    def of(cls, chances: Mapping[Any, Fraction], samples: int | None = None) -> Self:
        outcomes = {str(label): str(chance) for label, chance in chances.items()}
        return cls(exact=samples is None, outcomes=outcomes, samples=samples)


def _known_rating(written: str) -> str:
    rating = written.lower().replace("_", "-").replace(" ", "-")
    if rating not in ratings.SCORE_NEEDED:
        raise ValueError(no_such("rating", rating, ratings.SCORE_NEEDED))
    return rating


_Rating = Annotated[
    str,
    AfterValidator(_known_rating),
    Field(json_schema_extra={"enum": list(ratings.SCORE_NEEDED)}),
]
_Ratings = Annotated[tuple[_Rating, ...], Field(min_length=1, max_length=12)]
_Modifier = Annotated[StrictInt, Field(ge=-20, le=20)]
_Side = Annotated[tuple[_Modifier, ...], Field(min_length=1, max_length=30)]
_Dice = Annotated[StrictInt, Field(ge=0, le=100)]


class RollOff(Model):
    """The chance that each of Engle's arguments stands, by its number from 1."""

    kind: Literal["roll-off"]
    ratings: _Ratings
    contradict: tuple[tuple[StrictInt, StrictInt], ...] = Field(default=(), max_length=66)

    @model_validator(mode="after")
    def _pairs_are_of_arguments(self) -> Self:
        for pair in self.contradict:
            if pair[0] == pair[1] or not all(1 <= each <= len(self.ratings) for each in pair):
                raise ValueError(f"A contradiction names two arguments, 1 to {len(self.ratings)}")
        return self

    def chances(self) -> Chances:
        rated = dict(enumerate(self.ratings, 1))
        pairs = [frozenset(pair) for pair in self.contradict]

        def trial(luck: TrialLuck) -> tuple[int, ...]:
            async def throw(rolling: Sequence[int]) -> list[int]:
                return [each for each in rolling if _makes_its_score(rated[each], luck)]

            return tuple(_outcome(ratings.roll_off(rated, pairs, throw, luck.lap)))

        return _chance_of_each(rated, trial)


class Conflict(Model):
    """The chance that each side wins one of Engle's Conflicts. The strongest comes first."""

    kind: Literal["conflict"]
    ratings: _Ratings

    def chances(self) -> Chances:
        rated = dict(enumerate(self.ratings, 1))

        def trial(luck: TrialLuck) -> tuple[int, ...]:
            async def attempt(side: int) -> ratings.Attempt:
                if ratings.is_hopeless(rated[side]):
                    return "no-chance"
                luck.lap(side)
                return "success" if _makes_its_score(rated[side], luck) else "failure"

            conflict = ratings.conflict(list(rated), attempt)
            winner = _outcome(conflict)
            return (winner,) if winner else ()

        return _chance_of_each(rated, trial)


class Argument(Model):
    """A matrix argument on 2d6. Success and failure include their outer bands."""

    kind: Literal["argument"]
    modifier: _Modifier = 0

    def chances(self) -> Chances:
        return Chances.of(argument_methods.weighted_chances(self.modifier))


class Scrud(Model):
    """A round of SCRUD, given each unit's modifier: hits on the attacker, hits on the defender."""

    kind: Literal["scrud"]
    attackers: _Side
    defenders: _Side

    def chances(self) -> Chances:
        if scrud.effort(self.attackers, self.defenders) <= MOST_SCRUD_EFFORT:
            found, samples = scrud.hit_chances(self.attackers, self.defenders), None
        else:
            rng = Random(0)
            found, samples = sampled_chances(lambda _: self._hits(rng), SAMPLES), SAMPLES
        return Chances.of({f"{a},{d}": found[a, d] for a, d in sorted(found)}, samples)

    def _hits(self, rng: Random) -> scrud.Hits:
        attack, defence = (
            [scrud.Throw(role, rng.randint(1, 6), modifier) for modifier in side]
            for role, side in (("attacker", self.attackers), ("defender", self.defenders))
        )
        defeated = [pair.defeated for pair in scrud.pair_off(attack, defence)]
        return defeated.count("attacker"), defeated.count("defender")


class Strike(Model):
    """Destruction markers from an air or rocket strike."""

    kind: Literal["strike"]
    dice: _Dice
    density: Annotated[StrictInt, Field(ge=0, le=20)]

    def chances(self) -> Chances:
        return Chances.of(collateral.strike_chances(self.dice, self.density))


class Effect(Model):
    """The total of some effect dice."""

    kind: Literal["effect"]
    dice: _Dice

    def chances(self) -> Chances:
        return Chances.of(effect_dice.chances(self.dice))


AnyCalculation = RollOff | Conflict | Argument | Scrud | Strike | Effect
Calculation = Annotated[AnyCalculation, Field(discriminator="kind")]
CALCULATIONS: dict[str, type[AnyCalculation]] = {
    get_args(model.model_fields["kind"].annotation)[0]: model for model in get_args(AnyCalculation)
}


def _makes_its_score(rating: str, luck: TrialLuck) -> bool:
    return luck.comes_up(ratings.chances(rating)["success"])


def _outcome(procedure: Procedure[T]) -> T:
    """Of a procedure that never has to wait."""
    try:
        procedure.send(None)
    except StopIteration as finished:
        outcome: T = finished.value
        return outcome
    raise RulesFault("A calculation waited for an answer.")


def _chance_of_each(numbers: Iterable[int], trial: Trial[tuple[int, ...]]) -> Chances:
    try:
        found, samples = exact_chances(trial, BUDGET), None
    except OverBudget:
        found, samples = sampled_chances(trial, SAMPLES), SAMPLES
    each: dict[int, Fraction] = defaultdict(Fraction)
    for winners, chance in found.items():
        for winner in winners:
            each[winner] += chance
    return Chances.of({number: each[number] for number in numbers}, samples)
