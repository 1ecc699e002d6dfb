"""Political support, which pays for everything."""

from domain.errors import Illegal
from domain.rulesets.israel_hizbullah.options import Game
from domain.table import Table

AT_WAR = "at-war"

LAST_ATTACK = "last-attack"
"""By seat, the turn of its latest limited kinetic action before the war."""


def support_track(seat: str) -> str:
    return f"{seat}-support"


def support_of(table: Table, seat: str) -> int:
    return table.track(support_track(seat))


def is_at_war(table: Table) -> bool:
    return bool(table.marker(AT_WAR))


def note_attack(game: Game, seat: str) -> None:
    """It answers Political Pressures, and makes war cheaper for the other side."""
    if not is_at_war(game.table):
        game.mark(LAST_ATTACK, {**game.table.marker(LAST_ATTACK, {}), seat: game.table.turn})


def pay(game: Game, seat: str, points: int, rule: str) -> None:
    game.adjust(support_track(seat), -points, rule)


def require_support(game: Game, seat: str, points: int, rule: str) -> None:
    if points > max(held := support_of(game.table, seat), 0):
        raise Illegal(rule, f"That costs {points} political support, and you have {held}.")
