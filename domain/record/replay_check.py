"""Feeds a record's commands to the rules, which must give back every other event exactly."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from itertools import takewhile
from typing import Any, TypeVar

from domain import embedding
from domain import events as e
from domain.engine.chance import Slot
from domain.engine.commands import read_recorded
from domain.engine.game import Game
from domain.engine.history import is_free_draw
from domain.engine.ruleset import Ruleset
from domain.errors import Refusal, shortened
from domain.record.canonical import canonical
from domain.record.reading import Flaw, RecordFile
from domain.state import State, replay

H = TypeVar("H", bound=e.Happening)
FindRuleset = Callable[[str, int], Ruleset[Any] | None]


class UnknownRules(Exception):
    """The record names rules that this installation lacks."""


class _BranchesHere(Exception):
    """The record branches where the rules were about to roll."""


class Replay:
    """Serves the game as its `Past` and its `Luck`, both read from the record.

    Faces are taken as recorded, so a game replays while its seed is still sealed.
    """

    def __init__(self, record: RecordFile, retraction_targets: Collection[int]) -> None:
        self.commands = 0
        self._record = record
        self._targets = sorted(retraction_targets)
        self._milestones: dict[int, State] = {}
        self._reached = State()
        self._matched = 0
        self._game_id = ""

    def run(self, find_ruleset: FindRuleset) -> None:
        try:
            game = self._create(find_ruleset)
            while self._matched < self._record.size:
                self._keep(game)
                try:
                    game = self._take_next(game)
                except _BranchesHere:
                    game = self._rewound(game)
        except (Flaw, UnknownRules):
            raise
        except Exception as error:
            # A forged record can lead the rules anywhere. Wherever that is, the record fails.
            n = self._matched + 1
            if isinstance(error, Refusal):
                n = min(self._reached.version + 1, n)
            raise Flaw(f"The rules refuse event {n}. {shortened(str(error), 300)}", n) from error

    def _create(self, find_ruleset: FindRuleset) -> Game:
        created = self._expect(1, e.GameCreated)
        ruleset = find_ruleset(created.ruleset, created.ruleset_version)
        if ruleset is None:
            raise UnknownRules(f"{shortened(created.ruleset)}, version {created.ruleset_version}")
        scenario = embedding.merge(self._run_of(e.ScenarioPart, after=1))
        if (scenario.get("id"), scenario.get("ruleset")) != (created.scenario, created.ruleset):
            raise Flaw("Event 1 names another scenario or ruleset than the record holds.", 1)
        self._game_id = created.game
        return Game.create(created, ruleset, scenario, self, self, self._witness)

    def _take_next(self, game: Game) -> Game:
        n = self._matched + 1
        if self._type_of(n) == "GameBranched":
            return self._branch(game, self._expect(n, e.GameBranched))
        given = self._expect(n, e.CommandGiven)
        who = {"seat": given.seat, "person": given.person, "typist": given.typist}
        command = read_recorded(given.input | who)
        game.handle(command, given.entered_by or given.seat, given.time, given.key, bot=given.bot)
        self.commands += 1
        return game

    def _branch(self, game: Game, branched: e.GameBranched) -> Game:
        n = self._matched + 1
        if branched.parent != self._game_id or not game.state.started or game.state.ending:
            raise Flaw(f"Event {n} branches from another game, or where no branch can start.", n)
        self._game_id = branched.game
        listed = self._run_of(e.DiceInherited, after=n) if branched.dice == "same" else ()
        game.branch_off(branched, [drawn for inherited in listed for drawn in inherited.ranges])
        return game

    def _rewound(self, game: Game) -> Game:
        state = self.state_at(self._matched)
        return Game(game.ruleset, game.scenario, self, self, state, self._witness)

    def _keep(self, game: Game) -> None:
        """Hold on to the state before each retraction's target, and let the rest go."""
        before, self._reached = self._reached, game.state
        following = bisect_left(self._targets, before.version)
        if following < len(self._targets) and self._targets[following] < game.state.version:
            self._milestones[before.version] = before
        game.journal.mark_saved()

    def _witness(self, event: e.Event) -> None:
        n = event.n
        if n > self._record.size:
            raise Flaw(f"The record stops at event {n - 1}, but the rules give {event.type}.", n)
        if self._type_of(n) == "GameBranched" and is_free_draw(event.data):
            raise _BranchesHere
        due, found = event.as_data(), self._record.event(n)
        if canonical(due) != canonical(found):
            raise Flaw(f"Event {n} is not what the rules give. {_difference(due, found)}", n)
        self._matched = n

    def _type_of(self, n: int) -> str | None:
        return (self._record.event(n) or {})["type"] if n <= self._record.size else None

    def _expect(self, n: int, kind: type[H]) -> H:
        if self._type_of(n) != kind.__name__:
            found = shortened(self._type_of(n) or "nothing")
            raise Flaw(f"Event {n} should be {kind.__name__}, but the record has {found}.", n)
        try:
            return kind.model_validate((self._record.event(n) or {})["data"])
        except ValueError:
            raise Flaw(f"Event {n} is not a well-formed {kind.__name__}.", n) from None

    def _run_of(self, kind: type[H], after: int) -> list[H]:
        following = range(after + 1, self._record.size + 1)
        run = takewhile(lambda n: self._type_of(n) == kind.__name__, following)
        return [self._expect(n, kind) for n in run]

    def pick(self, slot: Slot, among: int) -> int:
        """Anything that doesn't fit gives 0, and the witness then says what was expected."""
        n = self._matched + 1
        match self._type_of(n) and (self._record.event(n) or {})["data"]:
            case {"faces": list(faces), "first": int(first)} if 0 <= slot.i - first < len(faces):
                face = faces[slot.i - first]
                return face - 1 if face in range(1, among + 1) else 0
            case {"card": card, "remaining": list(remaining)} if card in remaining[:among]:
                return remaining.index(card)
        return 0

    def events(self, after: int, upto: int) -> Iterator[e.Event]:
        for n in range(after + 1, upto + 1):
            yield e.Event.from_data(self._record.event(n) or {})

    def state_at(self, n: int) -> State:
        known = (self._reached, *self._milestones.values(), State())
        start = max((state for state in known if state.version <= n), key=lambda s: s.version)
        return replay(start, self.events(start.version, n), self.state_at)


def _difference(due: Any, found: Any, path: str = "") -> str:
    if isinstance(due, dict) and isinstance(found, dict):
        for key in dict.fromkeys([*due, *found]):
            if canonical(due.get(key)) != canonical(found.get(key)):
                return _difference(due.get(key), found.get(key), f"{path}.{shortened(key)}")
    expected, instead = (shortened(canonical(value).decode(), 200) for value in (due, found))
    return f"Expected {path.lstrip('.') or 'it'} to be {expected}, but found {instead}."
