"""Telling what people typed from the ids and figures round it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from domain import events as e
from domain.values import ID_PATTERN

_PROSE = ("text", "action", "result", "reasons", "reason", "name", "status", "subject", "note")
"""Whatever is under these keys is somebody's words."""

_OPEN = (
    *("input", "inputs", "about", "details", "traits", "secrets", "value", "modifiers", "vote"),
    *("sender", "method", "answers", "changes", "attachments"),
)
"""These hold data of any shape, in which words are whatever is no id and no figure."""

_ID_OR_FIGURE = re.compile(rf"{ID_PATTERN}|[\W\d_]*|[a-z0-9._/-]+")


def reworded(event: e.Event, change: Callable[[str], str]) -> e.Event:
    """With `change` made to each passage that a person may have typed."""
    if isinstance(event.data, e.ScenarioPart):
        return event
    data = event.data.as_data()
    changed = {key: _changed(data[key], key, change) for key in data.keys() & {*_PROSE, *_OPEN}}
    if all(data[key] == value for key, value in changed.items()):
        return event
    return event._replace(data=type(event.data).model_validate(data | changed))


def passages(event: e.Event) -> Iterator[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text.strip())
        return text

    reworded(event, note)
    return filter(None, dict.fromkeys(found))


def _changed(value: Any, key: str, change: Callable[[str], str]) -> Any:
    match value:
        case str() if key in _PROSE or not _ID_OR_FIGURE.fullmatch(value):
            return change(value)
        case list():
            return [_changed(item, key, change) for item in value]
        case {"type": "act", "action": str()} if key == "input":
            return value | {"value": _changed(value.get("value"), "value", change)}
        case dict():
            return {name: _changed(item, name, change) for name, item in value.items()}
    return value
