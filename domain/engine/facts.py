"""Choosing an established fact, however long ago it was established."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from domain.engine.fields import Choice, Schema
from domain.errors import shortened
from domain.seats import ALL
from domain.table import Fact, Table

_LABEL_LENGTH = 120
_ID = re.compile("[1-9][0-9]{0,15}")


class FactChoice(Choice):
    """It lists the facts at hand, latest first. An older one is named by its id."""

    def __init__(self, label: str, table: Table, *, public: bool, rule: str | None = None) -> None:
        self._older = [each for each in table.older_facts if not public or each.audience == ALL]
        self._public = public
        super().__init__(label, _labels(table.facts, public), rule=rule)

    def read(self, value: Any) -> str:
        is_an_id = isinstance(value, str) and _ID.fullmatch(value)
        if is_an_id and any(each.has(int(value)) for each in self._older):
            return str(value)
        return super().read(value)

    def schema(self) -> Schema:
        schema = super().schema()
        if any(each.ids for each in self._older):
            del schema["enum"]
            schema |= {"pattern": "^[0-9]+$", "x-search": "facts", "x-public": self._public}
        return schema


@lru_cache(64)
def _labels(facts: tuple[Fact, ...], public: bool) -> Mapping[str, str]:
    """Nearly every form of a matrix game lists the same facts again."""
    shown = (fact for fact in reversed(facts) if not public or fact.audience == ALL)
    return {str(fact.id): _label(fact.text) for fact in shown}


_label = lru_cache(4096)(partial(shortened, limit=_LABEL_LENGTH))
