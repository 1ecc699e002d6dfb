"""When an inject is due, from the many ways that planners write it."""

import re
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from typing import Any

from domain.errors import Malformed, shortened
from scenarios.formats.cells import Cell, in_figures

_MINUTES_IN_A_DAY = 24 * 60
_HOURS, _MINUTES = "h|hrs?|hours?", "m|mins?|minutes?"
_THE_START = r"(?:h|h-hour|t|startex|start)"
_A_SPAN = re.compile(
    rf"{_THE_START}? ?\+ ?(?:(?P<hours>\d{{1,4}}(?:[.,]\d)?) ?(?:{_HOURS}))?"
    rf" ?(?:(?P<minutes>\d{{1,6}}) ?(?:{_MINUTES})?)?"
)
_A_BARE_SPAN = re.compile(rf"(?P<from>{_THE_START})? ?\+ ?(?P<count>\d{{1,6}})")
_A_SPAN_ON_A_CLOCK = re.compile(
    rf"{_THE_START}? ?\+ ?(?:(?P<days>\d{{1,3}}) days?, )?"
    r"(?P<hours>\d{1,4}:|0\d)(?P<minutes>[0-5]\d)(?::00)?"
)
_TIME_OF_DAY = re.compile(
    r"(?P<hour>[01]?\d|2[0-3])(?:[:.h]?(?P<minute>[0-5]\d)(?::00)?|(?= ?[ap]))"
    r" ?(?:(?P<half>[ap])\.?m\.?|h|hrs?|hours|z|l|local)?"
)
_PART_OF_A_DAY = re.compile(r"0[.,]\d{3,20}|0[.,]\d")
_A_DAY = r"d[- ]day|d ?\+ ?(?P<after>\d{1,4})|day ?(?P<numbered>[1-9]\d{0,3})"
_A_DATE_TIME_GROUP = re.compile(r"(\d{6})[a-z]? ?([a-z]{3}) ?(?:20)?(\d\d)")
_A_TURN = r"(?:move|turn|round) ?#?(\d{1,4})"
_A_CONDITION = r"\b(?:only )?(?:if|when|once|unless)\b|^(?:after|upon|on|as)\b"


def cue_in(cell: Cell, day: str, day_first: bool | None, is_elapsed: bool) -> dict[str, Any]:
    """An inject's `at`, `turn` and `condition`. A time of day falls on `day`."""
    text = in_figures(cell.text[:300]).lower()
    if found := re.fullmatch(rf"(?:start of )?{_A_TURN}(?:[,: ]+(.+))?", text):
        rest = cue_in(Cell(found[2], cell.where), day, day_first, is_elapsed) if found[2] else {}
        return rest | {"turn": int(found[1])}
    time, *condition = re.split(rf"(?i)(?={_A_CONDITION})", cell.text, maxsplit=1)
    time = in_figures(time[:300]).lower().strip(" ,;(-")
    if not re.search(r"\d", time) and not re.fullmatch(_THE_START, time):
        return {"condition": cell.text}
    is_bare = is_elapsed and time[0].isdecimal()
    if (at := _since_the_start(f"+{time}" if is_bare else time, cell)) is None:
        at = _moment(time, cell, day, day_first)
    return {"at": at} | ({"condition": condition[0].rstrip(")")} if condition else {})


def day_in(cell: Cell, day_first: bool | None) -> str:
    """As it stands before a time: `D+1`, or a date."""
    text = cell.text.lower()
    if day := _day_of_the_game(f"day {text}" if re.fullmatch(r"[1-9]\d{0,2}", text) else text):
        return day
    try:
        return cell.day(day_first).isoformat()
    except Malformed as refusal:
        raise Malformed(f"{refusal.message} A day may also be written as Day 2 or D+1.") from None


def heading_says(heading: str) -> tuple[str, int | None]:
    """The day and the turn of the rows below it, if it names them."""
    text = in_figures(heading[:300]).lower()
    day, turn = re.search(rf"\b(?:{_A_DAY})\b", text), re.search(rf"\b{_A_TURN}\b", text)
    return _day_of_the_game(day[0]) if day else "", int(turn[1]) if turn else None


def _day_of_the_game(text: str) -> str:
    if not (found := re.fullmatch(_A_DAY, text)):
        return ""
    return f"D+{int(found['numbered']) - 1 if found['numbered'] else int(found['after'] or 0)}"


def _since_the_start(text: str, cell: Cell) -> str | None:
    if re.fullmatch(_THE_START, text):
        minutes = 0
    elif found := _A_SPAN_ON_A_CLOCK.fullmatch(text):
        hours = 24 * int(found["days"] or 0) + int(found["hours"].rstrip(":"))
        minutes = 60 * hours + int(found["minutes"])
    elif found := _A_BARE_SPAN.fullmatch(text):
        count, is_in_hours = int(found["count"]), (found["from"] or "").startswith("h")
        if is_in_hours and count >= 15 and count % 5 == 0:
            raise cell.refusal(
                f"H+{count} could be hours or minutes. Write H+{count} h, or H+{count} min."
            )
        minutes = count * (60 if is_in_hours else 1)
    elif (found := _A_SPAN.fullmatch(text)) and (found["hours"] or found["minutes"]):
        minutes = int(60 * Fraction((found["hours"] or "0").replace(",", ".")))
        minutes += int(found["minutes"] or 0)
    else:
        return None
    return f"H+{minutes // 60}:{minutes % 60:02}"


def _moment(text: str, cell: Cell, day: str, day_first: bool | None) -> str:
    if found := re.match(rf"(?:{_A_DAY})[,:]? ", text):
        day, text = _day_of_the_game(found[0].strip(" ,:")), text[found.end() :]
    if time := _time_of_day(text):
        return f"{day} {time}".strip()
    if found := _A_DATE_TIME_GROUP.fullmatch(text):
        with suppress(ValueError):
            return datetime.strptime("".join(found.groups()), "%d%H%M%b%y").isoformat(" ")[:16]
    if re.search(r"\d{4}.*:|^\d{5}\.\d", text):
        return Cell(text.upper(), cell.where).moment(day_first).isoformat(" ")[:16]
    raise cell.refusal(
        f"'{shortened(cell.text, 40)}' is not one time, such as 09:15, H+0:45 or D+1 08:00."
        " Begin a condition with 'If' or 'When'."
    )


def _time_of_day(text: str) -> str:
    if _PART_OF_A_DAY.fullmatch(text):  # A time, in a cell that has lost its format.
        minutes = round(Fraction(text.replace(",", ".")) * _MINUTES_IN_A_DAY)
    elif found := _TIME_OF_DAY.fullmatch(text):
        hour = int(found["hour"])
        if found["half"] and hour <= 12:
            hour = hour % 12 + 12 * (found["half"] == "p")
        minutes = 60 * hour + int(found["minute"] or 0)
    else:
        return ""
    return f"{minutes // 60:02}:{minutes % 60:02}"
