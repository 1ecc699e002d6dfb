"""An event's leaf, and its line in the record."""

import re
from hashlib import sha256
from typing import Any, NamedTuple

from domain.record.canonical import canonical, tag
from domain.seats import ALL

SALT_BYTES = 16
LEAF_BYTES = 33
PUBLIC, SECRET = b"\x01", b"\x00"

LINE_START = re.compile(rb'\{"leaf":"([0-9a-f]{66})","salt":"([0-9a-f]{32})","event":')
"""Of a line as whitecell writes it."""

_EVENT = tag("event")


class Entry(NamedTuple):
    """`event` is canonical JSON."""

    leaf: bytes
    salt: bytes
    event: bytes

    @classmethod
    def of(cls, event: dict[str, Any], salt: bytes, text: bytes | None = None) -> "Entry":
        text, flag = text or canonical(event), PUBLIC if event["audience"] == ALL else SECRET
        return cls(flag + sha256(_EVENT + salt + text).digest(), salt, text)

    def matches_its_leaf(self) -> bool:
        """Apart from the flag."""
        return sha256(_EVENT + self.salt + self.event).digest() == self.leaf[1:]

    def line(self) -> bytes:
        leaf, salt = self.leaf.hex().encode(), self.salt.hex().encode()
        return b'{"leaf":"%s","salt":"%s","event":%s}' % (leaf, salt, self.event)


def redacted_line(leaf: bytes) -> bytes:
    return b'{"leaf":"%s"}' % leaf.hex().encode()
