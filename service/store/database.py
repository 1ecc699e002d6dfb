"""The event store and the read models' tables. `sqlite` and `postgres` hold what differs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from threading import Event
from typing import Any, ClassVar

from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError, Mapper, StoredEvent, TrackingRecorder
from eventsourcing.utils import Environment, EnvType

from projections.read_models.updates import INDEXES, TABLES, Sql
from service.store.rows import Blob, Row, RowMapper

NEVER_CHANGED = "Events are never changed or deleted"

_READ_MODELS = "read-models"
_PERSONAL = "scope TEXT, name TEXT, value TEXT, PRIMARY KEY (scope, name)"


class Database(Application[str], ABC):
    """Making one touches nothing: `open_installation` first checks what is there."""

    LOG_POSITION: ClassVar[str]
    """The column that numbers the rows of `stored_events` in the order of their commits."""

    TEXT: ClassVar[str]
    """The type of text that sorts by code point."""

    def __init__(self, place: str, tracker: TrackingRecorder) -> None:
        self.place = place
        self._tracker = tracker
        super().__init__({"IS_SNAPSHOTTING_ENABLED": "y"})

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Without the process's environment, where a stray variable could redirect the store."""
        return Environment(name, dict(env or {}))

    def construct_mapper(self) -> Mapper[str]:
        return RowMapper()

    @abstractmethod
    def reading(self) -> AbstractContextManager[Sql]:
        """A transaction that sees one moment."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Sql]:
        """A transaction that is on disk once it ends."""

    @abstractmethod
    def _writing_unsynced(self) -> AbstractContextManager[Sql]:
        """A transaction that a power cut may undo, but only as a whole."""

    @abstractmethod
    def starting(self) -> AbstractContextManager[None]:
        """Processes that start together take turns in here."""

    @abstractmethod
    def has_tables(self) -> bool: ...

    @abstractmethod
    def create_tables(self) -> None:
        """Also finishes the work of a process that was killed in here."""

    @abstractmethod
    def filling(
        self, rows: Iterable[StoredEvent], personal: Iterable[tuple[str, str, str]]
    ) -> AbstractContextManager[None]:
        """Add rows, to be committed as the block ends. Raises `InUse` unless it is alone."""

    @abstractmethod
    def scrub(self) -> None:
        """Leave nothing in the database's files of the personal data that has been deleted."""

    @abstractmethod
    def wakings(self, stop: Event) -> Iterator[None]:
        """Yields at once, and then whenever any process may have added to the log."""

    @abstractmethod
    def _keep_readers_out(self, sql: Sql) -> None:
        """Until this transaction ends, if they could otherwise see half of it."""

    def put(self, *rows: Blob | Row) -> None:
        """In one transaction. `save` would first ask each row, slowly, if it is an aggregate."""
        self.recorder.insert_events([self.mapper.to_stored_event(row) for row in rows])

    def version_of(self, stream: str) -> int:
        latest = self.recorder.select_events(stream, desc=True, limit=1)
        return latest[0].originator_version if latest else 0

    def next_row(self, kind: type[Row], stream: str, /, **members: Any) -> Row:
        return kind(originator_id=stream, originator_version=self.version_of(stream) + 1, **members)

    def append(self, kind: type[Row], stream: str, /, **members: Any) -> int:
        """Gives the row's version."""
        while True:
            with suppress(IntegrityError):  # Somebody else wrote first.
                self.put(row := self.next_row(kind, stream, **members))
                return row.originator_version

    def streams_changed(self, after: int) -> dict[str, int]:
        """Each with the position of its latest row in the log."""
        position = self.LOG_POSITION
        with self.reading() as sql:
            rows = sql(
                f"SELECT originator_id, {position} FROM stored_events"
                f" WHERE {position} > ? ORDER BY {position}",
                after,
            )
        return {row[0]: row[1] for row in rows}

    @property
    def logged_to(self) -> int:
        return self.recorder.max_notification_id() or 0

    @property
    def projected_to(self) -> int:
        return self._tracker.max_tracking_id(_READ_MODELS) or 0

    @contextmanager
    def projected(self, upto: int) -> Iterator[Sql | None]:
        """The read models, or None if they have not got as far as `upto`."""
        with self.reading() as sql:
            far_enough = sql(
                "SELECT 1 FROM tracking WHERE application_name = ? AND notification_id >= ?",
                *(_READ_MODELS, upto),
            )
            yield sql if far_enough else None

    @contextmanager
    def projecting(self, after: int, upto: int) -> Iterator[Sql | None]:
        """A transaction that also moves the read models' place in the log.

        Gives None if another process has already moved them on from `after`. If it is lost, its
        events are simply projected again, so no command need wait for it to reach the disk.
        """
        with self._writing_unsynced() as sql:
            moved = sql(
                "UPDATE tracking SET notification_id = ?"
                " WHERE application_name = ? AND notification_id = ? RETURNING 1",
                *(upto, _READ_MODELS, after),
            )
            yield sql if moved else None

    def discard_all_but_events(self) -> None:
        """Leaves the read models empty, at the start of the log. Personal data stays too."""
        with self.writing() as sql:
            self._keep_readers_out(sql)
            sql("DELETE FROM tracking WHERE application_name = ?", _READ_MODELS)
            sql("INSERT INTO tracking VALUES (?, 0)", _READ_MODELS)
            sql("DELETE FROM stored_snapshots")
            sql(f"CREATE TABLE IF NOT EXISTS personal ({_PERSONAL.replace('TEXT', self.TEXT)})")
            for table, columns in TABLES.items():
                sql(f"DROP TABLE IF EXISTS {table}")
                sql(f"CREATE TABLE {table} ({columns.replace('TEXT', self.TEXT)})")
            for index, columns in INDEXES.items():
                sql(f"CREATE INDEX {index} ON {columns}")


class InUse(Exception):
    """Another process has the store open."""
