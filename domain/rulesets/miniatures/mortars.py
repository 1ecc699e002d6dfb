"""Mortars on the table, with high explosive and smoke, and the fall of anybody's shells."""

from collections.abc import Sequence

from domain.board import place_at
from domain.engine.board_fields import PieceChoice
from domain.engine.fields import Flag
from domain.engine.forms import Many, Omissible
from domain.mechanics.dice_odds import chance_of_any, chance_to_total, either
from domain.mechanics.geometry import around, towards
from domain.rulesets.miniatures.activation import Activation, Drill, Members, Order, measured
from domain.rulesets.miniatures.armoury import BLIND, Indirect
from domain.rulesets.miniatures.battlefield import SMOKE, Battlefield, Unit, set_traits
from domain.rulesets.miniatures.casualties import suffer, take_hits
from domain.rulesets.miniatures.movement import spot
from domain.rulesets.miniatures.options import Game
from domain.table import Piece


def tube_of(unit: Unit) -> Indirect:
    assert unit.profile.indirect, f"{unit.id} fires indirectly"
    return unit.profile.indirect


def _has_rounds(unit: Unit, needed: int) -> bool:
    carried = tube_of(unit).rounds
    return carried is None or unit.piece.number("rounds", carried) >= needed


def _use_rounds(game: Game, unit: Unit, used: int) -> None:
    if (carried := tube_of(unit).rounds) is not None:
        set_traits(game, unit.id, rounds=unit.piece.number("rounds", carried) - used)


