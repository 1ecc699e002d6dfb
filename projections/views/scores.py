"""How far each seat has met its objectives, as far as the viewer can tell."""

from pydantic import Field

from domain.objectives import Objective
from domain.scenario import Scenario
from domain.table import Table
from domain.values import Model


class ObjectiveView(Model):
    text: str
    weight: int = Field(description="0 for one that is only words, which people must judge")
    met: bool | None = Field(description="None if it is only words, or rests on a hidden track")


class ScoreView(Model):
    seat: str
    score: int
    out_of: int = Field(description="The weights of those that can be judged")
    objectives: list[ObjectiveView]


def scores(scenario: Scenario, table: Table) -> list[ScoreView]:
    """Both are the viewer's own, so a player is told only of its own objectives."""
    found = []
    for seat in (seat for seat in scenario.players.values() if seat.scored):
        judged = [_judged(objective, seat.id, table) for objective in seat.objectives]
        score = sum(each.weight for each in judged if each.met)
        out_of = sum(each.weight for each in judged if each.met is not None)
        found.append(ScoreView(seat=seat.id, score=score, out_of=out_of, objectives=judged))
    return found


def _judged(objective: str | Objective, seat: str, table: Table) -> ObjectiveView:
    if isinstance(objective, str):
        return ObjectiveView(text=objective, weight=0, met=None)
    met = objective.is_met(seat, table) if objective.can_be_judged(table) else None
    return ObjectiveView(text=objective.text, weight=objective.weight, met=met)
