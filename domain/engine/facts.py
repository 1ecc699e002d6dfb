"""Choosing an established fact, however long ago it was established."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from domain.engine.fields import Choice, Schema
from domain.errors import shortened
from domain.seats import ALL
from domain.table import Fact, Table

_LABEL_LENGTH = 120


class FactChoice(Choice):
    """It lists the facts at hand, latest first. An older one is named by its id."""

    def __init__(self, label: str, table: Table, *, public: bool, rule: str | None = None) -> None:
        self._is_allowed: Callable[[Any], bool] = lambda fact: not public or fact.audience == ALL
        self._older = table.older_facts
        self._public = public
        at_hand = (fact for fact in reversed(table.facts) if not public or fact.audience == ALL)
        super().__init__(label, dict(map(_labelled, at_hand)), rule=rule)

    def read(self, value: Any) -> str:
        older = self._older.get(value) if isinstance(value, str) else None
        return value if older and self._is_allowed(older) else super().read(value)

    def schema(self) -> Schema:
        schema = super().schema()
        if any(map(self._is_allowed, self._older.values())):
            del schema["enum"]
            schema |= {"pattern": "^[0-9]+$", "x-search": "facts", "x-public": self._public}
        return schema


@lru_cache(4096)
def _labelled(fact: Fact) -> tuple[str, str]:
    """Nearly every form of a matrix game lists the same facts again."""
    return str(fact.id), shortened(fact.text, _LABEL_LENGTH)
