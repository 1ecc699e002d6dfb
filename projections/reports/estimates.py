"""Shares of simulated games, and differences between them, with their intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, pstdev

from domain.simulation.runs import Run
from domain.values import Model
from projections.reports.figures import points
from projections.views.phrases import percent

NOBODY = "nobody"

_Z = NormalDist().inv_cdf(0.975)


class Estimate(Model):
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float

    @property
    def is_beyond_noise(self) -> bool:
        return self.low > 0 or self.high < 0

    def is_within(self, points: int) -> bool:
        return self.high - self.low <= points / 50

    def as_shares(self) -> str:
        return f"{percent(self.low)} to {percent(self.high)}"

    def as_points(self) -> str:
        return f"{points(self.low)} to {points(self.high)}"


def wilson(wins: int, games: int) -> Estimate:
    if not games:
        return Estimate(value=0, low=0, high=1)
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return _rounded(wins / games, centre - reach, centre + reach)


def paired_change(before: Sequence[Run], after: Sequence[Run], side: str) -> Estimate:
    """In a side's share, between runs that met the same dice."""
    pairs = [(x, y) for x, y in zip(before, after, strict=True) if x.ended and y.ended]
    return _paired([(side_of(y) == side) - (side_of(x) == side) for x, y in pairs])


def lead(runs: Sequence[Run], side: str, rival: str) -> Estimate:
    """One side's share less another's."""
    return _paired([(side_of(run) == side) - (side_of(run) == rival) for run in runs if run.ended])


def side_of(run: Run) -> str:
    return run.winner or NOBODY


def _paired(changes: Sequence[int]) -> Estimate:
    """Agresti and Min's interval for paired shares, which holds up when few runs differ."""
    padded = [*changes, *changes, 1, -1, 0, 0]  # Half a run is added to each of the four cells.
    reach = _Z * pstdev(padded) / sqrt(len(changes) + 2)
    return _rounded(
        fmean(changes or [0]), max(fmean(padded) - reach, -1), min(fmean(padded) + reach, 1)
    )


def _rounded(value: float, low: float, high: float) -> Estimate:
    return Estimate(value=round(value, 4), low=round(low, 4), high=round(high, 4))
