"""Games that are in play: each one loaded once, and used by one request at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice, takewhile
from threading import RLock
from typing import Any, NamedTuple, cast

from eventsourcing.application import LRUCache

from domain import embedding
from domain import events as e
from domain.engine.game import Game
from domain.engine.ruleset import Ruleset
from domain.errors import Stale
from domain.people import with_names
from domain.record.dice import SeededLuck, bot_rng
from domain.record.tree import Tree
from domain.rulesets import find_ruleset
from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.simulation.search import SearchingBots
from domain.state import State
from domain.values import plain
from domain.wording import Wording
from projections.views.game_view import DescribedPieces
from service.access.people import People
from service.errors import Damaged
from service.store.access import AccessStore
from service.store.games import GameStore, Generation, Signed, StoredPast
from service.store.keyring import Keyring
from service.store.register import Register
from service.store.rows import GameRow, Row
from service.store.snapshots import LoadedGame, snapshot_gap

_GAMES_KEPT = 256


class GameDefinition(NamedTuple):
    """What a game is played with. An old game's rules may be missing."""

    created: e.GameCreated
    scenario: Scenario
    ruleset: Ruleset[Any] | None

    @property
    def wording(self) -> Wording:
        return self.ruleset.wording if self.ruleset else Wording()


@dataclass
class LiveGame:
    """A game at its latest event, with the rules running."""

    id: str
    game: Game
    tree: Tree
    seed: bytes
    last_snapshot: int = 0
    is_imported: bool = False

    def __post_init__(self) -> None:
        self.bots = SearchingBots(self.game, partial(bot_rng, self.seed))
        self.described: defaultdict[Viewer, DescribedPieces] = defaultdict(DescribedPieces)


