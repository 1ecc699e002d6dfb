"""The ways that numbers are put, so that every answer puts them alike."""

from domain import events as e
from projections.analysis.chronicle import Chronicle


def points(change: float) -> str:
    return f"{round(change * 100):+}".replace("-", "−")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def turn_ticks(chronicle: Chronicle) -> dict[int, str]:
    """The event at which each turn began."""
    began: dict[int, int] = {}
    for n, phase in chronicle.standing(e.PhaseStarted):
        began.setdefault(phase.turn, n)
    return {n: str(turn) for turn, n in began.items() if turn}
