"""Reaching PostgreSQL by a URL, and failing quickly while it is away."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import IntegrityError, OperationalError, ProgrammingError
from eventsourcing.postgres import PostgresDatastore
from psycopg import Connection
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row
from psycopg.types.composite import register_composite

from service.errors import Unavailable
from service.store.pool import PATIENCE_SECONDS, Pool, Unreachable
from service.store.postgres_tls import with_advice, with_certificates

# Advisory locks. The number is "cell" in ASCII, to stay clear of other programs' locks.
# Every connection shares IN_USE, which is how a restore knows that it is not alone.
STARTING, APPENDING, IN_USE = (f"{0x63656C6C}, {lock}" for lock in (1, 2, 3))

_UNLESS_THE_URL_SAYS: dict[str, Any] = {
    "application_name": "whitecell",
    "connect_timeout": 3,
    # Without these, a database that vanishes from the network is waited for for many minutes.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}

_SESSION = f"""
SET lock_timeout = '{PATIENCE_SECONDS}s';
SET idle_in_transaction_session_timeout = '60s';
SET default_transaction_isolation = 'read committed';
SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
SELECT pg_advisory_lock_shared({IN_USE});
"""


class Datastore(PostgresDatastore):
    def __init__(self, url: str) -> None:
        self._parameters = _UNLESS_THE_URL_SAYS | with_certificates(_parameters_in(url))
        self._parameters["client_encoding"] = "UTF8"
        self._connections = Pool(self.connect, _is_idle)
        with self.get_connection() as connection:
            info = connection.info
            self.place = f"the database '{info.dbname}' at {info.host}, port {info.port}"
            encoding = info.parameter_status("server_encoding")
            [found] = connection.execute("SELECT current_schema()")
        if encoding != "UTF8":
            raise Unavailable(f"Can't use {self.place}: its encoding is {encoding}, not UTF8.")
        # The library's own pool is never opened, so it needs no address.
        schema = found["current_schema"] or ""
        super().__init__("", "", "", "", "", schema=schema, originator_id_type="text")

    def connect(self) -> Connection[DictRow]:
        try:
            connection = psycopg.connect(autocommit=True, row_factory=dict_row, **self._parameters)
            connection.execute(_SESSION)
        except psycopg.Error as error:
            raise Unreachable(with_advice(_first_line(error))) from error
        return connection

    @contextmanager
    def get_connection(self) -> Iterator[Connection[DictRow]]:
        with translated(), self._connections.connection() as connection:
            for composite in getattr(self, "psycopg_type_adapters", {}).values():
                if not connection.adapters.types.get(composite.oid):
                    register_composite(composite, connection)
            yield connection

    def close(self) -> None:
        if hasattr(self, "_connections"):  # The library also calls this on a half-made one.
            self._connections.empty()


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except psycopg.IntegrityError as error:
        raise IntegrityError(_first_line(error)) from error
    except psycopg.ProgrammingError as error:
        raise ProgrammingError(_first_line(error)) from error
    except psycopg.errors.LockNotAvailable as error:
        raise Unreachable(_first_line(error)) from error
    except psycopg.Error as error:
        raise OperationalError(_first_line(error)) from error


def _parameters_in(url: str) -> dict[str, Any]:
    """libpq's complaints quote the URL, password and all, so none is passed on."""
    form = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=require"
    refusal = Unavailable(
        f"WHITECELL_DATABASE_URL should look like {form}, with only parameters that PostgreSQL"
        " knows. In a password, write @ as %40, / as %2F and % as %25."
    )
    if not url.startswith(("postgresql://", "postgres://")):
        raise refusal
    try:
        parameters: dict[str, Any] = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise refusal from None
    # A bare @ or / in a password pushes the rest of it into these, which errors quote.
    if any("@" in parameters.get(part, "") for part in ("host", "port", "dbname")):
        raise refusal
    return parameters


def _is_idle(connection: Connection[Any]) -> bool:
    return connection.pgconn.transaction_status == TransactionStatus.IDLE


def _first_line(error: psycopg.Error) -> str:
    """The lines after it may quote a row."""
    return str(error).partition("\n")[0]
