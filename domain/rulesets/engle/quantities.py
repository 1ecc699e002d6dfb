"""Results are told in words. This finds the numbers that don't belong in them."""

import re
from collections.abc import Iterable

from domain.rulesets.engle.spans import NUMBER_WORDS

_FLAGS = re.ASCII | re.IGNORECASE
_WORDS = "|".join([*NUMBER_WORDS, "dozen", "hundred", "thousand"])
_DIGITS = r"\d{1,12}(?:[.,]\d{1,12}){0,4}"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|e|y|ust|ber))?"
_MEASURE = (
    r"(?:per ?cent|yards?|paces|metres?|meters?|miles?|feet|foot|inch(?:es)?|kilometres?|km"
    r"|men|soldiers|infantry|cavalry|troops|casualties|rounds?|guns?|horses|tanks?|shots?)"
)
_FORMATION = r"(?:corps|division|brigade|regiment|battalion|battery|squadron|company|platoon|unit)"

_TIMES_AND_DATES = (
    r"\d{4}-\d\d-\d\d",
    r"\d{1,2}:\d\d",
    r"\d{1,2}(?:\.\d\d)? ?(?:[ap]\.?m\b|o'clock)",
    rf"(?:time is now|time is|it is now|it's now) \d{{3,4}}(?! ?{_MEASURE})",
    rf"{_DIGITS} ?(?:hrs|(?:second|minute|hour|day|week|month|year)s?)",
    rf"\d{{1,2}}(?:st|nd|rd|th)? (?:of )?{_MONTH}\b(?:,? \d{{4}})?",
    rf"{_MONTH} (?:\d{{1,2}}(?:st|nd|rd|th)?\b(?! ?{_MEASURE})(?:,? \d{{4}})?|\d{{4}})",
)
_NAMES = (
    r"(?:\d{1,3}/)?\d{1,4}(?:st|nd|rd|th|e|er)",
    rf"(?:{_FORMATION}|formation|hill|route|no\.?) \d{{1,4}}(?! ?(?:%|{_MEASURE}))",
    r"\d{1,3}(?:-pounders?|-?pdrs?|mm)",
    r"[a-z]{1,4}-?\d{1,3}[a-z]?",
)
_ALLOWED = re.compile(rf"\b(?:{'|'.join(_TIMES_AND_DATES + _NAMES)})(?!\w)", _FLAGS)
_ANY_NUMBER = re.compile(rf"\d|\b(?:half a |(?:{_WORDS})[ -])", _FLAGS)
_QUANTITY = re.compile(
    rf"\b{_DIGITS} ?(?:%|{_MEASURE}\b)|\b{_DIGITS}|\bhalf a (?:mile|kilometre)\b"
    # "Five HEAT rounds" is a quantity, and "two infantry brigades" are units.
    rf"|\b(?:(?:{_WORDS})[ -]){{1,4}}(?:(?-i:[A-Z]{{2,5}}) )?{_MEASURE}\b(?! {_FORMATION})",
    _FLAGS,
)


def quantities(text: str, allowed: Iterable[str] = ()) -> list[str]:
    """Times, dates and names are no quantities, and nor is any of the `allowed` phrases."""
    if not _ANY_NUMBER.search(text):
        return []
    for phrase in allowed:
        text = re.sub(rf"(?<![\w,.]){re.escape(phrase)}(?!\w)", " ", text, flags=_FLAGS)
    return _QUANTITY.findall(_ALLOWED.sub(" ", text))
