"""What the server vouches for, and how.

It signs the history that it makes. History from elsewhere gets only a MAC, which lets the server
trust its own store without ever putting its name to somebody else's game.
"""

import hmac
from typing import NamedTuple

from domain.record.canonical import canonical
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.register import Attestation
from service.errors import Damaged
from service.store.keyring import Keyring
from service.store.rows import Imported


class Origin(NamedTuple):
    """Who signed an imported game, and their checkpoint. A mere ancestor came without one."""

    key: VerifierKey
    note: str | None
    attestations: tuple[Attestation, ...] = ()


class Signing:
    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring

    def sign(self, checkpoint: Checkpoint) -> str:
        return self._keyring.signer.sign(checkpoint)

    def note_import(self, checkpoint: Checkpoint) -> str:
        return f"{checkpoint.text}\nimported {self._mac(checkpoint.text)}\n"

    def has_signed(self, note: str, checkpoint: Checkpoint) -> bool:
        return note.startswith(checkpoint.text) and self._keyring.signer.verifier.has_signed(note)

    def vouches_for(self, note: str, checkpoint: Checkpoint) -> bool:
        return self.has_signed(note, checkpoint) or _same(note, self.note_import(checkpoint))

    def origin_row(self, game: str, size: int, origin: Origin) -> Imported:
        key, note = str(origin.key), origin.note
        return Imported(
            originator_id=origin_of(game),
            originator_version=size,
            key=key,
            note=note,
            attestations=origin.attestations,
            mac=self._mac(game, size, key, note),
        )

    def read_origin(self, game: str, row: object) -> Origin:
        if not isinstance(row, Imported) or not _same(
            row.mac, self._mac(game, row.originator_version, row.key, row.note)
        ):
            raise Damaged(f"The signer of imported game {game} has been altered in the database.")
        return Origin(VerifierKey.parse(row.key), row.note, row.attestations)

    def _mac(self, *about: object) -> str:
        return self._keyring.import_mac(canonical(about)).hex()


def origin_of(game: str) -> str:
    return f"origin/{game}"


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())
