"""Timothy McCoy Price's SCRUD: a die for each unit, sorted from high to low and paired off."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

_FACES = range(1, 7)

Hits = tuple[int, int]
"""On the attacker, and on the defender."""


class Throw(NamedTuple):
    unit: str
    face: int
    modifier: int


class Pair(NamedTuple):
    attacker: str
    attacker_score: int
    defender: str
    defender_score: int

    @property
    def defeated(self) -> str | None:
        if self.attacker_score == self.defender_score:
            return None
        return self.attacker if self.attacker_score < self.defender_score else self.defender


def score(face: int, modifier: int, capped: bool = False) -> int:
    return min(max(face + modifier, 1), 6) if capped else face + modifier


def pair_off(
    attackers: Iterable[Throw], defenders: Iterable[Throw], capped: bool = False
) -> list[Pair]:
    """Surplus dice are ignored. House rule: equal scores go by modifier, and then by id."""

    def ranked(throws: Iterable[Throw]) -> list[tuple[str, int]]:
        order = sorted((-score(t.face, t.modifier, capped), -t.modifier, t.unit) for t in throws)
        return [(unit, -negated) for negated, _, unit in order]

    facing = zip(ranked(attackers), ranked(defenders), strict=False)
    return [Pair(*attacker, *defender) for attacker, defender in facing]


def hit_chances(
    attackers: Sequence[int], defenders: Sequence[int], capped: bool = False
) -> dict[Hits, Fraction]:
    """The exact chance of each result, given each unit's modifier."""
    return dict(_hit_chances(tuple(sorted(attackers)), tuple(sorted(defenders)), capped))


def effort(attackers: Sequence[int], defenders: Sequence[int]) -> int:
    """How many states `hit_chances` may have to visit. Six against six is at most 4,096."""
    groups = (*Counter(attackers).values(), *Counter(defenders).values())
    return prod(size + 1 for size in groups)


_Waiting = tuple[int, ...]
"""For each of a side's modifiers, how many dice have yet to be given a score."""

_Ways = dict[tuple[_Waiting, _Waiting], int]


class _Side:
    def __init__(self, modifiers: Sequence[int], pairs: int, capped: bool) -> None:
        groups = Counter(modifiers)
        self.everyone = tuple(groups.values())
        self.scores = [[score(face, modifier, capped) for face in _FACES] for modifier in groups]
        self._size = len(modifiers)
        self._pairs = pairs
        self._known: dict[tuple[_Waiting, int], list[tuple[_Waiting, int, int]]] = {}

    def ranked(self, waiting: _Waiting) -> int:
        return self._size - sum(waiting)

    def steps(self, waiting: _Waiting, at: int) -> list[tuple[_Waiting, int, int]]:
        """Once some dice score `at`: who still waits, how many are ranked, and in how many ways."""
        if (waiting, at) not in self._known:
            merged: Counter[_Waiting] = Counter()
            for left, ways in self._steps(waiting, at):
                merged[left] += ways
            possible = [(left, self.ranked(left), ways) for left, ways in merged.items() if ways]
            self._known[waiting, at] = possible
        return self._known[waiting, at]

    def _steps(self, waiting: _Waiting, at: int) -> Iterator[tuple[_Waiting, int]]:
        for left in product(*(range(dice + 1) for dice in waiting)):
            ways = lower = 1
            for scores, before, after in zip(self.scores, waiting, left, strict=True):
                ways *= comb(before, after) * scores.count(at) ** (before - after)
                lower *= sum(each < at for each in scores) ** after
            if self.ranked(left) >= self._pairs:
                yield (0,) * len(left), ways * lower  # The rest are surplus.
            elif lower:
                yield left, ways


@lru_cache(maxsize=1024)
def _hit_chances(
    attackers: tuple[int, ...], defenders: tuple[int, ...], capped: bool
) -> dict[Hits, Fraction]:
    """Deals out the scores from the highest down. A die loses if its rank is already taken.

    The counts for all results are packed into one integer, so that a hit is a shift.
    """
    pairs = min(len(attackers), len(defenders))
    if not pairs:
        return {(0, 0): Fraction(1)}
    attack, defence = _Side(attackers, pairs, capped), _Side(defenders, pairs, capped)
    throws = 6 ** (len(attackers) + len(defenders))
    bits = throws.bit_length()
    attacker_hit, defender_hit = bits * (pairs + 1), bits

    ways: _Ways = {(attack.everyone, defence.everyone): 1}
    scores = {each for group in (*attack.scores, *defence.scores) for each in group}
    for at in sorted(scores, reverse=True):
        # Only the side with fewer dice ranked can take hits at this score, so it goes first.
        behind = {(a, d): n for (a, d), n in ways.items() if attack.ranked(a) < defence.ranked(d)}
        ahead = {(d, a): n for (a, d), n in ways.items() if (a, d) not in behind}
        ways = _deal(_deal(behind, attack, defence, at, attacker_hit), defence, attack, at, 0)
        ahead = _deal(_deal(ahead, defence, attack, at, defender_hit), attack, defence, at, 0)
        for (d, a), count in ahead.items():
            ways[a, d] = ways.get((a, d), 0) + count

    packed, chances = sum(ways.values()), {}
    for hits in product(range(pairs + 1), range(pairs + 1)):
        if count := (packed >> hits[0] * attacker_hit + hits[1] * defender_hit) % (1 << bits):
            chances[hits] = Fraction(count, throws)
    return chances


def _deal(ways: _Ways, side: _Side, other: _Side, at: int, hit: int) -> _Ways:
    """Give the score to some of the first side's dice. The sides come back swapped."""
    dealt: _Ways = defaultdict(int)
    for (ours, theirs), count in ways.items():
        before, taken = side.ranked(ours), other.ranked(theirs)
        for left, ranked, choices in side.steps(ours, at):
            hits = max(min(ranked, taken) - before, 0)
            dealt[theirs, left] += count * choices << hits * hit
    return dealt
