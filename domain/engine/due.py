"""Deadlines, injects and delayed messages that fall due. Each is then an ordinary command."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from domain.engine.commands import Command
from domain.engine.commands.clock import TimeUp
from domain.engine.commands.injects import FireInject, PlanInject
from domain.engine.commands.mail import Review
from domain.errors import Refusal
from domain.session.clock import Clock
from domain.session.injects import Progress, as_planned

if TYPE_CHECKING:
    from domain.engine.game import Game


def next_due(game: "Game", time: str) -> Command | None:
    """The one that has been due longest."""
    session = game.state.session
    if not (session.clock.running or session.injects or game.scenario.injects):
        return None
    left, command = min(_timetable(game, time), key=lambda each: each[0], default=(1, None))
    if left > 0:
        return None
    return _unless_impossible(game, command) if isinstance(command, FireInject) else command


def wait_for_the_next(game: "Game", time: str) -> int | None:
    """In real milliseconds, if nobody does anything meanwhile."""
    return min((left for left, _ in _timetable(game, time)), default=None)


def _timetable(game: "Game", time: str) -> Iterator[tuple[int, Command]]:
    """While the clock is paused, nothing that has a time falls due."""
    state = game.state
    if state.ending or state.dice.call:
        return
    clock = state.session.clock.at(time)
    if state.started and (game.scenario.injects or state.session.injects):
        yield from _injects(game, clock)
    if not clock.running:
        return
    for name, deadline in clock.deadlines.items():
        yield clock.left(deadline.at, deadline.scale), TimeUp(type="time-up", deadline=name)
    for message, delay in state.session.mail.held.items():
        if delay and delay.until:
            yield (
                clock.left(delay.until),
                Review(type="review", message=message, decision="release"),
            )


def _injects(game: "Game", clock: Clock) -> Iterator[tuple[int, Command]]:
    table, progress = game.state.table, game.state.session.injects
    for name, inject in as_planned(game.scenario, progress).items():
        so_far = progress.get(name, Progress())
        if so_far.held or so_far.is_spent or not inject.fires_by_itself:
            continue
        is_met = not inject.when or inject.when.is_met_by(table.track(inject.when.track))
        if is_met and table.turn >= (inject.turn or 0) and (clock.running or not inject.at):
            left = clock.left(game.scenario.calendar.read(inject.at), "game") if inject.at else 0
            yield left, FireInject(type="fire-inject", inject=name)


def _unless_impossible(game: "Game", fire: FireInject) -> Command:
    """Its effects may name a piece that has gone. Then it is held, and control is told why."""
    try:
        if effects := fire.completed(game).effects:
            game.ruling_form().read(effects)
    except Refusal as refusal:
        reason = f"Its effects can't be carried out. {refusal}"
        return PlanInject(type="plan-inject", inject=fire.inject, held=True, reason=reason)
    return fire
