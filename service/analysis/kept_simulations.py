"""Long questions that go on when nobody is watching, and whose answers are kept with the game."""

import logging
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from threading import Event, Thread
from typing import Any, Literal

from pydantic import Field, model_validator

from domain.errors import NotFound, Refusal
from domain.values import Model
from projections.documents.blocks import Block
from projections.reports import alternatives, simulation, turning_points
from service.access.caller import Caller
from service.analysis import questions as q
from service.analysis.counterfactuals import Counterfactuals
from service.analysis.reports import Reports, Told
from service.games.stores import Service
from service.jobs.playout_pool import Job, Machines, Progress
from service.runtime.wall_clock import now
from service.store.rows import SimulationBegun, SimulationEnded

_FOUND: dict[str, type[Model]] = {
    "simulation": simulation.Simulation,
    "turning_points": turning_points.TurningPoints,
    "alternatives": alternatives.Alternatives,
}
_SECONDS_TO_STOP = 2
_CANCELLED = "It was cancelled."
_SERVER_STOPPED = "The server was stopped before it had finished."
_NOT_HERE = "It is not running on this server, which may have been restarted before it finished."

log = logging.getLogger(__name__)


class NewSimulation(Model):
    """Give one of these."""

    simulation: q.GameSimulationQuestion | None = None
    turning_points: q.TurningPointsQuestion | None = None
    alternatives: q.AlternativesQuestion | None = None

    @model_validator(mode="after")
    def _asks_one_thing(self) -> "NewSimulation":
        if sum(getattr(self, kind) is not None for kind in _FOUND) != 1:
            raise ValueError(f"Give one of {', '.join(_FOUND)}")
        return self


class SimulationSummary(Model):
    id: int
    kind: str
    question: dict[str, Any]
    seat: str
    time: str


class KeptSimulation(SimulationSummary):
    state: Literal["running", "finished", "stopped"]
    done: int = 0
    total: int = 0
    error: str = Field(default="", description="Why it stopped")
    result: dict[str, Any] | None = Field(default=None, description="So far, while it is running")


@dataclass
class _Running:
    progress: Progress
    cancelled: Event = field(default_factory=Event)
    has_ended: Event = field(default_factory=Event)
    why_cancelled: str = _CANCELLED


@dataclass
class KeptSimulations(Service):
    """Bots play on from the whole table, so these are for those who see it."""

    _counterfactuals: Counterfactuals
    _reports: Reports
    _running: dict[str, _Running] = field(default_factory=dict)
    """By the stream that its ending will go into."""

    def begin(self, caller: Caller, new: NewSimulation) -> int:
        kind, asked = next((kind, asked) for kind, asked in new if asked)
        job = self._job(caller, new)
        running = _Running(next(job))  # A refusal comes now, and nothing is stored.
        begun = {"kind": kind, "question": asked.as_data(), "seat": caller.seat, "time": now()}
        try:
            number = self._database.append(SimulationBegun, f"simulations/{caller.game}", **begun)
        except BaseException:
            job.close()
            raise
        self._running[key := _stream_of(caller.game, number)] = running
        Thread(target=self._see_through, args=(key, job), name="simulation", daemon=True).start()
        return number

    def every(self, caller: Caller) -> list[SimulationSummary]:
        """The latest first."""
        caller.require_full_sight("see a game's simulations")
        rows = self._database.events.get(f"simulations/{caller.game}", desc=True)
        return [
            SimulationSummary(
                id=row.originator_version,
                **row.model_dump(include=set(KeptSimulation.model_fields)),
            )
            for row in rows
            if isinstance(row, SimulationBegun)
        ]

    def read(self, caller: Caller, number: int) -> Told[KeptSimulation]:
        begun, key = dict(self._find(caller, number)), _stream_of(caller.game, number)
        if running := self._running.get(key):
            done, total, so_far = running.progress
            result = so_far.model_dump(mode="json") if so_far else None
            found = KeptSimulation(**begun, state="running", done=done, total=total, result=result)
        elif isinstance(ended := next(self._database.events.get(key), None), SimulationEnded):
            state: Literal["finished", "stopped"] = "finished" if ended.found else "stopped"
            found = KeptSimulation(**begun, state=state, error=ended.error, result=ended.found)
        else:
            found = KeptSimulation(**begun, state="stopped", error=_NOT_HERE)
        return Told(found, self._describe(caller, found))

    def cancel(self, caller: Caller, number: int) -> None:
        self._find(caller, number)
        if running := self._running.get(_stream_of(caller.game, number)):
            running.cancelled.set()

    def cancel_all(self) -> None:
        for running in list(self._running.values()):
            running.why_cancelled = _SERVER_STOPPED
            running.cancelled.set()
            running.has_ended.wait(_SECONDS_TO_STOP)

    def _find(self, caller: Caller, number: int) -> SimulationSummary:
        for each in self.every(caller):
            if each.id == number:
                return each
        raise NotFound(f"There is no kept simulation {number}.")

    def _job(self, caller: Caller, new: NewSimulation) -> Job[Told[Any]]:
        if new.simulation:
            return self._counterfactuals.simulate(caller, new.simulation, Machines())
        if new.turning_points:
            return self._counterfactuals.turning_points(caller, new.turning_points, Machines())
        assert new.alternatives
        return self._counterfactuals.alternatives(caller, new.alternatives, Machines())

    def _see_through(self, key: str, job: Job[Told[Any]]) -> None:
        running = self._running[key]
        ending: dict[str, Any]
        try:
            with closing(job):
                while not running.cancelled.is_set():
                    running.progress = next(job)
            ending = {"error": running.why_cancelled}
        except StopIteration as finished:
            ending = {"found": finished.value.found.model_dump(mode="json")}
        except Refusal as refusal:
            ending = {"error": str(refusal)}
        except Exception:
            log.exception("A kept simulation failed.")
            ending = {"error": "The rules or a bot broke down. The server's log has more."}
        try:
            self._database.append(SimulationEnded, key, **ending)
        finally:
            del self._running[key]
            running.has_ended.set()

    def _describe(self, caller: Caller, kept: KeptSimulation) -> Iterable[Block]:
        if not kept.result:
            return
        found = _FOUND[kept.kind].model_validate(kept.result)
        chronicle = self._reports.chronicle(caller.game, caller.viewer)
        match found:
            case turning_points.TurningPoints() if kept.state == "running":
                yield turning_points.chart_of(found, chronicle)
            case turning_points.TurningPoints():
                yield from turning_points.describe(found, chronicle)
            case simulation.Simulation():
                yield from simulation.describe(found, chronicle.words)
            case alternatives.Alternatives():
                yield from alternatives.describe(found, chronicle)


def _stream_of(game: str, number: int) -> str:
    return f"simulations/{game}/{number}"
