"""The stored register of plays, and the witnesses' cosignatures on it."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from threading import RLock
from typing import Any

from eventsourcing.persistence import IntegrityError

from domain import events as e
from domain.errors import NotFound
from domain.record.checkpoints import Checkpoint, Signer
from domain.record.cosignatures import WitnessKey
from domain.record.proofs import Log
from domain.record.register import (
    Attestation,
    Included,
    Registration,
    WholeRegister,
    name_of_register,
)
from domain.studies.ledger import hash_of
from service.errors import Damaged
from service.runtime.wall_clock import now
from service.store.database import Database
from service.store.games import GameStore, Signed
from service.store.rows import Cosigned, GameRow, Registered, Row, StudyEntered, WitnessAdded

_STREAM = "register"
_WITNESSES = "witness/"


class Register:
    def __init__(self, database: Database, games: GameStore, signer: Signer) -> None:
        self._database = database
        self._games = games
        self._signer = signer
        self._lock = RLock()
        self._log = Log()
        self._entries: list[Registration] = []
        self._indexes: defaultdict[str, list[int]] = defaultdict(list)

    def append_with(self, batches: Sequence[Signed], scenario: str, others: Iterable[Row]) -> None:
        """Store games' events. One that starts or ends is entered in the same transaction."""
        entries = [entry for batch in batches for entry in _entries_for(batch, scenario)]
        entries = [*_of_studies(others := list(others)), *entries]
        if not entries:
            return self._games.append(batches, others)
        with self._lock:
            return self._games.append(batches, [*others, *self._rows_for(entries)])

    def put(self, *rows: Row) -> None:
        """Likewise, where there are only a study's rows."""
        with self._lock:
            self._database.put(*rows, *self._rows_for(_of_studies(rows)))

    def studies(self) -> list[str]:
        self._read()
        return [each.study for each in self._indexed("") if each.study and each.size == 1]

    def last_restored(self) -> str:
        self._read()
        return max((each.time for each in self._indexed("") if each.kind == "restored"), default="")

    def _indexed(self, game: str) -> list[Registration]:
        return [self._entries[index] for index in self._indexes.get(game, ())]

    def enter_older_games(self) -> None:
        """Those of a store that is from before there was a register."""
        if not self.size():
            entries = [entry for game in self._games.ids() for entry in self._late_entries(game)]
            with suppress(IntegrityError):  # Another node has just done so.
                entries.sort(key=lambda entry: entry.kind == "ended")
                if rows := self._rows_for(entries, after=0):
                    self._database.put(*rows)

    def note_restore(self) -> None:
        self._database.put(*self._rows_for([Registration(kind="restored", time=now())]))

    def size(self) -> int:
        return self._database.version_of(_STREAM)

    def checkpoint(self, size: int) -> str:
        name = name_of_register(self._signer.verifier)
        return self._signer.sign(Checkpoint(name, size, self._read().root(size)))

    def consistency(self, old: int, size: int) -> list[bytes]:
        return self._read().consistency(old, size)

    def attestations(self, game: str, upto: int) -> Sequence[Attestation]:
        """For the game's first `upto` events. Each is the earliest, so it never changes."""
        if origin := self._games.origin(game):
            return origin.attestations
        self._read()
        indexes = [i for i in self._indexes.get(game, ()) if self._entries[i].size <= upto]
        if not indexes:
            return ()
        notes = [self.checkpoint(indexes[-1] + 1), *self._cosigned(gt=indexes[-1])]
        return [self._attestation(note, indexes) for note in notes]

    def whole(self) -> WholeRegister:
        cosigned, size = self._cosigned(desc=True), len(self._read().leaves)
        return WholeRegister(
            format="whitecell-register",
            key=str(self._signer.verifier),
            checkpoints=(self.checkpoint(size), *cosigned),
            entries=tuple(self._entries[:size]),
        )

    def witnessed_by(self, witness: WitnessKey) -> int:
        return self._database.version_of(_WITNESSES + witness.id.hex())

    def keep_cosigned(self, witness: WitnessKey, note: str) -> None:
        stream, size = _WITNESSES + witness.id.hex(), Checkpoint.of(note).size
        rows: list[Row] = [Cosigned(originator_id=stream, originator_version=size, note=note)]
        if stream not in (known := self._witness_streams()):
            rows.append(
                WitnessAdded(
                    originator_id=_WITNESSES, originator_version=len(known) + 1, stream=stream
                )
            )
        with suppress(IntegrityError):  # Another node has kept it.
            self._database.put(*rows)

    def _witness_streams(self) -> list[str]:
        return [
            row.stream
            for row in self._database.events.get(_WITNESSES)
            if isinstance(row, WitnessAdded)
        ]

    def _cosigned(self, **which: Any) -> list[str]:
        """One note from each witness."""
        rows = (
            row
            for each in self._witness_streams()
            for row in self._database.events.get(each, limit=1, **which)
        )
        return [row.note for row in rows if isinstance(row, Cosigned)]

    def _attestation(self, note: str, indexes: list[int]) -> Attestation:
        log, size = self._read(), Checkpoint.of(note).size
        proofs = {
            i: tuple(b64encode(node).decode() for node in log.inclusion(i, size)) for i in indexes
        }
        entries = (Included(index=i, entry=self._entries[i], proof=proofs[i]) for i in indexes)
        return Attestation(checkpoint=note, entries=tuple(entries))

    def _read(self) -> Log:
        with self._lock:
            for row in self._database.events.get(_STREAM, gt=len(self._entries)):
                if (
                    not isinstance(row, Registered)
                    or row.originator_version != len(self._entries) + 1
                ):
                    raise Damaged("An entry of the register is missing from the database.")
                self._indexes[row.entry.game].append(len(self._entries))
                self._entries.append(row.entry)
                self._log.leaves.append(row.entry.leaf)
        return self._log

    def _rows_for(self, entries: Sequence[Registration], after: int | None = None) -> list[Row]:
        numbered = enumerate(entries, 1 + (self.size() if after is None else after))
        return [
            Registered(originator_id=_STREAM, originator_version=n, entry=entry)
            for n, entry in numbered
        ]

    def _late_entries(self, game: str) -> Iterator[Registration]:
        games = self._games
        with suppress(Damaged, NotFound):
            if games.origin(game):
                return
            first, last = games.lineage(game)[-1].first, games.version(game)
            [created], [started], [latest] = (games.rows(game, n - 1, n) for n in (1, first, last))
            scenario = vars(created.event.data)["scenario"]
            for row in (started, latest) if latest.topic == "GameEnded" else (started,):
                note = games.checkpoint(game, covering=row.originator_version).note
                yield _entry(row, note, scenario).model_copy(update={"late": True})


def _of_studies(rows: Iterable[Row]) -> list[Registration]:
    return [
        Registration(
            kind="study",
            time=row.entry.time,
            study=row.originator_id.rpartition("/")[2],
            size=row.originator_version,
            root=b64encode(hash_of(row.entry)).decode(),
        )
        for row in rows
        if isinstance(row, StudyEntered)
    ]


def _entries_for(batch: Signed, scenario: str) -> Iterator[Registration]:
    first, last = batch.rows[0], batch.rows[-1]
    if first.topic in ("GameCreated", "GameBranched"):
        yield _entry(first, batch.checkpoints[0].note, scenario)
    if last.topic == "GameEnded":
        yield _entry(last, batch.checkpoints[-1].note, scenario)


def _entry(row: GameRow, note: str, scenario: str) -> Registration:
    data, (game, size, root) = row.event.data, Checkpoint.of(note)
    return Registration(
        kind="ended" if isinstance(data, e.GameEnded) else "started",
        time=getattr(data, "time", None) or now(),
        game=game,
        scenario=scenario,
        parent=getattr(data, "parent", ""),
        carries_on=getattr(data, "carries_on", False),
        size=size,
        root=b64encode(root).decode(),
    )
