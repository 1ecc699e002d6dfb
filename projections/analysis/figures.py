"""The ways that numbers are put, so that every answer puts them alike."""

from fractions import Fraction

from domain import events as e
from projections.analysis.chronicle import Chronicle


def share(chance: float | Fraction | str) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    value = float(Fraction(chance))
    if 0 < value < 0.001:
        return "under 0.1%"
    if 0.999 < value < 1:
        return "over 99.9%"
    return f"{value:.1%}" if 0 < min(value, 1 - value) < 0.02 else f"{value:.0%}"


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
