"""The record as a file of JSON Lines."""

from collections.abc import Iterable, Iterator

import orjson

from domain.record.checkpoints import VerifierKey
from domain.record.leaves import Entry, redacted_line
from domain.seats import Audience
from domain.secrecy import Viewer

FORMAT = "whitecell-record"
VERSION = 1


def record_lines(
    game: str,
    key: VerifierKey,
    entries: Iterable[tuple[Entry, Audience]],
    checkpoint: str,
    seeds: Iterable[bytes],
    viewer: Viewer,
) -> Iterator[bytes]:
    """The viewer's copy. `seeds` are those of the games in it that have ended."""
    yield header_line(game, key)
    for entry, audience in entries:
        yield (entry.line() if viewer.sees(audience) else redacted_line(entry.leaf)) + b"\n"
    # An open seed gives away secret draws too.
    yield trailer_line(checkpoint, seeds if viewer.sees_everything else ())


def header_line(game: str, key: VerifierKey) -> bytes:
    header = {"format": FORMAT, "version": VERSION, "game": game, "key": str(key)}
    return orjson.dumps(header) + b"\n"


def trailer_line(checkpoint: str, seeds: Iterable[bytes]) -> bytes:
    return orjson.dumps({"checkpoint": checkpoint, "seeds": [seed.hex() for seed in seeds]}) + b"\n"
