"""Who may open a game. This lives outside the record, so no retraction or ending touches it."""

import hmac
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from hashlib import sha256
from typing import Any, NamedTuple

from eventsourcing.application import LRUCache
from eventsourcing.persistence import IntegrityError, Mapper, StoredEvent

from domain.errors import NotFound, shortened
from domain.seats import SCRIBE, UMPIRE
from domain.table_fold import without
from service.errors import Damaged
from service.store.database import Database
from service.store.idempotency import Claim
from service.store.keyring import Keyring
from service.store.rows import (
    ApprovalSet,
    BotsSeated,
    CarriedOn,
    ConsentAnswered,
    DebriefOpened,
    DeviceAdded,
    DevicesSignedOut,
    ItemClaimed,
    LinksShared,
    MemberChanged,
    Row,
    SeedSealed,
    StudyJoined,
    TokensChanged,
)

_GAMES_KEPT = 1024
_CLAIMS_KEPT = 500
_STREAM = "access/"


Change = tuple[type[Row], Mapping[str, Any]]
"""A kind of row, and its members."""


class Links(NamedTuple):
    """The seats' tokens. They are derived from `game`, whose stream holds their changes."""

    game: str
    version: int = 0
    hashes: Mapping[str, str | None] = {}
    salts: Mapping[str, str] = {}
    members: Mapping[str, MemberChanged] = {}
    devices: Mapping[str, DeviceAdded] = {}
    """By the hash of each one's token."""

    needing_approval: frozenset[str] = frozenset()
    study: StudyJoined | None = None
    consents: Mapping[str, bool] = {}
    """By member."""

    def after(self, row: Row) -> "Links":
        links = self._replace(version=row.originator_version)
        match row:
            case TokensChanged():
                salts = {**self.salts, **dict.fromkeys(row.hashes, row.salt)}
                return links._replace(hashes={**self.hashes, **row.hashes}, salts=salts)
            case MemberChanged():
                return links._replace(members={**self.members, row.id: row})
            case DeviceAdded():
                others = without(self.devices, row.in_place_of or "")
                return links._replace(devices={**others, row.hash: row})
            case DevicesSignedOut():
                return links._replace(devices={})
            case ApprovalSet(is_required=True):
                return links._replace(needing_approval=self.needing_approval | {row.seat})
            case ApprovalSet():
                return links._replace(needing_approval=self.needing_approval - {row.seat})
            case StudyJoined():
                return links._replace(study=row)
            case ConsentAnswered():
                return links._replace(consents={**self.consents, row.member: row.agrees})
        return self

    def seat_of(self, token: str) -> str | None:
        given = token_hash(token)
        seats = [
            seat for seat, held in self.hashes.items() if hmac.compare_digest(given, held or "")
        ]
        return seats[0] if seats else None

    def tokens(self, keyring: Keyring, purpose: str = "") -> dict[str, str]:
        """Those that have not been revoked. With a `purpose`, they open nothing themselves."""
        return {
            seat: keyring.seat_token(self.game, purpose + seat, salt)
            for seat, salt in self.salts.items()
            if self.hashes[seat]
        }


class Access(NamedTuple):
    game: str
    links: Links
    version: int = 0
    sealed_seed: str = ""
    bots: tuple[str, ...] = ()
    styles: Mapping[str, str] = {}
    debrief: bool = False
    carried_on_as: str | None = None
    claims: Mapping[str, str] = {}
    """By item of control's queue: the member who is dealing with it."""

    @classmethod
    def none_yet(cls, game: str) -> "Access":
        return cls(game, Links(game))

    @property
    def held_claims(self) -> dict[str, str]:
        """A claim lapses when its holder leaves control."""
        members = self.links.members
        return {
            item: who
            for item, who in self.claims.items()
            if members[who].status == "in" and members[who].seat in (UMPIRE, SCRIBE)
        }

    def next_row(self, kind: type[Row], **members: Any) -> Row:
        return kind(
            originator_id=_STREAM + self.game, originator_version=self.version + 1, **members
        )

    def issuing(self, seats: Iterable[str], salt: str, keyring: Keyring) -> Row:
        hashes = {seat: token_hash(keyring.seat_token(self.game, seat, salt)) for seat in seats}
        return self.next_row(TokensChanged, hashes=hashes, salt=salt)

    def after(self, row: Row) -> "Access":
        access = self._replace(version=row.originator_version, links=self.links.after(row))
        match row:
            case SeedSealed():
                return access._replace(sealed_seed=row.sealed)
            case LinksShared():
                return access._replace(links=Links(row.game))
            case BotsSeated():
                return access._replace(bots=row.seats, styles=row.styles)
            case DebriefOpened():
                return access._replace(debrief=True)
            case ItemClaimed():
                latest = list(without(self.claims, row.item).items())[-_CLAIMS_KEPT:]
                return access._replace(
                    claims=dict(latest) | ({row.item: row.member} if row.member else {})
                )
            case CarriedOn():
                return access._replace(carried_on_as=row.game)
        return access


