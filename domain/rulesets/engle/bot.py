"""Bots for a battle: players who advance on ground worth points, and a sparing umpire.

They understand only their own stock sentences. Any other argument is rated by how many reasons
it gives, and changes nothing on the table.
"""

from collections import deque
from datetime import datetime, timedelta
from typing import Any

from domain.board import Board, Place
from domain.engine.ruleset import Interject, Policy, Situation
from domain.mechanics.verdicts import verdict
from domain.rulesets.engle.clock import CLOCK, later
from domain.rulesets.engle.options import Options
from domain.table import Argument, Piece, Table

Asked = Situation[Options]

_WEAR = ("shaken", "badly mauled")
_USUAL_ROUNDS = 10
_ROUNDS_AT_MOST = 30
"""Even a battle with a nightfall must stop, should nobody ever argue the time."""

_BY_REASONS = ("weak", "weak", "average", "strong")


def _worth(place: Place) -> int:
    worth = place.traits.get("worth", 0)
    return worth if isinstance(worth, int) else 0


def _afield(asked: Asked) -> list[Piece]:
    named = asked.scenario.map.named
    pieces = asked.table.pieces.values()
    return [p for p in pieces if p.place and p.place in named and not named[p.place].box]


def _step_towards(board: Board, start: str, goals: list[str]) -> str | None:
    first_step: dict[str, str | None] = {start: None}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        if here in goals:
            return first_step[here]
        for onward in board.spaces[here]:
            if onward not in first_step:
                first_step[onward] = first_step[here] or onward
                frontier.append(onward)
    return None


def _move(asked: Asked) -> list[Any]:
    """Step towards ground that is worth taking, but never into the enemy."""
    board, afield = asked.scenario.map, _afield(asked)
    ours = [piece for piece in afield if piece.owner == asked.seat]
    theirs = {piece.place for piece in afield if piece.owner != asked.seat}
    held = {piece.place for piece in ours}
    prized = [place.id for place in board.places if _worth(place)]
    wanted = [place for each in asked.scenario.players[asked.seat].scored for place in each.hold]
    goals = [place for place in wanted if place not in held]
    goals = goals or [place for place in prized if place not in held]
    free = held.difference(prized, wanted)
    steps = {place: _step_towards(board, place or "", goals) for place in free}
    orders = []
    for piece in ours:
        step = steps.get(piece.place)
        if step and step not in theirs and asked.rng.random() < asked.by_style(0.3, 0.6, 0.9):
            orders.append({"pieces": [piece.id], "to": step})
    if not asked.form.accepts(orders):
        return [order for order in orders if asked.form.accepts([order])]
    return orders


def _argue(asked: Asked) -> Any:
    rng, board, afield = asked.rng, asked.scenario.map, _afield(asked)
    contest = asked.offer("contest")
    if contest and rng.random() < 0.1:
        return Interject("contest", contest.sample(rng))
    if due := _time_overdue(asked):
        return _time_passes(due)
    ours = [piece for piece in afield if piece.owner == asked.seat]
    theirs = [piece for piece in afield if piece.owner != asked.seat]
    beside = [(unit, board.spaces[unit.place or ""]) for unit in ours]
    attacks = [(unit, e) for unit, places in beside for e in theirs if e.place in places]
    wanted = [place for each in asked.scenario.players[asked.seat].scored for place in each.hold]
    boxed = [p for p in asked.table.pieces_of(asked.seat) if p.place and p not in ours]
    worn = [unit for unit in ours if unit.status in _WEAR]
    if boxed and asked.table.turn > 2 and rng.random() < 0.4:
        reasons = ["They have marched since dawn", "They can hear the guns"]
        return {"action": f"{rng.choice(boxed).label} will reach the field", "reasons": reasons}
    if worn and rng.random() < 0.3:
        reasons = ["Its officers are among the men", "It has had time to breathe"]
        return {"action": f"{rng.choice(worn).label} will rally", "reasons": reasons}
    if attacks and rng.random() < asked.by_style(0.5, 0.8, 1):
        weights = [4 if enemy.place in wanted else 1 for _, enemy in attacks]
        return _attack(asked, *rng.choices(attacks, weights)[0])
    return _time_passes(later(asked.table.marker(CLOCK), rng.choice((60, 90, 120))))


