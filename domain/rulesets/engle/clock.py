"""The game clock, which only a successful argument moves. A moment reads `1815-06-18 11:00`."""

import re
from datetime import datetime, timedelta

from domain.errors import Illegal, Malformed

CLOCK = "clock"

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: value for value, word in enumerate(_NUMBERS.split(), start=1)}
NUMBER_WORDS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}

_FLAGS = re.ASCII | re.IGNORECASE
_HOUR_OF_DAY = (
    r"(?:(?P<hour>[01]?\d|2[0-3])[:.h]?(?P<minute>[0-5]\d)|(?P<whole>1[0-2]|[1-9])(?= ?[ap]\.?m))"
    r"(?: ?(?P<half>[ap])\.?m\b\.?| ?(?:hrs|hours)\b|\b)"
)
_TIME_IS = re.compile(rf"\b(?:time is now|time is|it is now|it's now) {_HOUR_OF_DAY}", _FLAGS)
_ELAPSED = re.compile(
    rf"\b(?P<count>\d{{1,3}}|half an?|an?|{'|'.join(NUMBER_WORDS)})(?P<half> and a half)?"
    r" (?P<unit>minute|hour|day)s?(?P<half_after> and a half)? (?:has|have) (?:now )?passed"
    r"(?P<since_start> since the \w+ (?:started|began))?",
    _FLAGS,
)
_MINUTES_IN = {"minute": 1, "hour": 60, "day": 24 * 60}


def read_moment(text: str) -> str:
    found = re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)[ T](\d\d):(\d\d)(?::00)?", text.strip(), re.ASCII)
    if not found:
        raise ValueError("Give a date and a time, such as 1815-06-18 11:00")
    year, month, day, hour, minute = map(int, found.groups())
    return _written(datetime(year, month, day, hour, minute))


def time_argued(given: str | None, action: str, now: str, start: str) -> str | None:
    """The moment that an argument proposes: in its `time`, or else in so many words."""
    try:
        moment = _stated(given, now) if given else _in_words(action, now, start)
    except (ValueError, OverflowError):
        raise Malformed("Give the time as 1230, 12:30 or 1815-06-18 12:30.") from None
    if moment and moment < now:
        raise Illegal("time", f"It is already {now}, and the clock only runs forward.")
    return moment


def later(moment: str, minutes: int) -> str:
    return _written(datetime.fromisoformat(moment) + timedelta(minutes=minutes))


def _stated(given: str, now: str) -> str:
    found = re.fullmatch(_HOUR_OF_DAY, given, _FLAGS)
    return _next_time_it_is(found, now) if found else read_moment(given)


def _in_words(action: str, now: str, start: str) -> str | None:
    if found := _TIME_IS.search(action):
        return _next_time_it_is(found, now)
    if found := _ELAPSED.search(action):
        count = found["count"].lower()
        if count.startswith("half"):
            halves = 1
        else:
            halves = 2 * (int(count) if count.isdigit() else NUMBER_WORDS.get(count, 1))
        halves += bool(found["half"] or found["half_after"])
        minutes = halves * _MINUTES_IN[found["unit"].lower()] // 2
        return later(start if found["since_start"] else now, minutes)
    return None


def _next_time_it_is(found: re.Match[str], now: str) -> str:
    hour = int(found["hour"] or found["whole"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    today = f"{now[:10]} {hour:02}:{found['minute'] or '00'}"
    return today if today >= now else later(today, _MINUTES_IN["day"])


def _written(moment: datetime) -> str:
    return moment.isoformat(sep=" ", timespec="minutes")
