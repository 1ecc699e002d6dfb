"""The front line, and victory."""

from domain.engine.waits import Ending
from domain.rulesets.pools.components import AGGRESSOR, FRONT
from domain.rulesets.pools.options import Game, Line
from domain.rulesets.pools.will import drain_will


def position(game: Game) -> int:
    """Which line the front is on, counting from 0 in the west."""
    return game.table.track(FRONT)


def line_at_the_front(game: Game) -> Line:
    return game.rules.lines[position(game)]


def place_marker(game: Game) -> None:
    if FRONT in game.table.pieces:
        game.move(FRONT, line_at_the_front(game).place)


async def move_front(game: Game, by: int, rule: str) -> None:
    """Eastwards if `by` is positive. A side's own lines drain its will each time they fall."""
    origin = position(game)
    game.adjust(FRONT, by, rule)
    place_marker(game)
    if not by or not game.rules.line_drains or has_crossed_the_map(game):
        return
    west, east = game.rules.seats
    loser, step = (east, 1) if by > 0 else (west, -1)
    start = game.scenario.track_by_id[FRONT].start
    for taken in range(origin + step, position(game) + step, step):
        line = game.rules.lines[taken]
        if line.drain and (taken - start) * step > 0:
            game.explain("lost-line", "lost", {"line": line.place}, seat=loser)
            await drain_will(game, loser, line.drain, "line-drain")


def has_crossed_the_map(game: Game) -> str | None:
    at_its_goal = (seat for seat in game.rules.seats if position(game) == game.rules.far_side(seat))
    return next(at_its_goal, None)


def victory_by_crossing(game: Game, winner: str) -> Ending:
    rule = "crossed-the-map" if winner == game.table.marker(AGGRESSOR) else "aggressor-overrun"
    game.explain(rule, "won", {"line": line_at_the_front(game).place}, seat=winner)
    return Ending(winner, rule)


def victory_by_holding_out(game: Game) -> Ending:
    aggressor = game.table.marker(AGGRESSOR)
    winner = game.rules.enemy_of(aggressor)
    inputs = {"aggressor": aggressor, "line": line_at_the_front(game).place}
    game.explain("held-out", "won", inputs, seat=winner)
    return Ending(winner, "held-out")
