"""The search bot. It tries several courses in imagined games, and takes the one that does best."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from random import Random
from statistics import fmean
from typing import Any, Literal, NamedTuple

from domain.engine.bots import Bots, as_a_command
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.engine.ruleset import STYLES, Style
from domain.simulation.imagining import Imagination
from domain.state import Prompt

SEARCH = "search"
Manner = Literal["cautious", "standard", "bold", "search"]
"""How a bot may be told to play."""

_STANDARD_FIRST: tuple[Style, ...] = ("standard", "cautious", "bold")
_COURSES = 7
_RANDOM_ANSWERS = 1
_ROUNDS = (2, 5, 9)
"""How many games each course has had by the end of each round, when the worse half is dropped."""

_QUICK_ROUNDS = (2, 4)
_MOST_ANSWERS_AHEAD = 300


class Course(NamedTuple):
    """An answer, and how the seat goes on from it for the rest of the turn."""

    answer: Any
    style: Style = "standard"
    seed: int = 0
    explores: bool = False

    def next_answer(self, bots: Bots, prompt: Prompt, step: int) -> Any:
        return bots.in_style(prompt, self.style, Random(self.seed + step), self.explores)


class SearchingBots(Bots):
    """A seat whose style is `search` plays ahead, once a turn for each kind of prompt."""

    _turn = -1
    _following: dict[tuple[str, str], tuple[Course, Iterator[int]]]

    def is_about_to_search(self) -> bool:
        return any(self.styles.get(p.seat) == SEARCH for p in self._game.state.prompts.values())

    def _decide(self, prompt: Prompt, rng: Random) -> Any:
        game, horizon = self._game, self._game.ruleset.foresight.horizon(prompt.kind)
        searches = self.styles.get(prompt.seat) == SEARCH and prompt.seat in game.scenario.players
        if not searches or horizon is None:
            return super()._decide(prompt, rng)
        if self._turn != game.state.table.turn:
            self._turn, self._following = game.state.table.turn, {}
        if following := self._following.get((prompt.seat, prompt.kind)):
            course, steps = following
            return course.next_answer(self, prompt, next(steps))
        [best, *_] = Search(game, self, prompt, rng).ranked(whole_turn=horizon > 0)
        if horizon:
            self._following[prompt.seat, prompt.kind] = best, count(1)
        return best.answer


class Search:
    def __init__(self, game: Game, bots: Bots, prompt: Prompt, rng: Random) -> None:
        self._game = game
        self._bots = bots
        self._prompt = prompt
        self._rng = rng
        self._foresight = game.ruleset.foresight
        self._horizon = 1 if (turns := self._foresight.horizon(prompt.kind)) is None else turns

    def ranked(self, *, whole_turn: bool, thorough: bool = False) -> list[Course]:
        """The best first. Unless `whole_turn`, courses differ only in their first answers."""
        courses = self._courses(whole_turn, _RANDOM_ANSWERS * (4 if thorough else 1))
        if len(courses) == 1:
            return courses
        imagination = Imagination(self._game, self._bots.situation(self._prompt, self._rng))
        first = self._rng.getrandbits(40)
        results: list[list[float | None]] = [[] for _ in courses]
        left, dropped = list(range(len(courses))), list[int]()
        for games in _ROUNDS if self._horizon or thorough else _QUICK_ROUNDS:
            if left == [0]:
                break
            for index in left:
                numbers = range(first + len(results[index]), first + games)
                results[index] += [self._try(imagination, courses[index], n) for n in numbers]
            left.sort(key=lambda index: (-_gain(results[index], results[0]), index))
            # The usual answer is the yardstick, so it stays to the end.
            kept = [i for place, i in enumerate(left) if 2 * place < len(left) or i == 0]
            left, dropped = kept, [i for i in left if i not in kept] + dropped
        return [courses[index] for index in (*left, *dropped)]

    def _courses(self, whole_turn: bool, at_random: int) -> list[Course]:
        """The first is what the standard bot would do."""
        form, rng = self._game.form(self._prompt.id), self._rng
        courses = []
        for index, style in enumerate(islice(cycle(_STANDARD_FIRST), _COURSES)):
            course = Course(None, style, rng.getrandbits(40), explores=index >= len(STYLES))
            courses.append(course._replace(answer=course.next_answer(self._bots, self._prompt, 0)))
        if whole_turn:
            return courses
        answers = [course.answer for course in courses]
        answers += filter(form.accepts, (form.sample(rng) for _ in range(at_random)))
        return [Course(each) for index, each in enumerate(answers) if each not in answers[:index]]

    def _try(self, imagination: Imagination, course: Course, number: int) -> float | None:
        try:
            game, bots, prompt = imagination.world(number)
            self._play_ahead(game, bots, prompt, course)
        except Exception:  # A guess may be a table on which the rules can't be played.
            return None
        ending, seat = game.state.ending, self._prompt.seat
        victory = 0 if not ending or not ending.winner else 1 if ending.winner == seat else -1
        return victory + self._foresight.standing(game.state.table, imagination.asked)

    def _play_ahead(self, game: Game, bots: Bots, first: Prompt, course: Course) -> None:
        start, turns, steps = game.state.position.opening, self._horizon, count(1)
        envelope = Envelope(first.seat, "")
        game.handle(as_a_command(course.answer, first), envelope)
        for _ in range(_MOST_ANSWERS_AHEAD):
            position = game.state.position
            turns_on = position.table.turn - start.turn
            prompt = next(iter(position.prompts.values()), None)
            if not prompt or (not turns and position.opening is not start):
                return
            is_round_again = prompt.seat == first.seat and turns_on == turns
            if turns and (is_round_again or turns_on > turns):
                return
            if (prompt.seat, prompt.kind, turns_on) == (first.seat, first.kind, 0):
                answer = course.next_answer(bots, prompt, next(steps))
                game.handle(as_a_command(answer, prompt), envelope)
            else:
                bots.play(1, "")


def _gain(results: Sequence[float | None], usual: Sequence[float | None]) -> float:
    """Over the usual answer, in the same imagined games. What could not be tried comes last."""
    pairs = zip(results, usual, strict=False)
    gains = [one - other for one, other in pairs if one is not None and other is not None]
    return fmean(gains) if gains else float("-inf")
