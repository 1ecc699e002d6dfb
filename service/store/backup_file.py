"""A backup, as gzipped JSON Lines: a header with the key, each row of the log, and a count."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

import orjson
from eventsourcing.persistence import StoredEvent
from pydantic import Field, StrictInt, TypeAdapter

from domain.errors import Malformed, NotFound
from domain.values import MAX_INTEGER, Model, Name
from service.store.installation import SCHEMA_VERSION, require_known_schema
from service.store.keyring import SECRET_BYTES, Keyring

_FORMAT = "whitecell-backup"
_MAX_LINE_BYTES = 20_000_000

_ROW = TypeAdapter(tuple[Name, Annotated[StrictInt, Field(ge=0, le=MAX_INTEGER)], Name, str])


class _Header(Model):
    format: Literal["whitecell-backup"]
    schema_version: int
    key: str = Field(pattern=f"^[0-9a-f]{{{2 * SECRET_BYTES}}}$")


def write_backup(out: BinaryIO, keyring: Keyring, rows: Iterable[StoredEvent]) -> None:
    def write(value: object) -> None:
        packed.write(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE))

    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=out) as packed:
        write({"format": _FORMAT, "schema_version": SCHEMA_VERSION, "key": keyring.secret.hex()})
        count = 0
        for row in rows:
            write([row.originator_id, row.originator_version, row.topic, _text_of(row.state)])
            count += 1
        write({"rows": count})


@contextmanager
def reading_backup(file: Path) -> Iterator[tuple[Keyring, Iterator[StoredEvent]]]:
    """The rows are sound only once the last has been taken without an error."""
    try:
        opened = file.open("rb")
    except OSError as error:
        raise NotFound(f"Can't read {file}: {error.strerror}.") from None
    with opened:
        is_packed = opened.peek(2).startswith(b"\x1f\x8b")  # Some browsers unpack what they fetch.
        source = gzip.GzipFile(fileobj=opened) if is_packed else opened
        lines = iter(partial(source.readline, _MAX_LINE_BYTES), b"")
        yield _keyring_in(file, lines), _rows_in(file, lines)


def _keyring_in(file: Path, lines: Iterator[bytes]) -> Keyring:
    with _unless(
        f"{file} is not a whitecell backup. For one game's record, use `whitecell import`."
    ):
        header = orjson.loads(next(lines, b"").decode("utf-8-sig"))
        if header["format"] == _FORMAT:
            require_known_schema(header["schema_version"], file)
        return Keyring(bytes.fromhex(_Header.model_validate(header).key))


def _rows_in(file: Path, lines: Iterator[bytes]) -> Iterator[StoredEvent]:
    with _unless(f"{file} is damaged or cut short. Nothing was restored."):
        filled = (line for line in lines if line.strip())
        count = 0
        while (line := next(filled, b"")).startswith(b"["):
            stream, version, topic, state = _ROW.validate_json(line)
            yield StoredEvent(stream, version, topic, state.encode())
            count += 1
        # gzip compares its checksum only when it is read to the end.
        if orjson.loads(line) != {"rows": count} or next(filled, None):
            raise ValueError


@contextmanager
def _unless(complaint: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zlib.error, KeyError, TypeError, ValueError):
        raise Malformed(complaint) from None


def _text_of(state: bytes | str) -> str:
    """Every row is JSON, unless it has been altered, and that mustn't stop the others' backup."""
    return state if isinstance(state, str) else state.decode(errors="replace")
