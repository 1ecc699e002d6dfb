"""The arithmetic of matrix arguments, after Tom Mouat's Practical Advice on Matrix Games.

The bands either side of plain success and failure are a house rule.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Literal, Self

from pydantic import Field, model_validator

from domain.values import Model

SCORE_NEEDED = 7
ESTIMATES = (0, 10, 30, 50, 70, 90, 100)
POINTS_PER_MODIFIER = 10

BANDS = {
    "overwhelming-success": 3,
    "major-success": 2,
    "success": 1,
    "failure": -1,
    "major-failure": -2,
    "overwhelming-failure": -3,
}
"""Each band's degree: above 0 it succeeds."""


class Bands(Model):
    """Where the bands begin: as modified scores on 2d6, and as margins on d100."""

    overwhelming_success: int = 12
    major_success: int = 10
    major_failure: int = 4
    overwhelming_failure: int = 2
    major_margin: int = Field(default=30, gt=0)
    overwhelming_margin: int = 60

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        failures = self.overwhelming_failure <= self.major_failure < SCORE_NEEDED
        successes = SCORE_NEEDED <= self.major_success <= self.overwhelming_success
        if not (failures and successes and self.major_margin <= self.overwhelming_margin):
            raise ValueError("Bands run outwards from 7, with major before overwhelming")
        return self

    def of_score(self, score: int) -> str:
        if score >= self.overwhelming_success:
            return "overwhelming-success"
        if score >= self.major_success:
            return "major-success"
        if score >= SCORE_NEEDED:
            return "success"
        if score > self.major_failure:
            return "failure"
        return "major-failure" if score > self.overwhelming_failure else "overwhelming-failure"

    def of_percentile(self, rolled: int, target: int) -> str:
        outcome = "success" if rolled <= target else "failure"
        margin = abs(target - rolled)
        if margin >= self.overwhelming_margin:
            return f"overwhelming-{outcome}"
        return f"major-{outcome}" if margin >= self.major_margin else outcome


HOUSE_BANDS = Bands()


def is_success(band: str, needs_major: bool = False) -> bool:
    return BANDS[band] >= BANDS["major-success" if needs_major else "success"]


def needing_major(chances: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """The same dice, for an argument that a plain success does not carry."""
    enough = (band for band in BANDS if is_success(band, needs_major=True))
    success = sum((chances.get(band, Fraction()) for band in enough), Fraction())
    return {**chances, "success": success, "failure": 1 - success}


@lru_cache
def weighted_chances(modifier: int, bands: Bands = HOUSE_BANDS) -> Mapping[str, Fraction]:
    """`success` and `failure` come to 1, and include their major and overwhelming bands."""
    throws = product(range(1, 7), repeat=2)
    return _chances(bands.of_score(sum(faces) + modifier) for faces in throws)


def estimative_chances(target: int, bands: Bands = HOUSE_BANDS) -> dict[str, Fraction]:
    return _chances(bands.of_percentile(rolled, target) for rolled in range(1, 101))


def single_die_chances(needs: int) -> dict[str, Fraction]:
    success = Fraction(sum(face >= needs for face in range(1, 7)), 6)
    return {"success": success, "failure": 1 - success}


def pooled(picks: Sequence[int], average: Literal["median", "mean"] = "median") -> int:
    """Rounded down, which loses nothing: a d100 must come in at or under it."""
    if average == "median":
        middle = (len(picks) - 1) // 2
        picks = sorted(picks)[middle : len(picks) - middle]
    return sum(picks) // len(picks)


def percentile_target(estimate: int, modifier: int) -> int:
    return min(max(estimate + POINTS_PER_MODIFIER * modifier, 0), 100)


def _chances(equally_likely: Iterable[str]) -> dict[str, Fraction]:
    counts = Counter(equally_likely)
    success = Fraction(sum(counts[band] for band in BANDS if is_success(band)), counts.total())
    outer = (band for band, degree in BANDS.items() if abs(degree) > 1)
    overall = {"success": success, "failure": 1 - success}
    return overall | {band: Fraction(counts[band], counts.total()) for band in outer}
