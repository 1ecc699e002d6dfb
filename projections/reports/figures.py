"""The ways that numbers are put, so that every answer puts them alike."""

from domain import events as e
from projections.reports.chronicle import Chronicle


def points(change: float) -> str:
    return f"{round(change * 100):+}".replace("-", "−")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def turn_axis(chronicle: Chronicle) -> tuple[str, dict[int, str]]:
    """Its name, and a tick at the event where each turn began, numbered as in the story."""
    began: dict[int, int] = {}
    for n, phase in chronicle.standing(e.PhaseStarted):
        began.setdefault(phase.turn, n)
    names = {n: chronicle.turn_name(n).rpartition(" ") for turn, n in began.items() if turn}
    kinds = list(dict.fromkeys(kind for kind, _, _ in names.values()))
    if len(kinds) <= 1:
        return next(iter(kinds), "Turn"), {n: number for n, (_, _, number) in names.items()}
    if not all(number[:1].isdigit() for _, _, number in names.values()):
        return "Turn", {n: str(turn) for turn, n in began.items() if turn}
    key = "; ".join(f"{kind[:1]}: {kind.lower()}" for kind in kinds)
    return key, {n: kind[:1] + number for n, (kind, _, number) in names.items()}
