"""The record as a file of JSON Lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import orjson

from domain.events import Event
from domain.people import REFERENCE, Person
from domain.record.checkpoints import VerifierKey
from domain.record.leaves import Entry, redacted_line
from domain.secrecy import Viewer

FORMAT = "whitecell-record"
VERSION = 1


def record_lines(
    game: str,
    key: VerifierKey,
    entries: Iterable[tuple[Entry, Event]],
    checkpoint: str,
    seeds: Iterable[bytes],
    viewer: Viewer,
    people: Mapping[str, Person] = {},
) -> Iterator[bytes]:
    """The viewer's copy. `seeds` are those of the games in it that have ended."""
    yield header_line(game, key)
    named: set[str] = set()
    for entry, event in entries:
        line = entry.line() if viewer.may_read(event) else redacted_line(entry.leaf)
        named.update(REFERENCE.findall(line.decode()) if people else ())
        yield line + b"\n"
    mentioned = [people[reference] for reference in sorted(named) if reference in people]
    # An open seed gives away secret draws too.
    yield trailer_line(checkpoint, seeds if viewer.sees_everything else (), mentioned)


def header_line(game: str, key: VerifierKey) -> bytes:
    header = {"format": FORMAT, "version": VERSION, "game": game, "key": str(key)}
    return orjson.dumps(header) + b"\n"


def trailer_line(checkpoint: str, seeds: Iterable[bytes], people: Sequence[Person] = ()) -> bytes:
    trailer: dict[str, object] = {"checkpoint": checkpoint, "seeds": [seed.hex() for seed in seeds]}
    trailer |= {"people": [person._asdict() for person in people]} if people else {}
    return orjson.dumps(trailer) + b"\n"
