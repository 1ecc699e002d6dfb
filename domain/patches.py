"""Changes to a scenario, written as just the parts that differ."""

from collections.abc import Iterator, Mapping
from typing import Any


def patched(base: Any, changes: Any) -> Any:
    """Objects merge at any depth, and any other change replaces what was there.

    A list of things that have ids is changed by an object of those ids. There, a new id adds a
    thing, and null takes one away.
    """
    if not isinstance(changes, Mapping):
        return changes
    if isinstance(base, list) and all(isinstance(each, dict) and "id" in each for each in base):
        things = {each["id"]: each for each in base}
        for name, change in changes.items():
            things[name] = patched(things.get(name, {"id": name}), change)
        return [each for each in things.values() if each is not None]
    if isinstance(base, Mapping):
        return {**base, **{key: patched(base.get(key), each) for key, each in changes.items()}}
    return changes


def at_key(key: str, value: Any) -> dict[str, Any]:
    """`tracks.tension.start` and 7 make `{"tracks": {"tension": {"start": 7}}}`."""
    first, dot, rest = key.partition(".")
    return {first: at_key(rest, value) if dot else value}


def by_id(path: tuple[str | int, ...], data: Any) -> tuple[str | int, ...]:
    """A path into the data, with ids in place of places in lists, as a change would name it."""
    if not path:
        return ()
    step, *rest = path
    try:
        inner = data[step]
    except (LookupError, TypeError):
        return path
    is_named = isinstance(step, int) and isinstance(inner, dict) and "id" in inner
    return (inner["id"] if is_named else step, *by_id(tuple(rest), inner))


def settings(changes: Mapping[str, Any], within: str = "") -> Iterator[str]:
    """Each change by itself, as in `tracks.tension.start = 7`."""
    for name, value in changes.items():
        if isinstance(value, dict):
            yield from settings(value, f"{within}{name}.")
        else:
            yield f"{within}{name} is taken out" if value is None else f"{within}{name} = {value}"
