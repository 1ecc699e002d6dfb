"""Keeps the read models up with the log: each event exactly once, whichever process gets to it."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock

from domain import events as e
from domain.table import Table
from projections.read_models.updates import UNPROJECTED, Sql, Update, jumps, note_import
from service.errors import Damaged
from service.runtime.background import keep_doing
from service.store.database import Database
from service.store.games import GameStore
from service.store.rows import GameRow, Imported

_PASSED_OVER = {"CheckpointSigned", "KeyUsed", "FileStored", "DraftChanged"}
_BATCH = 200
"""Commands wait while one is written."""

log = logging.getLogger(__name__)


class ReadModelUpdater:
    def __init__(self, database: Database, games: GameStore) -> None:
        self._database = database
        self._games = games
        self._lock = Lock()

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        """The read models, with everything stored so far: a caller reads its own write."""
        goal = self._database.logged_to
        while True:
            with self._database.projected(goal) as sql:
                if sql is not None:
                    yield sql
                    return
            self.catch_up()

    def catch_up(self) -> None:
        goal = self._database.logged_to
        while self._database.projected_to < goal:
            # One batch at a time, so that nobody waits for a goal later than their own.
            with self._lock:
                if (position := self._database.projected_to) < goal:
                    self._project_batch(position)

    def lag(self) -> int:
        """How many positions of the log the read models have yet to pass."""
        return max(0, self._database.logged_to - self._database.projected_to)

    @contextmanager
    def following(self, on_change: Callable[[str], None]) -> Iterator[None]:
        """Follow in the background, and name each game that any process has added to."""
        stop, seen = Event(), self._database.logged_to

        def announce() -> None:
            nonlocal seen
            for _ in self._database.wakings(stop):
                changed = self._database.streams_changed(after=seen)
                for game in {_game_of(stream) for stream in changed}:
                    on_change(game)
                seen = max(changed.values(), default=seen)

        # Apart, so that live pages don't wait while a large import is projected.
        with keep_doing(announce, stop), keep_doing(self.catch_up, stop):
            yield

    def _project_batch(self, position: int) -> None:
        notifications = self._database.recorder.select_notifications(position + 1, _BATCH)
        # All reading comes first: a transaction must never wait for a second connection.
        versions, imported = {}, []
        wanted: defaultdict[str, list[tuple[e.Event, Table | None]]] = defaultdict(list)
        for notification in (each for each in notifications if each.topic not in _PASSED_OVER):
            with _unless_damaged():
                row = self._database.mapper.to_domain_event(notification)
                if isinstance(row, GameRow):
                    versions[row.originator_id] = row.originator_version
                    if row.topic not in UNPROJECTED:
                        wanted[row.originator_id].append((row.event, self._table_jumped_to(row)))
                elif isinstance(row, Imported):
                    imported.append(row.originator_id.removeprefix("origin/"))
        with self._database.projecting(position, notifications[-1].id) as sql:
            if sql is None:
                return
            for game, version in versions.items():
                update = Update(sql, game, version)
                for event, table in wanted[game]:
                    update.add(event, table)
                update.write()
            for game in imported:
                note_import(sql, game)

    def _table_jumped_to(self, row: GameRow) -> Table | None:
        game, event = row.originator_id, row.event
        return self._games.state_at(game, event.n).table if jumps(event) else None


def _game_of(stream: str) -> str:
    kind, _, rest = stream.partition("/")
    return rest.partition("/")[0] if kind in ("access", "drafts") else stream


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """One damaged game must not stop the list of all the others."""
    try:
        yield
    except (Damaged, KeyError) as damage:
        log.error("Left out of the read models: %s", damage)