class AccessStore:
    """Looks for changes each time, so that a token revoked by any process stops working at once."""

    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self._keyring = keyring
        self._known: LRUCache[str, Access] = LRUCache(_GAMES_KEPT)

    def access(self, game: str) -> Access:
        try:
            known = self._known.get(game)
        except KeyError:
            known = Access.none_yet(game)
        changes = self._database.events.get(_STREAM + game, gt=known.version)
        access = reduce(Access.after, (row for row in changes if isinstance(row, Row)), known)
        if not access.version:
            raise NotFound(f"There is no game '{shortened(game)}'.")
        if access is not known:
            self._known.put(game, access)
        if access.links.game == game:
            return access
        return access._replace(links=self.access(access.links.game).links)

    def latest(self, game: str) -> str:
        """The last game to have taken this one's place, or else itself. The same links open it."""
        following = self.access(game).carried_on_as
        return self.latest(following) if following else game

    def tokens(self, game: str) -> dict[str, str]:
        return self.access(game).links.tokens(self._keyring)

    def invitations(self, game: str) -> dict[str, str]:
        """By seat: the code that lets somebody become a member of it."""
        return self.access(game).links.tokens(self._keyring, "invitation/")

    def device_token(self, game: str, salt: str) -> str:
        return self._keyring.seat_token(self.access(game).links.game, "device/", salt)

    def change_members(
        self, game: str, changes: Callable[[Links], Iterable[Change]], also: Iterable[Row] = ()
    ) -> None:
        """All of them at once, worked out afresh if somebody else changes the members first."""

        def rows(access: Access) -> list[Row]:
            made = []
            for kind, members in changes(access.links):
                made.append(access.next_row(kind, **members))
                access = access.after(made[-1])
            return made and [*made, *also]

        self.append(self.access(game).links.game, rows)

    def first_tokens(self, game: str) -> dict[str, str]:
        """As they were when the game was made, so that a repeated request gains no newer ones."""
        rows = self._database.events.get(_STREAM + game, lte=2)
        opening = (row for row in rows if isinstance(row, Row))
        return reduce(Access.after, opening, Access.none_yet(game)).links.tokens(self._keyring)

    def opening(
        self, game: str, seed: bytes, seats: Iterable[str], bots: Mapping[str, str]
    ) -> list[Row]:
        """The rows to store along with a new game's first events. `bots` has their styles."""
        return self._opening(game, seed, bots, lambda a: a.issuing(seats, _salt(), self._keyring))

    def carrying_on(self, ended: Access, game: str, seed: bytes) -> list[Row]:
        """The same, for a game that takes the ended one's place."""
        shared = ended.links.game
        rows = self._opening(
            game,
            seed,
            with_styles(ended.bots, ended.styles),
            lambda a: a.next_row(LinksShared, game=shared),
        )
        return [*rows, ended.next_row(CarriedOn, game=game)]

    def issue_token(self, game: str, seat: str, claim: Claim | None = None) -> str:
        holder, salt = self.access(game).links.game, _salt()

        def issue(access: Access) -> list[Row]:
            nonlocal salt
            if used := claim and claim.earlier_use(self._database):
                salt = used.made["salt"]
                return []
            issued = access.issuing([seat], salt, self._keyring)
            return [issued, claim.use(salt=salt)] if claim else [issued]

        self.append(holder, issue)
        return self._keyring.seat_token(holder, seat, salt)

    def revoke_token(self, game: str, seat: str) -> None:
        """Whoever joined by it goes too."""

        def revoking(links: Links) -> Iterator[Change]:
            yield TokensChanged, {"hashes": {seat: None}}
            for member in (each for each in links.members.values() if each.seat == seat):
                yield MemberChanged, {"id": member.id, "seat": seat, "status": "removed"}

        self.change_members(game, revoking)

    def change(self, game: str, kind: type[Row], **members: Any) -> None:
        self.append(game, lambda access: [access.next_row(kind, **members)])

    def _opening(
        self, game: str, seed: bytes, bots: Mapping[str, str], links: Callable[[Access], Row]
    ) -> list[Row]:
        access = Access.none_yet(game)
        sealed = access.next_row(SeedSealed, sealed=self._keyring.seal(seed, game))
        linked = links(access := access.after(sealed))
        return [
            sealed,
            linked,
            access.after(linked).next_row(BotsSeated, seats=tuple(bots), styles=bots),
        ]

    def append(self, game: str, make_rows: Callable[[Access], list[Row]]) -> None:
        while rows := make_rows(self.access(game)):
            with suppress(IntegrityError):  # Somebody else changed it first.
                self._database.put(*rows)
                return


def with_new_links(
    stored: Iterable[StoredEvent], mapper: Mapper[str], keyring: Keyring
) -> Iterator[StoredEvent]:
    """A whole store's rows, and then those that replace every token that works in it."""
    games: dict[str, Access] = {}
    for row in stored:
        yield row
        if (stream := str(row.originator_id)).startswith(_STREAM):
            game = stream.removeprefix(_STREAM)
            access = games.get(game) or Access.none_yet(game)
            with suppress(Damaged):  # Such a game opens for nobody.
                change = mapper.to_domain_event(row)
                access = access.after(change) if isinstance(change, Row) else access
            games[game] = access._replace(version=row.originator_version)
    for access in games.values():
        if seats := [seat for seat, held in access.links.hashes.items() if held]:
            issued = access.issuing(seats, _salt(), keyring)
            yield from map(
                mapper.to_stored_event, (issued, access.after(issued).next_row(DevicesSignedOut))
            )


def with_styles(seats: Iterable[str], styles: Mapping[str, str]) -> dict[str, str]:
    return {seat: styles.get(seat, "standard") for seat in seats}


def token_hash(token: str) -> str:
    """A token is 192 unguessable bits, so a fast hash is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()


def _salt() -> str:
    return secrets.token_hex(8)
