"""The sequence of play: each side takes its steps in turn, leaving out any with nothing to do."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from domain.engine.ruleset import Vocabulary
from domain.engine.waits import Phase, Procedure
from domain.rulesets.hex import air_strikes, combat, defection, movement, reinforcements, victory
from domain.rulesets.hex.forces import sides
from domain.rulesets.hex.options import Game


class Step(NamedTuple):
    """`is_due` is given the seat and the turn."""

    run: Callable[[Game, str], Procedure[None]]
    is_due: Callable[[Game, str, int], bool]

    async def play(self, game: Game) -> Phase:
        seat = game.table.about["seat"]
        await self.run(game, seat)
        steps = list(_steps_of_a_turn(game))
        return _next_due(game, steps[steps.index((seat, game.table.phase)) + 1 :])


STEPS = {
    "reinforcements": Step(reinforcements.reinforce, reinforcements.are_due),
    "movement": Step(movement.move, lambda game, seat, turn: True),
    "air-strikes": Step(air_strikes.strike, air_strikes.are_due),
    "combat": Step(combat.fight, combat.is_due),
    "defection": Step(defection.roll_for_defectors, defection.is_due),
}


async def opening(game: Game) -> Phase:
    first, _ = sides(game.scenario, game.rules)
    game.explain("sequence-of-play", "first", {"turns": game.rules.turns}, seat=first)
    return _next_due(game, [])


def watch(game: Game) -> None:
    victory.keep_score(game)
    air_strikes.watch_for_a_no_fly_zone(game)


def vocabulary(game: Game) -> Vocabulary:
    return Vocabulary(kinds=list(game.rules.piece_types), markers=air_strikes.markers(game))


def _steps_of_a_turn(game: Game) -> Iterator[tuple[str, str]]:
    manoeuvres = ["movement", "air-strikes"]
    if game.rules.house.air_strikes_come == "before-movement":
        manoeuvres.reverse()
    for seat in sides(game.scenario, game.rules):
        for step in ("reinforcements", *manoeuvres, "combat", "defection"):
            yield seat, step


def _next_due(game: Game, rest_of_the_turn: list[tuple[str, str]]) -> Phase:
    watch(game)  # What the last step did may have brought on the no-fly zone.
    turn = game.table.turn
    for seat, step in rest_of_the_turn:
        if STEPS[step].is_due(game, seat, turn):
            return Phase(step, about={"seat": seat})
    if turn == game.rules.turns:
        return Phase(victory.COUNT)
    seat, step = next(
        (seat, step)
        for seat, step in _steps_of_a_turn(game)
        if STEPS[step].is_due(game, seat, turn + 1)
    )
    return Phase(step, new_turn=True, about={"seat": seat})
