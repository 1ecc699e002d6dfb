"""How a study stands, and each of its plays."""

from collections import Counter
from dataclasses import dataclass

from pydantic import Field

from domain.seats import STAFF
from domain.studies.ledger import Ledger, Play
from domain.studies.plan import Plan
from domain.values import Model
from projections.read_models import queries
from projections.studies.history import told_of
from service.games.seating import Seating
from service.games.stores import Service
from service.studies.questionnaires import Questionnaires


class StudySummary(Model):
    id: str
    name: str
    scenario: str
    registered: str
    planned: int
    plays: dict[str, int] = Field(description="By origin: assigned, bots, joined and imported")


class Study(StudySummary):
    plan: Plan
    edition: int
    history: list[tuple[str, str]] = Field(description="Each decision's time, and its sentence")


class SeatCode(Model):
    seat: str
    name: str
    code: str = Field(description="Its invitation. The projector has a token instead")


class PlayProgress(Model):
    game: str
    latest: str = Field(description="The game that it has been carried on as, or else the same")
    name: str
    origin: str
    treatment: str
    left_out: str | None = Field(description="Why")
    turn: int
    phase: str
    ended: bool
    winner: str | None
    waiting_for: list[str] = Field(description="Seats, by name")
    last_moved: str | None = Field(description="When, if it is live")
    players: int = Field(description="Members of its playing seats")
    consented: int
    declined: int
    answered: dict[str, int] = Field(description="How many people, by questionnaire")
    settled: dict[str, bool] = Field(description="By forecast, where the analyst has said")
    seats: list[SeatCode] = Field(description="Only of a play that the study started for people")


@dataclass
class StudyProgress(Service):
    _seating: Seating
    _questionnaires: Questionnaires

    def summary(self, study: str) -> StudySummary:
        ledger = self._studies.ledger(study)
        return StudySummary(
            id=study,
            name=ledger.plan.name,
            scenario=ledger.scenario.id,
            registered=ledger.entries[0].time,
            planned=ledger.plan.plays,
            plays=ledger.counts,
        )

    def study(self, study: str) -> Study:
        ledger = self._studies.ledger(study)
        return Study(
            **dict(self.summary(study)),
            plan=ledger.plan,
            edition=ledger.edition,
            history=[*told_of(ledger)],
        )

    def plays(self, study: str) -> list[PlayProgress]:
        ledger, answers = self._studies.ledger(study), self._questionnaires.answers(study)
        return [
            self._of(ledger, play, Counter(each.questionnaire for each in answers.get(game, ())))
            for game, play in ledger.plays.items()
        ]

    def _of(self, ledger: Ledger, play: Play, answered: dict[str, int]) -> PlayProgress:
        latest = self._access.latest(play.game)
        with self._read_models.reading() as sql:
            [summary] = queries.games(sql, latest)
        links, names = self._access.access(play.game).links, ledger.scenario.player_names
        waiting_for, last_moved, seats = [], None, []
        if not summary.ended:
            with self._live.held(latest) as live_game:
                state = live_game.game.state
            waiting_for = [names.get(p.seat) or f"The {p.seat}" for p in state.prompts.values()]
            last_moved = state.cause.time
        if play.origin == "assigned":
            names = self._live.definition(latest).scenario.player_names
            seats = [
                SeatCode(seat=each.id, name=names.get(each.id) or f"The {each.id}", code=code)
                for each in self._seating.seats(play.game)
                if not each.is_bot and (code := each.invitation or each.token)
            ]
        members = links.members.values()
        return PlayProgress(
            game=play.game,
            latest=latest,
            name=play.name,
            origin=play.origin,
            treatment=play.treatment,
            left_out=play.left_out.reason if play.left_out else None,
            **summary.model_dump(include={"turn", "phase", "ended", "winner"}),
            waiting_for=list(dict.fromkeys(waiting_for)),
            last_moved=last_moved,
            players=sum(each.status == "in" and each.seat not in STAFF for each in members),
            consented=sum(links.consents.values()),
            declined=sum(not agrees for agrees in links.consents.values()),
            answered=answered,
            settled={name: each.happened for name, each in play.settled.items()},
            seats=seats,
        )
