"""A bundle is a zip of a record and its attachments. It serves wherever a record does."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile, is_zipfile
from zlib import error as ZlibError  # noqa: N812

from domain.attachments import MAX_FILE_BYTES
from domain.errors import Malformed, shortened

RECORD_IN_A_BUNDLE = "record.jsonl"
STUDY_IN_A_BUNDLE = "study.json"

_MOST_UNPACKED = 2_000_000_000


@contextmanager
def unbundled(file: BinaryIO) -> Iterator[tuple[BinaryIO, Iterator[bytes]]]:
    """The record, and its attachments, each checked against the hash that it is named by."""
    is_a_zip = file.read(2) == b"PK"
    file.seek(0)
    if not is_a_zip:
        yield file, iter(())
        return
    if holds(file, STUDY_IN_A_BUNDLE):
        raise Malformed("This is a whole study's bundle, which `whitecell verify` checks.")
    with TemporaryFile() as record, opened_zip(file) as bundle:
        try:
            with bundle.open(RECORD_IN_A_BUNDLE) as packed:
                record.writelines(iter(lambda: packed.read(2**20), b""))
            for _ in _files_in(bundle):
                pass
        except (BadZipFile, KeyError, ZlibError, EOFError, RuntimeError):
            raise Malformed(f"This zip is damaged, or holds no {RECORD_IN_A_BUNDLE}.") from None
        record.seek(0)
        yield record, _files_in(bundle)


def holds(file: BinaryIO, name: str) -> bool:
    found = is_zipfile(file) and name in opened_zip(file).namelist()
    file.seek(0)
    return found


def opened_zip(file: BinaryIO) -> ZipFile:
    try:
        bundle = ZipFile(file)
    except BadZipFile:
        raise Malformed("This zip is damaged.") from None
    if sum(each.file_size for each in bundle.infolist()) > _MOST_UNPACKED:
        raise Malformed(f"A bundle may unpack to at most {_MOST_UNPACKED // 10**9} GB.")
    return bundle


def _files_in(bundle: ZipFile) -> Iterator[bytes]:
    for entry in bundle.infolist():
        if entry.filename.startswith("files/") and not entry.is_dir():
            content = bundle.read(entry) if entry.file_size <= MAX_FILE_BYTES else b""
            if sha256(content).hexdigest() != PurePosixPath(entry.filename).stem:
                raise Malformed(f"The attachment {shortened(entry.filename)} has been altered.")
            yield content
