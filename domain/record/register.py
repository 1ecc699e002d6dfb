"""The register of plays: one log for an installation, of every game that starts and ends."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from domain.errors import Malformed
from domain.record.canonical import canonical
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.cosignatures import WitnessKey
from domain.record.proofs import Log
from domain.record.tree import root_from_proof
from domain.values import Model


class Registration(Model):
    """It holds no secret, and nobody's name. `size` and `root` are the game's at the time.

    For a study, they are the number and the hash of an entry in its ledger.
    """

    kind: Literal["started", "ended", "restored", "study"]
    time: str
    game: str = ""
    study: str = ""
    scenario: str = ""
    parent: str = ""
    carries_on: bool = Field(default=False, description="It takes back its parent's ending")
    size: int = 0
    root: str = ""
    late: bool = Field(default=False, description="It happened before there was a register")

    @property
    def leaf(self) -> bytes:
        return canonical(self.as_data())

    def covers(self, size: int, root: bytes | None) -> bool:
        return (self.size, self.root) == (size, b64encode(root or b"").decode())


class Included(Model):
    index: int
    entry: Registration
    proof: tuple[str, ...]


class Attestation(Model):
    """That some entries are in the register, as it stood at a checkpoint."""

    checkpoint: str
    entries: tuple[Included, ...]

    def opened(self, key: VerifierKey) -> Checkpoint:
        checkpoint = signed_by(key, self.checkpoint)
        for each in self.entries:
            proof = [b64decode(node) for node in each.proof]
            if (
                root_from_proof(each.entry.leaf, each.index, checkpoint.size, proof)
                != checkpoint.root
            ):
                raise Malformed(f"Entry {each.index} is not in the register that was signed.")
        return checkpoint


class Play(Model):
    game: str
    scenario: str
    parent: str
    started: str
    ended: str | None
    late: bool


class WholeRegister(Model):
    """Its first checkpoint covers every entry. Each of the others is a witness's latest."""

    format: Literal["whitecell-register"]
    key: str
    checkpoints: tuple[str, ...] = Field(min_length=1)
    entries: tuple[Registration, ...]

    def opened(self, key: VerifierKey) -> Log:
        log = Log(entry.leaf for entry in self.entries)
        checkpoints = [signed_by(key, note) for note in self.checkpoints]
        if checkpoints[0].size != len(self.entries) or not all(
            holds(log, each) for each in checkpoints
        ):
            raise Malformed("The register's entries are not those that were signed.")
        return log

    def witnessed_by(self, witness: WitnessKey) -> int:
        """How many of its entries."""
        return max(
            (Checkpoint.of(note).size for note in self.checkpoints if witness.line_in(note)),
            default=0,
        )

    def plays(self, scenario: str = "") -> list[Play]:
        ended = {each.game: each.time for each in self.entries if each.kind == "ended"}
        return [
            Play(
                started=each.time,
                ended=ended.get(each.game),
                **each.model_dump(include=set(Play.model_fields)),
            )
            for each in self.entries
            if each.kind == "started" and scenario in ("", each.scenario)
        ]


def name_of_register(key: VerifierKey) -> str:
    """It stands where a game's id would, in a checkpoint's first line."""
    return f"register-{key.public.hex()[:32]}"


def signed_by(key: VerifierKey, note: str) -> Checkpoint:
    checkpoint = Checkpoint.of(note)
    if checkpoint.game != name_of_register(key) or not key.has_signed(note):
        raise Malformed("The register's checkpoint was not signed with the host's key.")
    return checkpoint


def holds(log: Log, checkpoint: Checkpoint) -> bool:
    return checkpoint.size <= len(log.leaves) and log.root(checkpoint.size) == checkpoint.root


def entries_in(attestations: Sequence[Attestation], game: str) -> dict[str, Registration]:
    """By kind."""
    entries = (each.entry for attested in attestations for each in attested.entries)
    return {entry.kind: entry for entry in entries if entry.game == game}
