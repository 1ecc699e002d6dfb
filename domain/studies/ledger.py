"""A study's ledger: its plan, and all that was decided since. The register holds its hashes."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from domain.errors import NotFound, shortened
from domain.exercise import FieldSetUp
from domain.record.canonical import canonical
from domain.scenario import Scenario
from domain.studies.plan import Plan
from domain.values import Data, Model


class _Entry(Model):
    """The salt keeps anybody from finding a treatment by guessing at the hash."""

    time: str
    salt: str


class Planned(_Entry):
    """The first has the scenario that the treatments change. A later one revises the plan."""

    kind: Literal["planned"]
    plan: Data
    scenario: Data | None = None
    is_seed_chosen: bool = False


class Started(_Entry):
    kind: Literal["started"]
    game: str
    treatment: str
    by_bots: bool = False


class Joined(_Entry):
    """A game that was played apart from the study. `key` signed its record."""

    kind: Literal["joined"]
    game: str
    treatment: str
    key: str
    is_imported: bool = False
    is_from_the_point: bool = False


class LeftOut(_Entry):
    kind: Literal["left-out"]
    game: str
    reason: str
    for_consent: bool = False


class PutBack(_Entry):
    kind: Literal["put-back"]
    game: str


class Settled(_Entry):
    """The analyst says whether an event that players forecast came about."""

    kind: Literal["settled"]
    game: str
    forecast: str
    happened: bool


Entry = Annotated[
    Planned | Started | Joined | LeftOut | PutBack | Settled, Field(discriminator="kind")
]


def hash_of(entry: Entry) -> bytes:
    return sha256(b"whitecell/2/study\0" + canonical(entry.as_data())).digest()


class Play(NamedTuple):
    """It goes by its first game, though that may have been carried on as another."""

    entry: Started | Joined
    number: int
    """Among those of its `origin`."""
    left_out: LeftOut | None = None
    settled: Mapping[str, Settled] = {}

    @property
    def game(self) -> str:
        return self.entry.game

    @property
    def treatment(self) -> str:
        return self.entry.treatment

    @property
    def origin(self) -> str:
        return origin_of(self.entry)

    @property
    def name(self) -> str:
        return name_of_play(self.origin, self.number)


def origin_of(entry: Started | Joined) -> str:
    if isinstance(entry, Joined):
        return "imported" if entry.is_imported else "joined"
    return "bots" if entry.by_bots else "assigned"


def name_of_play(origin: str, number: int) -> str:
    """It tells nothing of the treatment."""
    names = {"assigned": "Table {}", "bots": "Bots' play {}"}
    return names.get(origin, origin.capitalize() + " game {}").format(number)


class Ledger:
    def __init__(self, study: str, entries: Iterable[Entry]) -> None:
        self.study = study
        self.entries: list[Entry] = []
        self.plays: dict[str, Play] = {}
        self.counts = dict.fromkeys(("assigned", "bots", "joined", "imported"), 0)
        self._plan_at_first: dict[bool, Plan] = {}
        for entry in entries:
            self._add(entry)

    def _add(self, entry: Entry) -> None:
        self.entries.append(entry)
        match entry:
            case Planned():
                self.plan = Plan.model_validate(entry.plan)
                if entry.scenario is not None:
                    self.scenario = Scenario.model_validate(entry.scenario)
            case Started() | Joined():
                self.counts[origin := origin_of(entry)] += 1
                self.plays[entry.game] = Play(entry, self.counts[origin])
                self._plan_at_first.setdefault(origin == "bots", self.plan)
            case LeftOut() | PutBack():
                left_out = entry if isinstance(entry, LeftOut) else None
                self.plays[entry.game] = self.plays[entry.game]._replace(left_out=left_out)
            case Settled():
                play = self.plays[entry.game]
                settled = {**play.settled, entry.forecast: entry}
                self.plays[entry.game] = play._replace(settled=settled)

    def as_first_played(self, *, by_bots: bool) -> Plan:
        """Whatever it has gained since was added. For people, a pilot by bots doesn't count."""
        return self._plan_at_first.get(by_bots) or self._plan_at_first.get(not by_bots, self.plan)

    @property
    def edition(self) -> int:
        """Of the plan, from 1."""
        return sum(isinstance(entry, Planned) for entry in self.entries)

    @cached_property
    def fields_asked(self) -> dict[str, FieldSetUp]:
        """In any treatment, by QUESTIONNAIRE/FIELD."""
        scenarios = map(self.scenario_of, self.plan.treatment_by_id)
        return {name: f for each in scenarios for name, f in self.plan.fields_asked(each).items()}

    def play(self, game: str) -> Play:
        if game not in self.plays:
            raise NotFound(f"The study has no play '{shortened(game)}'.")
        return self.plays[game]

    def point_of(self, play: Play) -> int:
        """The last event that it shares with the other plays."""
        is_apart = isinstance(play.entry, Joined) and not play.entry.is_from_the_point
        return 0 if is_apart or not self.plan.branch else self.plan.branch.at

    def scenario_of(self, treatment: str) -> Scenario:
        changes = self.plan.treatment_by_id[treatment].changes
        return Scenario.model_validate(self.scenario.changed(changes))
