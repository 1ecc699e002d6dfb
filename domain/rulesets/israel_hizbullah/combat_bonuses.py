"""Section 1.0: spendable bonuses modify dice rolls, and so those of ground combat too."""

from functools import partial
from typing import NamedTuple

from domain.engine.board_fields import PieceChoice
from domain.engine.fields import Field, Settled
from domain.engine.forms import Form, Many, Maybe
from domain.engine.waits import Odds
from domain.errors import Illegal
from domain.fixes import Fix
from domain.mechanics.arguing import tokens
from domain.mechanics.arguing.combat import Battle, Fighter, chances
from domain.mechanics.arguing.proposals import bonus_choice
from domain.rulesets.israel_hizbullah.options import Game
from domain.seats import ALL, only

BONUSES_IN_COMBAT = Fix("Bonuses may be spent on the dice of ground combat.")


class Spending(NamedTuple):
    bonus: str
    unit: str


async def with_bonuses(game: Game, battle: Battle) -> Battle:
    """House rule: the attacker spends first. Each is +1 for a friend's die, or -1 for a foe's."""
    for side in battle:
        friends = [each.unit for each in side]
        owners = (game.table.pieces[unit].owner for unit in friends if unit in game.table.pieces)
        for seat in dict.fromkeys(filter(None, owners)):
            for bonus, unit in await _ask(game, seat, battle) or ():
                battle = _spend(game, battle, seat, bonus, unit, +1 if unit in friends else -1)
    return battle


async def _ask(game: Game, seat: str, battle: Battle) -> tuple[Spending, ...] | None:
    def odds() -> Odds:
        return Odds(chances(game, battle), battle.modifiers)

    # Being asked would betray a bonus that the umpire has hidden.
    knows = [game.who_sees(bonus.id) for bonus in tokens.held(game.table, seat, tokens.BONUS)]
    audience, form = ALL if ALL in knows else only(seat), partial(_form, game, seat, battle)
    return await game.ask(seat, "combat-bonuses", form, odds=odds, audience=audience)


def _form(game: Game, seat: str, battle: Battle) -> Field[tuple[Spending, ...] | None]:
    def once_each(spent: tuple[Spending, ...]) -> None:
        if len({each.bonus for each in spent}) < len(spent):
            raise Illegal("spend-bonus", "A bonus can be spent only once.")

    bonus, pieces = bonus_choice(game, seat), game.table.pieces
    units = [pieces[each.unit] for each in battle.everyone if each.unit in pieces]
    if not (bonus.options and units):
        return Settled(None)
    unit = PieceChoice("On the die of", units, rule="spend-bonus")
    one = Form(Spending, "Bonus", bonus=bonus, unit=unit)
    some = Many("Bonuses to spend", one, least=1, most=len(bonus.options))
    return Maybe(some.where(once_each), "Spend none")


def _spend(game: Game, battle: Battle, seat: str, bonus: str, unit: str, value: int) -> Battle:
    name = tokens.spend(game, bonus)
    game.explain("spend-bonus", "spent", {"keyword": name, "value": value}, seat=seat)

    def changed(each: Fighter) -> Fighter:
        return each.helped_by("combat-bonus", value, name=name) if each.unit == unit else each

    return Battle([*map(changed, battle.attackers)], [*map(changed, battle.defenders)])