def _can_fire(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    tube = unit.profile.indirect
    return unit.is_deployed and tube is not None and _has_rounds(unit, tube.rounds_per_fire)


def _can_lay_smoke(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    tube = unit.profile.indirect
    if tube is None or not tube.smoke or not unit.is_deployed:
        return False
    if tube.smoke_turns is None:
        return _has_rounds(unit, tube.rounds_per_fire)
    return unit.piece.number("smoke_turns", tube.smoke_turns) > 0


def _objection(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    tube = tube_of(unit)
    if (inches := order.range_from(ground, unit.point)) is not None:
        if order.is_nearer_than(tube.min_range, ground, unit.point):
            return f"{unit.name} has a minimum range of {tube.min_range} inches."
        if tube.max_range is not None and inches > tube.max_range:
            return f"{unit.name} has a maximum range of {tube.max_range} inches."
    if order.rapid and not (tube.rapid_fire and _has_rounds(unit, tube.rapid_fire.rounds)):
        return f"{unit.name} has no rapid fire left."
    if not _is_observed(ground, unit, order):
        return f"Nobody observing for {unit.name} can see the target."
    return None


def _is_observed(ground: Battlefield, unit: Unit, order: Order) -> bool:
    """By the crew, by one of them who goes a little way to look, or by a battery's FOO."""
    if order.is_seen_from(ground, unit.point):
        return True
    posts = [unit.point]
    if reach := ground.span(tube_of(unit).observer_within):
        # One map unit more, so that an observer who just reaches a crest counts as on it.
        posts += [towards(unit.point, order.aim, reach + 1), *around(unit.point, reach)]
    observer = ground.unit(unit.piece.trait("observer"))
    if observer and observer.at:
        posts.append(observer.at)
    # A screen can be kept up, though it hides the place where it lies.
    is_smoke = order.drill == "smoke"
    posts = [ground.on_the_table(post) for post in posts]
    return any(ground.sees(post, order.aim, despite_smoke=is_smoke) for post in posts)


def measured_burst(ground: Battlefield, *, with_range: bool) -> Members:
    if not ground.by_tape:
        return {}
    afield = (u.piece for u in ground.units.values() if u.is_deployed and u.kind != BLIND)
    others = Many("Others under the burst", PieceChoice("Piece", afield), distinct=True)
    return {**measured(ground, with_range=with_range), "also_hit": Omissible(others, ())}


def _asks(ground: Battlefield, activation: Activation, units: Sequence[Unit]) -> Members:
    members = dict(measured_burst(ground, with_range=True))
    if any(tube_of(unit).rapid_fire for unit in units):
        members["rapid"] = Omissible(Flag("Rapid fire"), False)
    return members


async def _fire(game: Game, activation: Activation, order: Order) -> None:
    """A mortar fires once in its turn."""
    for unit in order.units:
        activation.spend(unit)
    for unit in order.units:
        if tube_of(unit).shock:
            await _keep_heads_down(game, unit, order)
    if tubes := [unit for unit in order.units if not tube_of(unit).shock]:
        await bombard(game, tubes, order)
        for unit in tubes:
            _use_rounds(game, unit, tube_of(unit).rounds_per_fire)


async def _keep_heads_down(game: Game, unit: Unit, order: Order) -> None:
    """A light mortar causes only Shock, and none to armour."""
    tube, seat, target = tube_of(unit), unit.owner, order.victim
    inputs = {"piece": unit.id, "target": target.id}
    rapid = tube.rapid_fire if order.rapid else None
    if target.profile.armour:
        shock = 0
        game.explain("light-mortar", "armour", inputs, seat=seat)
    elif rapid:
        roll = await game.roll(f"{seat}/rapid-fire", rapid.dice, seat=seat)
        shock = sum(face >= rapid.shock_on for face in roll.faces)
        game.explain(
            "rapid-fire",
            "shock" if shock else "miss",
            inputs | {"shock": shock},
            seat=seat,
            rolls=roll.events,
            odds=either("shock", chance_of_any(rapid.dice, rapid.shock_on), "miss"),
        )
    else:
        shock = tube.shock
        game.explain("light-mortar", "shock", inputs | {"shock": shock}, seat=seat)
    _use_rounds(game, unit, rapid.rounds if rapid else tube.rounds_per_fire)
    await suffer(game, target.id, seat, shock=shock)


def burst_radius(ground: Battlefield, firers: Sequence[Unit]) -> int:
    """Each tube after the first widens it."""
    radii = [tube.radius for tube in _tubes_of(firers)]
    return max(radii) + ground.house.fire.radius_per_extra_tube * (len(radii) - 1)


def _tubes_of(firers: Sequence[Unit]) -> list[Indirect]:
    return [tube_of(unit) for unit in firers for _ in range(max(unit.piece.number("guns"), 1))]


async def bombard(game: Game, firers: Sequence[Unit], order: Order) -> None:
    """It falls on friend and foe alike."""
    ground, seat, table = Battlefield.of(game), firers[0].owner, game.rules.house.fire
    tubes, radius = _tubes_of(firers), burst_radius(ground, firers)
    inputs = {"pieces": [unit.id for unit in firers], "at": place_at(order.aim), "radius": radius}
    beneath = {u.id: order.cover_of(ground, u) for u in _under_the_burst(ground, order, radius)}
    if not beneath:
        game.explain("shellfire", "empty", inputs, seat=seat)
        return

    dice = sum(tube.dice for tube in tubes)
    roll = await game.roll(f"{seat}/shellfire", dice, seat=seat, summed=True)
    needs = min(table.pips_per_shell_hit[cover] for cover in beneath.values())
    game.explain(
        "shellfire",
        "hit" if roll.total >= needs else "miss",
        inputs | {"dice": dice, "score": roll.total},
        seat=seat,
        rolls=roll.events,
        odds=either("hit", chance_to_total(dice, needs), "miss"),
    )
    for piece, cover in beneath.items():
        per_hit = table.pips_per_shell_hit[cover]
        hits = roll.total // per_hit
        under = {"piece": piece, "cover": cover, "per_hit": per_hit, "hits": hits}
        game.explain("shellfire", "caught", under, seat=seat)
        await take_hits(game, piece, hits, seat)


def _under_the_burst(ground: Battlefield, order: Order, radius: int) -> list[Unit]:
    afield = [unit for unit in ground.units.values() if unit.is_deployed]
    if ground.by_tape:
        named = (*order.also_hit, order.target and order.target.id)
        return [unit for unit in afield if unit.id in named]
    near = (unit for unit in afield if ground.inches(unit.point, order.aim) <= radius)
    return [unit for unit in near if ground.can_be_hit(unit)]


def _asks_for_smoke(ground: Battlefield, activation: Activation, units: Sequence[Unit]) -> Members:
    inches = {name: field for name, field in measured(ground).items() if name == "range"}
    return {"to": spot("Roughly where" if ground.by_tape else "Where", ground), **inches}


async def _lay_smoke(game: Game, activation: Activation, order: Order) -> None:
    [unit] = order.units
    tube, at = tube_of(unit), place_at(order.aim)
    activation.spend(unit)
    game.explain("smoke", "laid", {"piece": unit.id, "at": at}, seat=unit.owner)
    if tube.smoke_turns is None:
        _use_rounds(game, unit, tube.rounds_per_fire)
    else:
        left = unit.piece.number("smoke_turns", tube.smoke_turns)
        set_traits(game, unit.id, smoke_turns=left - 1)
    house = game.rules.house.smoke
    traits = {"until": game.table.turn + house.lingers, "radius": house.radius}
    game.place(Piece(game.unused_id(SMOKE), SMOKE, None, at, "Smoke", traits=traits))


HIGH_EXPLOSIVE = Drill(
    "mortar",
    "Fire mortars",
    _can_fire,
    _fire,
    lambda ground, activation: ground.targets(activation.seat),
    _objection,
    _asks,
)
LAY_SMOKE = Drill(
    "smoke", "Lay smoke", _can_lay_smoke, _lay_smoke, None, _objection, _asks_for_smoke, alone=True
)
