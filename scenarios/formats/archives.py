"""Unpacking a zip, which a workbook also is. In memory only, and within limits."""

import zlib
from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from domain.errors import Malformed
from scenarios.formats.files import File

MAX_MEMBERS = 2_000
MAX_UNPACKED_BYTES = 50_000_000

_ENCRYPTED = 0x1


def is_zip(file: File) -> bool:
    return file.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpacked(file: File) -> dict[str, bytes]:
    """Each file in the zip, by its path with forward slashes."""
    try:
        with ZipFile(BytesIO(file.data)) as archive:
            members = [member for member in archive.infolist() if member.filename[-1:] not in "/\\"]
            _check(members, file.name)
            return {each.filename.replace("\\", "/"): _read(archive, each) for each in members}
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error):
        raise Malformed(f"{file.name} is damaged or cut short. Save it again.") from None


def packed(members: Mapping[str, bytes], compression: int = ZIP_STORED) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _check(members: list[ZipInfo], name: str) -> None:
    if len(members) > MAX_MEMBERS:
        raise Malformed(f"{name} holds more than {MAX_MEMBERS:,} files.")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise Malformed(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise Malformed(f"{name} has a password. Save it without one.")
    # The other methods can't be told to stop at a size.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Malformed(f"{name} is compressed in an unusual way. Zip it again with 'Deflate'.")
    if len({member.filename.replace("\\", "/") for member in members}) < len(members):
        raise Malformed(f"{name} holds two files of one name.")


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    # Reading by size keeps a member that lies about its size from filling the memory.
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)
