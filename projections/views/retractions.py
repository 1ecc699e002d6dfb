"""What retractions took back. They undo play, and not what was said or done beside it."""

from bisect import bisect_left
from collections.abc import Sequence

from domain import events as e
from domain.engine.commands import KINDS


def is_lasting(event: e.Event) -> bool:
    """Whether no retraction undoes it. The umpire's notes on an argument go with the argument."""
    match data := event.data:
        case e.CommandGiven():
            return KINDS[data.input["type"]].lasts
        case e.NoteMade():
            return data.argument is None
    return data.scope == "session" or isinstance(data, e.GameBranched)


class Retractions:
    """Give it only events that the reader may see, or its gaps would point at private messages."""

    def __init__(self, events: Sequence[e.Event]) -> None:
        stretches: list[tuple[int, int]] = []
        for event in reversed(events):
            is_inside = bool(stretches) and event.n > stretches[-1][0]
            if is_inside and is_lasting(event):
                after, upto = stretches.pop()
                stretches += [(event.n, upto), (after, event.n)]
            elif not is_inside and isinstance(event.data, e.Retracted):
                stretches.append((event.data.to, event.n))
        self.stretches = [(after, upto) for after, upto in stretches if upto - after > 1]
        """Latest first. The events between each pair are taken back."""

    def took_back(self, n: int) -> bool:
        index = bisect_left(self.stretches, True, key=lambda stretch: stretch[0] < n)
        return index < len(self.stretches) and n < self.stretches[index][1]