class LiveGames:
    def __init__(
        self,
        games: GameStore,
        access_store: AccessStore,
        keyring: Keyring,
        people: People,
        register: Register,
        on_change: Callable[[str], None],
    ) -> None:
        self._games = games
        self._access = access_store
        self._keyring = keyring
        self.people = people
        self.register = register
        self._on_change = on_change
        self._loaded: LRUCache[str, LiveGame] = LRUCache(_GAMES_KEPT)
        self._locks: defaultdict[str, RLock] = defaultdict(RLock)
        self._definition_in = lru_cache(_GAMES_KEPT)(self._unpack)
        self._scenario_in = lru_cache(_GAMES_KEPT)(self._sift_scenario)

    def family(self, game: str) -> str:
        """The id of its first ancestor, or its own."""
        return self._games.lineage(game)[0].game

    def definition(self, game: str) -> GameDefinition:
        return self._definition_in(self._holder_of_scenario(game))

    def namer(self, game: str) -> Callable[[str], str]:
        return self.people.namer(self.family(game))

    def named_events(self, game: str, after: int, upto: int) -> Iterator[e.Event]:
        """For people to read. The rules and the record have references in place of the names."""
        name = self.namer(game)
        return (with_names(row.event, name) for row in self._games.rows(game, after, upto))

    def scenario_for(self, game: str, viewer: Viewer) -> Scenario:
        return self._scenario_in(self._holder_of_scenario(game), viewer)

    def seeds(self, game: str) -> dict[int, bytes]:
        """Its own and its ancestors', by the event that committed each."""
        return {
            first: self._keyring.unseal(self._access.access(owner).sealed_seed, owner)
            for owner, first, _ in self._games.lineage(game)
        }

    def open_seeds(self, game: str) -> list[bytes]:
        """Of those games in its record that have ended."""
        seeds, lineage = self.seeds(game), self._games.lineage(game)
        return [seeds[first] for owner, first, _ in lineage if self._games.has_ended(owner)]

    def game_at(self, game: str, state: State, seeds: dict[int, bytes]) -> Game:
        """The rules, taken up at a state of this game."""
        created, scenario, ruleset = self.definition(game)
        if ruleset is None:
            rules = f"{created.ruleset}, version {created.ruleset_version}"
            raise Stale(f"This game can be read but not played: its rules ({rules}) are missing.")
        return Game(ruleset, scenario, SeededLuck(seeds), StoredPast(self._games, game), state)

    def looking_at(self, game: str, state: State) -> Game:
        """The same, but not to be played. What it rolls tells nothing of the game's own dice."""
        return self.game_at(game, state, defaultdict(bytes))

    @contextmanager
    def held(self, game: str) -> Iterator[LiveGame]:
        """Whatever is played and not saved by the end of the block is forgotten."""
        self._games.lineage(game)
        with self._locks[game]:
            live_game = self._current(game)
            try:
                yield live_game
            finally:
                if live_game.game.journal.unsaved:
                    with suppress(KeyError):
                        self._loaded.get(game, evict=True)

    def save(self, *live_games: LiveGame, also: Iterable[Row] = ()) -> list[Signed]:
        """In one transaction."""
        if any(live_game.is_imported for live_game in live_games):
            raise Stale("This game was imported, and takes no more events. Branch it to play on.")
        batches = [self._games.sign(s.id, s.tree, s.game.journal.unsaved) for s in live_games]
        self.register.append_with(batches, live_games[0].game.scenario.id, also)
        for live_game, batch in zip(live_games, batches, strict=True):
            journal = live_game.game.journal
            if _snapshot_is_due(live_game):
                before = LoadedGame(journal.saved, live_game.tree)
                self._games.take_snapshots(live_game.id, before, batch.rows)
                live_game.last_snapshot = batch.tree.size
            live_game.tree = batch.tree
            journal.mark_saved()
            self._on_change(live_game.id)
        return batches

    def _current(self, game: str) -> LiveGame:
        version = self._games.version(game)
        with suppress(KeyError):
            live_game = self._loaded.get(game)
            if live_game.tree.size == version:
                return live_game
            if live_game.tree.size > version:
                raise Damaged(f"The latest events of game {game} have gone from the database.")
        state, tree = self._games.load(game, version)
        seeds = self.seeds(game)
        rules = self.game_at(game, state, seeds)
        rules.naming = self.people.naming(self.family(game))
        is_imported = self._games.origin(game) is not None
        last_snapshot = self._games.last_snapshot(game)
        live_game = LiveGame(game, rules, tree, seeds[state.dice.seed], last_snapshot, is_imported)
        self._loaded.put(game, live_game)
        return live_game

    def _holder_of_scenario(self, game: str) -> Generation:
        """A branch has its parent's scenario, unless it amends that."""
        return next(each for each in reversed(self._games.lineage(game)) if each.has_a_scenario)

    def _unpack(self, holder: Generation) -> GameDefinition:
        game, first, _ = holder
        last = self._games.checkpoint(game, covering=first).originator_version
        self._games.check_whole(game, last)
        created = next(self._games.rows(game, 0, 1)).event.data
        assert isinstance(created, e.GameCreated)
        scenario = scenario_in(list(self._games.rows(game, first - 1, last)))
        ruleset = find_ruleset(created.ruleset, created.ruleset_version)
        return GameDefinition(created, scenario, ruleset)

    def _sift_scenario(self, holder: Generation, viewer: Viewer) -> Scenario:
        return viewer.scenario(self._definition_in(holder).scenario)


def scenario_in(rows: Sequence[GameRow]) -> Scenario:
    """Its parts follow a game's first event."""
    following = (row.event.data for row in islice(rows, 1, None))
    parts = takewhile(lambda data: isinstance(data, e.ScenarioPart), following)
    return Scenario.model_validate(plain(embedding.merge(cast("Iterator[e.ScenarioPart]", parts))))


def _snapshot_is_due(live_game: LiveGame) -> bool:
    """Also after a branch or a retraction, which would otherwise cost a second load."""
    state, unsaved = live_game.game.state, live_game.game.journal.unsaved
    return state.version - live_game.last_snapshot >= snapshot_gap(state) or any(
        isinstance(event.data, e.GameBranched | e.Retracted) for event in unsaved
    )
