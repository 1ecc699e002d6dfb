"""An event's leaf, and its line in the record."""

from hashlib import sha256
from typing import Any, NamedTuple

from domain.record.canonical import canonical, tag
from domain.seats import ALL

SALT_BYTES = 16
PUBLIC, SECRET = b"\x01", b"\x00"

_EVENT = tag("event")


class Entry(NamedTuple):
    """`event` is canonical JSON."""

    leaf: bytes
    salt: bytes
    event: bytes

    @classmethod
    def of(cls, event: dict[str, Any], salt: bytes) -> "Entry":
        return cls.of_text(canonical(event), event["audience"] == ALL, salt)

    @classmethod
    def of_text(cls, text: bytes, is_public: bool, salt: bytes) -> "Entry":
        flag = PUBLIC if is_public else SECRET
        return cls(flag + sha256(_EVENT + salt + text).digest(), salt, text)

    def line(self) -> bytes:
        leaf, salt = self.leaf.hex().encode(), self.salt.hex().encode()
        return b'{"leaf":"%s","salt":"%s","event":%s}' % (leaf, salt, self.event)


def redacted_line(leaf: bytes) -> bytes:
    return b'{"leaf":"%s"}' % leaf.hex().encode()
