"""What a branch with the same dice is told of its parent's draws, and how it finds one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from domain import events as e
from domain.state import purpose_of, turn_of


def listing(ranges: Sequence[e.DrawRange]) -> e.DiceInherited:
    """Ranges that differ only in their turn are given once, so a long game's list stays short."""
    sources: defaultdict[str, set[int | None]] = defaultdict(set)
    for drawn in ranges:
        sources[drawn.stream].add(drawn.seed)
    alike: defaultdict[object, list[e.DrawRange]] = defaultdict(list)
    for position, drawn in enumerate(ranges):
        # Where a retraction has mixed the sources of a stream, the order of its ranges matters.
        may_move = drawn.seed is not None and len(sources[drawn.stream]) == 1
        shape = purpose_of(drawn.stream), drawn.first, drawn.count, drawn.seed
        alike[shape if may_move else position].append(drawn)
    return e.DiceInherited(ranges=tuple(_as_one(*each) for each in alike.values()))


def _as_one(first: e.DrawRange, *others: e.DrawRange) -> e.DrawRange:
    return first.model_copy(update={"also_in": tuple(turn_of(each.stream) for each in others)})


class InheritedDraws:
    def __init__(self, listings: Iterable[e.DiceInherited]) -> None:
        self._by_purpose: defaultdict[str, list[e.DrawRange]] = defaultdict(list)
        for listed in listings:
            for drawn in listed.ranges:
                self._by_purpose[purpose_of(drawn.stream)].append(drawn)

    def find(self, stream: str, index: int) -> e.DrawRange | None:
        """Where a draw was made again after a retraction, the later one counts."""
        for drawn in reversed(self._by_purpose.get(purpose_of(stream), ())):
            is_its_turn = drawn.stream == stream or turn_of(stream) in drawn.also_in
            if is_its_turn and drawn.first <= index < drawn.first + drawn.count:
                return drawn
        return None
