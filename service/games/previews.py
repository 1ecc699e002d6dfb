"""What each seat would be told of a command. Nothing is stored, and no die is rolled."""

from dataclasses import dataclass
from itertools import takewhile

from domain.engine.commands import Command
from domain.engine.commands.declaration import Envelope
from domain.engine.history import is_free_draw
from domain.seats import OBSERVER
from domain.secrecy import Viewer
from domain.values import Model
from service.access.caller import Caller
from service.games.reading import Reading
from service.games.stores import Service
from service.runtime.wall_clock import now


class SeatPreview(Model):
    seat: str
    name: str
    lines: list[str]


class Preview(Model):
    seats: list[SeatPreview]


@dataclass
class Previews(Service):
    _reading: Reading

    def of(self, caller: Caller, command: Command) -> Preview:
        caller.require_full_sight("preview a command")
        with self._live.held(caller.game) as live_game:
            before = live_game.game.state
        trial = self._live.looking_at(caller.game, before)
        trial.handle(command, Envelope(caller.seat, now()))
        certain = list(takewhile(lambda event: not is_free_draw(event.data), trial.journal.unsaved))

        def told_to(seat: str, name: str) -> SeatPreview:
            lines = self._reading.stories.sequel(caller.game, Viewer(seat), before.version, certain)
            return SeatPreview(seat=seat, name=name, lines=[line.text for line in lines])

        players = [told_to(seat.id, seat.name) for seat in trial.scenario.players.values()]
        return Preview(seats=[*players, told_to(OBSERVER, "The projector")])
