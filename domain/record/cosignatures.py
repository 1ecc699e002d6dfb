"""Witnesses' cosignatures on a checkpoint, as C2SP tlog-cosignature has them for Ed25519."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from domain.errors import Malformed

_COSIGNATURE = b"\x04"
_WITNESS = re.compile(r"([^\s+]+)\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})")


class WitnessKey(NamedTuple):
    name: str
    public: bytes

    @classmethod
    def parse(cls, text: str) -> "WitnessKey":
        found = _WITNESS.fullmatch(text.strip())
        if found and str(key := cls(found[1], b64decode(found[2])[1:])) == found[0]:
            return key
        raise Malformed("That is not a witness's key. `whitecell witness` prints one.")

    @property
    def id(self) -> bytes:
        return sha256(self.name.encode() + b"\n" + _COSIGNATURE + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_COSIGNATURE + self.public).decode()}"

    def line_in(self, note: str) -> str | None:
        """Its cosignature, if the note has a sound one."""
        text, _, signatures = note.rpartition("\n\n")
        for found in re.finditer(
            rf"(?m)^— {re.escape(self.name)} ([A-Za-z0-9+/]{{102}}==)\n", signatures
        ):
            raw = b64decode(found[1])
            with suppress(InvalidSignature):
                message = signed_message(text + "\n", int.from_bytes(raw[4:12]))
                Ed25519PublicKey.from_public_bytes(self.public).verify(raw[12:], message)
                if raw[:4] == self.id:
                    return found[0]
        return None


class Cosigner:
    def __init__(self, name: str, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.key = WitnessKey(name, self._key.public_key().public_bytes_raw())

    def line_for(self, text: str, seconds: int) -> str:
        raw = self.key.id + seconds.to_bytes(8) + self._key.sign(signed_message(text, seconds))
        return f"— {self.key.name} {b64encode(raw).decode()}\n"


def signed_message(text: str, seconds: int) -> bytes:
    return f"cosignature/v1\ntime {seconds}\n{text}".encode()
