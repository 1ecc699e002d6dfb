"""A bot for either side of any hex game. It takes only what its form offers."""

from collections import Counter
from math import ceil
from typing import Any

from domain.engine.fields import Schema
from domain.engine.forms import Maybe
from domain.engine.ruleset import Policy, Situation
from domain.rulesets.hex.appraisal import Appraisal
from domain.rulesets.hex.forces import Forces
from domain.rulesets.hex.movement import GroupMove
from domain.rulesets.hex.options import Options
from domain.rulesets.hex.planning import PATIENCE, Planner

Turn = Situation[Options]

_FORESIGHTS = (3, 8, 16)
_THRIFTS = (2, 4)


def move(turn: Turn) -> dict[str, Any] | None:
    assert isinstance(turn.form, Maybe)
    assert isinstance(turn.form.inner, GroupMove)
    routes, paces = turn.form.inner.routes, turn.rules.paces
    ready = {piece.id for piece in routes.ready.values() if paces[piece.kind] or routes[piece.id]}
    whim, foresight = (0.5, turn.rng.choice(_FORESIGHTS)) if turn.is_exploring else (0.15, 0)
    return Planner(_appraise(turn), ready, turn.about["left"], turn.rng, whim).best_move(foresight)


def attack(turn: Turn) -> str | None:
    view = _appraise(turn)
    place: str = max(_offered(turn)["enum"], key=view.gain_by_attacking)
    return place if view.gain_by_attacking(place) > 0 or not turn.form.accepts(None) else None


def air_strike(turn: Turn) -> str:
    view = _appraise(turn)

    def damage(place: str) -> float:
        stack = view.forces.weakest_first(view.forces.at(view.enemy, place))
        column = turn.rules.results_table.air_strike
        return sum(view.gain_by_destroying(place, view.forces.power(stack[:n])) for n in column)

    return max(_places(turn), key=damage)


def retreat(turn: Turn) -> str:
    """To the best hex for its own force, or to the worst for the enemy's."""
    owner = turn.about["seat"]
    view = _appraise(turn, owner)
    power = view.forces.power_at(owner, turn.about["place"])
    pick = max if owner == turn.seat else min
    return pick(_places(turn), key=lambda place: _prospects(view, place, power))


def reinforce(turn: Turn) -> dict[str, str]:
    view, types = _appraise(turn), turn.rules.piece_types.values()
    power = turn.about["count"] * min(kind.power for kind in types)
    cities = _offered(turn)["properties"]["place"]["enum"]
    return {"place": max(cities, key=lambda city: _prospects(view, city, power))}


def receive_defectors(turn: Turn) -> str:
    view = _appraise(turn)
    power = min(kind.power for kind in turn.rules.piece_types.values())
    return max(_places(turn), key=lambda place: _prospects(view, place, power))


def pick_pieces(turn: Turn) -> Any:
    """Those that their owner will miss least, or most if they are the enemy's."""
    owner, count = turn.about["seat"], turn.about["count"]
    view, offered = _appraise(turn, owner), _offered(turn)["items"]["enum"]
    pieces = [piece for piece in view.forces.pieces(owner) if piece.id in offered]
    if len(pieces) < count:
        return turn.form.plainest()
    power = {piece.id: view.forces.power([piece]) for piece in pieces}
    places = {piece.id: piece.place or "" for piece in pieces}
    gone: Counter[str] = Counter()

    def missed(piece: str) -> float:
        return power[piece] - view.gain(places[piece], -power[piece], -gone[places[piece]])

    pick = min if owner == turn.seat else max
    chosen: list[str] = []
    for _ in range(count):
        chosen.append(pick((piece for piece in power if piece not in chosen), key=missed))
        gone[places[chosen[-1]]] += power[chosen[-1]]
    return chosen


def exchange(turn: Turn) -> Any:
    """The weakest go first, which keeps leaders alive."""
    return turn.form.plainest() if turn.about["seat"] == turn.seat else turn.form.sample(turn.rng)


def _appraise(turn: Turn, seat: str | None = None) -> Appraisal:
    caution = turn.by_style(0.9, 0.6, 0.3)
    thrift = turn.rng.choice(_THRIFTS) if turn.is_exploring else 1
    forces = Forces(turn.table, turn.scenario, turn.rules)
    return Appraisal(forces, seat or turn.seat, caution, thrift)


def _offered(turn: Turn) -> Schema:
    schema = turn.form.schema()
    return schema["anyOf"][0] if "anyOf" in schema else schema


def _places(turn: Turn) -> list[str]:
    """Shuffled, so that ties fall at random."""
    places = _offered(turn)["enum"]
    return turn.rng.sample(places, len(places))


def _prospects(view: Appraisal, place: str, power: int) -> float:
    """What this much power would do there, and at the best city that it could go on to."""
    forces = view.forces
    pace = max(1, *(kind.movement for kind in forces.rules.piece_types.values()))
    onward = [
        view.gain(city, power) * PATIENCE ** ceil(distance / pace)
        for city in forces.cities
        if (distance := forces.hexes.distances_to(city).get(place))
    ]
    return view.gain(place, power) + max(onward, default=0)


POLICY: dict[str, Policy[Options]] = {
    "reinforce": reinforce,
    "move": move,
    "air-strike": air_strike,
    "air-strike-losses": pick_pieces,
    "attack": attack,
    "retreat": retreat,
    "exchange": exchange,
    "pick-defectors": pick_pieces,
    "receive-defectors": receive_defectors,
}
