"""What the parts of a plan's form have in common."""

from collections.abc import Container, Mapping
from hashlib import sha256
from itertools import count
from typing import Any

from domain.engine.fields import Field
from domain.engine.forms import Hinted, Many
from domain.errors import Malformed, no_such, shortened
from scenarios.formats.names import id_from, is_latin

Row = dict[str, Any]

FAR = 10**6


def rows_of(label: str, one: str, row: Field[Any], least: int = 0, most: int = 100) -> Field[Any]:
    """Lists lie within lists, so each one's button says what it adds."""
    return Hinted(Many(label, row, least, most), {"x-add": f"Add {one}"})


def id_for(name: str, taken: Container[str]) -> str:
    """People name things in a form, and a plan refers to them by id."""
    stem = (is_latin(name) and id_from(name)[:40].strip("-._")) or _digest(name)
    numbered = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in numbered if each not in taken)


def _digest(name: str) -> str:
    return sha256(name.encode(errors="replace")).hexdigest()[:8]


class Ids:
    """Of one list. A thing that keeps its name through a revision keeps its id."""

    def __init__(self, earlier: Mapping[str, str]) -> None:
        """`earlier` has each thing's name, by its id."""
        self._unclaimed = dict(earlier)
        self._taken = set(earlier)

    def of(self, name: str, stem: str = "") -> str:
        if kept := next((each for each, was in self._unclaimed.items() if was == name), None):
            del self._unclaimed[kept]
            return kept
        self._taken.add(new := id_for(stem or name, self._taken))
        return new


def id_named(name: str, what: str, names: Mapping[str, str]) -> str:
    """`names` has each thing's name, by its id."""
    found = [each for each, called in names.items() if called == name]
    if not found:
        raise Malformed(no_such(what, name, names.values()))
    if len(found) > 1:
        raise Malformed(f"More than one {what} is called '{shortened(name)}'. Rename one.")
    return found[0]
