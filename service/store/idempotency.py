"""Idempotency keys, so that a retried command is never carried out twice."""

from hashlib import sha256
from typing import NamedTuple

from domain.engine.commands import Command
from domain.errors import Malformed
from domain.record.canonical import canonical
from domain.values import MAX_NAME
from service.store.database import Database
from service.store.rows import KeyUsed


class Claim(NamedTuple):
    """A key belongs to one seat of one game."""

    stream: str
    digest: str

    @classmethod
    def of(cls, game: str, seat: str, key: str, command: Command) -> "Claim":
        if not 0 < len(key) <= MAX_NAME or not key.isprintable():
            raise Malformed(f"An idempotency key is 1 to {MAX_NAME} printable characters.")
        return cls(f"keys/{game}/{_digest([seat, key])}", _digest(command.as_data()))

    def earlier_use(self, database: Database) -> KeyUsed | None:
        used = next(database.events.get(self.stream), None)
        if not isinstance(used, KeyUsed):
            return None
        if used.digest != self.digest:
            raise Malformed("This idempotency key has already been used for another command.")
        return used

    def use(self, first: int, last: int) -> KeyUsed:
        return KeyUsed(
            originator_id=self.stream,
            originator_version=1,
            digest=self.digest,
            first=first,
            last=last,
        )


def _digest(value: object) -> str:
    return sha256(canonical(value)).hexdigest()[:32]
