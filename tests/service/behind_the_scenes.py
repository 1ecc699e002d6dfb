"""Going to the database directly, as its administrator could."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg

from projections.read_models.updates import TABLES

REFUSED = (sqlite3.IntegrityError, psycopg.IntegrityError)

# A command's checkpoint comes after its events, so these fail in the middle of the write.
_FAULT = "CREATE TRIGGER fault BEFORE INSERT ON stored_events FOR EACH ROW"
_FAULT += " WHEN (new.topic = 'CheckpointSigned')"
_SQLITE_FAULT = f"{_FAULT} BEGIN SELECT abs(-9223372036854775808); END"
_POSTGRES_FAULT = f"""
CREATE OR REPLACE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
{_FAULT} EXECUTE FUNCTION fault()
"""


def connect(settings):
    if settings.database_url:
        return closing(psycopg.connect(settings.database_url, autocommit=True))
    return closing(sqlite3.connect(settings.sqlite_file, 60, isolation_level=None))


def sql(settings, *statements):
    """Gives the rows of the last one."""
    with connect(settings) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


def drop_trigger(settings, name):
    sql(settings, f"DROP TRIGGER {name}" + (" ON stored_events" if settings.database_url else ""))


def tamper(settings, edit):
    for change in ("update", "delete"):
        drop_trigger(settings, f"events_refuse_{change}")
    sql(settings, edit)


@contextmanager
def failing_writes(settings):
    sql(settings, _POSTGRES_FAULT if settings.database_url else _SQLITE_FAULT)
    try:
        yield
    finally:
        drop_trigger(settings, "fault")


def read_models(settings):
    return {table: sorted(sql(settings, f"SELECT * FROM {table}"), key=str) for table in TABLES}
