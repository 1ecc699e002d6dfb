"""The search bot. It tries several courses in imagined games, and takes the one that does best."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple

from domain.engine.bots import Bots, as_a_command
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.engine.ruleset import STYLES, Style
from domain.simulation.imagining import Imagination
from domain.state import Prompt
from domain.table import Table

SEARCH = "search"
Manner = Literal["cautious", "standard", "bold", "search"]
"""How a bot may be told to play."""

_STANDARD_FIRST: tuple[Style, ...] = ("standard", "cautious", "bold")
_RANDOM_ANSWERS = 4
_MOST_ANSWERS_AHEAD = 300


class _Effort(NamedTuple):
    """After each of the `rounds`, a course has had so many games, and the worse half is dropped."""

    courses: int
    rounds: tuple[int, ...]


_QUICK = _Effort(9, (1, 2, 4))
_USUAL = _Effort(8, (2, 4, 6))
_GREAT = _Effort(20, (2, 4, 8, 12))


class Course(NamedTuple):
    """An answer, and how the seat goes on from it when it is asked the same again."""

    answer: Any
    style: Style = "standard"
    seed: int = 0
    explores: bool = False

    def next_answer(self, bots: Bots, prompt: Prompt) -> Any:
        """The same random numbers come at every step, so that a whim lasts."""
        return bots.in_style(prompt, self.style, Random(self.seed), self.explores)


class SearchingBots(Bots):
    """A seat whose style is `search` plays ahead once a phase, for each kind of prompt."""

    _opening: Table | None = None
    _following: dict[tuple[str, str], Course]

    def is_about_to_search(self) -> bool:
        return any(self.styles.get(p.seat) == SEARCH for p in self._game.state.prompts.values())

    def _decide(self, prompt: Prompt, rng: Random) -> Any:
        game = self._game
        searches = self.styles.get(prompt.seat) == SEARCH and prompt.seat in game.scenario.players
        if not searches or game.ruleset.foresight.horizon(self.situation(prompt, rng)) is None:
            return super()._decide(prompt, rng)
        if self._opening is not game.state.position.opening:
            self._opening, self._following = game.state.position.opening, {}
        if course := self._following.get((prompt.seat, prompt.kind)):
            return course.next_answer(self, prompt)
        self._following[prompt.seat, prompt.kind] = best = Search(game, self, prompt, rng).best()
        return best.answer


@dataclass(eq=False)
class _Trial:
    """A course's result in each imagined game, or None where it could not be tried."""

    course: Course
    results: list[float | None] = field(default_factory=list)
    answers: list[tuple[Table, Any]] = field(default_factory=list)
    """After its first, in the latest game, each with the table on which it was given."""

    def answer(self, step: int, table: Table, bots: Bots, prompt: Prompt) -> Any:
        """It is not worked out again for as long as one game has gone just like the last."""
        if step == len(self.answers) or self.answers[step][0] != table:
            self.answers[step:] = [(table, self.course.next_answer(bots, prompt))]
        return self.answers[step][1]

    def gain_over(self, usual: "_Trial") -> float:
        """In the same games, and marked down for doubt. What could not be tried comes last."""
        pairs = zip(self.results, usual.results, strict=False)
        gains = [one - other for one, other in pairs if one is not None and other is not None]
        if len(gains) < 2:
            return gains[0] if gains else -inf
        return fmean(gains) - stdev(gains) / sqrt(len(gains)) / 2


class Search:
    def __init__(self, game: Game, bots: Bots, prompt: Prompt, rng: Random) -> None:
        self._game = game
        self._bots = bots
        self._prompt = prompt
        self._rng = rng
        self._foresight = game.ruleset.foresight
        self._asked = bots.situation(prompt, rng)
        self._horizon = 1 if (turns := self._foresight.horizon(self._asked)) is None else turns
        self._imagination = Imagination(game, self._asked)

    def best(self) -> Course:
        is_crucial = self._foresight.is_crucial(self._asked)
        effort = _GREAT if is_crucial else _USUAL if self._horizon else _QUICK
        return self._ranked(self._courses(effort.courses), effort.rounds)[0]

    def first_answers(self) -> list[Any]:
        """The best first, if the standard bot goes on from each."""
        form = self._game.form(self._prompt.id)
        answers = [course.answer for course in self._courses(_USUAL.courses)]
        answers += filter(form.accepts, (form.sample(self._rng) for _ in range(_RANDOM_ANSWERS)))
        courses = [Course(each) for n, each in enumerate(answers) if each not in answers[:n]]
        return [course.answer for course in self._ranked(courses, _USUAL.rounds)]

    def _courses(self, so_many: int) -> list[Course]:
        """The first is what the standard bot would do."""
        courses = []
        for index, style in enumerate(islice(cycle(_STANDARD_FIRST), so_many)):
            course = Course(None, style, self._rng.getrandbits(40), explores=index >= len(STYLES))
            courses.append(course._replace(answer=course.next_answer(self._bots, self._prompt)))
        return courses

    def _ranked(self, courses: Sequence[Course], rounds: Sequence[int]) -> list[Course]:
        """The best first. Of those that come to the same answers, only the first is kept."""
        trials: dict[str, _Trial] = {}
        for trial in map(_Trial, courses):
            self._try(trial, games=1)
            trials.setdefault(repr([trial.course.answer, *(a for _, a in trial.answers)]), trial)
        left, dropped = list(trials.values()), list[_Trial]()
        usual = left[0]
        for games in rounds:
            if left == [usual]:
                break
            for trial in left:
                self._try(trial, games)
            left.sort(key=lambda trial: (-trial.gain_over(usual), trial is not usual))
            # The usual course is the yardstick, so it stays to the end.
            kept = [t for place, t in enumerate(left) if 2 * place < len(left) or t is usual]
            left, dropped = kept, [trial for trial in left if trial not in kept] + dropped
        return [trial.course for trial in (*left, *dropped)]

    def _try(self, trial: _Trial, games: int) -> None:
        for number in range(len(trial.results), games):
            try:
                game, bots, prompt = self._imagination.world(number)
                self._play_ahead(game, bots, prompt, trial)
            except Exception:  # A guess may be a table on which the rules can't be played.
                trial.results.append(None)
            else:
                trial.results.append(self._worth(game))

    def _play_ahead(self, game: Game, bots: Bots, first: Prompt, trial: _Trial) -> None:
        start, turns, steps = game.state.position.opening, self._horizon, count()
        envelope = Envelope(first.seat, "")
        game.handle(as_a_command(trial.course.answer, first), envelope)
        for _ in range(_MOST_ANSWERS_AHEAD):
            position = game.state.position
            turns_on, is_same_phase = position.table.turn - start.turn, position.opening is start
            prompt = next(iter(position.prompts.values()), None)
            if not prompt or not (turns or is_same_phase):
                return
            is_round_again = prompt.seat == first.seat and turns_on == turns
            if turns and (is_round_again or turns_on > turns):
                return
            if is_same_phase and (prompt.seat, prompt.kind) == (first.seat, first.kind):
                answer = trial.answer(next(steps), position.table, bots, prompt)
                game.handle(as_a_command(answer, prompt), envelope)
            else:
                bots.play(1, "")

    def _worth(self, game: Game) -> float:
        standing = self._foresight.standing(game.state.table, self._asked)
        if not (ending := game.state.ending):
            return standing
        victory = 0 if not ending.winner else 1 if ending.winner == self._prompt.seat else -1
        return (victory + standing) / 2
