"""What each special card does."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from domain.engine.board_fields import PieceChoice
from domain.engine.fields import Field
from domain.fixes import Fix
from domain.mechanics.dice_odds import chance_of_any, either
from domain.rulesets.miniatures.activation import ACTED, Activation
from domain.rulesets.miniatures.battlefield import Battlefield, Unit, set_traits, unit_now
from domain.rulesets.miniatures.deck import applies_to
from domain.rulesets.miniatures.options import Game
from domain.rulesets.miniatures.orders import take_orders

BONUS_FIRE_AT_INFANTRY = Fix("Armoured Bonus Fire may be aimed at infantry too.")


async def play_special(game: Game, seat: str, special: str, about: Mapping[str, Any]) -> None:
    ground = Battlefield.of(game)
    ours = ground.side(seat)
    pieces = [unit.id for unit in ours if applies_to(special, unit, ground)]
    if special == "rapid-deployment":
        pieces += [unit.id for unit in ours if applies_to("blinds", unit, ground)]
    extra = game.rules.house.cards.bonus_move_actions

    async def bonus(drills: list[str], actions: int, only_one: str | None = None) -> None:
        given = Activation(seat, pieces, drills=drills, bonus_actions=actions, only_one=only_one)
        await take_orders(game, given, about)

    match special:
        case "blinds":
            await activate(game, Activation(seat, yet_to_act(game, pieces)), about)
        case "armoured-bonus-move" | "rapid-deployment":
            await bonus(["move"], extra, only_one="formation")
        case "reconnaissance-bonus-move":
            await bonus(["move"], extra)
        case "armoured-bonus-fire":
            drills = ["anti-tank", "fire"] if game.has(BONUS_FIRE_AT_INFANTRY) else ["anti-tank"]
            await bonus(drills, 1, only_one="piece")
        case "vehicle-breakdown":
            await _vehicle_breakdown(game, seat)
        case "dynamic-leader":
            await _dynamic_leader(game, seat, about)
        case "rally":
            await _rally(game, seat)


def yet_to_act(game: Game, pieces: Iterable[str]) -> list[str]:
    acted = game.table.marker(ACTED, ())
    return [piece for piece in pieces if piece not in acted]


async def activate(game: Game, activation: Activation, about: Mapping[str, Any]) -> None:
    """Those who use any action have had their go for this turn."""
    await take_orders(game, activation, about)
    if newly := yet_to_act(game, +activation.spent):
        game.mark(ACTED, [*game.table.marker(ACTED, ()), *newly])


async def _pick(
    game: Game, seat: str, kind: str, owner: str, fits: Callable[[Unit], bool]
) -> Unit | None:
    def form() -> Field[str | None]:
        units = (unit for unit in Battlefield.of(game).side(owner) if unit.at and fits(unit))
        return PieceChoice("Which?", (unit.piece for unit in units), rule=kind).unless_forced()

    return unit_now(game, await game.ask(seat, kind, form))


async def _vehicle_breakdown(game: Game, seat: str) -> None:
    def is_running(unit: Unit) -> bool:
        return unit.profile.is_vehicle and not unit.piece.trait("immobile")

    opponent = next(other for other in game.players if other != seat)
    vehicle = await _pick(game, opponent, "vehicle-breakdown", seat, is_running)
    if vehicle is None:
        return
    roll = await game.roll(f"{seat}/breakdown", seat=seat)
    runs_on = game.rules.house.cards.breakdown_up_to + 1
    game.explain(
        "vehicle-breakdown",
        "runs-on" if roll.total >= runs_on else "breaks-down",
        {"piece": vehicle.id},
        seat=seat,
        rolls=roll.events,
        odds=either("runs-on", chance_of_any(1, runs_on), "breaks-down"),
    )
    if roll.total < runs_on:
        set_traits(game, vehicle.id, immobile=True)


async def _dynamic_leader(game: Game, seat: str, about: Mapping[str, Any]) -> None:
    leader = await _pick(game, seat, "dynamic-leader", seat, lambda unit: unit.level > 0)
    if leader:
        game.explain("dynamic-leader", "acts", {"piece": leader.id}, seat=seat)
        await activate(game, Activation(seat, [leader.id], leader=leader.id), about)


async def _rally(game: Game, seat: str) -> None:
    chosen = await _pick(game, seat, "rally", seat, lambda unit: unit.shock > 0)
    if chosen is None:
        return
    dice = game.rules.house.cards.rally_dice
    roll = await game.roll(f"{seat}/rally", dice, seat=seat, summed=True)
    if unit := unit_now(game, chosen.id):
        shed = min(roll.total, unit.shock)
        inputs = {"piece": unit.id, "shock": shed}
        game.explain("rally", "rallied", inputs, seat=seat, rolls=roll.events)
        set_traits(game, unit.id, shock=unit.shock - shed or None)
