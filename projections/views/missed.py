"""What somebody missed while they were away."""

from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from domain.values import Model
from projections.views.story import Line

_MOST_LINES = 30
_WORTH_TELLING = ("argument", "fact", "ruling", "note", "message", "clock")


class Missed(Model):
    after: int
    counts: dict[str, int] = Field(description="Of the story's lines, by kind")
    lines: list[Line] = Field(description="The latest of those that matter most")
    waiting_for_you: list[str]


def missed(after: int, story: Iterable[Line], waiting_for_you: list[str]) -> Missed:
    lines = list(story)
    highlights = [line for line in lines if line.kind in _WORTH_TELLING][-_MOST_LINES:]
    counts = Counter(line.kind for line in lines)
    return Missed(after=after, counts=counts, lines=highlights, waiting_for_you=waiting_for_you)
