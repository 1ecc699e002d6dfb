"""A study's plays: starting them, taking games in, and leaving plays out."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from domain import events as e
from domain.engine.commands import KINDS
from domain.errors import Malformed, NotFound, Stale, require_known, shortened, suggestion
from domain.seats import ANALYST
from domain.simulation.runs import seed_of_run
from domain.studies.assignment import treatment_of
from domain.studies.ledger import Ledger, Play, Started, name_of_play
from domain.studies.plan import MAX_PLAYS
from domain.values import Model, Name, Sentence
from service.access.accounts import Accounts
from service.errors import TooMany
from service.games.new_games import NewGames, Terms
from service.games.seating import Seating
from service.games.stores import Service
from service.jobs.playout_pool import Job, Progress
from service.jobs.workers import Workers
from service.store.access import Access
from service.store.games import StoredPast
from service.store.idempotency import Claim
from service.store.rows import Row, StudyJoined
from service.store.studies import entry_after
from service.studies.gathering import Gathering
from service.studies.planning import Planning

MOST_AT_ONCE = 200


class NewPlays(Model):
    plays: Annotated[StrictInt, Field(ge=1, le=MOST_AT_ONCE)]
    by_bots: StrictBool = Field(default=False, description="Bots play each to its end")


class PlaysStarted(Model):
    games: list[str]


class Exclusion(Model):
    reason: Sentence
    for_consent: StrictBool = Field(default=False, description="Its record is then kept back too")


class _NumberTaken(Exception):
    """Somebody else has started the play that this one was to be."""


@dataclass
class Plays(Service):
    _planning: Planning
    _new_games: NewGames
    _seating: Seating
    _accounts: Accounts
    _gathering: Gathering
    _workers: Workers

    def start(self, study: str, asked: NewPlays, claim: Claim | None = None) -> Job[PlaysStarted]:
        """Each play is stored along with its entry in the ledger, so none can be hidden."""
        _require_room(self._studies.ledger(study), asked.plays)
        games = []
        for done in range(asked.plays):
            yield Progress(done, asked.plays)
            own = claim and claim._replace(stream=f"{claim.stream}/{done}")
            games.append(self._workers.wait_for(self._start_one, study, asked.by_bots, own))
        return PlaysStarted(games=games)

    def take_in(self, study: str, game: str, treatment: Name) -> None:
        """A game that was played apart from the study, or imported."""

        def rows(ledger: Ledger) -> list[Row]:
            plan, access = ledger.plan, self._access.access(game)
            require_known("treatment", treatment, plan.treatment_by_id)
            if (played := self._live.definition(game).scenario.id) != ledger.scenario.id:
                raise Malformed(
                    f"The study is of '{ledger.scenario.id}', and that game of '{played}'."
                )
            if (first := access.links.game) in ledger.plays:
                if ledger.plays[first].treatment == treatment:
                    return []
                raise Stale("That game is in the study already, with another treatment.")
            if any(each.game in ledger.plays for each in self._games.lineage(first)):
                raise Malformed(
                    "That game is a branch of one of the study's plays, and no new play."
                )
            self._planning.require_no_other_consent(first)
            _require_room(ledger, 1)
            self._games.signed(first)  # It is refused if it is only some branch's beginning.
            point = plan.branch
            entry = entry_after(
                ledger,
                "joined",
                game=first,
                treatment=treatment,
                key=str(self._games.signer(first)),
                is_imported=self._games.origin(first) is not None,
                is_from_the_point=bool(point and self._games.owner(first, point.at) == point.game),
            )
            if access.links.study:
                return [entry]
            return [entry, _asked(ledger, self._access.access(first))]

        self._studies.enter(study, rows)

    def leave_out(self, study: str, game: str, why: Exclusion) -> None:
        self._studies.ledger(study).play(game)
        reason = self._gathering.without_names(study, game, why.reason)
        why = why.model_copy(update={"reason": reason})

        def rows(ledger: Ledger) -> list[Row]:
            before = ledger.play(game).left_out
            if before and (
                before.for_consent or (before.reason, False) == (why.reason, why.for_consent)
            ):
                return []
            return [entry_after(ledger, "left-out", game=game, **dict(why))]

        self._studies.enter(study, rows)

    def put_back(self, study: str, game: str) -> None:
        def rows(ledger: Ledger) -> list[Row]:
            if not ledger.play(game).left_out:
                return []
            if self._has_unwilling_players(ledger.play(game)):
                raise Stale("Somebody who has not consented is at that table, or has played there.")
            return [entry_after(ledger, "put-back", game=game)]

        self._studies.enter(study, rows)

    def settle(self, study: str, game: str, forecast: str, *, happened: bool) -> None:
        """Say whether an event that was forecast came about, where no outcome says so."""

        def rows(ledger: Ledger) -> list[Row]:
            play = ledger.play(game)
            open_ = ledger.plan.forecasts_to_settle(ledger.scenario_of(play.treatment))
            if forecast not in open_:
                hint = suggestion(forecast, open_)
                raise NotFound(f"No forecast '{shortened(forecast)}' waits for your word. {hint}")
            if forecast in play.settled and play.settled[forecast].happened == happened:
                return []
            return [entry_after(ledger, "settled", game=game, forecast=forecast, happened=happened)]

        self._studies.enter(study, rows)

    def is_open_to_analysts(self, study: str, game: str) -> bool:
        """One that the study started, and that has ended and still counts."""
        play = self._studies.ledger(study).plays.get(self._access.access(game).links.game)
        is_its_own = play is not None and isinstance(play.entry, Started) and not play.left_out
        return is_its_own and self._games.has_ended(game)

    def _start_one(self, study: str, by_bots: bool, claim: Claim | None) -> str:
        while True:
            with suppress(_NumberTaken):
                game = self._start_the_next(self._studies.ledger(study), by_bots, claim)
                self._accounts.note_play(study, game)
                return game

    def _start_the_next(self, ledger: Ledger, by_bots: bool, claim: Claim | None) -> str:
        plan, origin = ledger.plan, "bots" if by_bots else "assigned"
        number = ledger.counts[origin] + 1
        treatment = treatment_of(plan, number, by_bots=by_bots)

        def entered(access: Access) -> list[Row]:
            now = self._studies.ledger(ledger.study)
            if now.counts[origin] != number - 1 or now.plan.as_data() != plan.as_data():
                raise _NumberTaken
            entry = entry_after(
                now, "started", game=access.game, treatment=treatment, by_bots=by_bots
            )
            return [entry] if by_bots else [entry, _asked(now, access)]

        terms = Terms(
            # Players see the name, so it has nothing of the study's.
            f"{ledger.scenario.name}: {name_of_play(origin, number)}"[-200:],
            seed=seed_of_run(plan.seed or 0, number) if by_bots else None,
            bots=() if by_bots else plan.bots,
            finish=by_bots,
            claim=claim,
            also=entered,
        )
        start = self._planning.start_of(plan, ledger.scenario, treatment)
        dice = "seed" if by_bots else plan.dice
        if plan.branch is None:
            return self._new_games.create(start.scenario, dice, terms).id
        analyst = self._seating.seated_as(plan.branch.game, ANALYST)
        return self._new_games.amended_branch(analyst, start, dice, terms).id

    def _has_unwilling_players(self, play: Play) -> bool:
        """One who has been removed without ever playing is no bar."""
        links = self._access.access(play.game).links
        if not (unwilling := {member for member, agrees in links.consents.items() if not agrees}):
            return False
        game = self._access.latest(play.game)
        events = StoredPast(self._games, game).events(0, self._games.version(game))
        given = (each.data for each in events if isinstance(each.data, e.CommandGiven))
        played = {each.member for each in given if not KINDS[each.input["type"]].is_for_any_role}
        return any(links.members[each].status != "removed" or each in played for each in unwilling)


def _asked(ledger: Ledger, access: Access) -> Row:
    asks_consent = bool(ledger.plan.consent)
    return access.next_row(
        StudyJoined, study=ledger.study, game=access.game, asks_consent=asks_consent
    )


def _require_room(ledger: Ledger, more: int) -> None:
    if len(ledger.plays) + more > MAX_PLAYS:
        raise TooMany(f"A study has at most {MAX_PLAYS:,} plays.")
