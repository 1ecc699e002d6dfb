"""Cells that hand in the plans they were given, and a control that rolls for every action."""

from collections.abc import Iterator
from typing import Any

from domain.engine.ruleset import Interject, Policy, Situation
from domain.mechanics.verdicts import verdict
from domain.rulesets.seminar.matters import matters_on, unsettled
from domain.rulesets.seminar.moves import ACTION
from domain.rulesets.seminar.options import Options, SeatSecrets
from domain.seats import only
from domain.table import Argument
from domain.values import words_in

_MOST_EFFECTS = 100
_CHANCES = (40, 60, 60, 80)

Asked = Situation[Options]


def _hand_in(asked: Asked) -> Any:
    plans = asked.scenario.players[asked.seat].secrets_as(SeatSecrets).plans
    plan = plans[(asked.table.turn - 1) % len(plans)] if plans else None
    if plan and asked.form.accepts(plan):
        return plan
    return next(filter(None, (asked.form.sample(asked.rng) for _ in range(20))), None)


def _adjudicate(asked: Asked) -> Any:
    if not (waiting := unsettled(asked.table)):
        return True
    method: dict[str, Any] = {"odds": asked.rng.choice(_CHANCES) + asked.by_style(-15, 0, 15)}
    reasoning = "A bot set these odds at random."
    if _moves_unseen(asked, asked.table.arguments[waiting[0]]):
        method, reasoning = {"ruling": "success"}, "A bot lets hidden pieces move freely."
    return Interject(
        "settle", {"matter": str(waiting[0]), "reasoning": reasoning, "method": method}
    )


def _stage(asked: Asked) -> Any:
    matter = matters_on(asked.table)[asked.about["argument"]]
    came_to = "It worked" if matter.succeeded else "It did not work"
    actions = map(asked.table.arguments.__getitem__, matter.actions)
    results: list[dict[str, Any]] = []
    for action in actions:
        effects = [*_reward(asked, action.seat), *_moves_for(asked, action)][:_MOST_EFFECTS]
        told = {"to": [action.seat], "text": f"{came_to}: {action.action[:200]}"}
        results.append(told | ({"effects": effects} if effects and matter.succeeded else {}))
    return results[:20]


def _moves_unseen(asked: Asked, action: Argument) -> bool:
    moves = _moves_for(asked, action) if action.kind == ACTION else ()
    audiences = {asked.table.pieces[each["move"]["piece"]].audience for each in moves}
    return audiences == {only(action.seat)}


def _moves_for(asked: Asked, action: Argument) -> Iterator[dict[str, Any]]:
    """The cell's own pieces that the action names go along its route."""
    sheet, item = asked.table.sheets[action.seat], action.details["item"]
    fields, answers = asked.scenario.form_by_id[sheet.form].fields, sheet.answers
    if item is not None:
        listed = next(field for field in fields if field.kind == "list")
        fields, answers = listed.fields, answers[listed.id][item]
    given = [(field, answers[field.id]) for field in fields if field.id in answers]
    route = next((places for field, places in given if field.kind == "route"), ())
    named = words_in([value for field, value in given if field.kind in ("piece", "pieces")])
    own = [piece.id for piece in asked.table.pieces_of(action.seat) if piece.id in named]
    yield from ({"move": {"piece": piece, "to": place}} for place in route for piece in own)


def _reward(asked: Asked, seat: str) -> list[dict[str, Any]]:
    """A bot can't read a plan. It takes a success to serve the cell's weightiest unmet aim."""
    scored = asked.scenario.players[seat].scored if seat in asked.scenario.players else ()
    unmet = [each for each in scored if each.track and not each.is_met(seat, asked.table)]
    if not unmet:
        return []
    aim = max(unmet, key=lambda each: each.weight)
    by = aim.direction(asked.table) * (-1 if aim.avoid else 1)
    return [{"track": {"track": aim.track, "by": by}}]


def _verdict(asked: Asked) -> Any:
    return verdict(asked, dict.fromkeys(asked.scenario.players, 0), "It was the only cell.")


def _as_prepared(asked: Asked) -> Any:
    return asked.form.plainest()


POLICY: dict[str, Policy[Options]] = {
    "hand-in": _hand_in,
    "adjudicate": _adjudicate,
    "stage": _stage,
    "verdict": _verdict,
    **dict.fromkeys(("brief", "release", "outbrief", "go-on"), _as_prepared),
}
