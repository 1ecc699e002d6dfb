"""Loading games by replay, checked against their signatures, and adding to them."""

import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple, TypeVar, cast

from eventsourcing.application import Repository
from eventsourcing.persistence import IntegrityError, PersistenceError

from domain import events as e
from domain.errors import NotFound, Stale, shortened
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.leaves import SALT_BYTES, Entry
from domain.record.reading import MAX_LINE_BYTES
from domain.record.tree import Tree
from domain.state import State, replay
from service.errors import Damaged, TooLarge, Unavailable
from service.store import snapshots
from service.store.database import Database
from service.store.keyring import Keyring
from service.store.rows import Blob, CheckpointSigned, GameRow, Row, bytes_of
from service.store.signing import Origin, Signing, origin_of
from service.store.snapshots import LoadedGame, VoidSnapshot

T = TypeVar("T")

_ROWS_AT_A_TIME = 1000
_TRIES = 20

log = logging.getLogger(__name__)


class Generation(NamedTuple):
    """A game, the first event that is its own, and whether its scenario follows that."""

    game: str
    first: int
    has_a_scenario: bool


class Signed(NamedTuple):
    """Events made ready to store: their rows, and the tree and checkpoint that they lead to."""

    rows: list[GameRow]
    checkpoints: list[CheckpointSigned]
    tree: Tree


class Overtaken(Exception):
    """Another process added to the game first. Nothing was stored."""


def retrying(attempt: Callable[[], T]) -> T:
    for _ in range(_TRIES):
        try:
            return attempt()
        except Overtaken:
            continue
    raise Unavailable("The game kept changing under this command. Try it again.")


