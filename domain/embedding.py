"""How a game carries its scenario: as parts, each with one audience and of a bounded size."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from domain.errors import Malformed, dotted
from domain.events import ScenarioPart
from domain.fixes import DISCRETION
from domain.scenario import Scenario, Seat
from domain.seats import ALL, WHITE_CELL_ONLY, Audience, audience_of, only, shared_by
from domain.values import words_in

PART_BYTES = 200_000

Path = tuple[str | int, ...]
Section = tuple[Path, Any, Audience]
Hidden = dict[str, Audience]


def split(scenario: dict[str, Any], revision: int) -> Iterator[tuple[ScenarioPart, Audience]]:
    hidden = _hidden_things(scenario) if revision >= DISCRETION.revision else {}
    for path, content, audience in _sections(scenario, hidden):
        for part in _parts(path, content):
            yield part, audience


def merge(parts: Iterable[ScenarioPart]) -> dict[str, Any]:
    """Each part adds to what is at its path: members to an object, items to a list, or text."""
    root: dict[str, Any] = {"scenario": {}}
    for part in parts:
        *steps, last = ("scenario", *part.path)
        holder: Any = root
        for step in steps:
            holder = holder[step]
        content = orjson.loads(orjson.dumps(part.content))
        if isinstance(holder, dict) and last not in holder:
            holder[last] = content
        elif isinstance(content, dict):
            holder[last] |= content
        else:
            holder[last] += content
    merged: dict[str, Any] = root["scenario"]
    return merged


def _sections(scenario: dict[str, Any], hidden: Hidden) -> Iterator[Section]:
    rules = scenario.get("rules", {})
    telling = [name for name in rules if _names_any(rules[name], hidden)]
    public = _with_only(scenario, Scenario.PUBLIC)
    public["seats"] = [_with_only(seat, Seat.PUBLIC) for seat in scenario["seats"]]
    if telling:
        public["rules"] = rules | {name: type(rules[name])() for name in telling}
    yield (), public, ALL
    for name in telling:
        yield from _entries(("rules", name), rules[name], hidden)
    for index, seat in enumerate(scenario["seats"]):
        yield from _secrets_of_a_seat(("seats", index), seat)
    for track in scenario.get("tracks", ()):
        yield ("tracks",), [track], audience_of(track.get("seen_by", ALL))
    if secrets := _without(scenario, (*Scenario.PUBLIC, "tracks")):
        yield (), secrets, WHITE_CELL_ONLY


def _secrets_of_a_seat(path: Path, seat: dict[str, Any]) -> Iterator[Section]:
    """A role's brief is not for the whole cell, so the service hands it to the role's holders."""
    roles = seat.get("roles", ())
    secrets = _without(seat, Seat.PUBLIC)
    secrets |= {"roles": [_without(role, ("brief",)) for role in roles]} if roles else {}
    if secrets:
        yield path, secrets, only(seat["id"])
    for index, role in enumerate(roles):
        if brief := _with_only(role, ("brief",)):
            yield (*path, "roles", index), brief, WHITE_CELL_ONLY


def _hidden_things(scenario: dict[str, Any]) -> Hidden:
    things = (*scenario.get("tracks", ()), *scenario.get("pieces", ()))
    audiences = {thing["id"]: audience_of(thing.get("seen_by", ALL)) for thing in things}
    return {name: audience for name, audience in audiences.items() if audience != ALL}


def _names_any(option: Any, hidden: Hidden) -> bool:
    return isinstance(option, list | dict) and any(word in hidden for word in words_in(option))


def _entries(path: Path, option: list[Any] | dict[str, Any], hidden: Hidden) -> Iterator[Section]:
    """One that names a private track or a hidden piece, as a trigger may, is as private as that."""
    for key in option:
        entry = {key: option[key]} if isinstance(option, dict) else [key]
        audiences = (hidden.get(word, ALL) for word in words_in(entry))
        yield path, entry, shared_by(*audiences)


def _parts(path: Path, content: Any) -> Iterator[ScenarioPart]:
    if len(orjson.dumps(content)) <= PART_BYTES:
        yield ScenarioPart(path=path, content=content)
    elif isinstance(content, dict) and len(content) == 1:
        [(key, value)] = content.items()
        yield ScenarioPart(path=path, content={key: type(value)()})
        yield from _parts((*path, key), value)
    elif len(content) > 1:
        for half in _halves(content):
            yield from _parts(path, half)
    else:
        raise Malformed(f"An item of {dotted(path)} is larger than {PART_BYTES:,} bytes.")


def _halves(content: Any) -> tuple[Any, Any]:
    middle = len(content) // 2
    if isinstance(content, dict):
        members = sorted(content.items())
        return dict(members[:middle]), dict(members[middle:])
    return content[:middle], content[middle:]


def _without(members: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if key not in keys}


def _with_only(members: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if key in keys}