def _time_overdue(asked: Asked) -> str | None:
    """Where the clock should stand for night to fall in the usual rounds, if it is far behind."""
    rules, table = asked.rules, asked.table
    if not rules.ends_at or any("time" in made.details for made in table.arguments.values()):
        return None
    day = datetime.fromisoformat(rules.ends_at) - datetime.fromisoformat(rules.starts_at)
    a_round = day // timedelta(minutes=_USUAL_ROUNDS)
    due = min(later(rules.starts_at, a_round * table.turn), rules.ends_at)
    is_overdue = due == rules.ends_at or due >= later(table.marker(CLOCK), 3 * a_round)
    return due if is_overdue and due > table.marker(CLOCK) else None


def _time_passes(time: str) -> dict[str, Any]:
    reasons = ["Orders take time to carry", "The guns have been firing for a long while"]
    reasons.append("The troops must be brought back into order")
    return {"action": f"The time is now {time[11:]}", "reasons": reasons, "time": time}


def _attack(asked: Asked, unit: Piece, enemy: Piece) -> dict[str, Any]:
    ground = asked.scenario.map.name_of(enemy.place or "")
    reasons = ["It is close enough to strike"]
    if unit.status not in _WEAR:
        reasons.append("It is in good order")
    if enemy.status in _WEAR:
        reasons.append(f"The enemy is {enemy.status}")
    action = f"{unit.label} will attack {enemy.label}"
    return {"action": action, "result": f"{ground} is taken", "reasons": reasons}


def _units_in(table: Table, argument: Argument | None) -> list[Piece]:
    """In the order that the argument names them."""
    text = argument.action if argument else ""
    named = [piece for piece in table.pieces.values() if piece.label in text]
    alone = [p for p in named if not any(p is not q and p.label in q.label for q in named)]
    return sorted(alone, key=lambda piece: text.index(piece.label))


def _argument(asked: Asked) -> Argument | None:
    return asked.table.argument(asked.about.get("argument", 0))


def _argue_conflict(asked: Asked) -> dict[str, Any]:
    units = _units_in(asked.table, _argument(asked))
    ours = [unit for unit in units if unit.owner == asked.seat]
    theirs = [unit for unit in units if unit.owner != asked.seat]
    reasons = ["Its volleys are steady", "Its officers lead from the front"]
    if not ours or not theirs:
        return {"action": "Our troops have the better of it", "reasons": reasons}
    if theirs[0].status in _WEAR:
        reasons.append(f"The enemy is {theirs[0].status}")
    return {"action": f"{ours[0].label} will drive back {theirs[0].label}", "reasons": reasons}


def _argue_trouble(asked: Asked) -> dict[str, Any]:
    reasons = ["They have seen worse", "Their sergeants close the ranks"]
    return {"action": "The troops stand firm", "reasons": reasons}


def _rate(asked: Asked) -> str:
    argument = _argument(asked)
    reasons = [reason for reason in argument.reasons if reason.side == "for"] if argument else []
    helped_by_time = "last_rating" in asked.about
    return _BY_REASONS[min(len(reasons) + helped_by_time, len(_BY_REASONS) - 1)]


def _reconsider(asked: Asked) -> dict[str, Any]:
    return {**asked.form.plainest(), "reason": "I have heard nothing new"}


def _contradictions(asked: Asked) -> list[list[str]]:
    """Arguments about the same unit, or both about the time."""
    made = list(asked.table.arguments.values())

    def subjects(argument: Argument) -> set[str]:
        return {unit.id for unit in _units_in(asked.table, argument)} | set(argument.details)

    return [
        [one.seat, other.seat]
        for index, one in enumerate(made)
        for other in made[index + 1 :]
        if subjects(one) & subjects(other)
    ]


