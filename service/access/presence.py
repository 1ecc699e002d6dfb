"""Who is online, and where the game stood when each last left it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from time import monotonic

from eventsourcing.application import LRUCache

from service.runtime.wall_clock import ago, now
from service.store.database import Database

_NOTED_EVERY_SECONDS = 20
_ONLINE = timedelta(seconds=45)
_AWAY = timedelta(minutes=10)


class Presence:
    def __init__(self, database: Database, version_of: Callable[[str], int]) -> None:
        self._database = database
        self._version_of = version_of
        self._noted: LRUCache[tuple[str, str], float] = LRUCache(20_000)

    def note(self, game: str, member: str) -> None:
        with suppress(KeyError):
            if monotonic() - self._noted.get((game, member)) < _NOTED_EVERY_SECONDS:
                return
        self._noted.put((game, member), monotonic())
        version = self._version_of(game)
        with self._database.writing() as sql:
            sql(
                "INSERT INTO presence VALUES (?, ?, ?, ?, NULL)"
                " ON CONFLICT (game, member) DO UPDATE SET"
                " left_at = CASE WHEN presence.seen < ? THEN presence.version"
                " ELSE presence.left_at END, seen = excluded.seen, version = excluded.version",
                *(game, member, now(), version, ago(_AWAY)),
            )

    def online(self, game: str) -> set[str]:
        with self._database.reading() as sql:
            rows = sql(
                "SELECT member FROM presence WHERE game = ? AND seen > ?", game, ago(_ONLINE)
            )
        return {member for (member,) in rows}

    def left_at(self, game: str, member: str) -> int | None:
        """The last event before their latest absence."""
        with self._database.reading() as sql:
            rows = sql("SELECT left_at FROM presence WHERE game = ? AND member = ?", game, member)
        return next((left_at for (left_at,) in rows), None)
