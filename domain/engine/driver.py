"""Runs a ruleset's procedures until every one of them waits for somebody."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from domain import events as e
from domain.engine.chance import Luck
from domain.engine.detection import sweep
from domain.engine.fields import Confirm, Field, Settled
from domain.engine.journal import Journal
from domain.engine.play import Play
from domain.engine.ruleset import Ruleset
from domain.engine.waits import (
    CutShort,
    Ending,
    Interruptions,
    Pause,
    Phase,
    Procedure,
    Question,
    Together,
)
from domain.scenario import Scenario
from domain.seats import ALL, UMPIRE, Audience
from domain.state import BRIEFING
from domain.table import Table


@dataclass(eq=False)
class _Strand:
    """One running procedure. `rank` is 0 for the phase, and counts up for each interruption."""

    procedure: Procedure[Any]
    rank: int
    audience: Audience = ALL
    parent: "_Strand | None" = None
    children: list["_Strand"] = field(default_factory=list)
    waiting_for: object = None
    received: Any = None
    done: bool = False
    result: Any = None


@dataclass
class _Asked:
    question: Question[Any]
    strand: _Strand
    form: Field[Any]
    table: Table


class Driver:
    def __init__(
        self, journal: Journal, ruleset: Ruleset[Any], scenario: Scenario, rules: Any, luck: Luck
    ) -> None:
        self.game = Play(journal, scenario, rules, ruleset.in_force, luck, self.interrupt)
        self._journal = journal
        self._ruleset = ruleset
        self._strands: list[_Strand] = []
        self._ready: deque[_Strand] = deque()
        self._asked: dict[int, _Asked] = {}
        self._watched: Table | None = None
        self._sequel: Phase | Ending | None = None

    def __del__(self) -> None:
        self._drop_strands()

    def open_phase(self) -> None:
        """Line up the procedure of the phase that the table is in."""
        self._watched = self._sequel = None
        self._add(_Strand(self._run_phase(), rank=0))

    def interrupt(self, procedure: Procedure[None]) -> None:
        rank = max((strand.rank for strand in self._strands), default=0) + 1
        self._add(_Strand(procedure, rank, self.game.audience))

    def question(self, prompt: int) -> Question[Any]:
        return self._asked[prompt].question

    def form(self, prompt: int) -> Field[Any]:
        asked = self._asked[prompt]
        if asked.table is not self.game.table:
            asked.form, asked.table = asked.question.form(), self.game.table
        return asked.form

    def close(self, closed: e.PromptClosed, answer: Any) -> None:
        self._journal.emit(closed, self._journal.state.prompts[closed.prompt].audience)
        self._wake(self._asked.pop(closed.prompt).strand, answer)

    def skip(self, prompt: int) -> None:
        form = self.form(prompt)
        self.close(e.PromptClosed(prompt=prompt, how="skipped"), form.read(form.plainest()))

    def advance(self) -> None:
        """Run until the game waits for an answer or ends, or a resumed phase reaches a roll."""
        while not self._journal.state.ending:
            try:
                if not self._advance_once():
                    return
            except CutShort as cut:
                self._abandon_phase()
                self._go_on_to(cut.sequel)

    def _advance_once(self) -> bool:
        if self._ready:
            return self._step(self._ready.popleft())
        self._watch()
        if self._ready or self._lapse_a_prompt() or self._release_a_strand():
            return True
        if self._strands or self._sequel is None:
            return False
        self._go_on_to(self._sequel)
        return True

    def _step(self, strand: _Strand) -> bool:
        try:
            wait = self._run(strand)
        except StopIteration as finished:
            self._finish(strand, finished.value)
            return True
        strand.waiting_for, strand.received = wait, None
        match wait:
            case Pause():
                self._ready.appendleft(strand)
                return False
            case Question():
                self._watch()
                self._ask(strand, wait)
            case Together():
                strand.children = [
                    _Strand(each, strand.rank, strand.audience, strand) for each in wait.procedures
                ]
                for child in strand.children:
                    self._add(child)
                self._wake_if_children_are_done(strand)
        return True

    def _run(self, strand: _Strand) -> object:
        """Each procedure keeps its own confidences while others run."""
        game = self.game
        game.audience = strand.audience
        try:
            return strand.procedure.send(strand.received)
        finally:
            strand.audience, game.audience = game.audience, ALL

    def _ask(self, strand: _Strand, question: Question[Any]) -> None:
        form = question.form()
        if isinstance(form, Settled):
            strand.received = form.answer
            self._ready.appendleft(strand)
            return
        opened = e.PromptOpened(seat=question.seat, kind=question.kind, about=dict(question.about))
        prompt = self._journal.emit(opened, question.audience)
        self._asked[prompt] = _Asked(question, strand, form, self.game.table)

    def _watch(self) -> None:
        if self._watched is not self.game.table and self._journal.state.started:
            self._ruleset.watch(self.game)
            self._watched = self.game.table

    def _lapse_a_prompt(self) -> bool:
        for prompt in self._asked:
            if isinstance(form := self.form(prompt), Settled):
                self.close(e.PromptClosed(prompt=prompt, how="lapsed"), form.answer)
                return True
        return False

    def _release_a_strand(self) -> bool:
        """Only the latest interruption is never waiting for another, so none can deadlock."""
        latest = max((strand.rank for strand in self._strands), default=0)
        for strand in self._strands:
            if isinstance(strand.waiting_for, Interruptions) and strand.rank == latest:
                self._wake(strand, None)
                return True
        return False

    def _add(self, strand: _Strand) -> None:
        self._strands.append(strand)
        self._ready.append(strand)

    def _wake(self, strand: _Strand, received: Any) -> None:
        strand.waiting_for, strand.received = None, received
        self._ready.append(strand)

    def _finish(self, strand: _Strand, result: Any) -> None:
        strand.done, strand.result = True, result
        self._strands.remove(strand)
        if strand.parent:
            self._wake_if_children_are_done(strand.parent)

    def _wake_if_children_are_done(self, strand: _Strand) -> None:
        if all(child.done for child in strand.children):
            self._wake(strand, [child.result for child in strand.children])

    async def _run_phase(self) -> None:
        if self.game.table.phase == BRIEFING:
            await self.game.ask(UMPIRE, "start", Confirm("Start play"))
            if clock := self.game.scenario.clock:
                self.game.set_clock(running=True, rate=clock.rate)
            self._sequel = self._ruleset.first
            return
        phase, detection = self.game.table.phase, self.game.scenario.detection
        if detection and phase in (detection.before or [self._ruleset.first.name]):
            await sweep(self.game)
        self._sequel = await self._ruleset.phases[phase](self.game)

    def _go_on_to(self, sequel: Phase | Ending) -> None:
        if isinstance(sequel, Ending):
            ended = e.GameEnded(winner=sequel.winner, rule=sequel.rule, reason=sequel.reason)
            self._journal.emit(ended)
            return
        turn = self.game.table.turn + sequel.new_turn
        self._journal.emit(e.PhaseStarted(turn=turn, phase=sequel.name, about=dict(sequel.about)))
        self.open_phase()

    def _abandon_phase(self) -> None:
        for prompt in self._asked:
            lapsed = e.PromptClosed(prompt=prompt, how="lapsed")
            self._journal.emit(lapsed, self._journal.state.prompts[prompt].audience)
        self._asked.clear()
        self._drop_strands()

    def _drop_strands(self) -> None:
        for strand in self._strands:
            strand.procedure.close()
        self.game.audience = ALL
        self._strands.clear()
        self._ready.clear()
