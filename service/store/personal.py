"""What is known of people. It is the one thing in the store that can be changed, and erased."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import orjson

from service.store.database import Database


class Entry(NamedTuple):
    """`scope` is a family of games, or the installation. `value` is JSON."""

    scope: str
    key: str
    value: str


class PersonalData:
    """Nothing here is cached, so that what one process erases is gone from all of them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, scope: str, prefix: str = "") -> dict[str, Any]:
        with self._database.reading() as sql:
            rows = sql(
                "SELECT name, value FROM personal WHERE scope = ? AND name >= ? AND name < ?",
                *(scope, prefix, prefix + "\U0010ffff"),
            )
        return {key: orjson.loads(value) for key, value in rows}

    def put(self, scope: str, key: str, value: Any) -> None:
        with self._database.writing() as sql:
            sql(
                "INSERT INTO personal VALUES (?, ?, ?)"
                " ON CONFLICT (scope, name) DO UPDATE SET value = excluded.value",
                *(scope, key, orjson.dumps(value).decode()),
            )

    def put_if_new(self, scope: str, key: str, value: Any) -> bool:
        """Of any number of processes that try at once, one is told True."""
        with self._database.writing() as sql:
            statement = "INSERT INTO personal VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1"
            return bool(sql(statement, scope, key, orjson.dumps(value).decode()))

    def replace(self, scope: str, key: str, old: Any, new: Any) -> bool:
        """Only if it still holds `old`."""
        with self._database.writing() as sql:
            statement = "UPDATE personal SET value = ? WHERE scope = ? AND name = ? AND value = ?"
            texts = [orjson.dumps(value).decode() for value in (new, old)]
            return bool(sql(f"{statement} RETURNING 1", texts[0], scope, key, texts[1]))

    def drop(self, scope: str, key: str) -> None:
        """Quickly, leaving the traces for the next erasure to scrub."""
        with self._database.writing() as sql:
            sql("DELETE FROM personal WHERE scope = ? AND name = ?", scope, key)

    def ending_with(self, suffix: str) -> list[Entry]:
        with self._database.reading() as sql:
            rows = sql("SELECT scope, name, value FROM personal WHERE name LIKE ?", f"%{suffix}")
        return [Entry(*row) for row in rows]

    def everything(self) -> list[Entry]:
        with self._database.reading() as sql:
            return [Entry(*row) for row in sql("SELECT scope, name, value FROM personal")]

    def erase(self, entries: Iterable[Entry]) -> None:
        with self._database.writing() as sql:
            for scope, key, _ in entries:
                sql("DELETE FROM personal WHERE scope = ? AND name = ?", scope, key)
        self._database.scrub()
