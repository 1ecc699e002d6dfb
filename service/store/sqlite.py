"""The store in one SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from threading import BoundedSemaphore, Event
from typing import Any

from eventsourcing.persistence import (
    InfrastructureFactory,
    IntegrityError,
    OperationalError,
    StoredEvent,
)
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteFactory,
    SQLiteTrackingRecorder,
)
from eventsourcing.utils import Environment

from projections.read_models.updates import Sql
from service.store.database import NEVER_CHANGED, Database, InUse
from service.store.pool import PATIENCE_SECONDS, Pool, turn_at

_POLL_SECONDS = 0.05
_START_SECONDS = 60


class SqliteDatabase(Database):
    LOG_POSITION = "rowid"
    TEXT = "TEXT"

    def __init__(self, file: Path) -> None:
        self._file = file
        self._datastore = _Datastore(file)
        super().__init__(str(file), SQLiteTrackingRecorder(self._datastore))

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        env.update(SQLITE_DBNAME=self.place, CREATE_TABLE="no")
        factory = SQLiteFactory(env)
        factory.datastore = self._datastore
        return factory

    def reading(self) -> AbstractContextManager[Sql]:
        return self._transaction(commit=False)

    def writing(self) -> AbstractContextManager[Sql]:
        return self._transaction(commit=True)

    def _writing_unsynced(self) -> AbstractContextManager[Sql]:
        return self._transaction(commit=True, is_synced=False)

    @contextmanager
    def starting(self) -> Iterator[None]:
        # An empty database is a file lock that works everywhere, and ends with its process.
        lock_file = self._file.with_suffix(".lock")
        with _translated(), closing(sqlite3.connect(lock_file, _START_SECONDS)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def has_tables(self) -> bool:
        with self.reading() as sql:
            return bool(sql("SELECT 1 FROM sqlite_master WHERE name = 'stored_events'"))

    def create_tables(self) -> None:
        SQLiteApplicationRecorder(self._datastore).create_table()
        SQLiteAggregateRecorder(self._datastore, "stored_snapshots").create_table()
        SQLiteTrackingRecorder(self._datastore).create_table()
        with self.writing() as sql:
            for change in ("UPDATE", "DELETE"):
                sql(
                    f"CREATE TRIGGER IF NOT EXISTS events_refuse_{change.lower()}"
                    f" BEFORE {change} ON stored_events"
                    f" BEGIN SELECT RAISE(ABORT, '{NEVER_CHANGED}'); END"
                )
        self.discard_all_but_events()

    @contextmanager
    def filling(
        self, rows: Iterable[StoredEvent], personal: Iterable[tuple[str, str, str]]
    ) -> Iterator[None]:
        self._datastore.close()
        with _translated(), closing(_connect(self._file)) as alone:
            alone.executescript("PRAGMA busy_timeout = 500; PRAGMA locking_mode = EXCLUSIVE")
            try:
                alone.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                raise InUse from error
            alone.executemany(
                "INSERT INTO stored_events VALUES (?, ?, ?, ?)",
                ((row.originator_id, row.originator_version, row.topic, row.state) for row in rows),
            )
            alone.executemany("INSERT OR REPLACE INTO personal VALUES (?, ?, ?)", personal)
            yield
            alone.commit()

    def scrub(self) -> None:
        with _translated(), closing(_connect(self._file)) as connection:
            [(is_busy, *_)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if is_busy:
            raise OperationalError("It is deleted, but is still in the journal. Erase it again")

    def wakings(self, stop: Event) -> Iterator[None]:
        yield
        while not stop.wait(_POLL_SECONDS):
            yield

    def _keep_readers_out(self, sql: Sql) -> None:
        """No need: a reader's moment includes the tables themselves."""

    @contextmanager
    def _transaction(self, *, commit: bool, is_synced: bool = True) -> Iterator[Sql]:
        def sql(statement: str, *values: Any) -> Sequence[Sequence[Any]]:
            return cursor.sqlite_cursor.execute(statement, values).fetchall()

        with self._datastore.transaction(commit=commit, is_synced=is_synced) as cursor:
            if not commit:
                sql("BEGIN")
            yield sql


class _Datastore(SQLiteDatastore):
    def __init__(self, file: Path) -> None:
        self._synced, self._unsynced = (
            Pool(partial(_connect, file, syncing), lambda used: not used.in_transaction)
            for syncing in ("FULL", "NORMAL")
        )
        # SQLite makes a second writer sleep and try again. In one process, they can queue.
        self._writer = BoundedSemaphore()
        super().__init__(str(file), originator_id_type="text")

    @contextmanager
    def transaction(self, *, commit: bool, is_synced: bool = True) -> Iterator[SQLiteCursor]:
        """The library reads with one statement at a time, which needs no BEGIN."""
        turn = turn_at(self._writer) if commit else nullcontext()
        pool = self._synced if is_synced else self._unsynced
        with _translated(), turn, pool.connection() as connection, connection:
            yield SQLiteCursor(
                connection.execute("BEGIN IMMEDIATE") if commit else connection.cursor()
            )

    def close(self) -> None:
        self._synced.empty()
        self._unsynced.empty()


def _connect(file: Path, syncing: str = "FULL") -> sqlite3.Connection:
    """Less than FULL can lose a commit in a power cut."""
    connection = sqlite3.connect(
        file, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    connection.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = {syncing}")
    connection.execute("PRAGMA secure_delete = ON")
    return connection


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise IntegrityError(error) from error
    except sqlite3.Error as error:
        raise OperationalError(error) from error
