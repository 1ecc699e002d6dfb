"""Buying an extra argument with bonuses: two in one's own turn, or three at any time."""

from typing import Any

from domain.engine.fields import Choice, Field
from domain.engine.forms import Many, Members
from domain.engine.ruleset import Action
from domain.mechanics.arguing import tokens
from domain.mechanics.arguing.options import Game
from domain.mechanics.arguing.proposals import ask_for_argument, bonus_choice, put_forward
from domain.mechanics.arguing.variant import Variant

PRICE_IN_TURN = 2
PRICE_OUT_OF_TURN = 3

_BOUGHT = "arguments-bought"


def buy_action(variant: Variant) -> Action[Any]:
    def form(game: Game, seat: str) -> Field[dict[str, Any]] | None:
        price = PRICE_IN_TURN if _has_the_turn(game, seat) else PRICE_OUT_OF_TURN
        bonus = bonus_choice(game, seat, "buy-argument")
        if len(bonus.options) < price or not (kinds := variant.kinds(game, seat)):
            return None
        return Members(
            "Buy an extra argument",
            bonuses=Many(f"Pay {price}", bonus, price, price, distinct=True, rule="buy-argument"),
            kind=Choice("Kind of argument", kinds).unless_forced(),
        )

    async def run(game: Game, seat: str, given: dict[str, Any]) -> None:
        keywords = [tokens.spend(game, bonus) for bonus in given["bonuses"]]
        game.explain("buy-argument", "bought", {"keywords": keywords}, seat=seat)
        purchase = {"seat": seat, "kind": given["kind"], "keywords": keywords}
        if _has_the_turn(game, seat):
            game.mark(_BOUGHT, [*game.table.marker(_BOUGHT, []), purchase])
        else:
            await _hear(game, variant, **purchase)

    return Action(form, run)


async def finish_turn(game: Game, variant: Variant) -> None:
    """An argument bought in one's own turn follows the usual one. Others break in at once."""
    await game.interruptions()
    while bought := game.table.marker(_BOUGHT):
        game.mark(_BOUGHT, bought[1:] or None)
        await _hear(game, variant, **bought[0])
        await game.interruptions()


def _has_the_turn(game: Game, seat: str) -> bool:
    return game.table.about.get("seat") == seat


async def _hear(game: Game, variant: Variant, seat: str, kind: str, keywords: list[str]) -> None:
    if proposal := await ask_for_argument(game, variant, seat, kind, "argue-extra"):
        await put_forward(game, variant, proposal)
        return
    for keyword in keywords:
        tokens.gain_bonuses(game, seat, keyword)
