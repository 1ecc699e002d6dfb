"""The store in a PostgreSQL database, which any number of processes share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from threading import Event
from typing import Any

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    InfrastructureFactory,
    StoredEvent,
)
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresFactory,
    PostgresTrackingRecorder,
)
from eventsourcing.utils import Environment
from psycopg import Connection
from psycopg.errors import LockNotAvailable
from psycopg.rows import tuple_row

from projections.read_models.updates import Sql
from service.store.database import NEVER_CHANGED, Database, InUse
from service.store.postgres_connections import APPENDING, IN_USE, STARTING, Datastore, translated

_ROWS_AT_A_TIME = 1000
_LISTEN_SECONDS = 0.25
_GATHER_SECONDS = 0.01

# Followers need the log's numbers to be in the order of commits, so appends take turns. The
# library locks the table for that, from the client. This lock is never held across a round trip,
# so a frozen node stalls no other, and it doesn't wait for autovacuum.
_TRIGGERS = f"""
CREATE OR REPLACE FUNCTION events_take_turns() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock({APPENDING});
    NOTIFY stored_events;
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER events_take_turns BEFORE INSERT ON stored_events
    EXECUTE FUNCTION events_take_turns();

CREATE OR REPLACE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = '{NEVER_CHANGED}';
END $$;
CREATE OR REPLACE TRIGGER events_refuse_update BEFORE UPDATE ON stored_events
    EXECUTE FUNCTION events_refuse();
CREATE OR REPLACE TRIGGER events_refuse_delete BEFORE DELETE OR TRUNCATE ON stored_events
    EXECUTE FUNCTION events_refuse();
"""


class PostgresDatabase(Database):
    LOG_POSITION = "notification_id"
    TEXT = 'TEXT COLLATE "C"'

    def __init__(self, url: str) -> None:
        self._datastore = Datastore(url)
        self._factory = _Factory(self._datastore)
        super().__init__(self._datastore.place, self._factory.tracker)

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        self._factory.env = env
        return self._factory

    def reading(self) -> AbstractContextManager[Sql]:
        # The lock comes before the snapshot, so that a rebuild is seen whole or not at all.
        return self._transaction(
            "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY; LOCK tracking IN ACCESS SHARE MODE"
        )

    def writing(self) -> AbstractContextManager[Sql]:
        return self._transaction("BEGIN")

    def _writing_unsynced(self) -> AbstractContextManager[Sql]:
        return self._transaction("BEGIN; SET LOCAL synchronous_commit = off")

    @contextmanager
    def starting(self) -> Iterator[None]:
        with translated(), self._datastore.connect() as turn:
            turn.execute(f"SELECT pg_advisory_unlock_shared({IN_USE}); SET lock_timeout = '60s'")
            turn.execute(f"SELECT pg_advisory_lock({STARTING})")
            yield

    def has_tables(self) -> bool:
        with self.writing() as sql:
            return sql("SELECT to_regclass('stored_events')")[0][0] is not None

    def create_tables(self) -> None:
        for recorder in (self._factory.log, self._factory.snapshots, self._factory.tracker):
            recorder.create_table()
        with self.writing() as sql:
            sql(_TRIGGERS)
        self.discard_all_but_events()

    @contextmanager
    def filling(
        self, rows: Iterable[StoredEvent], personal: Iterable[tuple[str, str, str]]
    ) -> Iterator[None]:
        self._datastore.close()
        with self._datastore.get_connection() as connection, connection.transaction():
            try:
                connection.execute("SET LOCAL lock_timeout = '2s'")
                connection.execute(f"SELECT pg_advisory_xact_lock({IN_USE})")
            except LockNotAvailable:
                raise InUse from None
            rows = iter(rows)
            while some := list(islice(rows, _ROWS_AT_A_TIME)):
                _insert(connection, some)
            statement = "INSERT INTO personal VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
            connection.cursor().executemany(statement, personal)
            yield

    def scrub(self) -> None:
        with translated(), self._datastore.connect() as connection:
            connection.execute("VACUUM FULL personal")

    def wakings(self, stop: Event) -> Iterator[None]:
        with translated(), self._datastore.connect() as connection:
            connection.execute("LISTEN stored_events")
            yield
            while not stop.is_set():
                if list(connection.notifies(timeout=_LISTEN_SECONDS, stop_after=1)):
                    yield
                    stop.wait(_GATHER_SECONDS)

    def _keep_readers_out(self, sql: Sql) -> None:
        sql("LOCK tracking IN ACCESS EXCLUSIVE MODE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Sql]:
        def sql(statement: str, *values: Any) -> Sequence[Sequence[Any]]:
            if values:
                statement = statement.replace("%", "%%").replace("?", "%s")
            cursor.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []

        with self._datastore.get_connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row)
            try:
                cursor.execute(begin, prepare=False)
                yield sql
                connection.commit()
            finally:
                if not connection.broken:
                    connection.rollback()


class _Log(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        """Once. The library tries again if a reply is lost, and then trips on its own rows."""
        with self.datastore.get_connection() as connection:
            _insert(connection, stored_events)


class _Factory(PostgresFactory):
    """The library's own takes no URL, and makes tables as soon as it is asked for a recorder."""

    def __init__(self, datastore: Datastore) -> None:
        self.datastore = datastore
        self.log = _Log(datastore)
        self.snapshots = PostgresAggregateRecorder(datastore, events_table_name="stored_snapshots")
        self.tracker = PostgresTrackingRecorder(datastore, tracking_table_name="tracking")

    def application_recorder(self) -> ApplicationRecorder:
        return self.log

    def aggregate_recorder(self, purpose: str = "events") -> AggregateRecorder:
        return self.snapshots


def _insert(connection: Connection[Any], rows: Sequence[StoredEvent]) -> None:
    columns = (
        [row.originator_id for row in rows],
        [row.originator_version for row in rows],
        [row.topic for row in rows],
        [row.state for row in rows],
    )
    connection.execute(
        "INSERT INTO stored_events"
        " SELECT * FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[])",
        columns,
        prepare=True,
    )
