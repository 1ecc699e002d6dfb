"""Asking the players: consent, and questionnaires. None of it is in a game's record.

Answers are personal data, so that an erasure or a withdrawal takes them away for good.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic import Field

from domain.engine import fields
from domain.engine.declared_forms import declared_form
from domain.errors import Forbidden, Malformed, NotFound, Stale, no_such, shortened
from domain.scenario import Scenario
from domain.state import State
from domain.studies.ledger import Ledger
from domain.studies.plan import Plan, Questionnaire, Title
from domain.values import Data, Model, Name, plain
from service.access.caller import Caller
from service.access.people import ANSWERS, is_the_same_name
from service.games.stores import Service
from service.runtime.wall_clock import now, timestamp
from service.store.personal import Entry, PersonalData
from service.store.rows import ConsentAnswered, Row
from service.store.studies import entry_after

_WITHHELD = "A player did not consent."


class OpenQuestionnaire(Model):
    id: str
    title: str
    form: dict[str, Any] = Field(description="The JSON Schema of its answer")


class Asked(Model):
    """It tells nothing of the study's design."""

    consent: str = Field(default="", description="What to agree to, in Markdown, if anything")
    has_consented: bool | None = None
    open: list[OpenQuestionnaire] = []
    answered: list[str] = []


class PaperAnswer(Model):
    seat: Name
    person: Title
    answers: Data
    time: datetime | None = Field(default=None, description="When it was filled in, if not now")


class Answered(NamedTuple):
    """`person` is a reference."""

    person: str
    game: str
    questionnaire: str
    seat: str
    answers: dict[str, Any]
    time: str
    turn: int
    event: int

    @property
    def key(self) -> str:
        return f"{self.person}/{self.game}/{self.questionnaire}"


