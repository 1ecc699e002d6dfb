"""What the search bot needs to know of a battle. It weighs its orders by the card's end."""

from domain.engine.ruleset import Foresight, Situation
from domain.rulesets.miniatures.armoury import BLIND, LEADER, OBSERVER, TANK
from domain.rulesets.miniatures.battlefield import OBJECTIVE, Battlefield, Unit
from domain.rulesets.miniatures.options import Options
from domain.rulesets.miniatures.prospects import Assault
from domain.seats import ALL
from domain.table import Piece, Table

_WORTH = {TANK: 16, "machine-gun": 9, "anti-tank": 6, "mortar": 4, LEADER: 3, OBSERVER: 6}
"""In riflemen, at full strength. Anything else is worth its men."""

_SHOCK = 0.4
_MEN_FOR_A_WIN = 500
_REST_OF_THIS_TURN = 0.3


def _standing(table: Table, asked: Situation[Options]) -> float:
    """The chance that whoever is behind takes enough objectives in time, and then the losses."""
    table = table._replace(pieces=_as_the_seat_knows_them(table, asked))
    ground, seat = Battlefield(table, asked.scenario.map, asked.rules), asked.seat
    [enemy] = (other for other in asked.scenario.players if other != seat)
    objectives = [(p.owner, p.number("points", 1), at) for p, at in ground.markers(OBJECTIVE)]
    held = {side: sum(n for owner, n, _ in objectives if owner == side) for side in (seat, enemy)}
    behind = min(held, key=held.__getitem__)
    to_take = {at: points for owner, points, at in objectives if owner != behind}
    needed = sum(points for _, points, _ in objectives) // 2 + 1 - held[behind]
    turns = asked.rules.last_turn - asked.table.turn + _REST_OF_THIS_TURN
    chance = Assault(ground, behind, to_take, turns).chance_of(needed)
    men = sum(map(_strength, ground.side(seat))) - sum(map(_strength, ground.side(enemy)))
    return (2 * chance - 1) * (1 if behind == seat else -1) + men / _MEN_FOR_A_WIN


def _as_the_seat_knows_them(table: Table, asked: Situation[Options]) -> dict[str, Piece]:
    """Its own blinds are lifted.

    The enemy's hide nothing when they are imagined, so they and the objectives stay as they were.
    """
    ours = [p for p in table.pieces.values() if p.kind == BLIND and p.owner == asked.seat]
    hidden_at = {blind.trait("conceals"): blind.place for blind in ours}
    pieces = {p.id: p for p in table.pieces.values() if p.kind not in (BLIND, OBJECTIVE)}
    for piece in pieces.values():
        if piece.place == asked.rules.sides[asked.seat].hidden_box:
            place = hidden_at.get(piece.trait("formation"))
            pieces[piece.id] = piece._replace(place=place, audience=ALL)
    for piece in asked.table.pieces.values():
        if piece.kind == OBJECTIVE or (piece.kind == BLIND and piece.owner != asked.seat):
            pieces[piece.id] = piece
    return pieces


def _strength(unit: Unit) -> float:
    if unit.kind == BLIND or unit.at is None:
        return 0
    whole = _WORTH.get(unit.kind, unit.profile.men or 2)
    left = unit.men / unit.profile.men if unit.profile.men else 1
    return whole * max(left - _SHOCK * unit.shock / (unit.profile.men or 4), 0.1)


def _horizon(asked: Situation[Options]) -> int | None:
    return 0 if asked.prompt.kind == "order" else None


FORESIGHT = Foresight(standing=_standing, horizon=_horizon)
