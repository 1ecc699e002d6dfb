"""Idempotency keys, so that a request which is sent again is never carried out twice."""

from hashlib import sha256
from typing import Any, NamedTuple

from domain.errors import Malformed
from domain.record.canonical import canonical
from domain.values import MAX_NAME
from service.store.database import Database
from service.store.rows import KeyUsed

ADMIN = ("installation", "admin")
"""In place of a game and a seat, for the admin's keys."""


class Claim(NamedTuple):
    """A key belongs to one seat of one game. Store its `use` along with what was made."""

    stream: str
    digest: str

    @classmethod
    def of(cls, game: str, seat: str, key: str | None, asked: object) -> "Claim | None":
        """`asked` is JSON that tells this request from any other."""
        if key is None:
            return None
        if not 0 < len(key) <= MAX_NAME or not key.isprintable():
            raise Malformed(f"An idempotency key is 1 to {MAX_NAME} printable characters.")
        return cls(f"keys/{game}/{_digest([seat, key])}", _digest(asked))

    def earlier_use(self, database: Database) -> KeyUsed | None:
        used = next(database.events.get(self.stream), None)
        if not isinstance(used, KeyUsed):
            return None
        if used.digest != self.digest:
            raise Malformed("This idempotency key has already been used for another request.")
        return used

    def use(self, first: int = 0, last: int = 0, **made: Any) -> KeyUsed:
        position = {"originator_id": self.stream, "originator_version": 1}
        return KeyUsed.model_validate(
            position | {"digest": self.digest, "first": first, "last": last, "made": made}
        )


def _digest(value: object) -> str:
    return sha256(canonical(value)).hexdigest()[:32]
