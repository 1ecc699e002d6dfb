"""The ways that numbers are put, so that every answer puts them alike."""

from typing import NamedTuple

from domain import events as e
from projections.reports.chronicle import Chronicle


def points(change: float) -> str:
    return f"{round(change * 100):+}".replace("-", "−")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


class Axis(NamedTuple):
    name: str
    ticks: dict[int, str]


def turn_axis(chronicle: Chronicle) -> Axis:
    """A tick at the event where each turn began, numbered as the story numbers it."""
    began: dict[int, int] = {}
    for n, phase in chronicle.standing(e.PhaseStarted):
        began.setdefault(phase.turn, n)
    names = {n: chronicle.turn_name(n).rpartition(" ") for turn, n in began.items() if turn}
    kinds = list(dict.fromkeys(kind for kind, _, _ in names.values()))
    if len(kinds) <= 1:
        return Axis(next(iter(kinds), "Turn"), {n: number for n, (_, _, number) in names.items()})
    if not all(number[:1].isdigit() for _, _, number in names.values()):
        return Axis("Turn", {n: str(turn) for turn, n in began.items() if turn})
    key = "; ".join(f"{kind[:1]}: {kind.lower()}" for kind in kinds)
    return Axis(key, {n: kind[:1] + number for n, (kind, _, number) in names.items()})
