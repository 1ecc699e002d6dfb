"""What a study's plays show, and how many more it needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar

from pydantic import Field, StrictInt

from domain.errors import Malformed
from domain.events import Event
from domain.seats import ANALYST
from domain.secrecy import Viewer
from domain.simulation.playouts import laid_out, played_out
from domain.simulation.runs import Start
from domain.studies.plan import Outcome
from domain.values import Model
from projections.reports.chronicle import Chronicle
from projections.studies import report, sample_size
from projections.studies.cases import Evidence, measured
from projections.studies.findings import Findings, findings_of
from projections.studies.observations import facts_holding, observe
from projections.studies.sample_size import Measured, SampleSize
from service.analysis.reports import Told
from service.analysis.simulating import seeds
from service.games.stores import Service
from service.jobs.playout_pool import Job, Machines, Progress, hired, next_step
from service.jobs.workers import Workers
from service.store.games import StoredPast
from service.studies.gathering import Gathering
from service.studies.planning import Planning

T = TypeVar("T")

_RUNS_IN_A_BATCH = 5


class SampleSizeQuestion(Model):
    runs: Annotated[StrictInt, Field(ge=10, le=2_000, description="Of each treatment")] = 50


@dataclass
class Comparing(Service):
    _planning: Planning
    _gathering: Gathering
    _workers: Workers

    def findings(self, study: str) -> Job[Told[Findings]]:
        evidence = yield from self._gathering.evidence(study)
        return self._workers.wait_for(_findings, evidence)

    def sample_size(self, study: str, asked: SampleSizeQuestion) -> Job[Told[SampleSize]]:
        """No run is stored, so this can be asked before the plan is fixed."""
        ledger = self._studies.ledger(study)
        plan, point = ledger.plan, ledger.plan.branch
        outcomes = [each for each in plan.outcomes if not each.is_from_people]
        if not outcomes or len(plan.treatments) < 2:
            raise Malformed("This needs two treatments, and an outcome that a bots' play has.")
        shared = list(StoredPast(self._games, point.game).events(0, point.at)) if point else []
        runs: dict[str, list[Measured]] = {treatment: [] for treatment in plan.treatment_by_id}
        total = asked.runs * len(runs)
        with hired(Machines(1), total) as pool:
            for number, (treatment, own) in enumerate(runs.items()):
                start = self._planning.start_of(plan, ledger.scenario, treatment)
                while len(own) < asked.runs:
                    batch = seeds(number, len(own), min(len(own) + _RUNS_IN_A_BATCH, asked.runs))
                    work = pool.do(partial(_measured_runs, start, batch, shared, outcomes))
                    own += yield from _as_part(work, Progress(sum(map(len, runs.values())), total))
            found = yield from _as_part(
                pool.do(partial(sample_size.sample_size, plan, runs)), Progress(total, total)
            )
        return Told(found, sample_size.describe(found, plan))


def _as_part(job: Job[T], progress: Progress) -> Job[T]:
    yield progress
    while isinstance(step := next_step(job), Progress):
        yield progress
    return step


def _findings(evidence: Evidence) -> Told[Findings]:
    found = findings_of(evidence)
    return Told(found, list(report.describe(found, evidence.ledger)))


def _measured_runs(
    start: Start, numbers: Sequence[int], shared: Sequence[Event], outcomes: Sequence[Outcome]
) -> list[Measured]:
    sought = [each.fact for each in outcomes if each.fact]
    earlier, runs = shared or laid_out(start).journal.unsaved, list[Measured]()
    for game in (played_out(start, number) for number in numbers):
        events = [*earlier, *game.journal.unsaved]
        chronicle = Chronicle("", events, start.scenario, game.ruleset.wording, Viewer(ANALYST))
        observed = observe(chronicle, game.state.table, len(shared), facts_holding(sought, events))
        runs.append({each.id: measured(each, observed) for each in outcomes if game.state.ending})
    return runs
