"""A user's file, in whatever encoding it was saved."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from domain.errors import Malformed, NotFound
from scenarios.nodes import Node
from scenarios.yaml_text import parse_yaml

MAX_FILE_BYTES = 20_000_000

_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


@dataclass(frozen=True)
class File:
    """A file's bytes, from a disk or an upload, and what messages call it."""

    name: str
    data: bytes

    def __post_init__(self) -> None:
        if len(self.data) > MAX_FILE_BYTES:
            raise Malformed(f"{self.name} is larger than {MAX_FILE_BYTES // 10**6} MB.")

    @classmethod
    def at(cls, path: Path) -> "File":
        try:
            with path.open("rb") as file:
                return cls(str(path), file.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            raise NotFound(f"Can't read {path}: {error.strerror}.") from None

    def text(self) -> str:
        try:
            text = self.data.decode(_encoding_of(self.data))
        except UnicodeDecodeError:
            raise Malformed(f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252.") from None
        # DOS ended its text files with Ctrl-Z.
        return text.lstrip("\N{BYTE ORDER MARK}").removesuffix("\x1a")

    def yaml(self) -> Node:
        return parse_yaml(self.text(), self.name)


def read_text(path: Path) -> str:
    return File.at(path).text()


def read_yaml(path: Path) -> Node:
    return File.at(path).yaml()


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _ENCODINGS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
