"""A study's treatments compared, with the play as the unit."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import Literal

from pydantic import Field

from domain.studies.ledger import Ledger
from domain.studies.plan import Outcome, Plan
from domain.values import Model
from projections.studies import statistics
from projections.studies.cases import Case, Evidence, PlayedBy
from projections.studies.coding import (
    AGREED,
    Agreement,
    Codings,
    agreement,
    awaits_reconciling,
    has_code,
)
from projections.studies.partings import Parting, TurnByTurn, apart_from, partings, turn_by_turn
from projections.studies.statistics import Interval


class Group(Model):
    treatment: str
    values: dict[str, float] = Field(description="By game")
    mean: Interval | None


class Contrast(Model):
    """Of a treatment with the first."""

    treatment: str
    verdict: Literal["found", "not-found", "too-few"]
    difference: Interval | None = None
    p: float | None = None
    adjusted_p: float | None = Field(default=None, description="The verdict goes by this")


class OutcomeFound(Model):
    outcome: str
    was_planned: bool
    groups: list[Group]
    contrasts: list[Contrast]


class TrackFound(Model):
    track: str
    lines: dict[str, dict[str, TurnByTurn]] = Field(description="By treatment, and by game")
    apart_from: int | None = Field(description="The turn since which two treatments don't overlap")


class CodeCount(Model):
    code: str
    treatment: str
    seat: str
    texts: int
    read: int = Field(description="How many were read for that code")


class ForecastFound(Model):
    forecast: str
    treatment: str
    forecasts: int
    score: float = Field(description="Brier's: the mean over plays of each play's mean")


class Pool(Model):
    """Plays that may be compared with each other."""

    played_by: PlayedBy
    plays: int
    joined: int = Field(description="How many of them were not assigned at random")
    outcomes: list[OutcomeFound]
    tracks: list[TrackFound]
    codes: list[CodeCount]
    forecasts: list[ForecastFound]
    partings: list[Parting]


class Findings(Model):
    study: str
    pools: list[Pool]
    unfinished: int
    unplayed: int = Field(description="They ended before any player had done anything")
    left_out: int
    carried_on: int = Field(description="Their umpires took back an ending")
    agreement: list[Agreement] = Field(description="On people's texts, if any has been read twice")
    agreement_is_on_bots: bool
    to_reconcile: int


def findings_of(evidence: Evidence) -> Findings:
    ledger, cases = evidence
    texts: dict[bool, list[Codings]] = {False: [], True: []}
    for case in cases:
        is_bots = case.played_by(ledger.plan) == "bots"
        texts[is_bots] += (case.codings.get(text.event, {}) for text in case.texts)
    on_bots = not any(len(each.keys() - {AGREED}) > 1 for each in texts[False])
    return Findings(
        study=ledger.study,
        pools=[_pool(ledger, played_by, pooled) for played_by, pooled in _pools(evidence)],
        unfinished=sum(not case.counts for case in cases),
        left_out=sum(bool(play.left_out) for play in ledger.plays.values()),
        unplayed=sum(case.counts and case.played_by(ledger.plan) == "nobody" for case in cases),
        carried_on=sum(case.observed.game != case.play.game for case in cases),
        agreement=agreement(texts[on_bots], list(ledger.plan.code_by_id)),
        agreement_is_on_bots=on_bots and any(texts[True]),
        to_reconcile=sum(map(awaits_reconciling, chain(*texts.values()))),
    )


def _pools(evidence: Evidence) -> Iterator[tuple[PlayedBy, list[Case]]]:
    """Those that were assigned come first, by themselves. Bots' plays are always apart."""
    plan = evidence.ledger.plan
    kinds: tuple[PlayedBy, ...] = ("people", "people-and-bots", "bots")
    for played_by in kinds:
        alike = [c for c in evidence.cases if c.counts and c.played_by(plan) == played_by]
        if assigned := [case for case in alike if not _has_joined(case)]:
            yield played_by, assigned
        if len(alike) > len(assigned):
            yield played_by, alike


def _has_joined(case: Case) -> bool:
    return case.play.origin in ("joined", "imported")


