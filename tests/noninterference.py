"""All that a seat is told, in a form in which two games can be compared."""

import re
from functools import cache

_IDS_AND_TIMES = {"n", "cause", "prompt", "rolls", "game", "time", "version", "instance"}


def without_ids(told):
    if isinstance(told, str):
        return _without_prompts_numbers(told)
    if isinstance(told, (list, tuple)):
        return [without_ids(item) for item in told]
    if not isinstance(told, dict):
        return told
    is_view_or_prompt = "schema" in told or "prompts" in told
    dropped = _IDS_AND_TIMES | ({"id"} if is_view_or_prompt else set())
    return [(key, without_ids(value)) for key, value in told.items() if key not in dropped]


@cache
def _without_prompts_numbers(text):
    return re.sub(r"(?i)(prompt) \d+", r"\1", text)


def without_event_numbers(told):
    """Whatever is known by its event's number moves with the count of hidden events."""
    if isinstance(told, tuple) and told[0] in ("id", "argument", "sheet") and type(told[1]) is int:
        return None
    return (
        [without_event_numbers(each) for each in told] if isinstance(told, list | tuple) else told
    )


def told_to(top, seat):
    events = [event.as_data() for event in top.events(seat)]
    story = [line.model_dump() for line in top.story(seat)]
    return without_ids([events, story, top.view(seat).model_dump(mode="json")])
