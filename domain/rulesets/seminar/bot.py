"""Cells that hand in the plans they were given, and a control that rolls for every action."""

from typing import Any

from domain.engine.ruleset import Interject, Policy, Situation
from domain.rulesets.seminar.matters import matters_on, unsettled
from domain.rulesets.seminar.options import Options, SeatSecrets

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
    method = {"odds": asked.rng.choice(_CHANCES)}
    reasoning = "A bot set these odds at random."
    return Interject(
        "settle", {"matter": str(waiting[0]), "reasoning": reasoning, "method": method}
    )


def _stage(asked: Asked) -> Any:
    matter = matters_on(asked.table)[asked.about["argument"]]
    came_to = "It worked" if matter.succeeded else "It did not work"
    actions = map(asked.table.arguments.__getitem__, matter.actions)
    return [{"to": [each.seat], "text": f"{came_to}: {each.action[:200]}"} for each in actions][:20]


def _as_prepared(asked: Asked) -> Any:
    return asked.form.plainest()


POLICY: dict[str, Policy[Options]] = {
    "hand-in": _hand_in,
    "adjudicate": _adjudicate,
    "stage": _stage,
    "verdict": lambda asked: {"reason": "The bots have played every move."},
    **dict.fromkeys(("brief", "release", "outbrief", "go-on"), _as_prepared),
}
