"""Checking records: a stranger's, a seat's own copy, or what the store holds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import BinaryIO

from domain.errors import NotFound, Stale
from domain.record.checkpoints import VerifierKey
from domain.record.findings import Audit, Check
from domain.record.receipts import Receipt
from domain.record.verify import verify
from domain.record.writing import header_line, trailer_line
from domain.rulesets import find_ruleset
from domain.secrecy import Viewer
from service.errors import Damaged
from service.games.bundles import unbundled
from service.games.reading import Reading
from service.games.stores import Service


@dataclass
class Auditing(Service):
    _reading: Reading
    _key: VerifierKey

    def record(
        self, file: BinaryIO, key: VerifierKey | None, receipts: Sequence[Receipt] = ()
    ) -> Audit:
        with unbundled(file) as (record, _):
            return verify(record, find_ruleset, key=key, own_key=self._key, receipts=receipts)

    def copy(self, game: str, viewer: Viewer) -> Audit:
        """Of the record that this viewer would be given."""
        with _as_a_file(self._reading.record(game, viewer)) as file:
            return self.record(file, self._kept_key(game))

    def stored_games(self) -> list[str]:
        """From the events themselves, since an edited read model could leave a game out."""
        return self._games.ids()

    def stored(
        self, game: str, key: VerifierKey | None = None, receipts: Sequence[Receipt] = ()
    ) -> Audit:
        """The rows just as they are, so that an edit is pointed out and not merely refused."""
        store = self._check_store(game)
        try:
            with _as_a_file(self._stored_lines(game)) as file:
                audit = self.record(file, key or self._kept_key(game), receipts)
        except (Damaged, NotFound):
            return Audit.of((store,), game=game, key="", events=0)
        return Audit.of(**dict(audit) | {"checks": (*audit.checks, store)})

    def every_stored(self) -> Iterator[Audit]:
        for game in self.stored_games():
            try:
                yield self.stored(game)
            except Stale:
                # It is only the start of an imported branch, whose own audit covers its events.
                if (store := self._check_store(game)).result == "failed":
                    yield Audit.of((store,), game=game, key="", events=0)

    def _kept_key(self, game: str) -> VerifierKey | None:
        origin = self._games.origin(game)
        return origin.key if origin else None

    def _check_store(self, game: str) -> Check:
        try:
            checkpoints = self._games.check_everything(game)
            self._live.seeds(game)
        except Damaged as damage:
            return Check(name="store", result="failed", detail=str(damage))
        detail = f"The {checkpoints:,} stored checkpoints agree with the events."
        return Check(name="store", result="passed", detail=detail)

    def _stored_lines(self, game: str) -> Iterator[bytes]:
        size, note = self._games.signed(game)
        register = self._live.register.attestations(game, size)
        yield header_line(game, self._games.signer(game), register)
        for row in self._games.rows(game, 0, size):
            yield row.state + b"\n"
        seeds: list[bytes] = []
        with suppress(Damaged):
            seeds = self._live.open_seeds(game)
        people = self._live.people.of(self._live.family(game))
        yield trailer_line(note, seeds, list(people.values()), register)


@contextmanager
def _as_a_file(lines: Iterable[bytes]) -> Iterator[BinaryIO]:
    with TemporaryFile() as file:
        file.writelines(lines)
        file.seek(0)
        yield file
