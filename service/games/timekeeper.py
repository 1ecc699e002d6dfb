"""Carries out what falls due while nobody is sending anything.

Every node does so. If two try at once, one of them collides on the event's number, and then finds
that nothing is due. The clock is in the record, so a restart loses nothing.
"""

import logging
from contextlib import AbstractContextManager
from threading import Event
from time import monotonic

from domain.errors import Refusal, RulesFault
from projections.read_models import queries
from service.games.playing import Playing
from service.runtime.background import keep_doing
from service.store.read_model_updater import ReadModelUpdater

_AFTER_A_FAULT_SECONDS = 10

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, playing: Playing, read_models: ReadModelUpdater) -> None:
        self._playing = playing
        self._read_models = read_models
        self._alarms: dict[str, tuple[int, float]] = {}
        """By game: the version that was looked at, and when it next needs anything."""

    def running(self) -> AbstractContextManager[None]:
        return keep_doing(self.look_round, Event())

    def look_round(self) -> None:
        with self._read_models.reading() as sql:
            running = queries.running_clocks(sql)
        self._alarms = {game: self._alarm_for(game, version) for game, version in running}

    def _alarm_for(self, game: str, version: int) -> tuple[int, float]:
        seen, alarm = self._alarms.get(game, (0, 0.0))
        if seen == version and monotonic() < alarm:
            return seen, alarm
        try:
            wait = self._playing.catch_up(game)
        except (Refusal, RulesFault):
            log.exception("Could not keep a game's time.", extra={"game": game})
            return version, monotonic() + _AFTER_A_FAULT_SECONDS
        return version, float("inf") if wait is None else monotonic() + wait / 1000
