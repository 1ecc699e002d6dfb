"""A play with all that was gathered about it, and the outcomes that follow."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from domain.seats import STAFF
from domain.studies.ledger import Ledger, Play
from domain.studies.plan import Outcome, Plan
from projections.studies.coding import Codings, final_codes, has_code
from projections.studies.observations import CODABLE, EVERYBODY, Observation, Observed

PlayedBy = Literal["people", "people-and-bots", "bots", "nobody"]


class Case(NamedTuple):
    """`said` holds answers to questionnaires, and observers' notes."""

    play: Play
    observed: Observed
    said: Sequence[Observation] = ()
    codings: Mapping[int, Codings] = {}

    @property
    def counts(self) -> bool:
        return self.observed.ended is not None and not self.play.left_out

    @property
    def texts(self) -> list[Observation]:
        return [each for each in self.observed.observations if each.kind in CODABLE]

    def played_by(self, plan: Plan) -> PlayedBy:
        """By the record, and not by what was meant. A bot that the plan seats makes no mixture."""
        if self.play.origin == "bots" or (self.observed.by_bots and not self.observed.by_people):
            return "bots"
        has_spoken = any(each.seat not in (*STAFF, EVERYBODY) for each in self.texts)
        if not (self.observed.by_people or has_spoken):
            return "nobody"
        return "people-and-bots" if self.observed.by_bots - {*plan.bots} else "people"

    def coded(self) -> Iterator[tuple[Observation, str]]:
        for text in self.texts:
            codes = final_codes(self.codings.get(text.event, {}))
            yield from ((text, code) for code in sorted(codes))

    def measure(self, outcome: Outcome, plan: Plan) -> float | None:
        """None until the play has ended, or if what it needs has not been gathered."""
        if self.observed.ended is None:
            return None
        if not outcome.is_from_people:
            return measured(outcome, self.observed)
        if outcome.code:
            texts = [each for each in self.texts if outcome.seat in (None, each.seat)]
            given = [has_code(self.codings.get(each.event, {}), outcome.code) for each in texts]
            return None if None in given else _against_threshold(outcome, given.count(True))
        said = self.scores(plan) if outcome.forecast else self._answers_in_time(plan)
        numbers = [
            each.number
            for each in said
            if each.item == (outcome.answer or outcome.forecast)
            if each.number is not None and outcome.seat in (None, each.seat)
        ]
        return _against_threshold(outcome, fmean(numbers)) if numbers else None

    def _answers_in_time(self, plan: Plan) -> Iterator[Observation]:
        """What was asked before or during play says something else once the end is known."""
        afterwards = {each.id for each in plan.questionnaires if each.when == "after"}
        for each in (each for each in self.said if each.kind == "answer"):
            if each.item.partition("/")[0] in afterwards or each.time < (self.observed.ended or ""):
                yield each

    def scores(self, plan: Plan) -> Iterator[Observation]:
        """Brier's, of each forecast that was made before its event was known. 0 is perfect."""
        known = {
            f"{asked.id}/{field}": _came_about(plan.outcome_by_id[outcome], self.observed)
            for asked in plan.questionnaires
            for field, outcome in asked.events.items()
        } | {name: (each.happened, each.time) for name, each in self.play.settled.items()}
        for answer in self.said:
            event = known.get(answer.item) if answer.kind == "answer" else None
            if event and answer.number is not None and answer.time < event[1]:
                score = round((answer.number / 100 - event[0]) ** 2, 4)
                text = "happened" if event[0] else "did not happen"
                yield answer._replace(kind="score", number=score, text=text)


class Evidence(NamedTuple):
    """`cases` has every play but those that were left out."""

    ledger: Ledger
    cases: Sequence[Case]


def measured(outcome: Outcome, observed: Observed) -> float | None:
    """One that the record gives by itself."""
    value: float | None
    if outcome.track:
        values = [each.number or 0 for each in observed.of("track", outcome.track)]
        if not values:
            return None
        value = {"last": values[-1], "highest": max(values), "lowest": min(values)}[outcome.take]
    elif outcome.winner:
        value = observed.winner == outcome.winner
    elif outcome.objectives:
        value = observed.scores.get(outcome.objectives)
    elif outcome.fact:
        value = any(_facts_meeting(outcome, observed))
    elif outcome.count == "turns":
        value = observed.turn
    else:
        things = (each for each in observed.observations if f"{each.kind}s" == outcome.count)
        value = sum(outcome.seat in (None, each.seat) for each in things)
    return None if value is None else _against_threshold(outcome, value)


def _against_threshold(outcome: Outcome, value: float) -> float:
    if not outcome.has_threshold:
        return float(value)
    is_too_low = outcome.at_least is not None and value < outcome.at_least
    return float(not is_too_low and (outcome.at_most is None or value <= outcome.at_most))


def _facts_meeting(outcome: Outcome, observed: Observed) -> Iterator[Observation]:
    holding = observed.facts_with[outcome.fact or ""]
    return (each for each in observed.of("fact") if each.event in holding)


def _came_about(outcome: Outcome, observed: Observed) -> tuple[bool, str] | None:
    """Whether, and when that was known. Some are known before the end, such as a peak."""
    first: Observation | None = None
    bounds = outcome.take, outcome.at_least is None, outcome.at_most is None
    if outcome.fact:
        first = next(_facts_meeting(outcome, observed), None)
    elif bounds in (("highest", False, True), ("lowest", True, False)):
        changes = observed.of("track", outcome.track)
        first = next(
            (each for each in changes if _against_threshold(outcome, each.number or 0)), None
        )
    if first:
        return True, first.time
    return (bool(measured(outcome, observed)), observed.ended) if observed.ended else None
