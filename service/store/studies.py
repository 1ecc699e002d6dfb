"""Studies as they are stored: each one's ledger, its links, and its coders' tags."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any

from eventsourcing.persistence import IntegrityError

from domain.errors import NotFound, shortened
from domain.studies.ledger import Ledger
from projections.studies.coding import Coding
from service.runtime.wall_clock import now
from service.store.database import Database
from service.store.idempotency import Claim
from service.store.keyring import Keyring
from service.store.register import Register
from service.store.rows import Row, StudyEntered, StudyLinkChanged, TextCoded

ANALYSTS = "analyst"

_LEDGERS_KEPT = 16


class StudyStore:
    def __init__(self, database: Database, keyring: Keyring, register: Register) -> None:
        self._database = database
        self._keyring = keyring
        self._register = register
        self._ledger_at = lru_cache(_LEDGERS_KEPT)(self._read_ledger)

    def ledger(self, study: str) -> Ledger:
        if not (study.isalnum() and (version := self._database.version_of(f"studies/{study}"))):
            raise NotFound(f"There is no study '{shortened(study)}'.")
        return self._ledger_at(study, version)

    def enter(self, study: str, rows: Callable[[Ledger], Sequence[Row]]) -> None:
        """They are worked out afresh if anybody else writes first."""
        self.put(lambda: rows(self.ledger(study)))

    def put(self, rows: Callable[[], Sequence[Row]]) -> None:
        while made := rows():
            with suppress(IntegrityError):
                return self._register.put(*made)
        return None

    def earlier_use(self, claim: Claim | None) -> dict[str, Any] | None:
        """What the same request made before."""
        used = claim and claim.earlier_use(self._database)
        return used.made if used else None

    def links(self, study: str) -> dict[str, str | None]:
        """Each holder's token, or None if it is revoked. A restore replaces them all."""
        rows = self._database.events.get(f"studies/{study}/links")
        salts = {ANALYSTS: ""} | {r.holder: r.salt for r in rows if isinstance(r, StudyLinkChanged)}
        name = f"study/{study}/{self._register.last_restored()}"
        return {
            holder: None if salt is None else self._keyring.seat_token(name, holder, salt)
            for holder, salt in salts.items()
        }

    def link_row(self, study: str, holder: str, *, revokes: bool = False) -> Row:
        salt = None if revokes else secrets.token_hex(8)
        stream = f"studies/{study}/links"
        return self._database.next_row(StudyLinkChanged, stream, holder=holder, salt=salt)

    def pseudonym(self, study: str, name: str) -> str:
        """Without the server's key, nobody can test a guess at the name."""
        secret = self._keyring.seat_token(
            f"study/{study}", "person", " ".join(name.casefold().split())
        )
        return f"P-{sha256(secret.encode()).hexdigest()[:8]}"

    def codings(self, study: str, game: str) -> dict[int, dict[str, Coding]]:
        """By event, and by coder."""
        codings: defaultdict[int, dict[str, Coding]] = defaultdict(dict)
        for row in self._database.events.get(f"studies/{study}/coding/{game}"):
            assert isinstance(row, TextCoded)
            if row.coding is None:
                codings[row.event].pop(row.coder, None)
            else:
                codings[row.event][row.coder] = Coding.model_validate(row.coding)
        return {event: by_coder for event, by_coder in codings.items() if by_coder}

    def coding_row(
        self, study: str, game: str, event: int, coder: str, coding: Coding | None
    ) -> Row:
        stream, given = f"studies/{study}/coding/{game}", coding.as_data() if coding else None
        return self._database.next_row(TextCoded, stream, coder=coder, event=event, coding=given)

    def _read_ledger(self, study: str, version: int) -> Ledger:
        rows = self._database.events.get(f"studies/{study}", lte=version)
        return Ledger(study, (row.entry for row in rows if isinstance(row, StudyEntered)))


def entry_after(ledger: Ledger, kind: str, **members: Any) -> Row:
    entry = {"kind": kind, "time": now(), "salt": secrets.token_hex(16), **members}
    position = {
        "originator_id": f"studies/{ledger.study}",
        "originator_version": len(ledger.entries) + 1,
    }
    return StudyEntered.model_validate(position | {"entry": entry})
