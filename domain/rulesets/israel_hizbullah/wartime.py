"""Section 6: the wartime sequence of play."""

from collections.abc import Callable
from typing import Any

from domain.engine.fields import Field, Settled
from domain.engine.forms import OneOf
from domain.engine.waits import Phase, Procedure
from domain.mechanics.arguing import injects
from domain.mechanics.arguing.buying import finish_turn
from domain.mechanics.arguing.proposals import Proposal, argue, proposal_form, put_forward
from domain.rulesets.israel_hizbullah import air, civilians, council, movement, strikes
from domain.rulesets.israel_hizbullah.arguments import VARIANT
from domain.rulesets.israel_hizbullah.combat import ground_combat
from domain.rulesets.israel_hizbullah.endings import roll_for_weariness
from domain.rulesets.israel_hizbullah.kinetic import is_kinetic_move
from domain.rulesets.israel_hizbullah.options import (
    FACTIONS,
    FOG,
    HIZBULLAH,
    ISRAEL,
    LEBANON,
    MILITARY,
    NARRATIVES,
    NON_MILITARY,
    WAR_TURN,
    Game,
)
from domain.rulesets.israel_hizbullah.reinforcements import reinforce_hizbullah, reinforce_israel

_MILITARY_STEPS = ("reinforcements", "free-movement", "military-action", "ground-combat", "strikes")

SEQUENCE = (
    ("weariness", None),
    ("narrative", None),
    *((step, ISRAEL) for step in (*_MILITARY_STEPS, "rocket-hunting")),
    *((step, HIZBULLAH) for step in _MILITARY_STEPS),
    ("non-military-action", ISRAEL),
    ("non-military-action", HIZBULLAH),
    ("faction", LEBANON),
    ("friction", FOG),
)


async def _weariness(game: Game, seat: str) -> None:
    if game.table.track(WAR_TURN) > game.rules.weariness_after:
        await roll_for_weariness(game)


async def _narrative(game: Game, seat: str) -> None:
    await injects.turn_over(game, NARRATIVES)


async def _reinforcements(game: Game, seat: str) -> None:
    if seat == ISRAEL:
        air.return_to_base(game)
        await reinforce_israel(game)
    else:
        await reinforce_hizbullah(game)


async def _free_movement(game: Game, seat: str) -> None:
    moves = await game.ask(seat, "move", lambda: movement.free_movement_form(game, seat))
    movement.carry_out(game, moves)


async def _military_action(game: Game, seat: str) -> None:
    def form() -> Field[Any]:
        kinds: dict[str, Field[Any]] = {MILITARY: proposal_form(game, VARIANT, seat, MILITARY)}
        if not isinstance(moves := movement.action_movement_form(game, seat), Settled):
            kinds["move"] = moves
        return _one_action(kinds)

    await _take_action(game, seat, await game.ask(seat, "military-action", form))


async def _rocket_hunting(game: Game, seat: str) -> None:
    await strikes.hunt_rockets(game)


async def _non_military_action(game: Game, seat: str) -> None:
    if seat in civilians.GOVERNMENTS:
        await civilians.activate_one(game, seat)
    may_try_a_veto = seat == ISRAEL and game.table.marker(council.AWAITS_ISRAEL)
    await argue(game, VARIANT, seat, NON_MILITARY)
    if may_try_a_veto:
        game.mark(council.AWAITS_ISRAEL, None)


async def _faction(game: Game, seat: str) -> None:
    def form() -> Field[Any]:
        return _one_action(
            {
                NON_MILITARY: proposal_form(game, VARIANT, seat, NON_MILITARY, "Non-military"),
                MILITARY: proposal_form(game, VARIANT, seat, MILITARY, "Military"),
            }
        )

    faction = await injects.turn_over(game, FACTIONS)
    await civilians.activate_one(game, seat)
    about = {"faction": faction.id} if faction else {}
    await _take_action(game, seat, await game.ask(seat, "faction-action", form, about))
    await ground_combat(game, seat)


async def _friction(game: Game, seat: str) -> None:
    await argue(game, VARIANT, seat, NON_MILITARY, "argue-friction")


def _one_action(kinds: dict[str, Field[Any]]) -> Field[Any]:
    return OneOf("Your action", {**kinds, "pass": Settled(None, "Pass")}).if_skipped("pass")


async def _take_action(game: Game, seat: str, action: Proposal | movement.Moves | None) -> None:
    if isinstance(action, Proposal):
        await put_forward(game, VARIANT, action)
    elif action and any(action):
        game.explain("movement-by-action", "moved", seat=seat)
        orders = (*action.orders, *action.air_support)
        is_kinetic = any(is_kinetic_move(game, seat, order.to) for order in orders)
        movement.carry_out(game, action)
        if is_kinetic and game.rules.house.movement_is_kinetic:
            council.punish_defiance(game, seat)
    else:
        game.explain("pass", "passed", seat=seat)


def _phase(step: Callable[[Game, str], Procedure[None]]) -> Callable[[Game], Procedure[Phase]]:
    async def phase(game: Game) -> Phase:
        await step(game, game.table.about.get("seat", ""))
        await finish_turn(game, VARIANT)
        return _next_step(game)

    return phase


def _next_step(game: Game) -> Phase:
    now = SEQUENCE.index((game.table.phase, game.table.about.get("seat")))
    for step, seat in SEQUENCE[now + 1 :]:
        if seat is None or seat in game.players:
            about = {"war": game.table.track(WAR_TURN)} | ({"seat": seat} if seat else {})
            return Phase(step, about=about)
    injects.discard(game, FACTIONS)
    injects.discard(game, NARRATIVES)
    game.adjust(WAR_TURN, +1)
    return Phase(SEQUENCE[0][0], new_turn=True, about={"war": game.table.track(WAR_TURN)})


PHASES = {
    "weariness": _phase(_weariness),
    "narrative": _phase(_narrative),
    "reinforcements": _phase(_reinforcements),
    "free-movement": _phase(_free_movement),
    "military-action": _phase(_military_action),
    "ground-combat": _phase(ground_combat),
    "strikes": _phase(strikes.strike),
    "rocket-hunting": _phase(_rocket_hunting),
    "non-military-action": _phase(_non_military_action),
    "faction": _phase(_faction),
    "friction": _phase(_friction),
}
