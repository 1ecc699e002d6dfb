"""Bringing a game in from another installation, whole and with its own signature."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, BinaryIO, NamedTuple

from pydantic import Field

from domain.errors import Malformed, Stale, shortened
from domain.record import dice
from domain.record.checkpoints import VerifierKey
from domain.record.findings import Audit
from domain.record.leaves import Entry
from domain.record.reading import RecordFile
from domain.record.receipts import Receipt
from domain.record.tree import Tree
from domain.seats import STAFF
from domain.values import Model, storable
from service.errors import Unavailable
from service.games.auditing import Auditing
from service.games.bundles import unbundled
from service.games.live_games import scenario_in
from service.games.stores import Service
from service.runtime.wall_clock import timestamp
from service.store.games import Overtaken, Signed
from service.store.idempotency import Claim
from service.store.rows import GameRow, Row
from service.store.signing import Origin

_GAME_ID = re.compile("[0-9a-f]{16}")
_TRIES = 3


class Arrival(Model):
    id: str
    key: str = Field(description="The signer's, which is kept with the game")
    events: int
    is_new: bool = Field(description="False if the game was already here")
    tokens: dict[str, str] = Field(description="By seat")


class _Share(NamedTuple):
    """The events of a record that one game, itself or an ancestor, made."""

    game: str
    seed_commitment: str
    rows: list[GameRow]


@dataclass
class Importing(Service):
    _auditing: Auditing

    def record(
        self,
        file: BinaryIO,
        key: VerifierKey | None,
        receipts: Sequence[Receipt] = (),
        claim: Claim | None = None,
    ) -> Arrival:
        """Only a verified record is stored. The file must not change while this reads it."""
        with unbundled(file) as (record, attachments):
            arrival = self._keep(record, self._auditing.record(record, key, receipts), claim)
            for content in attachments:
                self._files.put(content)
        return arrival

    def _keep(self, file: BinaryIO, audit: Audit, claim: Claim | None) -> Arrival:
        if audit.verdict != "verified":
            state = "failed its checks" if audit.verdict == "failed" else "can't be checked in full"
            raise Malformed(f"This record {state}, so it was not imported. {audit.shortfall}")
        file.seek(0)
        record = RecordFile(file)
        shares = _shares_of(record)

        def was_asked() -> bool:
            return bool(claim and claim.earlier_use(self._database))

        for _ in range(_TRIES):
            with suppress(Overtaken):  # By another import of the same family.
                # The key is looked at again, in case a twin of this request has just stored it.
                use: list[Row] = [claim.use()] if claim else []
                is_new = was_asked() or self._store(record, shares, use) or was_asked()
                tokens = self._access.tokens(record.game)
                return Arrival(
                    id=audit.game, key=audit.key, events=audit.events, is_new=is_new, tokens=tokens
                )
        raise Unavailable("The same games are being imported elsewhere. Try again.")

    def _store(self, record: RecordFile, shares: list[_Share], others: list[Row]) -> bool:
        assert record.trailer
        seeds = {dice.commitment(seed): seed for seed in record.trailer.seeds}
        seats = (*scenario_in(shares[0].rows).players, *STAFF)
        tree, batches = Tree(), list[Signed]()
        for share in shares:
            tree, lacking = self._lacking(share, tree)
            if not lacking:
                continue
            if lacking[0] is share.rows[0]:
                others += self._access.opening(share.game, seeds[share.seed_commitment], seats, {})
            note = record.trailer.note if share.game == record.game else None
            attested = tuple(record.trailer.register) if note else ()
            batch, origin = self._games.adopt(
                share.game, tree, lacking, Origin(record.key, note, attested)
            )
            batches.append(batch)
            others.append(origin)
            tree = batch.tree
        if not batches:
            if self._games.signer(record.game) != record.key:
                raise Stale(f"Game {record.game} is already here, signed with another key.")
            return False
        for person in record.trailer.people.values():
            self._live.people.adopt(shares[0].game, person)
        self._games.append(batches, others)
        for batch in batches:
            game, first = batch.rows[0].originator_id, batch.rows[0].originator_version
            self._games.take_snapshots(game, self._games.load(game, first - 1), batch.rows)
        return True

    def _lacking(self, share: _Share, before: Tree) -> tuple[Tree, list[GameRow]]:
        """The rows that the store does not hold yet, and the tree of those that it does."""
        game, _, rows = share
        if not self._games.exists(game):
            return before, rows
        held = rows[: max(self._games.version(game) - before.size, 1)]
        tree = before.extended(row.entry.leaf for row in held)
        is_a_prefix = tree.size <= self._games.version(game)
        if not is_a_prefix or self._games.load(game, tree.size).tree != tree:
            raise Stale(f"Game {game} is already here, with another history than this record's.")
        if len(held) < len(rows) and not self._games.origin(game):
            raise Stale(f"Game {game} was played here, and this record has more of it than we do.")
        return tree, rows[len(held) :]


def _shares_of(record: RecordFile) -> list[_Share]:
    shares: list[_Share] = []
    for n, _, salt, event, _ in record.scan():
        assert event
        kind, data = event["type"], event["data"]
        if kind in ("GameCreated", "GameBranched"):
            shares.append(_Share(data["game"], data["seed_commitment"], []))
        try:
            _require_storable(kind, data)
        except ValueError as error:
            raise Malformed(f"Event {n} can't be stored. {error}.") from None
        game, _, rows = shares[-1]
        rows.append(GameRow(game, n, kind, Entry.of(event, salt).line()))
    return shares


def _require_storable(kind: str, data: dict[str, Any]) -> None:
    """Replay has vouched for the rest. These are what the other server alone had a say in."""
    if kind not in ("GameCreated", "GameBranched", "CommandGiven"):
        return
    if kind != "CommandGiven" and not _GAME_ID.fullmatch(data["game"]):
        raise ValueError(f"A game's id is 16 hex digits, not '{shortened(data['game'])}'")
    if not _is_a_timestamp(data["time"]):
        raise ValueError(f"Its time is not written as whitecell does: '{shortened(data['time'])}'")
    for value in data.values():
        if isinstance(value, str):
            storable(value)


def _is_a_timestamp(time: str) -> bool:
    try:
        return timestamp(datetime.fromisoformat(time)) == time
    except (ValueError, OverflowError):
        return False