@dataclass
class Questionnaires(Service):
    _data: PersonalData

    def are_for(self, caller: Caller) -> bool:
        joined = caller.member and self._access.access(caller.game).links.study
        plan = self._studies.ledger(joined.study).plan if joined else None
        return bool(plan and (plan.consent or plan.questionnaires))

    def asked_of(self, caller: Caller) -> Asked:
        links = self._access.access(caller.game).links
        if links.study is None:
            return Asked()
        plan = self._studies.ledger(links.study.study).plan
        scenario, state = self._now(caller.game)
        consent = plan.consent if caller.seat in scenario.players else ""
        has_consented = links.consents.get(caller.identity)
        own = self._data.get(ANSWERS + links.study.study, f"{caller.identity}/{links.study.game}/")
        answered = [key.rpartition("/")[2] for key in own]
        is_willing = has_consented or not consent
        offered = [
            OpenQuestionnaire(
                id=each.id,
                title=plan.forms_with(scenario)[each.form].name,
                form=_form(each, plan, caller.seat, scenario, state).schema(),
            )
            for each in plan.questionnaires
            if is_willing and each.id not in answered and _is_open(each, state)
            if caller.seat in (each.seats or scenario.players)
            and each.form in plan.forms_with(scenario)
        ]
        return Asked(consent=consent, has_consented=has_consented, open=offered, answered=answered)

    def consent(self, caller: Caller, *, agrees: bool) -> None:
        """Whoever says no may still play. Their play is left out, and their answers are erased."""
        joined = self._access.access(caller.game).links.study
        if not (joined and self.asked_of(caller).consent):
            raise NotFound("You have not been asked for your consent.")

        def rows(ledger: Ledger) -> list[Row]:
            access, left_out = self._access.access(joined.game), ledger.play(joined.game).left_out
            if access.links.consents.get(caller.identity) == agrees:
                return []
            said = access.next_row(ConsentAnswered, member=caller.identity, agrees=agrees)
            if agrees or (left_out and left_out.for_consent):
                return [said]
            why = {"game": joined.game, "reason": _WITHHELD, "for_consent": True}
            return [said, entry_after(ledger, "left-out", **why)]

        self._studies.enter(joined.study, rows)
        scope = ANSWERS + joined.study
        if not agrees and (own := self._data.get(scope, f"{caller.identity}/")):
            self._data.erase(Entry(scope, key, "") for key in own)

    def answer(self, caller: Caller, questionnaire: str, answers: Any) -> None:
        asked, joined = self.asked_of(caller), self._access.access(caller.game).links.study
        if asked.consent and not asked.has_consented:
            raise Forbidden("The questionnaires are only for those who have agreed to take part.")
        if not joined or questionnaire not in (*(each.id for each in asked.open), *asked.answered):
            raise NotFound(f"No questionnaire '{shortened(questionnaire)}' is open to you.")
        ledger = self._studies.ledger(joined.study)
        self._keep(ledger, joined.game, questionnaire, caller.seat, caller.identity, answers, now())

    def enter(self, study: str, game: str, questionnaire: str, paper: PaperAnswer) -> None:
        """One that was filled in on paper. Its consent is the analyst's to collect."""
        ledger = self._studies.ledger(study)
        ledger.play(game)
        self._live.definition(game).scenario.require_seats([paper.seat])
        given = paper.time and paper.time.replace(tzinfo=paper.time.tzinfo or UTC)
        if given and not datetime(2000, 1, 1, tzinfo=UTC) < given <= datetime.now(UTC):
            raise Malformed("Give the time when it was filled in, which can't be in the future.")
        latest = self._access.latest(game)
        earlier = (each.id for each in ledger.plan.questionnaires if each.when != "after")
        if not given and questionnaire in earlier and self._games.has_ended(latest):
            raise Malformed("The play has ended, so give the time when this was filled in.")
        links, family = self._access.access(game).links, self._live.family(game)
        people = self._live.people.of(family)
        namesakes = [each for each in people if is_the_same_name(people[each].name, paper.person)]
        if any(links.consents.get(each) is False for each in namesakes):
            raise Forbidden("That person has not consented.")
        namesakes.sort(key=lambda each: each not in links.members)
        person = next(iter(namesakes), None) or self._live.people.enrol(family, paper.person)
        time = timestamp(given) if given else now()
        self._keep(ledger, game, questionnaire, paper.seat, person, paper.answers, time)

    def form_for(
        self, ledger: Ledger, game: str, name: str, seat: str
    ) -> fields.Field[dict[str, Any]]:
        """A questionnaire as that seat of a play is asked it now."""
        scenario, state = self._now(self._access.latest(ledger.play(game).game))
        scenario.require_seats([seat])
        return _form(_called(name, ledger.plan, scenario), ledger.plan, seat, scenario, state)

    def answers(self, study: str) -> dict[str, list[Answered]]:
        """By play, oldest first."""
        by_game = defaultdict(list)
        kept = (Answered(*each) for each in self._data.get(ANSWERS + study).values())
        for answered in sorted(kept, key=lambda each: each.time):
            by_game[answered.game].append(answered)
        return dict(by_game)

    def _keep(
        self, ledger: Ledger, game: str, name: str, seat: str, person: str, given: Any, time: str
    ) -> None:
        scenario, state = self._now(self._access.latest(game))
        asked = _called(name, ledger.plan, scenario)
        answers = plain(_form(asked, ledger.plan, seat, scenario, state).read(given))
        answered = Answered(
            person, game, name, seat, answers, time, state.table.turn, state.version
        )
        scope = ANSWERS + ledger.study
        if not self._data.put_if_new(scope, answered.key, list(answered)):
            earlier = Answered(*self._data.get(scope, answered.key)[answered.key])
            if earlier.answers != answers:
                raise Stale("That questionnaire has been answered already, and can't be changed.")

    def _now(self, game: str) -> tuple[Scenario, State]:
        state = self._games.state_at(game, self._games.version(game))
        return self._live.definition(game).scenario, state


def _called(name: str, plan: Plan, scenario: Scenario) -> Questionnaire:
    known = {each.id: each for each in plan.questionnaires}
    if name not in known or known[name].form not in plan.forms_with(scenario):
        raise NotFound(no_such("questionnaire", name, known))
    return known[name]


def _is_open(asked: Questionnaire, state: State) -> bool:
    """None ever closes, so whoever is late can still answer. The answer says when it came."""
    if asked.when == "after":
        return state.ending is not None
    return state.table.turn >= (asked.turn or 0)


def _form(
    asked: Questionnaire, plan: Plan, seat: str, scenario: Scenario, state: State
) -> fields.Field[dict[str, Any]]:
    return declared_form(plan.forms_with(scenario)[asked.form], seat, scenario, state.table)
