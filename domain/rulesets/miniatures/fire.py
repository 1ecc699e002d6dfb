"""Small arms, machine guns, and tanks firing at infantry."""

from collections.abc import Iterator

from domain.events import Modifier
from domain.mechanics.dice_odds import chance_to_total, either
from domain.rulesets.miniatures.activation import (
    Activation,
    Drill,
    Order,
    measured_actions,
    why_unseen,
)
from domain.rulesets.miniatures.armoury import Band
from domain.rulesets.miniatures.battlefield import Battlefield, Unit
from domain.rulesets.miniatures.casualties import take_hits
from domain.rulesets.miniatures.options import Game

BANDS: tuple[Band, ...] = ("close", "effective", "long")


def _is_armed(ground: Battlefield, activation: Activation, unit: Unit) -> bool:
    return unit.is_deployed and unit.profile.small_arms is not None


def _soft_targets(ground: Battlefield, activation: Activation) -> list[Unit]:
    return [unit for unit in ground.targets(activation.seat) if not unit.profile.armour]


def _objection(ground: Battlefield, unit: Unit, order: Order) -> str | None:
    longest = ground.house.fire.ranges.long
    if (order.range_from(ground, unit.point) or 0) > longest:
        return f"{unit.name} can't fire further than {longest} inches."
    return why_unseen(ground, unit, order)


async def _fire(game: Game, activation: Activation, order: Order) -> None:
    """Those in the same range band roll together."""
    ground, seat, target = Battlefield.of(game), activation.seat, order.victim
    cover = order.cover_of(ground, target)
    hits = 0
    for band in BANDS:
        firers = [unit for unit in order.units if _band(ground, unit, order) == band]
        if not firers:
            continue
        dice, modifiers = 0, []
        for unit in firers:
            # Fire that is split between orders gains its extra dice only once.
            extra, has_fired = _extra_dice(ground, unit, band, cover), unit.id in activation.fired
            adjustments = [each for each in extra if each.value < 0 or not has_fired]
            activation.fired.append(unit.id)
            actions = activation.spend(unit, order.actions)
            dice += max(actions + sum(each.value for each in adjustments), 0)
            modifiers += adjustments
        roll = await game.roll(f"{seat}/fire", dice, seat=seat, summed=True)
        if shock := sum(unit.shock for unit in firers):
            modifiers.append(Modifier(source="shock", value=-shock))
        score, per_hit = max(roll.total - shock, 0), ground.house.fire.pips_per_hit[band][cover]
        inputs = {
            "pieces": [unit.id for unit in firers],
            "target": target.id,
            "band": band,
            "cover": cover,
            "range": order.range,
            "dice": dice,
            "score": score,
            "per_hit": per_hit,
            "hits": score // per_hit,
        }
        game.explain(
            "fire",
            "hit" if score >= per_hit else "miss",
            inputs,
            seat=seat,
            modifiers=modifiers,
            rolls=roll.events,
            odds=either("hit", chance_to_total(dice, per_hit + shock), "miss"),
        )
        hits += score // per_hit
    await take_hits(game, target.id, hits, seat)


def _band(ground: Battlefield, unit: Unit, order: Order) -> Band:
    inches = order.range_from(ground, unit.point) or 0
    return next(band for band in BANDS if inches <= ground.house.fire.ranges[band])


def _extra_dice(ground: Battlefield, unit: Unit, band: Band, cover: str) -> Iterator[Modifier]:
    arms = ground.rules.armoury.small_arms[unit.profile.small_arms or ""]
    if dice := arms.dice.get(band):
        about = {"piece": unit.id, "arms": arms.name, "band": band}
        yield Modifier(source="small-arms", value=dice, about=about)
    is_engineers = unit.kind == "infantry" and unit.piece.trait("role") == "engineers"
    if is_engineers and (band, cover) == ("close", "hard"):
        dice = ground.house.fire.engineers_dice
        yield Modifier(source="engineers", value=dice, about={"piece": unit.id})


FIRE = Drill("fire", "Fire", _is_armed, _fire, _soft_targets, _objection, measured_actions)
