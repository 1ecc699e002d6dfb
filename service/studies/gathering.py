"""Reading a study's plays, under pseudonyms. Each is read once, until it changes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from typing import Any

from eventsourcing.application import LRUCache

from domain.people import ERASED
from domain.seats import ANALYST
from domain.secrecy import Viewer
from domain.studies.ledger import Ledger, Play
from projections.reports.chronicle import Chronicle
from projections.reports.pseudonyms import Pseudonyms
from projections.studies.cases import Case, Evidence
from projections.studies.observations import Observation, Observed, facts_holding, observe
from service.access.caller import Caller
from service.games.notebooks import Notebooks
from service.games.stores import Service
from service.jobs.playout_pool import Job, Progress
from service.jobs.workers import Workers
from service.studies.questionnaires import Answered, Questionnaires

_PLAYS_KEPT = 500

_Reading = tuple[Observed, list[Observation]]


@dataclass
class Gathering(Service):
    _notebooks: Notebooks
    _questionnaires: Questionnaires
    _workers: Workers
    _read_before: LRUCache[bytes, _Reading] = field(default_factory=lambda: LRUCache(_PLAYS_KEPT))

    def evidence(self, study: str, steps_after: int = 1) -> Job[Evidence]:
        """Its progress leaves room for the steps that the caller will take afterwards."""
        ledger, answers = self._studies.ledger(study), self._questionnaires.answers(study)
        plays, cases = [play for play in ledger.plays.values() if not play.left_out], list[Case]()
        for play in plays:
            yield Progress(len(cases), len(plays) + steps_after)
            cases.append(self._case(ledger, play, answers.get(play.game, ())))
        yield Progress(len(cases), len(plays) + steps_after)
        return Evidence(ledger, cases)

    def case(self, ledger: Ledger, play: Play) -> Case:
        answers = self._questionnaires.answers(ledger.study)
        return self._case(ledger, play, answers.get(play.game, ()))

    def _case(self, ledger: Ledger, play: Play, answers: Sequence[Answered]) -> Case:
        game = self._access.latest(play.game)
        name, members = self._live.namer(game), self._access.access(game).links.members
        said = [*_answers_in(answers, name), *self._notes_on(game)]
        question = ledger.study, game, self._games.version(game), ledger.point_of(play), said
        names, sought = [*map(name, members)], ledger.plan.facts_sought
        # Only a hash of the names is kept here, so that nothing outlives an erasure.
        everybody = sorted(self._live.people.of(self._live.family(game)))
        key = sha256(repr((question, names, sought, everybody)).encode()).digest()
        try:
            reading = self._read_before.get(key)
        except KeyError:
            reading = self._workers.wait_for(self._read, *question, names, sought)
            self._read_before.put(key, reading)
        # If an ending was taken back, an event's number may now be another text's.
        written = {each.event: each.time for each in reading[0].observations}
        codings = {
            event: {who: each for who, each in by_coder.items() if each.time > written[event]}
            for event, by_coder in self._studies.codings(ledger.study, play.game).items()
            if event in written
        }
        return Case(play, *reading, codings)

    def without_names(self, study: str, game: str, text: str) -> str:
        """For what an analyst writes in the ledger, from which nothing can be erased."""
        names = (person.name for person in self._live.people.of(self._live.family(game)).values())
        scenario = self._live.definition(game).scenario
        return Pseudonyms((), scenario, names, partial(self._alias, study)).within(text)

    def _alias(self, study: str, name: str) -> str:
        return "erased" if name == ERASED.lower() else self._studies.pseudonym(study, name)

    def _notes_on(self, game: str) -> Iterator[Observation]:
        for note in self._notebooks.read(Caller(game, Viewer(ANALYST))).bookmarks:
            who = note.seat, note.person or ""
            yield Observation("note", "note", None, note.text, *who, note.time, 0, note.event)

    def _read(
        self,
        study: str,
        game: str,
        version: int,
        point: int,
        said: list[Observation],
        names: list[str],
        sought: list[str],
    ) -> _Reading:
        _, scenario, _ = definition = self._live.definition(game)
        events = list(self._live.named_events(game, 0, version))
        facts_with, alias = facts_holding(sought, events), partial(self._alias, study)
        aliases = Pseudonyms(events, scenario, (*names, *(each.person for each in said)), alias)
        events = list(map(aliases.event, events))
        chronicle = Chronicle(game, events, scenario, definition.wording, Viewer(ANALYST))
        unnamed = [
            each._replace(
                text=aliases.within(each.text),
                person=aliases.of(each.person) or "unnamed",
                turn=chronicle.turn_of(each.event) if each.kind == "note" else each.turn,
            )
            for each in said
        ]
        last = self._games.state_at(game, version).table
        return observe(chronicle, last, point, facts_with), unnamed


def _answers_in(answers: Sequence[Answered], name: Callable[[str], str]) -> Iterator[Observation]:
    for each in answers:
        about = each.seat, name(each.person), each.time, each.turn, each.event
        for item, value in _flattened(each.questionnaire, each.answers):
            is_a_number = isinstance(value, int)
            number, text = (int(value), "") if is_a_number else (None, str(value))
            yield Observation("answer", item, number, text, *about)


def _flattened(item: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each choice of several has a row of its own."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _flattened(f"{item}/{name}", inner)
    elif isinstance(value, list):
        for place, inner in enumerate(value, 1):
            yield from _flattened(f"{item}/{place}" if isinstance(inner, dict) else item, inner)
    else:
        yield item, value
