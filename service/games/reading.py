"""Looking at a game, now or at any earlier moment. Everything here goes through a `Viewer`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from domain.engine.commands.declaration import Tool
from domain.engine.game import Game
from domain.engine.history import first_wait, nearest_point
from domain.engine.journal import Past
from domain.engine.ruleset import Ruleset
from domain.errors import Forbidden, Malformed, NotFound, RulesFault, shortened, suggestion
from domain.events import Event
from domain.people import with_names
from domain.record.canonical import canonical
from domain.record.writing import record_lines
from domain.scenario import Scenario
from domain.seats import Audience
from domain.secrecy import Viewer
from domain.state import State, replay
from domain.table import Table
from projections.read_models import queries
from projections.read_models.queries import History, TrackValue
from projections.views.arguments import ArgumentEntry, argument_entries
from projections.views.facts import matching_facts
from projections.views.game_view import FactView, GameView, PieceView, piece_view, view_of
from projections.views.inject_list import InjectView, inject_list
from projections.views.phrases import Phrasebook
from service.access.caller import Caller
from service.games.stores import Service
from service.games.stories import Stories
from service.runtime.wall_clock import timestamp
from service.store.games import StoredPast
from service.store.rows import GameRow

NEWS_AT_A_TIME = 200
FACTS_FOUND = 50


class Moment(NamedTuple):
    """After event `at`, where a `turn` or its `phase` began, or at a `time`. By default, now."""

    at: int | None = None
    turn: int | None = None
    phase: str | None = None
    time: datetime | None = None


class Written(NamedTuple):
    """An event, ready to be sent."""

    n: int
    audience: Audience
    channel: str | None
    json: bytes


class News(NamedTuple):
    """For all of a game's streams at once, so each must sift the events for its own viewer."""

    events: list[Written]
    has_ended: bool
    access_version: int


