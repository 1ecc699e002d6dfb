"""How a game carries its scenario: as parts, each with one audience and of a bounded size."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from domain.errors import Malformed, dotted
from domain.events import ScenarioPart
from domain.seats import ALL, WHITE_CELL_ONLY, Audience, audience_of, only

PART_BYTES = 200_000
_SEAT_SECRETS = ("brief", "objectives", "secrets")
_WHITE_CELL_SECTIONS = ("umpire_notes", "pieces", "secrets")

Path = tuple[str | int, ...]


def split(scenario: dict[str, Any]) -> Iterator[tuple[ScenarioPart, Audience]]:
    for path, content, audience in _sections(scenario):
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


def _sections(scenario: dict[str, Any]) -> Iterator[tuple[Path, Any, Audience]]:
    public = _without(scenario, (*_WHITE_CELL_SECTIONS, "tracks"))
    public["seats"] = [_without(seat, _SEAT_SECRETS) for seat in scenario["seats"]]
    yield (), public, ALL
    for index, seat in enumerate(scenario["seats"]):
        if secrets := _with_only(seat, _SEAT_SECRETS):
            yield ("seats", index), secrets, only(seat["id"])
    for track in scenario.get("tracks", ()):
        yield ("tracks",), [track], audience_of(track.get("seen_by", ALL))
    if secrets := _with_only(scenario, _WHITE_CELL_SECTIONS):
        yield (), secrets, WHITE_CELL_ONLY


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
