"""The odds of an adjudication in a game, from running its real rules with chance enumerated.

A trial runs from a point until the rules have stated an outcome's odds, or somebody must answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from domain import events as e
from domain.engine import history
from domain.engine.commands.declaration import Envelope
from domain.engine.commands.playing import Answer
from domain.engine.game import Game
from domain.engine.journal import Past
from domain.engine.real_dice import USE_THE_SEED
from domain.errors import NotFound
from domain.events import CHANCE_PROMPTS
from domain.seats import UMPIRE
from domain.simulation.enumeration import OverBudget, TrialLuck, exact_chances, sampled_chances
from domain.state import State

BUDGET = 2_000
SAMPLES = 1_000
DOES_NOT_ARISE = "does-not-arise"
CARD = "card"

_LOOK_AHEAD = 200


class Matter(NamedTuple):
    """Something that chance decides. `rule` is `CARD` for a draw."""

    rule: str
    seat: str | None = None
    argument: int | None = None
    occurrence: int = 0


class Forecast(NamedTuple):
    """`samples` is None for the matters whose chances are exact."""

    matter: Matter
    chances: dict[str, Fraction]
    samples: int | None = None


class _Decision(NamedTuple):
    matter: Matter
    outcome: str
    figures: tuple[tuple[str, int], ...] = ()


def forecast(game: Game, answer: Answer | None = None) -> list[Forecast]:
    """What chance decides next, once `answer` is given. The game itself is left as it is."""

    def trial(luck: TrialLuck) -> tuple[_Decision, ...]:
        return _Trial(game, luck).run(answer).decisions

    with suppress(OverBudget):
        return _by_matter(exact_chances(trial, BUDGET))

    stated: list[Forecast] = []
    sampled_chances(lambda luck: stated.extend(_Trial(game, luck).run(answer).stated), 1)
    return stated or _by_matter(sampled_chances(trial, SAMPLES), SAMPLES)


def stated_by(resolved: e.Resolved) -> Forecast:
    """The odds that the rule itself worked out."""
    chances = {outcome: Fraction(chance) for outcome, chance in resolved.odds.items()}
    return Forecast(Matter(resolved.rule, resolved.seat, resolved.argument), chances)


def before_the_dice(past: Past, head: State, n: int) -> int:
    """The point from which to see event `n`'s odds: just before the dice that bear on it."""
    point = history.nearest_point(past, head, n)
    [asked] = past.events(n - 1, n)
    match data := asked.data:
        case e.Resolved() if data.rolls:
            first = min(data.rolls)
        case e.DiceRolled() | e.CardDrawn():
            first = n
        case _:
            return point
    explained = explanation_of(first, past.events(first, min(first + _LOOK_AHEAD, head.version)))
    if explained and explained.argument:
        first = _first_of_the_run(past, first)  # Arguments in a roll-off are judged together.
    elif explained:
        first = min(explained.rolls)
    return history.nearest_point(past, head, first - 1)


def explanation_of(roll: int, later: Iterable[e.Event]) -> e.Resolved | None:
    """The one that states odds, if there is one."""
    said = (event.data for event in later)
    found = [each for each in said if isinstance(each, e.Resolved) and roll in each.rolls]
    return max(found, key=lambda resolved: bool(resolved.odds), default=None)


def _first_of_the_run(past: Past, roll: int) -> int:
    """Of the dice that have been rolled since anybody last decided anything."""
    entered_by = 0
    for event in history.backwards(past, roll):
        if isinstance(event.data, e.DiceRolled):
            roll, entered_by = event.n, event.cause if event.data.prompted else 0
        elif isinstance(event.data, e.CommandGiven | e.PhaseStarted) and event.n != entered_by:
            break
    return roll


class _Decided(Exception):
    pass


class _Trial:
    def __init__(self, game: Game, luck: TrialLuck) -> None:
        state = game.state.with_dice(source="seed", next_at_table=False, inherited=(), screen=None)
        self._game = game.again(state, luck, self._on_event)
        self._draws: list[int] = []
        self._decided: dict[Matter, _Decision] = {}
        self.stated: list[Forecast] = []

    @property
    def decisions(self) -> tuple[_Decision, ...]:
        return tuple(self._decided.values())

    def run(self, answer: Answer | None) -> "_Trial":
        game, umpire = self._game, Envelope(UMPIRE, "")
        with suppress(_Decided):
            game.go_on()
            if answer and not self._draws:
                game.handle(answer, umpire)
            while rolls := [p.id for p in game.state.prompts.values() if p.kind in CHANCE_PROMPTS]:
                game.handle(Answer(type="answer", prompt=rolls[0], value=USE_THE_SEED), umpire)
        if not self._decided:
            raise NotFound("Nothing is about to be decided by dice or cards there.")
        return self

    def _on_event(self, event: e.Event) -> None:
        match data := event.data:
            case e.DiceRolled():
                self._draws.append(event.n)
            case e.CardDrawn() if not self._draws:
                self._decide(Matter(CARD, data.seat), data.card)
                raise _Decided
            case e.Resolved() if data.rolls:
                self._resolve(data)
            case e.PhaseStarted() | e.GameEnded() if self._draws:
                raise _Decided

    def _resolve(self, resolved: e.Resolved) -> None:
        matter = Matter(resolved.rule, resolved.seat, resolved.argument)
        if not resolved.argument:  # An argument's later throw replaces its earlier one.
            earlier = sum(other[:3] == matter[:3] for other in self._decided)
            matter = matter._replace(occurrence=earlier)
        figures = [(name, value) for name, value in resolved.inputs.items() if type(value) is int]
        self._decide(matter, resolved.outcome, figures)
        if resolved.odds and not resolved.argument:
            if set(self._draws) == set(resolved.rolls):
                self.stated = [stated_by(resolved)]
            raise _Decided

    def _decide(self, matter: Matter, outcome: str, figures: Iterable[Any] = ()) -> None:
        self._decided[matter] = _Decision(matter, outcome, tuple(figures))


def _by_matter(
    ways: Mapping[tuple[_Decision, ...], Fraction], samples: int | None = None
) -> list[Forecast]:
    found: dict[Matter, dict[_Decision, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for decisions, chance in ways.items():
        for decision in decisions:
            found[decision.matter][decision] += chance

    forecasts = []
    for matter, decided in found.items():
        label = _labeller(list(decided))
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for decision in sorted(decided):
            chances[label(decision)] += decided[decision]
        if rest := 1 - sum(chances.values(), Fraction()):
            chances[DOES_NOT_ARISE] = rest
        forecasts.append(Forecast(matter, dict(chances), samples))
    return forecasts


def _labeller(decisions: Sequence[_Decision]) -> Callable[[_Decision], str]:
    """Where a rule has only one outcome, such as `rolled`, it is its figures that vary."""
    if len({decision.outcome for decision in decisions}) > 1:
        return lambda decision: decision.outcome
    constant = set.intersection(*(set(decision.figures) for decision in decisions))

    def label(decision: _Decision) -> str:
        varying = (figure for figure in decision.figures if figure not in constant)
        return ", ".join(f"{name} {value}" for name, value in varying) or decision.outcome

    return label
