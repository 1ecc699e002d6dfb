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
from domain.engine.bots import Bots
from domain.engine.game import Game
from domain.engine.ruleset import Ruleset
from domain.errors import Stale
from domain.record.dice import SeededLuck, whims
from domain.record.tree import Tree
from domain.rulesets import find_ruleset
from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.state import State
from domain.values import plain
from domain.wording import Wording
from service.errors import Damaged
from service.keyring import Keyring
from service.store.access import Doors
from service.store.games import Games, Signed, StoredPast
from service.store.rows import GameRow, Row
from service.store.snapshots import Standing, snapshot_gap

_GAMES_KEPT = 256


class Box(NamedTuple):
    """What a game and all its branches are played with. An old game's rules may be missing."""

    created: e.GameCreated
    scenario: Scenario
    ruleset: Ruleset[Any] | None

    @property
    def wording(self) -> Wording:
        return self.ruleset.wording if self.ruleset else Wording()


@dataclass
class Sitting:
    """A game at its latest event, with the rules running."""

    id: str
    game: Game
    tree: Tree
    seed: bytes
    last_snapshot: int = 0
    is_imported: bool = False

    def __post_init__(self) -> None:
        self.bots = Bots(self.game, partial(whims, self.seed))


class Tables:
    def __init__(
        self, games: Games, doors: Doors, keyring: Keyring, on_change: Callable[[str], None]
    ) -> None:
        self._games = games
        self._doors = doors
        self._keyring = keyring
        self._on_change = on_change
        self._sittings: LRUCache[str, Sitting] = LRUCache(_GAMES_KEPT)
        self._locks: defaultdict[str, RLock] = defaultdict(RLock)
        self._box_of_root = lru_cache(_GAMES_KEPT)(self._unpack)
        self._scenario_of_root = lru_cache(_GAMES_KEPT)(self._sift_scenario)

    def box(self, game: str) -> Box:
        return self._box_of_root(self._games.lineage(game)[0].game)

    def scenario_for(self, game: str, viewer: Viewer) -> Scenario:
        return self._scenario_of_root(self._games.lineage(game)[0].game, viewer)

    def seeds(self, game: str) -> dict[int, bytes]:
        """Its own and its ancestors', by the event that committed each."""
        return {
            first: self._keyring.unseal(self._doors.access(owner).sealed_seed, owner)
            for owner, first in self._games.lineage(game)
        }

    def open_seeds(self, game: str) -> list[bytes]:
        """Of those games in its record that have ended."""
        seeds, lineage = self.seeds(game), self._games.lineage(game)
        return [seeds[first] for owner, first in lineage if self._games.has_ended(owner)]

    def game_at(self, game: str, state: State, seeds: dict[int, bytes]) -> Game:
        """The rules, taken up at a state of this game."""
        created, scenario, ruleset = self.box(game)
        if ruleset is None:
            rules = f"{created.ruleset}, version {created.ruleset_version}"
            raise Stale(f"This game can be read but not played: its rules ({rules}) are missing.")
        return Game(ruleset, scenario, SeededLuck(seeds), StoredPast(self._games, game), state)

    def looking_at(self, game: str, state: State) -> Game:
        """The same, but not to be played. What it rolls tells nothing of the game's own dice."""
        return self.game_at(game, state, defaultdict(bytes))

    @contextmanager
    def sitting(self, game: str) -> Iterator[Sitting]:
        """Whatever is played and not saved by the end of the block is forgotten."""
        self._games.lineage(game)
        with self._locks[game]:
            sitting = self._current(game)
            try:
                yield sitting
            finally:
                if sitting.game.journal.unsaved:
                    with suppress(KeyError):
                        self._sittings.get(game, evict=True)

    def save(self, *sittings: Sitting, also: Iterable[Row] = ()) -> list[Signed]:
        """In one transaction."""
        if any(sitting.is_imported for sitting in sittings):
            raise Stale("This game was imported, and takes no more events. Branch it to play on.")
        batches = [self._games.sign(s.id, s.tree, s.game.journal.unsaved) for s in sittings]
        self._games.append(batches, also)
        for sitting, batch in zip(sittings, batches, strict=True):
            journal = sitting.game.journal
            if _snapshot_is_due(sitting):
                before = Standing(journal.saved, sitting.tree)
                self._games.take_snapshots(sitting.id, before, batch.rows)
                sitting.last_snapshot = batch.tree.size
            sitting.tree = batch.tree
            journal.mark_saved()
            self._on_change(sitting.id)
        return batches

    def _current(self, game: str) -> Sitting:
        version = self._games.version(game)
        with suppress(KeyError):
            sitting = self._sittings.get(game)
            if sitting.tree.size == version:
                return sitting
            if sitting.tree.size > version:
                raise Damaged(f"The latest events of game {game} have gone from the database.")
        state, tree = self._games.standing(game, version)
        seeds = self.seeds(game)
        rules = self.game_at(game, state, seeds)
        is_imported = self._games.origin(game) is not None
        last_snapshot = self._games.last_snapshot(game)
        sitting = Sitting(game, rules, tree, seeds[state.dice.seed], last_snapshot, is_imported)
        self._sittings.put(game, sitting)
        return sitting

    def _unpack(self, root: str) -> Box:
        creation = self._games.checkpoint(root, covering=1).originator_version
        self._games.check_whole(root, creation)
        rows = list(self._games.rows(root, 0, creation))
        created = rows[0].event.data
        assert isinstance(created, e.GameCreated)
        ruleset = find_ruleset(created.ruleset, created.ruleset_version)
        return Box(created, scenario_in(rows), ruleset)

    def _sift_scenario(self, root: str, viewer: Viewer) -> Scenario:
        return viewer.scenario(self._box_of_root(root).scenario)


def scenario_in(rows: Sequence[GameRow]) -> Scenario:
    """Its parts follow a game's first event."""
    following = (row.event.data for row in islice(rows, 1, None))
    parts = takewhile(lambda data: isinstance(data, e.ScenarioPart), following)
    return Scenario.model_validate(plain(embedding.merge(cast("Iterator[e.ScenarioPart]", parts))))


def _snapshot_is_due(sitting: Sitting) -> bool:
    """Also after a branch or a retraction, which would otherwise cost a second load."""
    state, unsaved = sitting.game.state, sitting.game.journal.unsaved
    return state.version - sitting.last_snapshot >= snapshot_gap(state) or any(
        isinstance(event.data, e.GameBranched | e.Retracted) for event in unsaved
    )