class GameStore:
    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self._keyring = keyring
        self._without_snapshots: Repository[str] = Repository(database.events)
        self._signing = Signing(keyring)
        self._ended: set[str] = set()
        self._sound: defaultdict[str, set[str]] = defaultdict(set)
        """By their first ancestor: the games that this process has checked from end to end."""
        self.lineage = lru_cache(maxsize=4096)(self._lineage)

    def _lineage(self, game: str) -> tuple[Generation, ...]:
        """Its ancestors, oldest first, and then the game itself."""
        lineage: list[Generation] = []
        while True:
            first = next(self._database.events.get(game, limit=1), None)
            if not isinstance(first, GameRow) and lineage:
                raise Damaged(f"The parent of game {lineage[0].game} is missing from the database.")
            if not isinstance(first, GameRow):
                raise NotFound(f"There is no game '{shortened(game)}'.")
            if lineage and first.originator_version >= lineage[0].first:
                raise first.damaged()
            has_a_scenario = getattr(first.event.data, "amends", True)
            lineage.insert(0, Generation(game, first.originator_version, has_a_scenario))
            if not isinstance(first.event.data, e.GameBranched):
                return tuple(lineage)
            game = first.event.data.parent

    def exists(self, game: str) -> bool:
        return self._database.version_of(game) > 0

    def ids(self) -> list[str]:
        """Of every game that has left its first event or its sealed seed in the store."""
        with self._database.reading() as sql:
            streams = sql(
                "SELECT originator_id FROM stored_events WHERE topic IN (?, ?, ?)",
                *("GameCreated", "GameBranched", "SeedSealed"),
            )
        return sorted({str(stream).removeprefix("access/") for (stream,) in streams})

    def origin(self, game: str) -> Origin | None:
        """None for a game that was played here."""
        row = next(self._database.events.get(origin_of(game), desc=True, limit=1), None)
        return self._signing.read_origin(game, row) if row else None

    def signer(self, game: str) -> VerifierKey:
        origin = self.origin(game)
        return origin.key if origin else self._keyring.signer.verifier

    def signed(self, game: str) -> tuple[int, str]:
        """How many events the game has, and its signer's checkpoint for them."""
        latest, origin = self.checkpoint(game), self.origin(game)
        if origin and origin.note is None:
            raise Stale(
                f"Game {game} is here only as the start of an imported branch, whose record holds"
                " its events."
            )
        return latest.originator_version, (origin and origin.note) or latest.note

    def owner(self, game: str, n: int) -> str:
        """The game, or the ancestor, that event `n` was made in."""
        lineage = self.lineage(game)
        return next((each.game for each in reversed(lineage) if each.first <= n), lineage[0].game)

    def checkpoint(self, game: str, covering: int | None = None) -> CheckpointSigned:
        """The first that covers this event, or else the latest."""
        after = None if covering is None else covering - 1
        stream = _checkpoints_of(game)
        found = next(self._database.events.get(stream, gt=after, desc=after is None, limit=1), None)
        if not isinstance(found, CheckpointSigned):
            self.lineage(game)
            raise Damaged(f"A checkpoint of game {game} is missing from the database.")
        return found

    def version(self, game: str) -> int:
        return self.checkpoint(game).originator_version

    def has_ended(self, game: str) -> bool:
        """By what was signed, since this is what opens a seed. Only ended games are imported."""
        if game not in self._ended:
            last = self._database.recorder.select_events(game, desc=True, limit=1)
            seems_over = any(row.topic == "GameEnded" for row in last)
            if self.origin(game) or (seems_over and self.state_at(game, self.version(game)).ending):
                self._ended.add(game)
        return game in self._ended

    def rows(self, game: str, after: int, upto: int) -> Iterator[GameRow]:
        """Inherited ones too."""
        for owner, start, stop in self._pages(game, after, upto):
            for row in self._database.recorder.select_events(owner, gt=start, lte=stop):
                yield GameRow(owner, row.originator_version, row.topic, bytes_of(row))

    def _pages(self, game: str, after: int, upto: int) -> Iterator[tuple[str, int, int]]:
        lineage = self.lineage(game)
        ends = [each.first - 1 for each in lineage[1:]] + [upto]
        for (owner, first, _), last in zip(lineage, ends, strict=True):
            for start in range(max(after, first - 1), min(last, upto), _ROWS_AT_A_TIME):
                yield owner, start, min(start + _ROWS_AT_A_TIME, last, upto)

    def state_at(self, game: str, n: int) -> State:
        return self.load(game, n).state

    def load(self, game: str, n: int) -> LoadedGame:
        if n == 0:
            return LoadedGame(State(), Tree())
        owner = self.owner(game, n)
        with self._noticing_damage(owner):
            try:
                loaded = self._replay(self._database.repository, owner, n)
            except VoidSnapshot:
                log.warning("A snapshot of %s is void. `whitecell rebuild` replaces it.", owner)
                loaded = self._replay(self._without_snapshots, owner, n)
            self._check(owner, loaded.tree, n)
        return loaded

    def check_whole(self, game: str, upto: int) -> None:
        """Every event from the first, with no snapshot taken on trust."""
        with self._noticing_damage(game):
            self._check(game, Tree(), upto)

    def check_everything(self, game: str) -> int:
        """The events, each of the game's own checkpoints, and that it loads. Counts the second."""
        if not self.exists(game):
            raise Damaged(f"The events of game {game} are missing from the database.")
        self._check_to_the_end(game)
        first, version = self.lineage(game)[-1].first, self.version(game)
        tree, count = Tree(), 0
        while tree.size < version:
            tree, count = self._check(game, tree, max(tree.size + 1, first)), count + 1
        self.load(game, tree.size)
        return count

    def _check_to_the_end(self, game: str) -> None:
        # These are read first, so that a write by another process can't look like a loss.
        reached = max(self._database.version_of(game), self.last_snapshot(game))
        version = self.version(game)
        if reached > version:
            raise Damaged(f"Game {game} got to event {reached}, but is signed only to {version}.")
        self.check_whole(game, version)

    def _check(self, game: str, tree: Tree, upto: int) -> Tree:
        """That the tree, with the rows after it, is what was signed for event `upto`."""
        checkpoint = self.checkpoint(game, covering=upto)
        size = checkpoint.originator_version
        tree = tree.extended(row.entry.leaf for row in self.rows(game, tree.size, size))
        found = Checkpoint(game, tree.size, tree.root)
        if tree.size != size or not self._signing.vouches_for(checkpoint.note, found):
            raise Damaged(f"The stored events of game {game} are not those that were signed.")
        return tree

    @contextmanager
    def _noticing_damage(self, game: str) -> Iterator[None]:
        """Once any is seen, the game's family is checked afresh before it is signed again."""
        try:
            yield
        except Damaged:
            self._sound.pop(self.lineage(game)[0].game, None)
            raise

    def _replay(self, repository: Repository[str], game: str, n: int) -> LoadedGame:
        def project(_: object, stored: Iterable[Any]) -> LoadedGame:
            rows = list(stored)
            if not rows:
                raise Damaged(f"Events of game {game} are missing from the database.")
            if isinstance(rows[0], GameRow):
                start = self.load(game, self.lineage(game)[-1].first - 1)
            else:
                start = snapshots.restore(rows.pop(0), self._keyring)
            return self._advanced(game, start, rows)

        # The library's types ask for an `id` and a `version` that it only uses in its own cache.
        loaded: LoadedGame = repository.get(game, version=n, projector_func=cast("Any", project))
        if loaded.state.version != n:
            raise Damaged(f"Events of game {game} are missing from the database.")
        return loaded

    def _advanced(self, game: str, start: LoadedGame, rows: Sequence[GameRow]) -> LoadedGame:
        tree = start.tree.extended(row.entry.leaf for row in rows)
        events = (row.event for row in rows)
        try:
            return LoadedGame(replay(start.state, events, lambda n: self.state_at(game, n)), tree)
        except (KeyError, TypeError, ValueError, RecursionError):
            raise Damaged(f"The stored events of game {game} make no sense.") from None

    def sign(self, game: str, tree: Tree, events: Sequence[e.Event]) -> Signed:
        """Once for each command, since each bot's answer is a command of its own."""
        match events[0].data:
            case e.GameCreated():
                family = self._sound[game]
            case e.GameBranched(parent=parent):
                family = self._require_sound(parent)
            case _:
                family = self._require_sound(game)
        family.add(game)
        commands = groupby(events, key=lambda event: event.cause)
        rows = ([_row_of(game, event) for event in command] for _, command in commands)
        return _checkpointed(game, tree, rows, self._signing.sign)

    def _require_sound(self, game: str) -> set[str]:
        """Loading trusts a snapshot. Before it first signs, a process checks beneath that too."""
        root = self.lineage(game)[0].game
        if game not in self._sound[root]:
            self._check_to_the_end(game)
            self._sound[root].add(game)
        return self._sound[root]

    def adopt(
        self, game: str, tree: Tree, rows: Sequence[GameRow], origin: Origin
    ) -> tuple[Signed, Row]:
        """Rows of a verified record, made ready to store along with who signed them."""
        starts = [0, *(i for i, row in enumerate(rows) if i and row.topic == "CommandGiven")]
        commands = (rows[start:stop] for start, stop in pairwise([*starts, len(rows)]))
        batch = _checkpointed(game, tree, commands, self._signing.note_import)
        return batch, self._signing.origin_row(game, batch.tree.size, origin)

    def append(self, batches: Sequence[Signed], others: Iterable[Row] = ()) -> None:
        """All of it or none of it, and on disk before this returns."""
        rows: list[Blob | Row] = []
        for batch in batches:
            rows += [*batch.rows, *batch.checkpoints]
        try:
            self._database.put(*rows, *others)
        except PersistenceError as error:
            # An error doesn't mean that nothing was stored: the reply may be all that was lost.
            if self._holds(batches[-1].rows[-1]):
                return
            if isinstance(error, IntegrityError):
                raise Overtaken from error
            raise Unavailable(f"The store can't be written to: {error}.") from error

    def _holds(self, row: GameRow) -> bool:
        n = row.originator_version
        found = next(self._database.events.get(row.originator_id, gt=n - 1, lte=n), None)
        return isinstance(found, Blob) and found.state == row.state

    def take_snapshots(self, game: str, loaded: LoadedGame, rows: Iterable[GameRow]) -> None:
        """Along rows that are known to be sound, and at their end.

        A failure costs only speed, so it never fails a command.
        """
        assert self._database.snapshots
        rows = iter(rows)
        try:
            while stretch := list(islice(rows, snapshots.snapshot_gap(loaded.state))):
                loaded = self._advanced(game, loaded, stretch)
                self._database.snapshots.put([snapshots.take(game, loaded, self._keyring)])
        except PersistenceError as error:
            log.warning("Could not store a snapshot of game %s: %s", game, error)

    def retake_snapshots(self, game: str) -> None:
        first, version = self.lineage(game)[-1].first, self.version(game)
        start = self.load(game, first - 1)
        self._check(game, start.tree, version)
        self.take_snapshots(game, start, self.rows(game, first - 1, version))

    def last_snapshot(self, game: str) -> int:
        assert self._database.snapshots
        latest = next(self._database.snapshots.get(game, desc=True, limit=1), None)
        return latest.originator_version if latest else 0


