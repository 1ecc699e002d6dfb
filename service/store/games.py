"""Loading games by replay, checked against their signatures, and adding to them."""

import logging
import secrets
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Any, NamedTuple, cast

from eventsourcing.application import Repository
from eventsourcing.persistence import IntegrityError, PersistenceError

from domain import events as e
from domain.errors import NotFound, shortened
from domain.record.checkpoints import Checkpoint
from domain.record.leaves import SALT_BYTES, Entry
from domain.record.reading import MAX_LINE_BYTES
from domain.record.tree import Tree
from domain.seats import ALL
from domain.state import State, replay
from service.errors import Damaged, TooLarge, Unavailable
from service.keyring import Keyring
from service.store import snapshots
from service.store.database import Database
from service.store.rows import Blob, CheckpointSigned, GameRow, Row
from service.store.snapshots import Standing, VoidSnapshot

_ROWS_AT_A_TIME = 1000

log = logging.getLogger(__name__)


class Generation(NamedTuple):
    """A game, and the first event that is its own."""

    game: str
    first: int


class Signed(NamedTuple):
    """Events made ready to store: their rows, and the tree and checkpoint that they lead to."""

    rows: list[GameRow]
    checkpoints: list[CheckpointSigned]
    tree: Tree


class Overtaken(Exception):
    """Another process added to the game first. Nothing was stored."""


