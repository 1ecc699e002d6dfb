"""Who may open a game. This lives outside the record, so no retraction or ending touches it."""

import hmac
import secrets
from collections.abc import Iterable, Mapping
from functools import reduce
from hashlib import sha256
from typing import Any, NamedTuple

from eventsourcing.persistence import IntegrityError

from domain.errors import NotFound, shortened
from service.store.database import Database
from service.store.rows import BotsSeated, DebriefOpened, Row, SeedSealed, TokensChanged


class Access(NamedTuple):
    game: str
    version: int = 0
    sealed_seed: str = ""
    hashes: Mapping[str, str | None] = {}
    bots: tuple[str, ...] = ()
    debrief: bool = False

    def seat_of(self, token: str) -> str | None:
        given = token_hash(token)
        seats = [
            seat for seat, held in self.hashes.items() if hmac.compare_digest(given, held or "")
        ]
        return seats[0] if seats else None

    def next_row(self, kind: type[Row], **members: Any) -> Row:
        stream = _stream_of(self.game)
        return kind(originator_id=stream, originator_version=self.version + 1, **members)

    def after(self, row: Row) -> "Access":
        access = self._replace(version=row.originator_version)
        match row:
            case SeedSealed():
                return access._replace(sealed_seed=row.sealed)
            case TokensChanged():
                return access._replace(hashes={**self.hashes, **row.hashes})
            case BotsSeated():
                return access._replace(bots=row.seats)
            case DebriefOpened():
                return access._replace(debrief=True)
        return access


class Doors:
    """Read afresh each time, so that a token revoked by any process stops working at once."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def access(self, game: str) -> Access:
        rows = (row for row in self._database.events.get(_stream_of(game)) if isinstance(row, Row))
        access = reduce(Access.after, rows, Access(game))
        if not access.version:
            raise NotFound(f"There is no game '{shortened(game)}'.")
        return access

    def change(self, game: str, kind: type[Row], **members: Any) -> None:
        while True:
            try:
                self._database.save(self.access(game).next_row(kind, **members))
            except IntegrityError:
                continue
            return


def opening_rows(
    game: str, sealed_seed: str, tokens: Mapping[str, str], bots: Iterable[str]
) -> list[Row]:
    changes: list[tuple[type[Row], dict[str, Any]]] = [
        (SeedSealed, {"sealed": sealed_seed}),
        (TokensChanged, {"hashes": {seat: token_hash(token) for seat, token in tokens.items()}}),
        (BotsSeated, {"seats": tuple(bots)}),
    ]
    return [
        Access(game, version).next_row(kind, **members)
        for version, (kind, members) in enumerate(changes)
    ]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    """A token is 192 random bits, so a fast hash is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()


def _stream_of(game: str) -> str:
    return f"access/{game}"
