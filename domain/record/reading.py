"""Reading a record from a stranger. It is data: nothing in it is ever run."""

import codecs
import json
import re
from array import array
from binascii import unhexlify
from collections.abc import Iterator
from typing import Annotated, Any, BinaryIO, NamedTuple

import orjson
from pydantic import StringConstraints, TypeAdapter, ValidationError

from domain.errors import Malformed, shortened
from domain.people import Person
from domain.record.canonical import canonical, may_differ
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.leaves import LINE_START
from domain.record.register import Attestation
from domain.record.writing import FORMAT, VERSIONS
from domain.seats import ALL
from domain.values import MAX_INTEGER, Model, Name

MAX_LINE_BYTES = 2**20

_CANONICALLY = orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER
_HEX = re.compile("[0-9a-f]*")
_OTHER_FILES = {
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"{\0", b"\0{"): (
        "This file is UTF-16, and a record is UTF-8. Save it as UTF-8."
    ),
    (b"\x1f\x8b", b"PK\x03"): "This file is compressed. Unpack the record from it first.",
}


class NotARecord(Malformed):
    """The file does not even begin as a record does."""


class Flaw(Exception):
    """What a check found wrong, and at which event."""

    def __init__(
        self,
        message: str,
        event: int | None = None,
        *,
        expected: str | None = None,
        found: str | None = None,
    ) -> None:
        super().__init__(message)
        self.event = event
        self.expected = expected
        self.found = found


class CannotRun(Exception):
    """Nothing is wrong, but a check can't be made in full."""


def quoted(value: Any) -> str:
    """A value from a record, as a flaw may show it."""
    return shortened(canonical(value).decode(), 200)


class Line(NamedTuple):
    """An event that this reader may not see has only its leaf."""

    n: int
    leaf: bytes
    salt: bytes = b""
    event: dict[str, Any] | None = None
    text: bytes | None = None
    """The event as canonical JSON, if that is how the file has it."""


class _Listed(Model):
    name: Name
    salt: Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")]


_PEOPLE = TypeAdapter(list[_Listed])
_REGISTER = TypeAdapter(list[Attestation])


class Trailer(NamedTuple):
    note: str
    checkpoint: Checkpoint
    seeds: list[bytes]
    people: dict[str, Person]
    register: list[Attestation]


