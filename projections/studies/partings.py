"""Where plays that began alike went different ways."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from pydantic import Field

from domain.values import Model
from projections.studies.cases import Case
from projections.studies.observations import OPENING

MOST_PARTINGS = 4

TurnByTurn = list[tuple[int, float]]


class Way(Model):
    text: str
    plays: dict[str, int] = Field(description="How many went this way, by treatment")
    game: str = Field(description="One of them")
    event: int


class Parting(Model):
    turn: int
    alike_for: int = Field(description="How many lines of their stories were the same")
    ways: list[Way]


def partings(cases: Sequence[Case]) -> list[Parting]:
    """The first, and then those within each group that had stayed together."""
    return list(islice(_partings(cases), MOST_PARTINGS))


def turn_by_turn(case: Case, track: str) -> TurnByTurn:
    """Its value as each turn ended. The first is as play began."""
    changes = {
        max(each.turn - (each.text == OPENING), 0): each.number or 0
        for each in case.observed.of("track", track)
    }
    values: TurnByTurn = []
    for turn in range(min(changes), case.observed.turn + 1) if changes else ():
        values.append((turn, changes[turn] if turn in changes else values[-1][1]))
    return values


def apart_from(by_treatment: Mapping[str, Sequence[TurnByTurn]]) -> int | None:
    """The turn from which every play of one treatment stays above every play of another."""
    lines = [line for lines in by_treatment.values() for line in lines if line]
    turns = range(max(line[0][0] for line in lines), max(line[-1][0] for line in lines) + 1)
    since = None
    for turn in turns:
        values = [
            [line[min(turn - line[0][0], len(line) - 1)][1] for line in lines if line]
            for lines in by_treatment.values()
        ]
        ranges = [(min(each), max(each)) for each in values if len(each) > 1]
        are_apart = any(low > high for low, _ in ranges for _, high in ranges)
        since = (turn if since is None else since) if are_apart else None
    return since


def _partings(cases: Sequence[Case]) -> Iterator[Parting]:
    together = deque([(list(cases), 0)])
    while together:
        group, place = together.popleft()
        ways = defaultdict(list)
        for case in (each for each in group if place < len(each.observed.steps)):
            ways[case.observed.steps[place].gist].append(case)
        groups = sorted(ways.values(), key=len, reverse=True)
        if len(groups) > 1:
            turn = min(each[0].observed.steps[place].turn for each in groups)
            yield Parting(turn=turn, alike_for=place, ways=[_way(each, place) for each in groups])
        together += ((each, place + 1) for each in groups if len(each) > 1)


def _way(group: Sequence[Case], place: int) -> Way:
    game, step = group[0].observed.game, group[0].observed.steps[place]
    plays = Counter(case.play.treatment for case in group)
    return Way(text=step.text, plays=plays, game=game, event=step.event)
