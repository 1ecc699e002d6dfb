"""Blinds and spotting. Until it is lifted, nothing that a blind does depends on what it hides."""

from itertools import islice

from domain.board import is_within, place_at
from domain.mechanics.dice_odds import chance_to_total, either
from domain.mechanics.geometry import in_ranks
from domain.rulesets.miniatures.activation import (
    ACTED,
    Activation,
    Drill,
    Order,
    measured_actions,
    why_unseen,
)
from domain.rulesets.miniatures.armoury import BLIND
from domain.rulesets.miniatures.battlefield import Battlefield, Unit, unit_now
from domain.rulesets.miniatures.house import needed_at
from domain.rulesets.miniatures.options import Game
from domain.seats import ALL

_MOST_PLACES_TRIED = 500


def lift(game: Game, blind: Unit, how: str) -> list[str]:
    """Put what the blind hides on the table around it, and give those pieces' ids."""
    ground, formation = Battlefield.of(game), blind.piece.trait("conceals")
    unseen = [piece for piece in game.table.pieces.values() if piece.audience != ALL]
    hidden = [piece for piece in unseen if formation and piece.trait("formation") == formation]
    # The batteries of tanks without infantry come into play with the officer who observes.
    ids = [piece.id for piece in hidden]
    hidden += [piece for piece in unseen if piece.trait("observer") in ids and piece.id not in ids]
    inputs = {"piece": blind.id, "name": blind.piece.trait("hides") if hidden else None}
    game.explain("blinds", how if hidden else "dummy", inputs, seat=blind.owner)
    game.remove(blind.id, "lifted")

    ranks = in_ranks(blind.point, ground.span(ground.house.movement.spacing))
    around = (place_at(ground.on_the_table(at)) for at in islice(ranks, _MOST_PLACES_TRIED))
    free = (at for at in around if not any(p.audience == ALL for p in game.table.pieces_at(at)))
    places: dict[str, str | None] = {}
    for piece in sorted(hidden, key=lambda piece: "aboard" in piece.traits):
        if piece.place == game.rules.sides[blind.owner].support_box:
            places[piece.id] = piece.place
        else:
            vehicle = places.get(piece.traits.get("aboard", ""))
            places[piece.id] = vehicle or next(free, blind.piece.place)
        game.place(piece._replace(place=places[piece.id], audience=ALL))
    acted = game.table.marker(ACTED, [])
    if places and blind.id in acted:
        game.mark(ACTED, [*acted, *places])
    return list(places)


def blinds_on(ground: Battlefield) -> list[Unit]:
    return [unit for unit in map(ground.unit, (p.id for p, _ in ground.markers(BLIND))) if unit]


def lift_those_in_plain_sight(game: Game, activation: Activation) -> None:
    """What a blind has just done on this card, the troops beneath it have done."""
    ground = Battlefield.of(game)
    if ground.by_tape:
        return
    near = ground.span(ground.house.spotting.automatic_within)
    for blind in blinds_on(ground):
        at, enemies = blind.point, ground.enemies(blind.owner)
        close = [enemy.at for enemy in enemies if enemy.at and is_within(near, enemy.at, at)]
        if any(ground.sees(enemy, at) for enemy in close):
            for piece in lift(game, blind, "spotted"):
                activation.spent[piece] = activation.spent[blind.id]


def _enemy_blinds(ground: Battlefield, activation: Activation) -> list[Unit]:
    return [blind for blind in blinds_on(ground) if blind.owner != activation.seat]


def _objection(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    if needed_at(order.range_from(ground, unit.point) or 0, ground.house.spotting.needs) is None:
        return f"{order.victim.name} is too far from {unit.name} to be spotted."
    return why_unseen(ground, unit, order)


def spotting_number(ground: Battlefield, inches: int, cover: str) -> int:
    table = ground.house.spotting
    needs = needed_at(inches, table.needs) or 0
    return 0 if inches <= table.automatic_within else needs + table.cover[cover]


async def _spot(game: Game, activation: Activation, order: Order) -> None:
    [unit], ground = order.units, Battlefield.of(game)
    inches, cover = order.range_from(ground, unit.point) or 0, order.cover_of(ground, order.victim)
    needs = spotting_number(ground, inches, cover)
    dice = activation.spend(unit, order.actions)
    roll = await game.roll(f"{unit.owner}/spotting", dice, seat=unit.owner, summed=True)
    inputs = {"piece": unit.id, "target": order.victim.id, "range": inches, "cover": cover}
    inputs |= {"needs": needs, "rolled": roll.total}
    outcome = "spotted" if roll.total >= needs else "unseen"
    odds = either("spotted", chance_to_total(dice, needs), "unseen")
    game.explain("spot", outcome, inputs, seat=unit.owner, rolls=roll.events, odds=odds)
    blind = unit_now(game, order.victim.id)
    if outcome == "spotted" and blind and blind.at and blind.kind == BLIND:
        lift(game, blind, "spotted")


def _is_a_fresh_blind(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    return unit.kind == BLIND and unit.is_deployed and not activation.spent[unit.id]


async def _reveal(game: Game, activation: Activation, order: Order) -> None:
    """Troops who show themselves may act at once, which is how an ambush is sprung."""
    activation.pieces += lift(game, order.units[0], "shown")


SPOT = Drill(
    "spot",
    "Spot a blind",
    lambda ground, activation, unit: unit.at,
    _spot,
    _enemy_blinds,
    _objection,
    measured_actions,
    alone=True,
)
REVEAL = Drill("reveal", "Lift one of your blinds", _is_a_fresh_blind, _reveal, alone=True)
