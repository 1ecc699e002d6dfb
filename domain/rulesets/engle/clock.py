"""The game clock, which only a successful argument moves. A moment reads `1815-06-18 11:00`."""

import re
from datetime import datetime, timedelta

from domain.errors import Illegal, Malformed
from domain.rulesets.engle.spans import MINUTES_IN, span_in

CLOCK = "clock"

_FLAGS = re.ASCII | re.IGNORECASE
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_HALF_A_DAY = MINUTES_IN["day"] // 2
_TIME_OF_DAY = (
    r"(?:(?P<hour>[01]?\d|2[0-3])[:.h]?(?P<minute>[0-5]\d)"
    rf"|(?P<whole>1[0-2]|[1-9])(?= ?[ap]\.?m| o'clock)|(?P<named>{'|'.join(_NAMED_HOURS)}))"
    r"(?: ?(?P<half>[ap])\.?m\b\.?| ?(?P<is_military>hrs|hours)\b| o'clock|\b)"
    rf"(?: on (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month>{'|'.join(_MONTHS)})[a-z]*"
    r"(?:,? (?P<year>\d{4}))?)?"
)
# It must end its clause: "it is now 300 paces from the ridge" is no time.
_TIME_IS = re.compile(
    rf"\b(?:time is now|time is|it is now|it's now) {_TIME_OF_DAY}(?= ?(?:$|[,.;!]|and |so ))",
    _FLAGS,
)


def read_moment(text: str) -> str:
    found = re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)[ T](\d\d):(\d\d)(?::00)?", text.strip(), re.ASCII)
    if not found:
        raise ValueError("Give a date and a time, such as 1815-06-18 11:00")
    year, month, day, hour, minute = map(int, found.groups())
    return _written(datetime(year, month, day, hour, minute))


def time_argued(given: str | None, words: str, now: str, start: str) -> str | None:
    """The moment that an argument proposes: in its `time`, or else in so many words."""
    try:
        moment = _stated(given, now) if given else _in_words(words, now, start)
    except (ValueError, OverflowError):
        raise Malformed("Give the time as 1230, 12:30 or 1815-06-18 12:30.") from None
    if moment and moment < now:
        forward = f"It is already {now}, and the clock only runs forward."
        raise Illegal("time", f"{forward} For another day, give the date too.")
    return moment


def later(moment: str, minutes: int) -> str:
    return _written(datetime.fromisoformat(moment) + timedelta(minutes=minutes))


def _stated(given: str, now: str) -> str:
    found = re.fullmatch(_TIME_OF_DAY, given, _FLAGS)
    return _moment_meant(found, now) if found else read_moment(given)


def _in_words(words: str, now: str, start: str) -> str | None:
    if found := _TIME_IS.search(words):
        return _moment_meant(found, now)
    if span := span_in(words):
        return later(start if span.is_since_the_start else now, span.minutes)
    return None


def _moment_meant(found: re.Match[str], now: str) -> str:
    """With no date, the next time that the clock shows this. House rule: within half a day."""
    written = found["hour"] or found["whole"]
    hour = int(written) if written else _NAMED_HOURS[found["named"].lower()]
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    moment = datetime.fromisoformat(now).replace(hour=hour, minute=int(found["minute"] or 0))
    if found["day"]:
        month, year = _MONTHS.index(found["month"].lower()) + 1, int(found["year"] or moment.year)
        return _written(moment.replace(year, month, int(found["day"])))

    today = _written(moment)
    may_be_afternoon = len(written or "") == 1 and not (found["half"] or found["is_military"])
    steps = (0, _HALF_A_DAY, 2 * _HALF_A_DAY) if may_be_afternoon else (0, 2 * _HALF_A_DAY)
    to_come = next(later(today, step) for step in steps if later(today, step) >= now)
    return to_come if to_come <= later(now, _HALF_A_DAY) else today


def _written(moment: datetime) -> str:
    return moment.isoformat(sep=" ", timespec="minutes")