def _strength(unit: Piece) -> int:
    wear = _WEAR.index(unit.status) + 2 if unit.status in _WEAR else 1
    return unit.number("strength", 1000) // wear


def _judge(asked: Asked) -> dict[str, Any]:
    argument = _argument(asked)
    action, units = argument.action if argument else "", _units_in(asked.table, argument)
    by_strength = sorted(units, key=_strength, reverse=True)
    sides = list(dict.fromkeys(unit.owner for unit in by_strength if unit.owner))
    if len(sides) > 1 and " will attack " in action:
        return {"conflict": {"sides": sides, "why": "It has more men in good order."}}
    effects: list[dict[str, Any]] = []
    if units and action.endswith(" will rally"):
        effects = [{"status": {"piece": units[0].id, "status": "rallied"}}]
    box = asked.scenario.map.named.get(units[0].place or "") if units else None
    if box and box.box and box.adjacent and action.endswith(" will reach the field"):
        effects = [{"show": {"piece": units[0].id}}]
        effects.append({"move": {"piece": units[0].id, "to": box.adjacent[0]}})
    return {"happens": {"effects": effects}}


def _results(asked: Asked) -> dict[str, Any]:
    """The loser of a Conflict gives ground and is the worse for it."""
    argument = _argument(asked)
    units = _units_in(asked.table, argument)
    if not argument or len(units) != 2 or " will drive back " not in argument.action:
        return {}
    winner, loser = units
    if loser.status == _WEAR[-1]:
        return {"effects": [{"destroy": {"piece": loser.id}}]}
    worse = _WEAR[1] if loser.status == _WEAR[0] else _WEAR[0]
    effects: list[dict[str, Any]] = [{"status": {"piece": loser.id, "status": worse}}]
    hostile = {piece.place for piece in asked.table.pieces.values() if piece.owner != loser.owner}
    rear = [to for to in asked.scenario.map.spaces.get(loser.place or "", ()) if to not in hostile]
    attackers = _units_in(asked.table, asked.table.argument(argument.parent or 0))[:1]
    if rear and winner in attackers:
        effects.append({"move": {"piece": loser.id, "to": asked.rng.choice(rear)}})
        if asked.table.pieces_at(loser.place) == [loser]:
            effects.append({"move": {"piece": winner.id, "to": loser.place}})
    if loser.owner and asked.rng.random() < 0.2:
        impact = "The sight of the retreat unsettles the troops nearby."
        return {"effects": effects, "then": [{"trouble": {"seat": loser.owner, "impact": impact}}]}
    return {"effects": effects}


def _verdict(asked: Asked) -> dict[str, Any]:
    """After objectives comes the most ground that is worth points, held by one side alone."""
    scores = dict.fromkeys(asked.scenario.players, 0)
    for place in asked.scenario.map.places:
        owners = {piece.owner for piece in asked.table.pieces_at(place.id)}
        if len(owners) == 1 and (owner := owners.pop()):
            scores[owner] += _worth(place)
    return verdict(asked, scores, "They hold more of the ground that matters.")


def _end_of_round(asked: Asked) -> Any:
    last = _ROUNDS_AT_MOST if asked.rules.ends_at else _USUAL_ROUNDS
    return {"end": _verdict(asked)} if asked.table.turn >= last else "play-on"


POLICY: dict[str, Policy[Options]] = {
    "move": _move,
    "approve-moves": lambda asked: True,
    "argue": _argue,
    "argue-conflict": _argue_conflict,
    "argue-trouble": _argue_trouble,
    "quantities": lambda asked: "waive",
    "rate": _rate,
    "reconsider": _reconsider,
    "contradictions": _contradictions,
    "judge": _judge,
    "results": _results,
    "impact": lambda asked: {},
    "rule-on-conflict": lambda asked: {"narration": "Both sides draw off."},
    "end-of-round": _end_of_round,
    "agree-to-end": lambda asked: asked.table.turn >= _USUAL_ROUNDS // 2,
    "verdict": _verdict,
}
