"""How a record refers to a person without holding their name, so that the name can be erased."""

import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from domain.events import Event

ERASED = "An erased participant"
NAMING_MEMBERS = ("person", "typist", "owner")
"""The members of a command or an event that may name somebody."""

_PREFIX = "person:"
REFERENCE = re.compile(_PREFIX + "[0-9a-f]{24}")


class Person(NamedTuple):
    """Without the salt, nobody can test a guess at the name."""

    name: str
    salt: str

    @property
    def reference(self) -> str:
        digest = sha256(f"whitecell/2/person\0{self.salt}{self.name}".encode())
        return _PREFIX + digest.hexdigest()[:24]


def name_of(written: str, people: Mapping[str, Person]) -> str:
    """Records of format 1 hold the name itself."""
    if not REFERENCE.fullmatch(written):
        return written
    return people[written].name if written in people else ERASED


def with_names(event: Event, name: Callable[[str], str]) -> Event:
    changes = _named(vars(event.data), name)
    if asked := _named(getattr(event.data, "input", {}), name):
        changes["input"] = vars(event.data)["input"] | asked
    return event._replace(data=event.data.model_copy(update=changes)) if changes else event


def _named(members: Mapping[str, Any], name: Callable[[str], str]) -> dict[str, Any]:
    given = ((key, members.get(key)) for key in NAMING_MEMBERS)
    return {key: name(value) for key, value in given if value and value.startswith(_PREFIX)}
