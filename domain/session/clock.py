"""The game's clock. It moves only by the times that are recorded with commands."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from domain import events as e
from domain.table_fold import without

_EPOCH = datetime.fromisoformat("1970-01-01T00:00Z")


class Clock(NamedTuple):
    """`game` and `room` are its readings in milliseconds, at the real `time`."""

    running: bool = False
    time: str = ""
    game: int = 0
    room: int = 0
    rate: int = 1
    deadlines: Mapping[str, e.DeadlineSet] = {}

    def at(self, time: str) -> "Clock":
        """It never goes back, though two nodes' clocks may differ. A simulation has no times."""
        if not (self.running and self.time and time > self.time):
            return self
        passed = milliseconds_of(time) - milliseconds_of(self.time)
        return self._replace(
            time=time, game=self.game + passed * self.rate, room=self.room + passed
        )

    def set(self, time: str, **changes: int) -> e.ClockSet:
        now = self._replace(**changes)  # type: ignore[arg-type]
        return e.ClockSet(
            running=now.running, game=now.game, room=now.room, rate=now.rate, time=time
        )

    def left(self, at: int, scale: str = "room") -> int:
        """How much longer it must run, in real milliseconds, to get to this reading."""
        return at - self.room if scale == "room" else -((self.game - at) // self.rate)


def milliseconds_of(time: str) -> int:
    return (datetime.fromisoformat(time) - _EPOCH) // timedelta(milliseconds=1)


def fold_clock(clock: Clock, data: e.Payload) -> Clock:
    match data:
        case e.CommandGiven():
            return clock.at(data.time)
        case e.ClockSet():
            return Clock(data.running, data.time, data.game, data.room, data.rate, clock.deadlines)
        case e.DeadlineSet():
            return clock._replace(deadlines={**clock.deadlines, data.deadline: data})
        case e.DeadlineEnded():
            return clock._replace(deadlines=without(clock.deadlines, data.deadline))
        case e.PhaseStarted():
            return clock._replace(deadlines=_of_the_room(clock))
        case e.GameBranched():
            return clock._replace(running=False)
        case e.GameEnded():
            return clock._replace(running=False, deadlines={})
    return clock


def with_deadlines_of(then: Clock, clock: Clock) -> Clock:
    """A phase that is played again has the time that it had left."""
    again = {
        name: deadline.model_copy(
            update={"scale": "room", "at": clock.room + then.left(deadline.at, deadline.scale)}
        )
        for name, deadline in then.deadlines.items()
        if deadline.of_the_phase
    }
    return clock._replace(deadlines=_of_the_room(clock) | again)


def _of_the_room(clock: Clock) -> dict[str, e.DeadlineSet]:
    return {name: each for name, each in clock.deadlines.items() if not each.of_the_phase}
