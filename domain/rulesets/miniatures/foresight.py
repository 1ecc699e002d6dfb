"""What the search bot needs to know of a battle. It weighs each order by the card's end."""

from domain.engine.ruleset import Foresight, Situation
from domain.rulesets.miniatures.armoury import BLIND, LEADER, OBSERVER
from domain.rulesets.miniatures.battlefield import OBJECTIVE, Battlefield, Unit
from domain.rulesets.miniatures.options import Options
from domain.table import Table

_WORTH = {"armour": 16, "machine-gun": 9, "anti-tank": 6, "mortar": 4, LEADER: 3, OBSERVER: 6}
"""In riflemen, at full strength. Anything else is worth its men."""

_SHOCK = 0.4
_PER_INCH = 0.03
_PER_OBJECTIVE_POINT = 10
_COVER = {"open": 1, "light": 1.05, "hard": 1.12}
_MEN_FOR_A_WIN = 50


def _standing(table: Table, asked: Situation[Options]) -> float:
    """Fighting strength. Ours counts for more in cover, and near ground that must be taken."""
    ground, seat = Battlefield(table, asked.scenario.map, asked.rules), asked.seat
    objectives = ground.markers(OBJECTIVE)
    points = [p.number("points", 1) * (1 if p.owner == seat else -1) for p, _ in objectives]
    goals = [at for piece, at in objectives if sum(points) > 0 or piece.owner != seat]
    standing = float(_PER_OBJECTIVE_POINT * sum(points))
    for unit in ground.units.values():
        if unit.at is None:
            continue
        strength = _strength(unit)
        if unit.owner != seat:
            standing -= strength
            continue
        away = min((ground.inches(unit.point, goal) for goal in goals), default=0)
        to_go = max(away - ground.house.objectives_held_within + 2, 0)
        standing += strength * (_COVER[ground.cover_at(unit.point)] - _PER_INCH * to_go)
    return standing / _MEN_FOR_A_WIN


def _strength(unit: Unit) -> float:
    if unit.kind == BLIND:
        return 0
    whole = _WORTH.get(unit.kind, unit.profile.men or 2)
    left = unit.men / unit.profile.men if unit.profile.men else 1
    return whole * max(left - _SHOCK * unit.shock / (unit.profile.men or 4), 0.1)


FORESIGHT = Foresight(standing=_standing, horizons={"order": 0})
