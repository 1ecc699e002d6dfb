"""The clock and its deadlines, with what a page needs to count down by itself."""

from pydantic import Field

from domain import events as e
from domain.scenario import Scenario
from domain.session.clock import Clock
from domain.table_fold import without
from domain.values import Model

RESULTS = {
    "announce": "It will be announced.",
    "skip": "Play will go on without whatever is missing.",
    "pause": "The clock will pause.",
}


class DeadlineView(Model):
    id: str
    name: str
    left: int = Field(description="Real milliseconds of running, from the clock's `time`")
    result: e.DeadlineResult
    then: str = Field(description="Its result, in words")


class ClockView(Model):
    running: bool
    time: str = Field(description="The real time of these readings")
    game: int = Field(description="Milliseconds since `starts_at`")
    room: int = Field(description="Real milliseconds that it has run")
    rate: int
    starts_at: str
    label: str
    deadlines: list[DeadlineView] = Field(description="The soonest first")


def clock_view(clock: Clock, scenario: Scenario) -> ClockView | None:
    """None in a game that has no use for one."""
    if not (scenario.clock or clock.time or clock.deadlines):
        return None
    deadlines = (
        DeadlineView(
            id=name,
            name=each.name,
            left=clock.left(each.at, each.scale),
            result=each.result,
            then=RESULTS[each.result],
        )
        for name, each in clock.deadlines.items()
    )
    return ClockView(
        **without(clock._asdict(), "deadlines"),
        deadlines=sorted(deadlines, key=lambda each: each.left),
        starts_at=scenario.calendar.starts_at,
        label=scenario.calendar.label(clock.game),
    )
