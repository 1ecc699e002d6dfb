"""Bots that play on and on do so in a worker, whatever request set them going."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from domain.simulation.search import SearchingBots
from service.games.live_games import LiveGames
from service.jobs.workers import Workers

P = ParamSpec("P")
T = TypeVar("T")

MOST_ASKED_FOR = 10
MOST_UNFORESEEN = 50
"""Enough for a seated bot's whole turn, which must not queue behind somebody's report."""


class _TooLong(Exception):
    """Raised before anything is stored, so that the work can be done again elsewhere."""


@dataclass
class LongPlay:
    _workers: Workers
    _live: LiveGames

    def do(self, game: str | None, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """Here, unless it proves long. `game` is the one that it adds to, if that exists yet."""
        try:
            return work(*args, **named)
        except _TooLong:
            # The game's other commands wait, or each would make the worker start again.
            with self._live.held(game) if game else nullcontext():
                return self._workers.wait_for(work, *args, **named)

    def expect(self, answers: int) -> None:
        if self._workers.are_enabled and answers > MOST_ASKED_FOR:
            raise _TooLong

    def play(self, bots: SearchingBots, answers: int, time: str, seats: Collection[str]) -> int:
        """Nobody knows how long seated bots will go on until they try."""
        if not self._workers.are_enabled:
            return bots.play(answers, time, seats)
        for given in range(MOST_UNFORESEEN):
            if bots.is_about_to_search():
                break
            if not bots.play(1, time, seats):
                return given
        raise _TooLong
