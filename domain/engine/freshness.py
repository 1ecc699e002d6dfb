"""Refusing a command that was meant for an earlier moment.

This is asked as a command arrives from outside. Once accepted it stands, so a replay doesn't ask.
"""

from collections.abc import Iterator

from domain import events as e
from domain.engine import commands as c
from domain.engine import history
from domain.engine.game import Game
from domain.errors import Stale
from domain.secrecy import Viewer
from domain.state import is_play

_LOOK_AGAIN = "Look at the game as it is now, and send it again if it still applies."


def require_fresh(game: Game, command: c.Command, caller: str) -> None:
    def since(n: int) -> Iterator[e.Event]:
        return Viewer(caller).sift(history.forwards(game.journal, n, game.state.version))

    match command:
        case _ if game.state.ending:
            pass  # The game has a plainer refusal for that.
        case c.Act(about=int(about)):
            _require_same_subject(game, command, about, caller)
        case c.Act(seen=int(seen)) | c.Ruling(seen=int(seen)):
            if any(isinstance(each.data, e.PhaseStarted | e.Retracted) for each in since(seen)):
                raise Stale(f"Play has moved on since you wrote this. {_LOOK_AGAIN}")
        case c.Retract(seen=None):
            _require_no_repeat(command, since(command.to))
        case c.Retract() | c.End() | c.Autoplay() | c.SetDice() | c.Skip(prompt=None):
            if command.seen is not None and any(map(is_play, since(command.seen))):
                raise Stale(f"Play has moved on since event {command.seen}. {_LOOK_AGAIN}")


def _require_same_subject(game: Game, act: c.Act, about: int, caller: str) -> None:
    # Somebody who may not act for that seat is refused by the game, and learns nothing here.
    seat = act.seat or caller
    may_ask = act.action in game.ruleset.actions and Viewer(caller).sees_choices_of(seat)
    if may_ask and game.subject(act.action, seat) != about:
        raise Stale("Play has moved on from the argument that this was meant for.")


def _require_no_repeat(retract: c.Retract, later: Iterator[e.Event]) -> None:
    asked = retract.as_input()
    for event in later:
        if isinstance(event.data, e.CommandGiven) and event.data.input == asked:
            raise Stale(
                f"Event {event.n} has already made this retraction, and the game has moved on. To"
                " go back there again, give the version that you are looking at as 'seen'."
            )
