"""Signed checkpoints, as C2SP signed notes with Ed25519 keys."""

import re
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from domain.errors import Malformed

KEY_NAME = "whitecell"

_ED25519 = b"\x01"
_KEY = re.compile(r"([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})")
_CHECKPOINT = re.compile(r"whitecell/(\S+)\n(0|[1-9][0-9]{0,15})\n([A-Za-z0-9+/]{43}=)\n\n")


class Checkpoint(NamedTuple):
    game: str
    size: int
    root: bytes

    @property
    def text(self) -> str:
        return f"whitecell/{self.game}\n{self.size}\n{b64encode(self.root).decode()}\n"

    @classmethod
    def of(cls, note: str) -> "Checkpoint":
        """What a note says, whoever signed it."""
        found = _CHECKPOINT.match(note)
        if not found:
            raise Malformed("The checkpoint is not a signed note of a game's size and root.")
        return cls(found[1], int(found[2]), b64decode(found[3]))


class VerifierKey(NamedTuple):
    name: str
    public: bytes

    @classmethod
    def parse(cls, text: str) -> "VerifierKey":
        if found := _KEY.fullmatch(text.strip()):
            key = cls(found[1], b64decode(found[3])[1:])
            if str(key) == found[0]:
                return key
        raise Malformed("That is not a verifier key. `whitecell key` prints one.")

    @property
    def id(self) -> bytes:
        return sha256(self.name.encode() + b"\n" + _ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + self.public).decode()}"

    def has_signed(self, note: str) -> bool:
        """Others may have signed it too, as the format allows."""
        text, _, signatures = note.rpartition("\n\n")
        ours = re.findall(rf"(?m)^— {re.escape(self.name)} ([A-Za-z0-9+/]{{91}}=)\n", signatures)
        return any(self._verifies(b64decode(signature), text + "\n") for signature in ours)

    def _verifies(self, signature: bytes, text: str) -> bool:
        try:
            Ed25519PublicKey.from_public_bytes(self.public).verify(signature[4:], text.encode())
        except InvalidSignature:
            return False
        return signature[:4] == self.id


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.verifier = VerifierKey(KEY_NAME, self._key.public_key().public_bytes_raw())

    def sign(self, checkpoint: Checkpoint) -> str:
        signature = self.verifier.id + self._key.sign(checkpoint.text.encode())
        return f"{checkpoint.text}\n— {KEY_NAME} {b64encode(signature).decode()}\n"
