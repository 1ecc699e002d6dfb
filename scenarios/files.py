"""Reading text and YAML as people really save them."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from domain.errors import Malformed, NotFound, dotted, shortened
from domain.values import MAX_DEPTH

MAX_FILE_BYTES = 20_000_000
MAX_VALUES = 1_000_000

Location = tuple[str | int, ...]

_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14})")
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}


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


def read_text(path: Path) -> str:
    return File.at(path).text()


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


@dataclass
class Document:
    """A YAML file's data, and the line that each value came from."""

    path: Path
    data: Any = None
    lines: dict[Location, int] = field(default_factory=dict)

    def point_at(self, location: Sequence[str | int], message: str) -> str:
        """The message, after the file, the line and the key that it is about."""
        known = tuple(location)
        while known and known not in self.lines:
            known = known[:-1]
        key = f" {dotted(location)}:" if location else ""
        return f"{self.path}, line {self.lines.get(known, 1)}:{key} {message}"


def read_yaml(path: Path) -> Document:
    """Only `true`, `false`, `null` and whole numbers are not text: `NO`, `0101` and `1:1` are."""
    document = Document(path)
    try:
        # The pure parser, because the C one overflows its stack on deep nesting.
        root = yaml.compose(read_text(path), Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        hint = " Indent with spaces, not tabs." if "\\t" in str(error.problem) else ""
        where = f"{path}, line {mark.line + 1 if mark else 1}"
        raise Malformed(f"{where}: This is not valid YAML ({error.problem}).{hint}") from None
    except yaml.YAMLError:
        raise Malformed(f"{path} holds a control character, so it is not YAML.") from None
    except RecursionError:
        raise Malformed(f"{path} nests more than {MAX_DEPTH} deep.") from None
    if root is None:
        raise Malformed(f"{path} is empty.")
    if _count(root, {}, path) > MAX_VALUES:
        raise Malformed(f"{path} holds more than {MAX_VALUES:,} values, counting its aliases.")
    document.data = _build(root, (), document)
    return document


def _count(node: yaml.Node, counted: dict[int, int], path: Path, depth: int = 0) -> int:
    """How many values the node stands for, without unfolding its aliases."""
    if depth > MAX_DEPTH:
        raise Malformed(f"{path} nests more than {MAX_DEPTH} deep.")
    if isinstance(node, yaml.ScalarNode):
        return 1 + len(node.value) // 100
    if id(node) not in counted:
        children = [v for _, v in node.value] if isinstance(node, yaml.MappingNode) else node.value
        counted[id(node)] = 1 + sum(_count(child, counted, path, depth + 1) for child in children)
    return counted[id(node)]


def _build(node: yaml.Node, location: Location, document: Document) -> Any:
    document.lines.setdefault(location, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_build(item, (*location, i), document) for i, item in enumerate(node.value)]
    if isinstance(node, yaml.MappingNode):
        return _build_mapping(node, location, document)
    text: str = node.value
    if isinstance(node, yaml.ScalarNode) and node.style:
        return text
    return int(text) if _INTEGER.fullmatch(text) else _CONSTANTS.get(text.lower(), text)


def _build_mapping(node: yaml.MappingNode, location: Location, document: Document) -> Any:
    members: dict[str, Any] = {}
    for key, value in node.value:
        where = f"{document.path}, line {key.start_mark.line + 1}"
        if not isinstance(key, yaml.ScalarNode):
            raise Malformed(f"{where}: A key must be plain text.")
        if key.value in members:
            raise Malformed(f"{where}: The key '{shortened(key.value)}' is given twice.")
        document.lines[*location, key.value] = key.start_mark.line + 1
        members[key.value] = _build(value, (*location, key.value), document)
    merged = members.pop("<<", [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        if not isinstance(defaults, dict):
            raise Malformed(document.point_at((*location, "<<"), "Only a mapping can be merged."))
        members = defaults | members
    return members