class Reading(Service):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.stories = Stories(self._games, self._live)

    def version(self, game: str) -> int:
        return self._games.version(game)

    def checkpoint(self, game: str) -> str:
        """The signed note that covers the whole game."""
        return self._games.signed(game)[1]

    def ruleset(self, game: str) -> Ruleset[Any] | None:
        """None if the version that it was played with is not installed."""
        return self._live.definition(game).ruleset

    def has_chosen_seed(self, game: str) -> bool:
        return self._live.definition(game).created.seed_origin == "chosen"

    def scenario(self, game: str, viewer: Viewer) -> Scenario:
        return self._live.scenario_for(game, viewer)

    def view(self, game: str, viewer: Viewer, moment: Moment | None = None) -> GameView:
        definition, scenario = self._live.definition(game), self.scenario(game, viewer)
        if definition.ruleset and moment in (None, Moment()):
            with self._live.held(game) as live_game:
                rules, wording = live_game.game, definition.wording
                forms, described = _if_it_resumes(rules), live_game.described[viewer]
                return view_of(game, rules.state, scenario, wording, viewer, forms, described)
        state = self._games.state_at(game, self.locate(game, moment or Moment()))
        # The table comes from the events alone. The rules only add what could have been answered.
        then = _if_it_resumes(self._live.looking_at(game, state)) if definition.ruleset else None
        return view_of(game, state, scenario, definition.wording, viewer, then)

    def tools(self, caller: Caller) -> list[tuple[str, Tool]]:
        if self.ruleset(caller.game) is None:
            return []
        with self._live.held(caller.game) as live_game:
            return list(live_game.game.tools(caller.seat))

    def injects(self, game: str, viewer: Viewer, at: int | None) -> list[InjectView]:
        if not viewer.sees_everything:
            raise Forbidden("Only a seat that sees everything may see the list of injects.")
        state = self._games.state_at(game, self.locate(game, Moment(at)))
        return inject_list(self._live.definition(game).scenario, state.session.injects)

    def ruling_schema(self, caller: Caller) -> dict[str, Any]:
        """It lists every piece and card, so it is for those who see them all."""
        caller.require_full_sight("see the form for rulings")
        with self._live.held(caller.game) as live_game:
            return live_game.game.ruling_form().schema()

    def locate(self, game: str, moment: Moment) -> int:
        at, turn, phase, time = moment
        if sum(given is not None for given in (at, turn, time)) > 1:
            raise Malformed("Give only one of 'at', 'turn' and 'time'.")
        if phase is not None and turn is None:
            raise Malformed("Say which 'turn' the phase is in.")
        if turn is not None:
            return self._start_of(game, turn, phase)
        if time is not None:
            with self.history(game) as history:
                return history.version_at(_in_utc(time))
        version = self.version(game)
        if at is not None and not 0 <= at <= version:
            raise NotFound(f"There is no event {at}. The last one is {version}.")
        return version if at is None else at

    def events(self, game: str, viewer: Viewer, after: int, upto: int, limit: int) -> list[Event]:
        return list(islice(viewer.sift(self._live.named_events(game, after, upto)), limit))

    def news(self, game: str, after: int) -> News:
        name = self._live.namer(game)
        rows = list(self._games.rows(game, after, after + NEWS_AT_A_TIME))
        events = [_written(row, name) for row in rows]
        has_ended = any(row.topic == "GameEnded" for row in rows[-1:])
        # Read last, so that no event reaches a token that was revoked before it happened.
        return News(events, has_ended, self.access_version(game))

    def access_version(self, game: str) -> int:
        access = self._access.access(game)
        return access.version + access.links.version

    def has_no_more(self, game: str, after: int) -> bool:
        return self._games.has_ended(game) and after >= self.version(game)

    def facts(self, game: str, viewer: Viewer, words: str) -> list[FactView]:
        """Those that stand and hold all these words, latest first."""
        table = self._latest(game).table
        with self.history(game) as history:
            return list(islice(matching_facts(history.facts(viewer), table, words), FACTS_FOUND))

    def views(
        self, game: str, viewer: Viewer, stops: Sequence[int], past: Past | None = None
    ) -> Iterator[GameView]:
        """At each of these events, in order, from one replay. They have no forms."""
        past, scenario = past or StoredPast(self._games, game), self.scenario(game, viewer)
        wording = self._live.definition(game).wording
        state = past.state_at(stops[0])
        for stop in stops:
            state = replay(state, past.events(state.version, stop), past.state_at)
            yield view_of(game, state, scenario, wording, viewer)

    def nearest_point(self, game: str, n: int) -> int:
        """Where a branch or a retraction that asks for `n` would go."""
        return nearest_point(StoredPast(self._games, game), self._latest(game), n)

    def tracks(self, game: str, viewer: Viewer, at: int | None) -> dict[str, list[TrackValue]]:
        with self.history(game, at) as history:
            return history.tracks(viewer)

    def arguments(self, game: str, viewer: Viewer, at: int | None) -> list[ArgumentEntry]:
        with self.history(game, at) as history:
            log = list(history.argument_log(viewer))
        name = self._live.namer(game)
        return argument_entries(each._replace(event=with_names(each.event, name)) for each in log)

    def board(self, game: str, viewer: Viewer) -> list[PieceView]:
        with self._read_models.reading() as sql:
            pieces = queries.board(sql, game, viewer)
        if not viewer.sees_everything:
            pieces += viewer.picture(self._latest(game).table._replace(pieces={}))
        table = Table(pieces={piece.id: piece for piece in pieces})
        words = Phrasebook(self._live.definition(game).wording, self.scenario(game, viewer), table)
        return [piece_view(piece, words) for piece in pieces]

    def rule_cited(self, game: str, rule: str) -> str:
        definition = self._live.definition(game)
        return Phrasebook(definition.wording, definition.scenario, State().table).rule(rule)

    def record(self, game: str, viewer: Viewer, *, is_named: bool = True) -> Iterator[bytes]:
        """With the checkpoint that was stored. History is never signed again on the way out."""
        size, note = self._games.signed(game)
        self._games.check_whole(game, size)
        seeds = self._live.open_seeds(game)
        entries = ((row.entry, row.event) for row in self._games.rows(game, 0, size))
        people = self._live.people.of(self._live.family(game)) if is_named else {}
        register = self._live.register.attestations(game, size)
        signer = self._games.signer(game)
        return record_lines(game, signer, entries, note, seeds, viewer, people, register)

    def write_record(self, game: str, viewer: Viewer, out: BinaryIO) -> None:
        out.writelines(self.record(game, viewer))

    @contextmanager
    def history(self, game: str, at: int | None = None) -> Iterator[History]:
        version = self.locate(game, Moment(at))
        with self._read_models.reading() as sql:
            yield History(sql, game, version)

    def _latest(self, game: str) -> State:
        return self._games.state_at(game, self.version(game))

    def _start_of(self, game: str, turn: int, phase: str | None) -> int:
        with self.history(game) as history:
            starts = history.phases(turn)
        if not starts:
            raise NotFound(f"The game has no turn {turn}.")
        found = next((start for start in starts if phase in (None, start.phase)), None)
        if found is None:
            hint = suggestion(phase or "", dict.fromkeys(start.phase for start in starts))
            raise NotFound(f"Turn {turn} has no phase '{shortened(phase or '')}'. {hint}")
        return first_wait(StoredPast(self._games, game), found.n, self.version(game))


def _written(row: GameRow, name: Callable[[str], str]) -> Written:
    event = with_names(row.event, name)
    json = row.entry.event if event is row.event else canonical(event.as_data())
    return Written(event.n, event.audience, event.channel, json)


def _if_it_resumes(rules: Game) -> Game | None:
    """A game whose rules have been changed under it can still be read."""
    with suppress(RulesFault):
        rules.resume()
        return rules
    return None


def _in_utc(time: datetime) -> str:
    try:
        return timestamp(time if time.tzinfo else time.replace(tzinfo=UTC))
    except OverflowError:
        raise Malformed("That time is out of range.") from None
