"""People's names. A game's record holds only references, and readers are given the names again."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

import orjson

from domain.engine.commands import Command
from domain.engine.commands.declaration import Envelope
from domain.errors import NotFound, shortened
from domain.people import NAMING_MEMBERS, REFERENCE, Person, name_of
from domain.values import Model
from service.access.accounts import SCOPE as ACCOUNTS
from service.store.database import Database
from service.store.personal import PersonalData

ANSWERS = "answers:"
"""With a study's id after it, the scope of the answers to its questionnaires."""

_OLDER_TOPICS = ("GameCreated", "GameBranched", "CommandGiven", "Bookmarked")


class Erasure(Model):
    erased_from: list[str]
    """The first game of each family."""

    accounts: int
    """How many had that name or e-mail address."""

    still_in: list[str]
    """Games that an earlier whitecell recorded, with the name itself in what it signed."""


class People:
    """Each `family` is named by its first game, since a branch shares its parent's events."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.data = PersonalData(database)

    def of(self, family: str) -> dict[str, Person]:
        return {
            key: Person(*value)
            for key, value in self.data.get(family, "person:").items()
            if REFERENCE.fullmatch(key)
        }

    def enrol(self, family: str, name: str) -> str:
        """A new reference, even if somebody else has the same name."""
        return self.adopt(family, Person(name, secrets.token_hex(16)))

    def adopt(self, family: str, person: Person) -> str:
        self.data.put(family, person.reference, list(person))
        return person.reference

    def reference(self, family: str, name: str | None) -> str | None:
        if not name or REFERENCE.fullmatch(name):
            return name
        known = (reference for reference, person in self.of(family).items() if person.name == name)
        return next(known, None) or self.enrol(family, name)

    def naming(self, family: str) -> Callable[[Command, Envelope], Command]:
        """A member speaks for themselves, unless they say who spoke. Then they are its typist."""

        def without_names(command: Command, envelope: Envelope) -> Command:
            given = {key: name for key in NAMING_MEMBERS if (name := getattr(command, key, None))}
            member = envelope.member
            if not (given or member):
                return command
            own = name_of(member, self.of(family)) if member and given else None
            named = {
                key: member if name == own else self.reference(family, name)
                for key, name in given.items()
            }
            if member:
                named["person"] = named.get("person") or member
                named["typist"] = None if named["person"] == member else member
            return command.model_copy(update=named)

        return without_names

    def namer(self, family: str) -> Callable[[str], str]:
        """Good for one request. It looks the names up only if it meets a reference."""
        people = cache(lambda: self.of(family))
        return lambda written: name_of(written, people())

    def erase(self, name: str) -> Erasure:
        """With whatever else is kept under the person's references, such as their answers."""
        everything = self.data.everything()
        theirs = {
            (scope, key)
            for scope, key, value in everything
            if REFERENCE.fullmatch(key) and is_the_same_name(orjson.loads(value)[0], name)
        }
        older = sorted(set(self._older_games_naming(name)))
        accounts = {
            (scope, key)
            for scope, key, value in everything
            if scope == ACCOUNTS and "/" not in key
            if any(is_the_same_name(known_as, name) for known_as in orjson.loads(value))
        }
        references = {key for _, key in theirs}
        self.data.erase(
            each
            for each in everything
            if (each.scope, each.key.partition("/")[0]) in theirs | accounts
            or (each.scope.startswith(ANSWERS) and each.key.partition("/")[0] in references)
            or (each.scope == ACCOUNTS and each.key.rpartition("/")[2] in references)
        )
        if not (theirs or accounts or older):
            raise NotFound(f"Nobody is recorded as '{shortened(name)}'.")
        return Erasure(
            erased_from=sorted({scope for scope, _ in theirs}),
            accounts=len(accounts),
            still_in=older,
        )

    def _older_games_naming(self, name: str) -> Iterator[str]:
        after = 0
        while page := self._database.recorder.select_notifications(
            after + 1, 1000, topics=_OLDER_TOPICS
        ):
            for row in (
                each for each in page if b'"person"' in each.state or b'"typist"' in each.state
            ):
                stored: Mapping[str, Any] = orjson.loads(row.state)
                said = stored["event"]["data"] if row.topic != "Bookmarked" else stored
                if any(is_the_same_name(said.get(key) or "", name) for key in ("person", "typist")):
                    yield str(row.originator_id).removeprefix("notebook/")
            after = page[-1].id


def is_the_same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
