"""What a game system gives the engine."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import ValidationError

from domain.engine import detection, pictures
from domain.engine.fields import Field
from domain.engine.forces import RosterSheet
from domain.engine.free_rolls import FREE_ROLL, free_roll, free_roll_form
from domain.engine.play import Play
from domain.engine.waits import Ending, Phase, Procedure
from domain.errors import NotFound, problems
from domain.fixes import Fix
from domain.scenario import Problem, Scenario, unknown
from domain.state import Prompt
from domain.table import Table
from domain.values import Model, merged
from domain.wording import Wording

R = TypeVar("R", bound=Model)
T = TypeVar("T")

Style = Literal["cautious", "standard", "bold"]
STYLES: tuple[Style, ...] = get_args(Style)


@dataclass(frozen=True)
class Action(Generic[R]):
    """Something that a seat may do out of turn. It runs beside the phase, which waits for it.

    `form` is asked for each player and the umpire, and gives None for those who may not now.
    `about` gives the argument that it would bear on, so that it can't land on a later one.
    """

    form: Callable[[Play[R], str], Field[Any] | None]
    run: Callable[[Play[R], str, Any], Procedure[None]]
    about: Callable[[Play[R], str], int | None] = lambda game, seat: None


class Vocabulary(NamedTuple):
    """What the rules read from the table, so that no ruling can put nonsense there.

    `kinds` are the kinds of piece, or None for any. Traits that are not listed are free text.
    """

    kinds: Collection[str] | None = None
    traits: Mapping[str, Field[Any]] = {}
    markers: Mapping[str, Field[Any]] = {}


@dataclass
class Situation(Generic[R]):
    """What a bot knows when it is asked: its own seat's view, and no more."""

    prompt: Prompt
    form: Field[Any]
    scenario: Scenario
    rules: R
    rng: Random
    offer: Callable[[str], Field[Any] | None]
    _look: Callable[[], Table]
    style: Style = "standard"
    is_exploring: bool = False
    """The search bot is asking for a plausible answer that need not be the usual one.

    Until the phase ends, `rng` gives the same numbers at each prompt of this kind.
    """

    @property
    def seat(self) -> str:
        return self.prompt.seat

    @property
    def about(self) -> Mapping[str, Any]:
        return self.prompt.about

    @cached_property
    def table(self) -> Table:
        return self._look()

    def by_style(self, cautious: T, standard: T, bold: T) -> T:
        return {"cautious": cautious, "standard": standard, "bold": bold}[self.style]


class Interject(NamedTuple):
    """A bot's reply when it takes an action before it answers."""

    action: str
    value: Any


Policy = Callable[[Situation[R]], Any]
"""Gives an answer as JSON, or an `Interject`."""


def _objectives_met(table: Table, asked: Situation[Any]) -> float:
    return asked.scenario.scores(table).get(asked.seat, 0)


@dataclass(frozen=True)
class Foresight(Generic[R]):
    """What helps the search bot to play ahead. It manages without any of it."""

    guess: Callable[[Table, Situation[R]], Table] = lambda seen, asked: seen
    """Fills in what the seat can't see. Cards that it can't place are already in their decks."""

    standing: Callable[[Table, Situation[R]], float] = _objectives_met
    """How well the seat stands on that table, from about -1 if it has lost to 1 if it has won."""

    horizon: Callable[[Situation[R]], int | None] = lambda asked: 1
    """How many turns to play ahead. 0 is to the end of the phase, and None is not at all."""

    is_crucial: Callable[[Situation[R]], bool] = lambda asked: False
    """Whether so much hangs on this answer that it is worth three times the thought."""


@dataclass(frozen=True)
class Ruleset(Generic[R]):
    """A game system. Once released, a change of behaviour is a `Fix`, in a new `version`.

    Phase names, prompt kinds and action ids are recorded. Wording and bots are not, and may
    improve freely.
    """

    id: str
    version: int
    name: str
    rules: type[R]
    first: Phase
    phases: Mapping[str, Callable[[Play[R]], Procedure[Phase | Ending]]]
    wording: Wording
    bot: Mapping[str, Policy[R]]
    """By kind of prompt. Any other prompt is answered at random."""

    fixes: Mapping[int, Collection[Fix]] = field(default_factory=dict)
    """By the version that brought them."""

    actions: Mapping[str, Action[R]] = field(default_factory=dict)
    set_up: Callable[[Play[R]], None] = lambda game: None
    """Runs once the scenario's pieces, tracks and decks are on the table."""

    watch: Callable[[Play[R]], None] = lambda game: None
    """For rules that hold at any moment. Runs before each wait, if the table has changed."""

    vocabulary: Callable[[Play[R]], Vocabulary] = lambda game: Vocabulary()
    check: Callable[[Scenario, R], Iterable[Problem]] = lambda scenario, rules: ()
    force_builder: Callable[[R, Any], RosterSheet] | None = None
    """For rules with army lists. It is given a roster as plain data, and refuses nothing."""

    foresight: Foresight[R] = field(default_factory=Foresight)

    def __post_init__(self) -> None:
        """Every game has the umpire's own dice, and each side's own picture."""
        everywhere: dict[str, Action[R]] = {FREE_ROLL: Action(free_roll_form, free_roll)}
        everywhere["sweep"] = Action(detection.sweep_form, detection.sweep)
        everywhere |= {
            name: Action(offer, pictures.carry_out) for name, offer in pictures.OFFERS.items()
        }
        as_proposed = {detection.RELEASE: lambda asked: asked.form.plainest()}
        object.__setattr__(self, "actions", {**self.actions, **everywhere})
        object.__setattr__(self, "bot", {**as_proposed, **self.bot})

    def every_version(self) -> Iterator[Self]:
        """It plays its earlier versions too, by leaving out the later fixes."""
        for version in range(min(self.fixes, default=self.version + 1) - 1, self.version + 1):
            yield replace(self, version=version)

    @cached_property
    def in_force(self) -> frozenset[Fix]:
        return frozenset(fix for v in self.fixes if v <= self.version for fix in self.fixes[v])

    def options(self, scenario: Scenario) -> R:
        """The scenario's `rules`, with the defaults of this version."""
        given = scenario.rules
        for version in sorted(self.fixes):
            for fix in self.fixes[version] if version > self.version else ():
                given = merged(fix.old_defaults, given)
        return self.rules.model_validate(given)

    def roster_sheet(self, scenario: Scenario, roster: Any) -> RosterSheet:
        if self.force_builder is None:
            raise NotFound(f"The scenario '{scenario.id}' has no army list to build a force from.")
        return self.force_builder(self.options(scenario), roster)

    def problems(self, scenario: Scenario) -> list[Problem]:
        """Everything that would stop the scenario from being played by these rules."""
        found = list(scenario.problems())
        if scenario.detection:
            found += unknown(
                ("detection", "before"), "phase", scenario.detection.before, self.phases
            )
        try:
            rules = self.options(scenario)
        except ValidationError as error:
            return found + [(("rules", *path), message) for path, message in problems(error)]
        return found or list(self.check(scenario, rules))
