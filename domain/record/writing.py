"""The record as a file of JSON Lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import orjson

from domain.events import Event
from domain.people import REFERENCE, Person
from domain.record.checkpoints import VerifierKey
from domain.record.leaves import Entry, redacted_line
from domain.record.register import Attestation
from domain.secrecy import Viewer

FORMAT = "whitecell-record"
VERSIONS = (1, 2)


def record_lines(
    game: str,
    key: VerifierKey,
    entries: Iterable[tuple[Entry, Event]],
    checkpoint: str,
    seeds: Iterable[bytes],
    viewer: Viewer,
    people: Mapping[str, Person] = {},
    register: Sequence[Attestation] = (),
) -> Iterator[bytes]:
    """The viewer's copy. `seeds` are those of the games in it that have ended."""
    yield header_line(game, key, register)
    named: set[str] = set()
    for entry, event in entries:
        line = entry.line() if viewer.may_read(event) else redacted_line(entry.leaf)
        named.update(REFERENCE.findall(line.decode()) if people else ())
        yield line + b"\n"
    mentioned = [people[reference] for reference in sorted(named) if reference in people]
    # An open seed gives away secret draws too.
    yield trailer_line(checkpoint, seeds if viewer.sees_everything else (), mentioned, register)


def header_line(game: str, key: VerifierKey, register: Sequence[Attestation]) -> bytes:
    """Only a game that was imported in format 1 is in no register, and it stays in that format."""
    header = {"format": FORMAT, "version": 2 if register else 1, "game": game, "key": str(key)}
    return orjson.dumps(header) + b"\n"


def trailer_line(
    checkpoint: str,
    seeds: Iterable[bytes],
    people: Sequence[Person],
    register: Sequence[Attestation],
) -> bytes:
    trailer: dict[str, object] = {"checkpoint": checkpoint, "seeds": [seed.hex() for seed in seeds]}
    trailer |= {"people": [person._asdict() for person in people]} if people else {}
    trailer |= {"register": [each.as_data() for each in register]} if register else {}
    return orjson.dumps(trailer) + b"\n"
