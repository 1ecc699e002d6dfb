"""Opening a record and its key."""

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
