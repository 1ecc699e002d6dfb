"""Where a scenario's other files come from: a folder on disk, or an upload in memory.

Names are matched as Windows matches them, so a folder written there works on any server.
"""

import posixpath
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, Protocol

from domain.errors import Malformed, NotFound, shortened, suggestion
from scenarios.formats.archives import is_zip, unpacked
from scenarios.formats.files import File

SCENARIO_FILE = "scenario.yaml"

_SCENARIO_SUFFIXES = (".yaml", ".yml", ".json", ".yaml.txt")
_OUTSIDE = "A file must be inside the scenario's folder."


class Folder(Protocol):
    def file(self, name: str) -> File:
        """Never from outside the folder."""

    def scenario(self, name: str) -> "Source":
        """Another scenario, to extend: its file or its folder."""


class Source(NamedTuple):
    """A scenario's main file, and the folder that it is in."""

    file: File
    folder: Folder


def on_disk(path: Path) -> Source:
    """A scenario's file, its folder, or a zip of its folder."""
    if path.is_dir():
        path = main_file_in(path)
    file = File.at(path)
    return uploaded([file]) if is_zip(file) else Source(file, _OnDisk(path.parent))


def main_file_in(folder: Path) -> Path:
    """Notepad adds `.txt` to a name, and Windows hides it."""
    names = (SCENARIO_FILE, "scenario.yml", f"{SCENARIO_FILE}.txt")
    paths = [_however_spelt(folder, name) for name in names]
    return next((path for path in paths if path.is_file()), paths[0])


def uploaded(files: Sequence[File]) -> Source:
    """One file, a zipped folder, or a folder's files. Nothing else can be reached from it."""
    if len(files) == 1 and not is_zip(files[0]):
        return Source(files[0], _Uploaded({}))
    members = unpacked(files[0]) if len(files) == 1 else {file.name: file.data for file in files}
    if outside := next(filter(_leaves_its_folder, members), None):
        raise Malformed(f"The upload holds a path that leads outside it: {shortened(outside)}")
    upload = _Uploaded(
        {
            _folded(name): File(shortened(name, 200), data)
            for name, data in members.items()
            if not posixpath.basename(name).startswith(".")
        }
    )
    return upload.scenario(_main_file(list(upload.files)))


@dataclass(frozen=True)
class _OnDisk:
    path: Path

    def file(self, name: str) -> File:
        if _leaves_its_folder(name):
            raise Malformed(_OUTSIDE)
        path = _however_spelt(self.path, name)
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise Malformed(_OUTSIDE)
        if not path.is_file():
            raise _missing(name, [each.name for each in self.path.iterdir() if each.is_file()])
        return File.at(path)

    def scenario(self, name: str) -> Source:
        path = _however_spelt(self.path, name)
        if not path.exists():
            raise NotFound(f"There is no scenario or file '{shortened(name)}'.")
        return on_disk(path)


@dataclass(frozen=True)
class _Uploaded:
    files: Mapping[str, File]
    path: str = ""

    def file(self, name: str) -> File:
        if _leaves_its_folder(name):
            raise Malformed(_OUTSIDE)
        if file := self.files.get(self._path_to(name)):
            return file
        if not self.files:
            raise NotFound(f"'{shortened(name)}' was not uploaded. Upload the folder as a zip.")
        raise _missing(name, [posixpath.relpath(each, self.path or ".") for each in self.files])

    def scenario(self, name: str) -> Source:
        for path in (self._path_to(name), self._path_to(f"{name}/{SCENARIO_FILE}")):
            if path in self.files:
                return Source(self.files[path], _Uploaded(self.files, posixpath.dirname(path)))
        raise NotFound(f"There is no scenario '{shortened(name)}' in the upload.")

    def _path_to(self, name: str) -> str:
        return _folded(posixpath.join(self.path, name))


def _main_file(paths: list[str]) -> str:
    scenarios = [path for path in paths if path.endswith(_SCENARIO_SUFFIXES)]
    named = [
        path for path in scenarios if PureWindowsPath(path.removesuffix(".txt")).stem == "scenario"
    ]
    candidates = named or [path for path in scenarios if not path.endswith(".json")]
    if not candidates:
        raise Malformed(f"The upload holds no {SCENARIO_FILE}.")
    depth = min(path.count("/") for path in candidates)
    topmost = [path for path in candidates if path.count("/") == depth]
    if len(topmost) > 1:
        raise Malformed(
            f"The scenario could be {shortened(' or '.join(topmost), 200)}. "
            f"Call the main one {SCENARIO_FILE}, and put it above the others."
        )
    return topmost[0]


def _folded(name: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/").casefold())


def _leaves_its_folder(name: str) -> bool:
    return bool(PureWindowsPath(name).anchor) or _folded(name).split("/")[0] == ".."


def _however_spelt(folder: Path, name: str) -> Path:
    if "\0" in name or len(name) > 250:
        raise Malformed(f"'{shortened(name)}' is not a file's name.")
    path = folder
    for part in Path(name.replace("\\", "/")).parts:
        others = path.iterdir() if path.is_dir() and not (path / part).exists() else ()
        path = next((each for each in others if _folded(each.name) == _folded(part)), path / part)
    return path


def _missing(name: str, names: list[str]) -> NotFound:
    return NotFound(f"There is no file '{shortened(name)}'. {suggestion(name, sorted(names))}")
