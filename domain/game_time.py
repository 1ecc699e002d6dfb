"""Time in the game's own world. It is counted in milliseconds from the start of the exercise."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from domain.errors import Malformed, shortened
from domain.values import Model

MINUTE = 60_000
MAX_RATE = 100_000

_UNDATED = datetime(1, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_LATEST = 100 * 366 * 24 * 60 * MINUTE
_TIME_OF_DAY = r"(?P<hour>[01]?\d|2[0-3])[:.h]?(?P<minute>[0-5]\d)(?::00)?(?: ?(?:hrs|z|l))?"
_SINCE_THE_START = re.compile(r"(?:h|t|startex)? ?\+ ?(?P<first>\d{1,6})(?::(?P<minute>[0-5]\d))?")
_ON_A_DAY = re.compile(
    rf"(?:d ?\+ ?(?P<days>\d{{1,4}}),? |day (?P<day>[1-9]\d{{0,3}}),? )?{_TIME_OF_DAY}"
)
_ON_A_DATE = re.compile(r"[1-8]\d{3}-\d\d-\d\d[ t]\d\d:\d\d(:00)?")
_EXAMPLES = "09:15, D+1 08:00, H+0:45 or 2031-01-14 09:15"


def _start_in(text: str) -> datetime:
    if _ON_A_DATE.fullmatch(text.lower()):
        return datetime.fromisoformat(text)
    if found := re.fullmatch(_TIME_OF_DAY, text):
        return _UNDATED.replace(hour=int(found["hour"]), minute=int(found["minute"]))
    raise ValueError("Give a time such as 08:00, or 2031-01-14 08:00")


def _is_a_start(text: str) -> str:
    _start_in(text)
    return text


class ClockSetUp(Model):
    """A scenario that has one starts its clock when play starts."""

    starts_at: Annotated[str, AfterValidator(_is_a_start)] = "00:00"
    rate: int = Field(default=1, ge=1, le=MAX_RATE, description="Game minutes to a real minute")

    def read(self, written: str) -> int:
        """`H+2` is in hours, and `T+90` or `+90` in minutes."""
        text, start = " ".join(written.lower().split()), _start_in(self.starts_at)
        if found := _SINCE_THE_START.fullmatch(text):
            is_in_hours = found["minute"] or text.startswith("h")
            minutes = int(found["first"]) * (60 if is_in_hours else 1) + int(found["minute"] or 0)
            return minutes * MINUTE
        if found := _ON_A_DAY.fullmatch(text):
            days = int(found["day"]) - 1 if found["day"] else int(found["days"] or 0)
            moment = start.replace(hour=int(found["hour"]), minute=int(found["minute"]))
            moment += timedelta(days)
        else:
            moment = self._date_in(text)
        if not 0 <= (since := (moment - start) // _MILLISECOND) <= _LATEST:
            raise Malformed(
                f"{shortened(written)} is outside the game, which starts at {self.starts_at}."
            )
        return since

    def label(self, since: int) -> str:
        start = _start_in(self.starts_at)
        moment = start + min(since, _LATEST) * _MILLISECOND
        if start.year > 1:
            return f"{moment:%a} {moment.day} {moment:%b %H:%M}"
        days = (moment.date() - start.date()).days
        return f"D+{days} {moment:%H:%M}" if days else f"{moment:%H:%M}"

    def _date_in(self, text: str) -> datetime:
        if _ON_A_DATE.fullmatch(text) and _start_in(self.starts_at).year > 1:
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        raise Malformed(f"'{shortened(text)}' is not a time of this game, such as {_EXAMPLES}.")
