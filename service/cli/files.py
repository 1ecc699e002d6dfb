"""Files that commands read and write."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from pydantic import ValidationError

from domain.errors import Malformed, NotFound
from domain.record.checkpoints import KEY_NAME, VerifierKey
from domain.record.register import WholeRegister
from scenarios.formats.files import read_text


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


def given_key(given: str | None) -> VerifierKey | None:
    if given is None:
        return None
    is_a_file = not given.strip().startswith(f"{KEY_NAME}+") and Path(given).is_file()
    return VerifierKey.parse(read_text(Path(given)) if is_a_file else given)


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """A record is read twice, so one that comes down a pipe is kept."""
    try:
        file = Path(name).open("rb")  # noqa: SIM115
    except OSError as error:
        raise NotFound(f"Can't read {name}: {error.strerror}.") from None
    with file, nullcontext(file) if file.seekable() else copied(file) as seekable:
        yield seekable


@contextmanager
def copied(file: BinaryIO) -> Iterator[BinaryIO]:
    with TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        yield copy


def read_register(file: str) -> WholeRegister:
    try:
        return WholeRegister.model_validate_json(read_text(Path(file)))
    except ValidationError as error:
        raise Malformed(f"{file} is not a register. {Malformed.because(error)}") from None
