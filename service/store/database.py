"""The event store and the read models' tables, in one SQLite file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory, Mapper
from eventsourcing.sqlite import (
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteFactory,
    SQLiteTrackingRecorder,
)
from eventsourcing.utils import Environment, EnvType

from projections.read_models import TABLES, Sql
from service.errors import Unavailable
from service.settings import Settings
from service.store.rows import RowMapper

_LOCK_SECONDS = 30
_READ_MODELS = "read-models"


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        # The library leaves this to the SQLite build, and less than FULL can lose a commit.
        connection.cursor().execute("PRAGMA synchronous = FULL")
        return connection


class Database(Application[str]):
    name = "whitecell"

    def __init__(self, settings: Settings) -> None:
        if settings.database_url:
            raise Unavailable(
                "This whitecell stores games in SQLite. Unset WHITECELL_DATABASE_URL."
            )
        super().__init__(
            {
                "SQLITE_DBNAME": settings.sqlite_file.resolve().as_uri(),
                "ORIGINATOR_ID_TYPE": "text",
                "IS_SNAPSHOTTING_ENABLED": "y",
            }
        )
        self._tracker = SQLiteTrackingRecorder(self._datastore)
        self._tracker.create_table()
        with self.writing() as sql:
            _create_read_models(sql)
            for change in ("UPDATE", "DELETE"):
                sql(
                    f"CREATE TRIGGER IF NOT EXISTS events_refuse_{change.lower()}"
                    f" BEFORE {change} ON stored_events"
                    " BEGIN SELECT RAISE(ABORT, 'Events are never changed or deleted'); END"
                )

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Without the process's environment, where a stray variable could redirect the store."""
        return Environment(name, dict(env or {}))

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = SQLiteFactory(env)
        self._datastore = factory.datastore
        self._datastore.pool = _DurablePool(
            db_name=env["SQLITE_DBNAME"], lock_timeout=_LOCK_SECONDS, pool_timeout=_LOCK_SECONDS
        )
        return factory

    def construct_mapper(self) -> Mapper[str]:
        return RowMapper()

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        with self._datastore.transaction(commit=False) as cursor:
            yield _sql_on(cursor)

    @contextmanager
    def writing(self) -> Iterator[Sql]:
        with self._datastore.transaction(commit=True) as cursor:
            yield _sql_on(cursor)

    @contextmanager
    def projecting(self, after: int, upto: int) -> Iterator[Sql | None]:
        """A transaction that also moves the read models' place in the log.

        Gives None if another process has already moved them on from `after`.
        """
        with self.writing() as sql:
            # A write comes first, so that this waits for other writers and then sees their work.
            sql("INSERT OR IGNORE INTO tracking VALUES (?, 0)", _READ_MODELS)
            moved = sql(
                "UPDATE tracking SET notification_id = ?"
                " WHERE application_name = ? AND notification_id = ? RETURNING 1",
                *(upto, _READ_MODELS, after),
            )
            yield sql if moved else None

    @property
    def projected_to(self) -> int:
        return self._tracker.max_tracking_id(_READ_MODELS) or 0

    def discard_all_but_events(self) -> None:
        with self.writing() as sql:
            sql("DELETE FROM tracking WHERE application_name = ?", _READ_MODELS)
            sql("DELETE FROM stored_snapshots")
            for table in TABLES:
                sql(f"DROP TABLE IF EXISTS {table}")
            _create_read_models(sql)


def _create_read_models(sql: Sql) -> None:
    for table, columns in TABLES.items():
        sql(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")


def _sql_on(cursor: SQLiteCursor) -> Sql:
    def sql(statement: str, *values: Any) -> Sequence[Sequence[Any]]:
        cursor.execute(statement, values)
        rows: Sequence[Sequence[Any]] = cursor.fetchall()
        return rows

    return sql