class RecordFile:
    """Keeps only each line's offset, so that a record of any length fits in memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = array("Q")
        self._latest: tuple[int, dict[str, Any] | None] = (0, None)
        self.trailer: Trailer | None = None
        self.version, self.game, self.key = self._read_header()

    @property
    def size(self) -> int:
        """How many events have been scanned."""
        return len(self._offsets)

    def scan(self) -> Iterator[Line]:
        """Read through to the trailer. Raises a `Flaw` where the format breaks."""
        n = 1
        while found := self._next_text(n):
            offset, text = found
            if (line := _usual_line(text, n)) is None:
                if "checkpoint" in (members := _strict_object(text, n)):
                    self.trailer = _trailer(members)
                    break
                line = _line(members, n)
            self._offsets.append(offset)
            yield line
            n += 1
        if self.trailer is None:
            raise Flaw(
                f"The file stops after event {self.size}, with no checkpoint.",
                self.size + 1,
                expected="another event, or the checkpoint",
                found="the end of the file",
            )
        if self._next_object(None) is not None:
            raise Flaw("The file goes on after its checkpoint.")

    def event(self, n: int) -> dict[str, Any] | None:
        """An event that has been scanned, unless it is redacted."""
        if self._latest[0] != n:
            self._file.seek(self._offsets[n - 1])
            self._latest = n, orjson.loads(self._file.readline()).get("event")
        return self._latest[1]

    def has_as_its_event(self, n: int, text: bytes) -> bool:
        """Byte for byte, which saves reading it. If not, it may yet be the same event."""
        self._file.seek(self._offsets[n - 1])
        line = self._file.readline()
        start = LINE_START.match(line)
        return start is not None and line[start.end() :].rstrip() == text + b"}"

    def _read_header(self) -> tuple[int, str, VerifierKey]:
        start = self._file.read(len(codecs.BOM_UTF8))
        for marks, advice in _OTHER_FILES.items():
            if start.startswith(marks):
                raise NotARecord(advice)
        if start != codecs.BOM_UTF8:
            self._file.seek(0)
        try:
            header = self._next_object(None) or {}
        except Flaw as flaw:
            raise NotARecord(f"This is not a whitecell record. {flaw}") from None
        if header.get("format") != FORMAT:
            raise NotARecord("This is not a whitecell record: it has no record's header.")
        if header.get("version") not in VERSIONS or type(header["version"]) is not int:
            version = shortened(json.dumps(header.get("version")))
            raise NotARecord(f"This record has format {version}, and whitecell reads 1 and 2.")
        if not isinstance(header.get("game"), str) or not isinstance(header.get("key"), str):
            raise NotARecord("The record's header lacks its game or its key.")
        try:
            return header["version"], header["game"], VerifierKey.parse(header["key"])
        except Malformed:
            raise NotARecord("The key in the record's header is damaged.") from None

    def _next_object(self, n: int | None) -> dict[str, Any] | None:
        found = self._next_text(n)
        return _strict_object(found[1], n) if found else None

    def _next_text(self, n: int | None) -> tuple[int, bytes] | None:
        while True:
            offset = self._file.tell()
            text = self._file.readline(MAX_LINE_BYTES + 3)
            if len(text) > MAX_LINE_BYTES and len(_without_ending(text)) > MAX_LINE_BYTES:
                raise _bad_line("is longer than 1 MB", n)
            if not text:
                return None
            if text := text.strip(b" \t\r\n"):
                return offset, text


def _without_ending(line: bytes) -> bytes:
    return line.removesuffix(b"\n").removesuffix(b"\r")


def _bad_line(fault: str, n: int | None) -> Flaw:
    expected = "a well-formed event, or the checkpoint"
    return Flaw(f"A line {fault}.", n, expected=expected, found=f"a line that {fault}")


def _usual_line(text: bytes, n: int) -> Line | None:
    """The quick way: what is written back just as it came has hidden nothing from the parser."""
    if (start := LINE_START.match(text)) and text.endswith(b"}"):
        written = text[start.end() : -1]
        try:
            event = orjson.loads(written)
            is_usual = orjson.dumps(event, option=_CANONICALLY) == written
        except (orjson.JSONDecodeError, orjson.JSONEncodeError):
            return None
        is_usual = is_usual and not may_differ(written) and written.startswith(b"{")
        if is_usual and _has_an_envelope(event) and type(event.get("n")) is int and event["n"] == n:
            return Line(n, unhexlify(start[1]), unhexlify(start[2]), event, written)
    return None


def _strict_object(text: bytes, n: int | None) -> dict[str, Any]:
    """JSON that every parser reads alike."""
    try:
        members = _STRICT.decode(text.decode())
        canonical(members)
    except UnicodeDecodeError:
        raise _bad_line("is not UTF-8", n) from None
    except json.JSONDecodeError as error:
        raise _bad_line(f"is cut short or is not JSON, at column {error.colno}", n) from None
    except (RecursionError, TypeError):
        raise _bad_line("nests too deeply or holds a lone surrogate", n) from None
    except ValueError as error:
        raise _bad_line(f"holds {error}", n) from None
    if not isinstance(members, dict):
        raise _bad_line("is not a JSON object", n)
    return members


def _line(members: dict[str, Any], n: int) -> Line:
    leaf = _hex(members.get("leaf"), 33, "leaf", n)
    if "event" not in members:
        return Line(n, leaf)
    event = members["event"]
    if not isinstance(event, dict) or not _has_an_envelope(event):
        raise _bad_line("has an event without its type, its data or a sorted audience", n)
    if event.get("n") != n or type(event["n"]) is not int:
        found = f"event {shortened(str(event.get('n')))}"
        raise Flaw(f"Where event {n} should be is {found}.", n, expected=f"event {n}", found=found)
    return Line(n, leaf, _hex(members.get("salt"), 16, "salt", n), event)


def _has_an_envelope(event: dict[str, Any]) -> bool:
    if not (isinstance(event.get("type"), str) and isinstance(event.get("data"), dict)):
        return False
    if (audience := event.get("audience")) in (ALL, []):
        return True
    lists_seats = isinstance(audience, list) and all(isinstance(seat, str) for seat in audience)
    return lists_seats and audience == sorted(set(event["audience"]))


def _trailer(members: dict[str, Any]) -> Trailer:
    note, seeds = members["checkpoint"], members.get("seeds")
    if not isinstance(note, str) or not isinstance(seeds, list):
        raise Flaw("The last line lacks its checkpoint or its list of seeds.")
    try:
        checkpoint = Checkpoint.of(note)
    except Malformed as refusal:
        raise Flaw(refusal.message) from None
    opened = [_hex(seed, 32, "seed", None) for seed in seeds]
    try:
        register = _REGISTER.validate_python(members.get("register", []))
    except ValidationError:
        raise Flaw("The last line's 'register' is not a list of checkpoints and proofs.") from None
    return Trailer(note, checkpoint, opened, _people_in(members.get("people", [])), register)


def _people_in(listed: object) -> dict[str, Person]:
    """By the reference that each name and salt give, so that no name can be put to another."""
    try:
        people = [Person(each.name, each.salt) for each in _PEOPLE.validate_python(listed)]
    except ValidationError:
        raise Flaw("The last line's list of people is not one of names and salts.") from None
    return {person.reference: person for person in people}


def _hex(text: object, length: int, what: str, n: int | None) -> bytes:
    if not isinstance(text, str) or len(text) != 2 * length or not _HEX.fullmatch(text):
        raise _bad_line(f"has a {what} that is not {2 * length} lower-case hex digits", n)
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
