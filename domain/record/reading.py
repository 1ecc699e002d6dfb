"""Reading a record from a stranger. It is data: nothing in it is ever run."""

import codecs
import json
import re
from array import array
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from domain.errors import Malformed, shortened
from domain.record.canonical import canonical
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.writing import FORMAT, VERSION
from domain.seats import ALL
from domain.values import MAX_INTEGER

MAX_LINE_BYTES = 2**20


class NotARecord(Malformed):
    """The file does not even begin as a record does."""


class Flaw(Exception):
    """What a check found wrong, and at which event."""

    def __init__(self, message: str, event: int | None = None) -> None:
        super().__init__(message)
        self.event = event


class Line(NamedTuple):
    """An event that this reader may not see has only its leaf."""

    n: int
    leaf: bytes
    salt: bytes = b""
    event: dict[str, Any] | None = None


class Trailer(NamedTuple):
    note: str
    checkpoint: Checkpoint
    seeds: list[bytes]


class RecordFile:
    """Keeps only each line's offset, so that a record of any length fits in memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = array("Q")
        self._latest: Line | None = None
        self.trailer: Trailer | None = None
        self.game, self.key = self._read_header()

    @property
    def size(self) -> int:
        """How many events have been scanned."""
        return len(self._offsets)

    def scan(self) -> Iterator[Line]:
        """Read through to the trailer. Raises a `Flaw` where the format breaks."""
        while found := self._next_object(self.size + 1):
            offset, members = found
            if "checkpoint" in members:
                self.trailer = _trailer(members)
                break
            line = read_line(members, self.size + 1)
            self._offsets.append(offset)
            yield line
        if self.trailer is None:
            raise Flaw(f"The file stops after event {self.size}, with no checkpoint.")
        if self._next_object(None):
            raise Flaw("The file goes on after its checkpoint.")

    def event(self, n: int) -> dict[str, Any] | None:
        """An event that has been scanned, unless it is redacted."""
        if self._latest is None or self._latest.n != n:
            self._file.seek(self._offsets[n - 1])
            self._latest = read_line(json.loads(self._file.readline()), n)
        return self._latest.event

    def _read_header(self) -> tuple[str, VerifierKey]:
        start = self._file.read(len(codecs.BOM_UTF8))
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise NotARecord("This file is UTF-16, and a record is UTF-8. Save it as UTF-8.")
        if start != codecs.BOM_UTF8:
            self._file.seek(0)
        try:
            _, header = self._next_object(None) or (0, {})
        except Flaw as flaw:
            raise NotARecord(f"This is not a whitecell record. {flaw}") from None
        if header.get("format") != FORMAT:
            raise NotARecord("This is not a whitecell record: it has no record's header.")
        if header.get("version") != VERSION or type(header["version"]) is not int:
            version = shortened(json.dumps(header.get("version")))
            raise NotARecord(f"This record has format {version}, and this whitecell reads 1.")
        if not isinstance(header.get("game"), str) or not isinstance(header.get("key"), str):
            raise NotARecord("The record's header lacks its game or its key.")
        return header["game"], VerifierKey.parse(header["key"])

    def _next_object(self, n: int | None) -> tuple[int, dict[str, Any]] | None:
        while True:
            offset = self._file.tell()
            text = self._file.readline(MAX_LINE_BYTES + 3)
            if len(text.rstrip(b"\r\n")) > MAX_LINE_BYTES:
                raise Flaw("A line is longer than 1 MB.", n)
            if not text:
                return None
            if text.strip():
                return offset, strict_object(text, n)


def strict_object(text: bytes, n: int | None = None) -> dict[str, Any]:
    """JSON that every parser reads alike."""
    try:
        members = _STRICT.decode(text.decode())
        canonical(members)
    except UnicodeDecodeError:
        raise Flaw("A line is not UTF-8.", n) from None
    except json.JSONDecodeError as error:
        raise Flaw(f"A line is cut short or is not JSON, at column {error.colno}.", n) from None
    except (RecursionError, TypeError):
        raise Flaw("A line nests too deeply or holds a lone surrogate.", n) from None
    except ValueError as error:
        raise Flaw(f"A line holds {error}.", n) from None
    if not isinstance(members, dict):
        raise Flaw("A line is not a JSON object.", n)
    return members


def read_line(members: dict[str, Any], n: int) -> Line:
    leaf = _hex(members.get("leaf"), 33, "leaf", n)
    if "event" not in members:
        return Line(n, leaf)
    event = members["event"]
    if not isinstance(event, dict) or not _has_an_envelope(event):
        raise Flaw("The event lacks its type, its data or a sorted audience.", n)
    if event.get("n") != n or type(event["n"]) is not int:
        raise Flaw(f"Expected event {n}, but found {shortened(str(event.get('n')))}.", n)
    return Line(n, leaf, _hex(members.get("salt"), 16, "salt", n), event)


def _has_an_envelope(event: dict[str, Any]) -> bool:
    audience = event.get("audience")
    lists_seats = isinstance(audience, list) and all(isinstance(seat, str) for seat in audience)
    return (
        isinstance(event.get("type"), str)
        and isinstance(event.get("data"), dict)
        and (audience == ALL or (lists_seats and audience == sorted(set(event["audience"]))))
    )


def _trailer(members: dict[str, Any]) -> Trailer:
    note, seeds = members["checkpoint"], members.get("seeds")
    if not isinstance(note, str) or not isinstance(seeds, list):
        raise Flaw("The last line lacks its checkpoint or its list of seeds.")
    try:
        checkpoint = Checkpoint.of(note)
    except Malformed as refusal:
        raise Flaw(refusal.message) from None
    return Trailer(note, checkpoint, [_hex(seed, 32, "seed", None) for seed in seeds])


def _hex(text: object, length: int, what: str, n: int | None) -> bytes:
    if not isinstance(text, str) or not re.fullmatch(f"[0-9a-f]{{{2 * length}}}", text):
        raise Flaw(f"A {what} must be {2 * length} lower-case hex digits.", n)
    return bytes.fromhex(text)


def _unique_members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("the same key twice")
    return members


def _small_integer(digits: str) -> int:
    if len(digits) > 17 or abs(int(digits)) > MAX_INTEGER:
        raise ValueError("too large a number")
    return int(digits)


def _no_float(digits: str) -> None:
    raise ValueError("a number that is not whole")


_STRICT = json.JSONDecoder(
    object_pairs_hook=_unique_members,
    parse_int=_small_integer,
    parse_float=_no_float,
    parse_constant=_no_float,
)
