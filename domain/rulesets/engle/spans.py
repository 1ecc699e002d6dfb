"""Reading how long it has been, from words such as "an hour and a half has passed"."""

import re
from fractions import Fraction
from typing import NamedTuple

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: value for value, word in enumerate(_NUMBERS.split(), start=1)}
NUMBER_WORDS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70}
NUMBER_WORDS |= {"eighty": 80, "ninety": 90}

MINUTES_IN = {"minute": 1, "hour": 60, "day": 24 * 60}

_PARTS = {"half a": "1/2", "a quarter of a": "1/4", "three quarters of a": "3/4", "a": "1"}
_WORD = "|".join(NUMBER_WORDS)
_COUNT = rf"\d{{1,3}}(?:\.\d\d?)?|(?:{'|'.join(_PARTS)})n?|(?:{_WORD})(?:[- ](?:{_WORD}))?"
_TERM = rf"({_COUNT})( and a half)? ({'|'.join(MINUTES_IN)})s?( and a half)?"
# Only a clause of its own: "before an hour has passed" proposes no time.
_HAS_PASSED = re.compile(
    rf"(?:^|[.;!?] |, (?:and|so) )(?:now |another |a further )?"
    rf"(?P<span>{_TERM}(?:,? (?:and )?{_TERM}){{0,2}}) (?:has|have) (?:now )?passed"
    r"(?P<since_start> since the \w+ (?:started|began))?",
    re.ASCII,
)


class Span(NamedTuple):
    minutes: int
    is_since_the_start: bool


def span_in(text: str) -> Span | None:
    found = _HAS_PASSED.search(text.lower())
    if found is None:
        return None
    minutes = sum(
        (_count(count) + Fraction(bool(half or half_after), 2)) * MINUTES_IN[unit]
        for count, half, unit, half_after in re.findall(_TERM, found["span"], re.ASCII)
    )
    return Span(int(minutes), bool(found["since_start"]))


def _count(written: str) -> Fraction:
    if written[0].isdigit():
        return Fraction(written)
    if part := _PARTS.get(written.removesuffix("n")):
        return Fraction(part)
    return Fraction(sum(NUMBER_WORDS[word] for word in re.split("[- ]", written)))