def _pool(ledger: Ledger, played_by: PlayedBy, cases: Sequence[Case]) -> Pool:
    plan, planned = ledger.plan, ledger.as_first_played(by_bots=played_by == "bots").outcomes
    outcomes = [_compared(each, plan, cases, was_planned=each in planned) for each in plan.outcomes]
    tracks = dict.fromkeys(each.item for case in cases for each in case.observed.of("track"))
    return Pool(
        played_by=played_by,
        plays=len(cases),
        joined=sum(map(_has_joined, cases)),
        outcomes=_with_verdicts(outcomes),
        tracks=[_track(track, plan, cases) for track in tracks if ledger.scenario.is_drawn(track)],
        codes=_codes(plan, cases),
        forecasts=list(_forecasts(plan, cases)),
        partings=partings(cases),
    )


def _compared(
    outcome: Outcome, plan: Plan, cases: Sequence[Case], *, was_planned: bool
) -> OutcomeFound:
    values: dict[str, dict[str, float]] = {treatment: {} for treatment in plan.treatment_by_id}
    for case in cases:
        if (value := case.measure(outcome, plan)) is not None:
            values[case.play.treatment][case.play.game] = value
    samples = {treatment: [*by_game.values()] for treatment, by_game in values.items()}
    (_, first), *others = samples.items()
    kind = {"is_yes_or_no": outcome.is_yes_or_no}

    def contrast(treatment: str, sample: list[float]) -> Contrast:
        difference = statistics.difference(sample, first, **kind) if sample and first else None
        if not statistics.could_tell_apart(len(sample), len(first)):
            return Contrast(treatment=treatment, verdict="too-few", difference=difference)
        p = statistics.randomisation_test(sample, first)
        return Contrast(treatment=treatment, verdict="not-found", difference=difference, p=p)

    groups = [
        Group(treatment=t, values=values[t], mean=statistics.mean(each, **kind) if each else None)
        for t, each in samples.items()
    ]
    contrasts = [contrast(*each) for each in others]
    return OutcomeFound(
        outcome=outcome.id, was_planned=was_planned, groups=groups, contrasts=contrasts
    )


def _with_verdicts(outcomes: list[OutcomeFound]) -> list[OutcomeFound]:
    """The planned tests are adjusted by themselves, so adding more can't change their verdicts."""
    for was_planned in (False, True):
        family = [each for each in outcomes if each.was_planned or not was_planned]
        tested = [
            (o, i) for o in family for i, each in enumerate(o.contrasts) if each.p is not None
        ]
        adjusted = statistics.adjusted([found.contrasts[i].p or 0 for found, i in tested])
        for (found, i), p in zip(tested, adjusted, strict=True):
            first, other = len(found.groups[0].values), len(found.groups[i + 1].values)
            could_tell = statistics.could_tell_apart(first, other, len(tested))
            verdict = "found" if p < statistics.LEVEL else "not-found" if could_tell else "too-few"
            judged = {"adjusted_p": p, "verdict": verdict}
            found.contrasts[i] = found.contrasts[i].model_copy(update=judged)
    return outcomes


def _codes(plan: Plan, cases: Sequence[Case]) -> list[CodeCount]:
    verdicts = Counter(
        (code, case.play.treatment, text.seat, has_code(case.codings[text.event], code))
        for case in cases
        for text in case.texts
        if text.event in case.codings
        for code in plan.code_by_id
    )
    return [
        CodeCount(
            code=code,
            treatment=treatment,
            seat=seat,
            texts=(given := verdicts[code, treatment, seat, True]),
            read=given + verdicts[code, treatment, seat, False],
        )
        for code, treatment, seat in sorted({key[:3] for key in verdicts if key[3] is not None})
    ]


def _track(track: str, plan: Plan, cases: Sequence[Case]) -> TrackFound:
    lines: dict[str, dict[str, TurnByTurn]] = {treatment: {} for treatment in plan.treatment_by_id}
    for case in cases:
        if line := turn_by_turn(case, track):
            lines[case.play.treatment][case.play.game] = line
    apart = apart_from({treatment: [*each.values()] for treatment, each in lines.items()})
    return TrackFound(track=track, lines=lines, apart_from=apart)


def _forecasts(plan: Plan, cases: Sequence[Case]) -> Iterator[ForecastFound]:
    scores: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case in cases:
        for each in case.scores(plan):
            scores[each.item, case.play.treatment][case.play.game].append(each.number or 0)
    for (forecast, treatment), by_game in sorted(scores.items()):
        yield ForecastFound(
            forecast=forecast,
            treatment=treatment,
            forecasts=sum(map(len, by_game.values())),
            score=fmean(map(fmean, by_game.values())),
        )
