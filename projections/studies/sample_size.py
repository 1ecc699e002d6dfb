"""How many plays a study needs, to judge by how much the bots' plays vary."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import fmean, variance

from pydantic import Field

from domain.studies.plan import Outcome, Plan
from domain.values import Model
from projections.documents import blocks as b
from projections.studies import statistics
from projections.studies.figures import figure
from projections.studies.statistics import MOST_PLAYS_SUGGESTED

Measured = Mapping[str, float | None]
"""One run's outcomes."""

CAVEAT = (
    "Bots don't read briefs, and people usually vary more than bots do. Take these as the least"
    " that you will need. They don't allow for there being several tests."
)


class Need(Model):
    outcome: str
    treatment: str
    difference: float = Field(description="From the first treatment, in the bots' runs")
    spread: float = Field(description="The standard deviation within a treatment")
    plays: int | None = Field(description="Of each. None if the bots show no clear difference")
    plays_for_one_step: int | None = Field(description="For a difference of 1, or of 20 points")


class SampleSize(Model):
    runs: int = Field(description="Of each treatment")
    needs: list[Need]
    caveat: str = CAVEAT


def sample_size(plan: Plan, runs: Mapping[str, Sequence[Measured]]) -> SampleSize:
    first, *others = plan.treatment_by_id

    def values(treatment: str, outcome: Outcome) -> list[float]:
        return [value for run in runs[treatment] if (value := run.get(outcome.id)) is not None]

    pairs = ((o, t, values(t, o), values(first, o)) for o in plan.outcomes for t in others)
    needs = [_need(*pair) for pair in pairs if min(len(pair[2]), len(pair[3])) > 1]
    return SampleSize(runs=len(runs[first]), needs=needs)


def _need(outcome: Outcome, treatment: str, one: list[float], other: list[float]) -> Need:
    difference, spread = fmean(one) - fmean(other), sqrt((variance(one) + variance(other)) / 2)
    is_clear = statistics.randomisation_test(one, other) < statistics.LEVEL
    step = 0.2 if outcome.is_a_share else 1

    def plays_for(size: float) -> int | None:
        return statistics.plays_needed(min(abs(size) / spread, 10) if spread else 10)

    return Need(
        outcome=outcome.id,
        treatment=treatment,
        difference=difference,
        spread=spread,
        plays=plays_for(difference) if is_clear else None,
        plays_for_one_step=plays_for(step) if spread else None,
    )


def describe(found: SampleSize, plan: Plan) -> Iterator[b.Block]:
    yield b.Paragraph(
        f"Bots played each treatment {found.runs:,} times. The table gives the plays that each"
        " treatment needs, to find a difference four times in five."
    )
    yield b.Paragraph(found.caveat, "lead")
    headings = "Outcome", "Treatment", "Bots' difference", "Plays to find it"
    rows = [
        (
            (outcome := plan.outcome_by_id[need.outcome]).name,
            plan.treatment_by_id[need.treatment].name,
            figure(need.difference, outcome, is_a_change=True),
            need.plays or "The bots show none clearly",
            need.plays_for_one_step or (f"Over {MOST_PLAYS_SUGGESTED:,}" if need.spread else "–"),
        )
        for need in found.needs
    ]
    yield b.Grid((*headings, "Plays to find 1, or 20 points"), rows)
    if names := [each.name for each in plan.outcomes if each.is_from_people]:
        yield b.Paragraph(f"Bots can say nothing of these: {', '.join(names)}.", "aside")
