"""Keeps the read models up with the log: each event exactly once, whichever process gets to it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread

from projections.read_models import Sql, jumps, note_version, project
from service.errors import Damaged
from service.store.database import Database
from service.store.games import Games
from service.store.rows import GameRow

_BATCH = 1000
_POLL_SECONDS = 0.25

log = logging.getLogger(__name__)


class Follower:
    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games
        self._lock = Lock()

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        """The read models, with everything stored so far: a caller reads its own write."""
        self.catch_up()
        with self._database.reading() as sql:
            yield sql

    def catch_up(self) -> None:
        goal = self._database.recorder.max_notification_id() or 0
        with self._lock:
            while (position := self._database.projected_to) < goal:
                self._project_batch(position)

    @contextmanager
    def following(self, on_change: Callable[[str], None]) -> Iterator[None]:
        """Follow in the background, and name each game that any process has added to."""
        stop = Event()
        thread = Thread(target=self._follow, args=(stop, on_change), name="follower", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _follow(self, stop: Event, on_change: Callable[[str], None]) -> None:
        recorder = self._database.recorder
        seen = recorder.max_notification_id() or 0
        while not stop.wait(_POLL_SECONDS):
            try:
                while news := recorder.select_notifications(seen + 1, _BATCH):
                    for game in {str(each.originator_id).removeprefix("access/") for each in news}:
                        on_change(game)
                    seen = news[-1].id
                self.catch_up()
            except Exception:
                log.exception("Could not update the read models. Trying again.")

    def _project_batch(self, position: int) -> None:
        notifications = self._database.recorder.select_notifications(position + 1, _BATCH)
        # All reading comes first. A writer that is waiting for the library's pool keeps readers
        # out of it, so a read from inside this transaction could deadlock.
        batch = []
        for notification in notifications:
            with _unless_damaged():
                row = self._database.mapper.to_domain_event(notification)
                if isinstance(row, GameRow):
                    game, event = row.originator_id, row.event
                    table = self._games.state_at(game, event.n).table if jumps(event) else None
                    batch.append((game, event, table))
        with self._database.projecting(position, notifications[-1].id) as sql:
            if sql is None:
                return
            for game, event, table in batch:
                with _unless_damaged():
                    project(sql, game, event, table)
            for game, version in {game: event.n for game, event, _ in batch}.items():
                note_version(sql, game, version)


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """One damaged game must not stop the list of all the others."""
    try:
        yield
    except (Damaged, KeyError) as damage:
        log.error("Left out of the read models: %s", damage)
