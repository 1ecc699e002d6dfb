"""Bots for a plain matrix game: what the players argue, and the umpire's verdict."""

from typing import Any

from domain.engine.ruleset import Policy
from domain.mechanics.arguing.bot import (
    ARGUMENTS,
    Answer,
    Asked,
    answer_from,
    freshest,
    offer_to_buy,
    sum_up,
)
from domain.mechanics.arguing.ideas import Idea, ideas_of
from domain.mechanics.arguing.variant import CLOSING
from domain.mechanics.argument_methods import BANDS


def _argue(asked: Asked) -> Any:
    if purchase := offer_to_buy(asked, 0.08):
        return purchase
    ideas = [idea for idea in ideas_of(asked.scenario, asked.seat) if idea.kind != CLOSING]
    answers = (answer_from(asked, idea) for idea in ideas or _ideas_from_the_brief(asked))
    return freshest(asked, answers)


def _ideas_from_the_brief(asked: Asked) -> list[Idea]:
    """For a scenario that gives its bots none."""
    name = asked.scenario.players[asked.seat].name
    reasons = ("It has put its best people on it", "It has prepared the ground")
    ideas = [
        Idea(
            action=f"{name} makes a public push to improve {track.name}",
            reasons=reasons,
            aim={"raise": track.id},
        )
        for track in asked.scenario.tracks
        if track.owner == asked.seat
    ]
    allies = f"{name} quietly sounds out possible allies"
    return [*ideas, Idea(action=allies, reasons=reasons, aim={"bonus": "Diplomacy"})]


def _agree(asked: Asked) -> Any:
    return "agree" if asked.rng.random() < 0.85 else {"object": "It does too little for us."}


def _verdict(asked: Asked) -> Answer:
    """By successes, how far a seat's own tracks have come, and its closing argument."""
    partners = {seat for each in asked.scenario.players for seat in asked.rules.partners_of(each)}
    points = {seat: 0 for seat in asked.scenario.players if seat not in partners}
    for made in asked.table.settled:
        degree = BANDS.get(made.outcome or "", 0)
        points[made.seat] += degree if made.kind == CLOSING else degree > 0
    for track in asked.scenario.tracks:
        if track.owner in points:
            points[track.owner] += asked.table.track(track.id) - track.start
    best = [seat for seat in points if points[seat] == max(points.values())]
    if len(best) > 1:
        return {"reason": "No actor came out clearly ahead of the rest."}
    return {"winner": best[0], "reason": "It gained the most, and made the best case for it."}


POLICY: dict[str, Policy[Any]] = {
    **ARGUMENTS,
    "give-floor": lambda asked: asked.form.plainest(),
    "agree": _agree,
    "argue": _argue,
    "argue-extra": _argue,
    "argue-closing": sum_up,
    "verdict": _verdict,
}
