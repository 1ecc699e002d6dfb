"""A user's file, in whatever encoding it was saved."""

from dataclasses import dataclass
from pathlib import Path

import chardet

from domain.errors import Malformed, NotFound
from scenarios.formats.nodes import Node
from scenarios.formats.yaml_text import parse_yaml

MAX_FILE_BYTES = 20_000_000

# In a short file, chardet takes Western and Central European names for Baltic or Vietnamese ones.
_TOO_OFTEN_GUESSED = ("cp1257", "cp1258")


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
        encoding = chardet.detect(
            self.data,
            max_bytes=MAX_FILE_BYTES,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            exclude_encodings=_TOO_OFTEN_GUESSED,
            no_match_encoding=None,
        )["encoding"]
        try:
            text = self.data.decode(encoding or "ascii")
        except UnicodeDecodeError:
            raise Malformed(f"{self.name} is not text, or is damaged. Save it as UTF-8.") from None
        # DOS ended its text files with Ctrl-Z.
        return text.lstrip("\N{BYTE ORDER MARK}").removesuffix("\x1a")

    def yaml(self) -> Node:
        return parse_yaml(self.text(), self.name)


def read_text(path: Path) -> str:
    return File.at(path).text()


def read_yaml(path: Path) -> Node:
    return File.at(path).yaml()
