"""Bots for a plain matrix game: what the players argue, and the umpire's verdict."""

from typing import Any

from domain.engine.ruleset import Policy
from domain.mechanics.arguing.bot import (
    ARGUMENTS,
    Answer,
    Asked,
    best_argument,
    offer_to_buy,
    sum_up,
)
from domain.mechanics.arguing.ideas import Idea, ideas_of
from domain.mechanics.arguing.variant import CLOSING
from domain.mechanics.argument_methods import BANDS
from domain.mechanics.verdicts import verdict
from domain.objectives import Objective

_REASONS = ("It has put its best people on it", "It has prepared the ground")


def _argue(asked: Asked) -> Any:
    if purchase := offer_to_buy(asked, asked.by_style(0, 0.08, 0.2)):
        return purchase
    ideas = [idea for idea in ideas_of(asked.scenario, asked.seat) if idea.kind != CLOSING]
    return best_argument(asked, [(idea, None) for idea in ideas or _ideas_from_the_brief(asked)])


def _ideas_from_the_brief(asked: Asked) -> list[Idea]:
    """For a scenario that gives its bots none."""
    name = asked.scenario.players[asked.seat].name
    scored = asked.scenario.players[asked.seat].scored
    ideas = [
        Idea(
            action=f"{name} makes a public push to improve {track.name}",
            reasons=_REASONS,
            aim={"raise": track.id},
        )
        for track in asked.scenario.tracks
        if track.owner == asked.seat
    ]
    ideas += filter(None, (_idea_for(asked, name, each) for each in scored))
    allies = f"{name} quietly sounds out possible allies"
    return [*ideas, Idea(action=allies, reasons=_REASONS, aim={"bonus": "Diplomacy"})]


def _idea_for(asked: Asked, name: str, objective: Objective) -> Idea | None:
    action, own = f"{name} sets out to: {objective.text}", asked.table.pieces_of(asked.seat)
    if objective.track:
        is_up = (objective.direction(asked.table) > 0) != objective.avoid
        return Idea(
            action=action, reasons=_REASONS, aim={"raise" if is_up else "lower": objective.track}
        )
    if objective.avoid:
        return None
    if objective.fact:
        return Idea(action=action, result=objective.fact, reasons=_REASONS)
    to = asked.rng.choice(objective.at or objective.hold)
    pieces = [
        piece.id for piece in own if objective.piece in (None, piece.id) and piece.place != to
    ]
    return Idea(action=action, reasons=_REASONS, aim={"move": {"pieces": pieces[:1], "to": to}})


def _agree(asked: Asked) -> Any:
    return "agree" if asked.rng.random() < 0.85 else {"object": "It does too little for us."}


def _verdict(asked: Asked) -> Answer:
    """After objectives come successes, the gain in a seat's tracks, and its closing argument."""
    partners = {seat for each in asked.scenario.players for seat in asked.rules.partners_of(each)}
    points = {seat: 0 for seat in asked.scenario.players if seat not in partners}
    for made in asked.table.settled:
        degree = BANDS.get(made.outcome or "", 0)
        points[made.seat] += degree if made.kind == CLOSING else degree > 0
    for track in asked.scenario.tracks:
        if track.owner in points:
            points[track.owner] += asked.table.track(track.id) - track.start
    return verdict(asked, points, "It gained the most, and made the best case for it.")


POLICY: dict[str, Policy[Any]] = {
    **ARGUMENTS,
    "give-floor": lambda asked: asked.form.plainest(),
    "agree": _agree,
    "argue": _argue,
    "argue-extra": _argue,
    "argue-closing": sum_up,
    "verdict": _verdict,
}
