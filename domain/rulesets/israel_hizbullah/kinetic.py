"""Which military actions are kinetic: they cheapen war, answer pressure, and defy a resolution."""

from domain.fixes import Fix
from domain.mechanics.arguing.variant import aim_of, target_of
from domain.rulesets.israel_hizbullah.ground import ground
from domain.rulesets.israel_hizbullah.options import ISRAEL, LEBANON, MILITARY, Game
from domain.table import Argument

KINETIC_ONLY = Fix("A military action that attacks nobody is not kinetic.")

NO_ATTACK = "no_attack"


def is_kinetic(game: Game, made: Argument) -> bool:
    if made.kind != MILITARY:
        return False
    if aim_of(made) == "move":
        return is_kinetic_move(game, made.seat, target_of(made)["to"])
    return NO_ATTACK not in made.details or aim_of(made) in ("destroy", "assassinate")


def is_kinetic_move(game: Game, seat: str, to: str) -> bool:
    """House rule: it is if it ends in the enemy's country, or among the enemy's troops."""
    if not game.has(KINETIC_ONLY):
        return True
    land = ground(game)
    return to in land.zones(LEBANON if seat == ISRAEL else ISRAEL) or to in land.held_against(seat)
