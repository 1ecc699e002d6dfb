"""Files that commands write."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from domain.errors import Malformed


@contextmanager
def replacing(name: str, *suffixes: str) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all. If any `suffixes` are given, it must have one."""
    path = Path(name)
    if suffixes and path.suffix.lower() not in suffixes:
        raise Malformed(f"Can't write {path}: its name should end in {' or '.join(suffixes)}.")
    if path.exists() and not path.is_file():
        raise Malformed(f"Can't write {path}: it is not a file.")
    draft = path.with_name(f".{path.name}.part")
    try:
        out = draft.open("wb")
    except OSError as error:
        raise Malformed(f"Can't write {path}: {error.strerror}.") from None
    try:
        with out:
            yield out
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
