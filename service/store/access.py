"""Who may open a game. This lives outside the record, so no retraction or ending touches it."""

import hmac
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import reduce
from hashlib import sha256
from typing import Any, NamedTuple

from eventsourcing.application import LRUCache
from eventsourcing.persistence import IntegrityError

from domain.errors import NotFound, shortened
from service.keyring import Keyring
from service.store.database import Database
from service.store.rows import BotsSeated, DebriefOpened, Row, SeedSealed, TokensChanged

_GAMES_KEPT = 1024


class Access(NamedTuple):
    game: str
    version: int = 0
    sealed_seed: str = ""
    hashes: Mapping[str, str | None] = {}
    salts: Mapping[str, str] = {}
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
                salts = {**self.salts, **dict.fromkeys(row.hashes, row.salt)}
                return access._replace(hashes={**self.hashes, **row.hashes}, salts=salts)
            case BotsSeated():
                return access._replace(bots=row.seats)
            case DebriefOpened():
                return access._replace(debrief=True)
        return access


class Doors:
    """Looks for changes each time, so that a token revoked by any process stops working at once."""

    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self._keyring = keyring
        self._known: LRUCache[str, Access] = LRUCache(_GAMES_KEPT)

    def access(self, game: str) -> Access:
        try:
            known = self._known.get(game)
        except KeyError:
            known = Access(game)
        changes = self._database.events.get(_stream_of(game), gt=known.version)
        access = reduce(Access.after, (row for row in changes if isinstance(row, Row)), known)
        if not access.version:
            raise NotFound(f"There is no game '{shortened(game)}'.")
        if access is not known:
            self._known.put(game, access)
        return access

    def tokens(self, access: Access) -> dict[str, str]:
        """Those that have not been revoked."""
        return {
            seat: self._keyring.seat_token(access.game, seat, salt)
            for seat, salt in access.salts.items()
            if access.hashes[seat]
        }

    def opening(
        self, game: str, seed: bytes, seats: Iterable[str], bots: Iterable[str]
    ) -> tuple[Access, list[Row]]:
        """A new game's access, and the rows to store along with its first events."""
        sealed = Access(game).next_row(SeedSealed, sealed=self._keyring.seal(seed, game))
        issued = self._issuing(Access(game, sealed.originator_version), seats)
        access = Access(game).after(sealed).after(issued)
        seated = access.next_row(BotsSeated, seats=tuple(bots))
        return access.after(seated), [sealed, issued, seated]

    def issue_token(self, game: str, seat: str) -> str:
        return self.tokens(self._append(game, lambda access: self._issuing(access, [seat])))[seat]

    def change(self, game: str, kind: type[Row], **members: Any) -> None:
        self._append(game, lambda access: access.next_row(kind, **members))

    def _issuing(self, access: Access, seats: Iterable[str]) -> Row:
        salt = secrets.token_hex(8)
        tokens = {seat: self._keyring.seat_token(access.game, seat, salt) for seat in seats}
        hashes = {seat: token_hash(token) for seat, token in tokens.items()}
        return access.next_row(TokensChanged, hashes=hashes, salt=salt)

    def _append(self, game: str, make_row: Callable[[Access], Row]) -> Access:
        while True:
            access = self.access(game)
            row = make_row(access)
            with suppress(IntegrityError):  # Somebody else changed it first.
                self._database.put(row)
                return access.after(row)


def token_hash(token: str) -> str:
    """A token is 192 unguessable bits, so a fast hash is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()


def _stream_of(game: str) -> str:
    return f"access/{game}"
