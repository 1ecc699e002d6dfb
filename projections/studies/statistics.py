"""The statistics of a study, from SciPy and NLTK. Each takes seconds to import, so they wait."""

from collections.abc import Hashable, Mapping, Sequence
from math import comb, hypot
from statistics import fmean, pvariance
from warnings import catch_warnings

from pydantic import Field

from domain.values import Model

LEVEL = 0.05
POWER = 0.8
MOST_PLAYS_SUGGESTED = 10_000

_SHUFFLES = 9_999

Sample = Sequence[float]


class Interval(Model):
    value: float
    low: float | None = Field(default=None, description="At 95%. None if the plays can't say")
    high: float | None = None


def mean(sample: Sample, *, is_yes_or_no: bool) -> Interval:
    """Wilson's interval for a share, and otherwise Student's."""
    from scipy import stats

    if is_yes_or_no:
        wilson = stats.binomtest(round(sum(sample)), len(sample)).proportion_ci(method="wilson")
        return Interval(value=fmean(sample), low=wilson.low, high=wilson.high)
    if not pvariance(sample):
        return Interval(value=fmean(sample))
    low, high = stats.ttest_1samp(sample, 0).confidence_interval()
    return Interval(value=fmean(sample), low=low, high=high)


def difference(one: Sample, other: Sample, *, is_yes_or_no: bool) -> Interval:
    """The first less the second: by Newcombe's method for shares, and otherwise by Welch's."""
    from scipy import stats

    value = fmean(one) - fmean(other)
    if is_yes_or_no:
        a, b = mean(one, is_yes_or_no=True), mean(other, is_yes_or_no=True)
        below = hypot(a.value - (a.low or 0), (b.high or 0) - b.value)
        above = hypot((a.high or 0) - a.value, b.value - (b.low or 0))
        return Interval(value=value, low=value - below, high=value + above)
    if min(len(one), len(other)) < 2 or not (pvariance(one) or pvariance(other)):
        return Interval(value=value)
    with catch_warnings(action="ignore"):  # Of one sample that doesn't vary, which is no fault.
        low, high = stats.ttest_ind(one, other, equal_var=False).confidence_interval()
    return Interval(value=value, low=low, high=high)


def could_tell_apart(one: int, other: int, tests: int = 1) -> bool:
    """Whether the most uneven result of so many plays would pass, as one of so many tests."""
    return min(one, other) > 1 and 2 * tests / comb(one + other, one) < LEVEL


def randomisation_test(one: Sample, other: Sample) -> float:
    """Two-sided, and exact if there are few enough ways to deal the plays out again."""
    from scipy import stats

    found = stats.permutation_test(
        (one, other),
        lambda x, y, axis: x.mean(axis) - y.mean(axis),
        vectorized=True,
        n_resamples=_SHUFFLES,
        batch=1_000,
        rng=0,
    )
    return float(found.pvalue)


def adjusted(chances: Sample) -> list[float]:
    """For there being several tests, by Benjamini and Hochberg's method."""
    from scipy import stats

    return [float(each) for each in stats.false_discovery_control(chances)] if chances else []


def plays_needed(effect: float) -> int | None:
    """Of each treatment, to find a difference of so many standard deviations four times in five."""
    import numpy
    from scipy import stats

    plays = numpy.arange(2, MOST_PLAYS_SUGGESTED + 1)
    freedom = 2 * plays - 2
    power = stats.nct.sf(stats.t.isf(LEVEL / 2, freedom), freedom, abs(effect) * (plays / 2) ** 0.5)
    return next((int(n) for n in plays[power >= POWER] if could_tell_apart(int(n), int(n))), None)


def alpha(units: Sequence[Mapping[str, Hashable]]) -> float | None:
    """Krippendorff's, for categories. Each unit holds its value by coder."""
    from nltk.metrics.agreement import AnnotationTask

    paired = [unit for unit in units if len(unit) > 1]
    if len({value for unit in paired for value in unit.values()}) < 2:
        return None
    said = [(who, n, value) for n, unit in enumerate(paired) for who, value in unit.items()]
    return float(AnnotationTask(said).alpha())
