"""How a bot umpire says who did best."""

from collections.abc import Mapping
from typing import Any

from domain.engine.ruleset import Situation


def verdict(asked: Situation[Any], points: Mapping[str, int], for_points: str) -> dict[str, str]:
    """By the seats' objectives. The ruleset's `points` settle a tie, as `for_points` says."""
    scores = asked.scenario.scores(asked.table)
    met = {seat: scores.get(seat, 0) for seat in points}
    leaders = [seat for seat in met if met[seat] == max(met.values())]
    if len(leaders) == 1 and scores:
        return {"winner": leaders[0], "reason": "It met more of its objectives than any other."}
    most = max(points[seat] for seat in leaders)
    best = [seat for seat in leaders if points[seat] == most]
    if len(best) > 1:
        return {"reason": "Nobody came out clearly ahead."}
    return {"winner": best[0], "reason": for_points}