class Games:
    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self._keyring = keyring
        self._without_snapshots: Repository[str] = Repository(database.events)
        self.lineage = lru_cache(maxsize=4096)(self._lineage)

    def _lineage(self, game: str) -> tuple[Generation, ...]:
        """Its ancestors, oldest first, and then the game itself."""
        lineage: list[Generation] = []
        while True:
            first = next(self._database.events.get(game, limit=1), None)
            if not isinstance(first, GameRow):
                raise NotFound(f"There is no game '{shortened(game)}'.")
            if lineage and first.originator_version >= lineage[0].first:
                raise first.damaged()
            lineage.insert(0, Generation(game, first.originator_version))
            if not isinstance(first.event.data, e.GameBranched):
                return tuple(lineage)
            game = first.event.data.parent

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
        """By what was signed, since this is what opens a seed."""
        return self.state_at(game, self.version(game)).ending is not None

    def rows(self, game: str, after: int, upto: int) -> Iterator[GameRow]:
        """Inherited ones too, a page at a time."""
        lineage = self.lineage(game)
        ends = [each.first - 1 for each in lineage[1:]] + [upto]
        for (owner, first), last in zip(lineage, ends, strict=True):
            for start in range(max(after, first - 1), min(last, upto), _ROWS_AT_A_TIME):
                stop = min(start + _ROWS_AT_A_TIME, last, upto)
                page = self._database.events.get(owner, gt=start, lte=stop)
                yield from cast("Iterator[GameRow]", page)

    def state_at(self, game: str, n: int) -> State:
        return self.standing(game, n).state

    def standing(self, game: str, n: int) -> Standing:
        if n == 0:
            return Standing(State(), Tree())
        owner = self.owner(game, n)
        try:
            standing = self._replay(self._database.repository, owner, n)
        except VoidSnapshot:
            log.warning("A snapshot of game %s is void. `whitecell rebuild` replaces it.", owner)
            standing = self._replay(self._without_snapshots, owner, n)
        self._check(owner, standing.tree, n)
        return standing

    def check_whole(self, game: str, upto: int) -> None:
        """Every event from the first, with no snapshot taken on trust."""
        self._check(game, Tree(), upto)

    def _check(self, game: str, tree: Tree, upto: int) -> None:
        """That the tree, with the rows after it, is what was signed for event `upto`."""
        checkpoint = self.checkpoint(game, covering=upto)
        rest = self.rows(game, tree.size, checkpoint.originator_version)
        tree = tree.extended(map(_checked_leaf, rest))
        is_as_signed = checkpoint.note.startswith(Checkpoint(game, tree.size, tree.root).text)
        if not is_as_signed or not self._keyring.signer.verifier.has_signed(checkpoint.note):
            raise Damaged(f"The stored events of game {game} are not those that were signed.")

    def _replay(self, repository: Repository[str], game: str, n: int) -> Standing:
        def project(_: object, stored: Iterable[Any]) -> Standing:
            rows = list(stored)
            if not rows:
                raise Damaged(f"Events of game {game} are missing from the database.")
            if isinstance(rows[0], GameRow):
                start = self.standing(game, self.lineage(game)[-1].first - 1)
            else:
                start = snapshots.restore(rows.pop(0), self._keyring)
            return self._advanced(game, start, rows)

        # The library's types ask for an `id` and a `version` that it only uses in its own cache.
        standing: Standing = repository.get(game, version=n, projector_func=cast("Any", project))
        if standing.state.version != n:
            raise Damaged(f"Events of game {game} are missing from the database.")
        return standing

    def _advanced(self, game: str, start: Standing, rows: Sequence[GameRow]) -> Standing:
        tree = start.tree.extended(map(_checked_leaf, rows))
        events = (row.event for row in rows)
        try:
            return Standing(replay(start.state, events, lambda n: self.state_at(game, n)), tree)
        except (KeyError, RecursionError):
            raise Damaged(f"The stored events of game {game} make no sense.") from None

    def sign(self, game: str, tree: Tree, events: Sequence[e.Event]) -> Signed:
        """Once for each command, since each bot's answer is a command of its own."""
        rows: list[GameRow] = []
        checkpoints = []
        for _, command in groupby(events, key=lambda event: event.cause):
            added = [_row_of(game, event) for event in command]
            tree = tree.extended(row.entry.leaf for row in added)
            note = self._keyring.signer.sign(Checkpoint(game, tree.size, tree.root))
            stream = _checkpoints_of(game)
            rows += added
            checkpoints.append(
                CheckpointSigned(originator_id=stream, originator_version=tree.size, note=note)
            )
        return Signed(rows, checkpoints, tree)

    def append(self, batches: Sequence[Signed], others: Iterable[Row] = ()) -> None:
        """All of it or none of it, and on disk before this returns."""
        rows = [row for batch in batches for row in (*batch.rows, *batch.checkpoints)]
        try:
            self._database.save(*rows, *others)  # type: ignore[arg-type]
        except PersistenceError as error:
            # An error doesn't mean that nothing was stored: the reply may be all that was lost.
            if self._holds(batches[0].rows[0]):
                return
            if isinstance(error, IntegrityError):
                raise Overtaken from error
            raise Unavailable(f"The store can't be written to: {error}.") from error

    def _holds(self, row: GameRow) -> bool:
        n = row.originator_version
        found = next(self._database.events.get(row.originator_id, gt=n - 1, lte=n), None)
        return isinstance(found, Blob) and found.state == row.state

    def take_snapshots(self, game: str, standing: Standing, rows: Iterable[GameRow]) -> None:
        """Along rows that are known to be sound, and at their end.

        A failure costs only speed, so it never fails a command.
        """
        assert self._database.snapshots
        rows = iter(rows)
        try:
            while stretch := list(islice(rows, snapshots.snapshot_gap(standing.state))):
                standing = self._advanced(game, standing, stretch)
                self._database.snapshots.put([snapshots.take(game, standing, self._keyring)])
        except PersistenceError as error:
            log.warning("Could not store a snapshot of game %s: %s", game, error)

    def retake_snapshots(self, game: str) -> None:
        first, version = self.lineage(game)[-1].first, self.version(game)
        start = self.standing(game, first - 1)
        self._check(game, start.tree, version)
        self.take_snapshots(game, start, self.rows(game, first - 1, version))

    def last_snapshot(self, game: str) -> int:
        assert self._database.snapshots
        latest = next(self._database.snapshots.get(game, desc=True, limit=1), None)
        return latest.originator_version if latest else 0


class StoredPast:
    """One game's stored events, as the engine asks for them."""

    def __init__(self, games: Games, game: str) -> None:
        self._games = games
        self._game = game

    def events(self, after: int, upto: int) -> Iterator[e.Event]:
        return (row.event for row in self._games.rows(self._game, after, upto))

    def state_at(self, n: int) -> State:
        return self._games.state_at(self._game, n)


def _checkpoints_of(game: str) -> str:
    return f"checkpoints/{game}"


def _row_of(game: str, event: e.Event) -> GameRow:
    line = Entry.of(event.as_data(), secrets.token_bytes(SALT_BYTES)).line()
    if len(line) > MAX_LINE_BYTES:
        raise TooLarge("That would make an event larger than 1 MB.")
    return GameRow(game, event.n, event.type, line)


def _checked_leaf(row: GameRow) -> bytes:
    leaf, salt, text = row.entry
    if Entry.of_text(text, row.event.audience == ALL, salt).leaf != leaf:
        raise row.damaged()
    return leaf
