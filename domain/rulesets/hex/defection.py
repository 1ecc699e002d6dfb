"""Defection: by a roll at the end of a side's turn, and when leaderless pieces are beaten."""

from functools import partial

from domain.engine.board_fields import PlaceChoice
from domain.engine.fields import Field
from domain.rulesets.hex import losses
from domain.rulesets.hex.forces import Forces, chooser, enemy_of
from domain.rulesets.hex.options import Game
from domain.table import Piece


def would_defect(
    game: Game, seat: str, beaten: list[Piece], survivors: list[Piece], *, attacked: bool
) -> list[Piece]:
    """Those of the beaten that change sides, instead of being destroyed."""
    defection, when = game.rules.defection.get(seat), game.rules.house.beaten_pieces_defect
    if defection is None or when == "never" or (attacked and when == "in-defence"):
        return []
    if any(piece.kind in defection.led_by for piece in survivors):
        return []
    return [piece for piece in beaten if piece.kind in defection.kinds]


def is_due(game: Game, seat: str, turn: int) -> bool:
    rolls = seat in game.rules.defection and game.rules.results_table.defection
    return bool(rolls and _waverers(game, seat))


async def roll_for_defectors(game: Game, seat: str) -> None:
    column = game.rules.results_table.defection
    enemy = enemy_of(seat, game.scenario)
    roll = await game.roll(f"{seat}/defection", sides=len(column), seat=seat)
    count = column[roll.total - 1]
    told = {"rolled": roll.total, "count": count, "enemy": enemy}
    odds = losses.odds(column)
    game.explain("defection", losses.outcome(count), told, seat=seat, rolls=roll.events, odds=odds)
    if not count:
        return

    defectors = await game.ask(
        chooser(game, seat, game.rules.house.defectors_chosen_by),
        "pick-defectors",
        lambda: losses.by_number("Defectors", _waverers(game, seat), count, "defection"),
        {"seat": seat, "count": count},
    )
    # They all cross at once, so that none is drawn to a stack that another has just made.
    origins = {piece: game.table.pieces[piece].place or "" for piece in defectors}
    havens = {}
    for origin in dict.fromkeys(origins.values()):
        form = partial(_nearest_stack, game, enemy, origin)
        havens[origin] = await game.ask(enemy, "receive-defectors", form, {"place": origin})
    for piece, origin in origins.items():
        if piece in game.table.pieces:
            losses.change_sides(game, piece, enemy)
            game.move(piece, havens[origin] or origin)


def _waverers(game: Game, seat: str) -> list[Piece]:
    kinds = game.rules.defection[seat].kinds
    return [piece for piece in Forces.of(game).pieces(seat) if piece.kind in kinds]


def _nearest_stack(game: Game, seat: str, origin: str) -> Field[str | None]:
    """The side that they join settles a tie. With no stack to go to, they stay where they are."""
    forces = Forces.of(game)
    stacks = sorted(forces.stacks[seat]) if game.rules.house.defectors_go == "nearest-stack" else []
    ways = ((place, forces.hexes.distances_to(place)) for place in stacks)
    distance = {place: way[origin] for place, way in ways if origin in way}
    least = min(distance.values(), default=0)
    nearest = [place for place in distance if distance[place] == least]
    return PlaceChoice(
        "They join the stack at", game.board, nearest, rule="defection"
    ).unless_forced()
