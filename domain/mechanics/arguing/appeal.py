"""How well one of a bot's ideas would serve its seat's objectives."""

from collections import Counter
from typing import Any

from domain.engine.ruleset import Situation
from domain.mechanics.arguing.ideas import ZONE, Idea
from domain.objectives import Prospect

_FULL_APPEAL = 4
"""Of an idea that would serve every objective."""

_ONCE_MET = 0.3


def appeal(asked: Situation[Any], idea: Idea, zone: str | None) -> float:
    """A cautious seat minds harm and the risk of a backfire more, and a bold one hardly at all."""
    objectives, table = asked.scenario.players[asked.seat].scored, asked.table
    value = asked.by_style(-0.7, 0, 0.7) if idea.backfire else 0
    prospect, whole = _prospect(asked, idea, zone), sum(each.weight for each in objectives)
    for objective in objectives:
        if not (pull := objective.served_by(prospect, asked.seat, table)):
            continue
        if pull < 0:
            heed = asked.by_style(1.5, 0.7, 0.1)
        else:
            heed = _ONCE_MET if objective.is_met(asked.seat, table) else 1
        value += _FULL_APPEAL * pull * heed * objective.weight / whole
    return value


def _prospect(asked: Situation[Any], idea: Idea, zone: str | None) -> Prospect:
    """What its aim and the umpire's effects would do. A step of a project counts as all of it."""
    tracks: Counter[str] = Counter()
    moves: dict[str, str] = {}
    words, hindered = [idea.action, idea.result], ""
    for change in (idea.aim, *idea.effects):
        match change:
            case {"raise": str(track)}:
                tracks[track] += 1
            case {"lower": str(track)}:
                tracks[track] -= 1
            case {"track": {"track": str(track), "by": int(by)}}:
                tracks[track] += by
            case {"move": {"pieces": list(pieces), "to": str(to)}}:
                moves |= dict.fromkeys(pieces, zone if zone and to == ZONE else to)
            case {"move": {"piece": str(piece), "to": str(to)}}:
                moves[piece] = zone if zone and to == ZONE else to
            case {"advance-project": str(project)} if project in asked.rules.projects:
                words.append(asked.rules.projects[project].fact or "")
            case {"set-back-project": str(project)} if project in asked.rules.projects:
                hindered = asked.rules.projects[project].fact or ""
    return Prospect(tracks, " ".join(words), moves, hindered)