class StoredPast:
    """One game's stored events, as the engine asks for them."""

    def __init__(self, games: GameStore, game: str) -> None:
        self._games = games
        self._game = game

    def events(self, after: int, upto: int) -> Iterator[e.Event]:
        return (row.event for row in self._games.rows(self._game, after, upto))

    def state_at(self, n: int) -> State:
        return self._games.state_at(self._game, n)


def _checkpoints_of(game: str) -> str:
    return f"checkpoints/{game}"


def _row_of(game: str, event: e.Event) -> GameRow:
    row = GameRow.of(game, event, Entry.of(event.as_data(), secrets.token_bytes(SALT_BYTES)))
    if len(row.state) > MAX_LINE_BYTES:
        raise TooLarge("That would make an event larger than 1 MB.")
    return row


def _checkpointed(
    game: str,
    tree: Tree,
    commands: Iterable[Sequence[GameRow]],
    note_for: Callable[[Checkpoint], str],
) -> Signed:
    stream, rows, checkpoints = _checkpoints_of(game), list[GameRow](), []
    for command in commands:
        tree = tree.extended(row.entry.leaf for row in command)
        note = note_for(Checkpoint(game, tree.size, tree.root))
        rows += command
        checkpoints.append(
            CheckpointSigned(originator_id=stream, originator_version=tree.size, note=note)
        )
    return Signed(rows, checkpoints, tree)
