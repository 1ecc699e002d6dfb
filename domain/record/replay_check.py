"""Feeds a record's commands to the rules, which must give back every other event exactly."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import takewhile
from operator import attrgetter
from typing import Any, TypeVar

import orjson

from domain import embedding
from domain import events as e
from domain.engine.chance import Slot
from domain.engine.commands import read_recorded
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.engine.history import is_free_draw
from domain.engine.ruleset import Ruleset
from domain.errors import Refusal, shortened
from domain.fixes import REVISION
from domain.record import dice
from domain.record.canonical import canonical
from domain.record.reading import Flaw, RecordFile, quoted
from domain.record.signatures import Statement
from domain.state import State, replay

H = TypeVar("H", bound=e.Payload)
FindRuleset = Callable[[str, int], Ruleset[Any] | None]

_version = attrgetter("version")


class UnknownRules(Exception):
    """The record names rules that this installation lacks."""


class _BranchesHere(Exception):
    """The record branches where the rules were about to roll."""


class Replay:
    """Serves the game as its `Past` and its `Luck`, both read from the record.

    `keys` are the draw keys of the open seeds. The dice of a sealed one are taken as recorded.
    """

    def __init__(
        self, record: RecordFile, retraction_targets: Collection[int], keys: Mapping[int, bytes]
    ) -> None:
        self.commands = 0
        self._record = record
        self._targets = sorted(retraction_targets)
        self._keys = keys
        self._milestones = [State()]
        self._reached = State()
        self._matched = 0
        self._revision = 1
        self._games: list[str] = []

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
            message = f"The rules refuse event {n}. {shortened(str(error), 300)}"
            raise self._flaw(message, n, "something that the rules allow") from error

    def _create(self, find_ruleset: FindRuleset) -> Game:
        created = self._expect(1, e.GameCreated)
        ruleset = find_ruleset(created.ruleset, created.ruleset_version)
        if ruleset is None:
            raise UnknownRules(f"{shortened(created.ruleset)}, version {created.ruleset_version}")
        self._check_revision(created.revision, 1)
        scenario = embedding.merge(self._run_of(e.ScenarioPart, after=1))
        if (scenario.get("id"), scenario.get("ruleset")) != (created.scenario, created.ruleset):
            message = "Event 1 names another scenario or ruleset than the record holds."
            raise self._flaw(message, 1, quoted([scenario.get("id"), scenario.get("ruleset")]))
        self._games.append(created.game)
        return Game.create(created, ruleset, scenario, self, self, self._on_event)

    def _take_next(self, game: Game) -> Game:
        n = self._matched + 1
        if self._type_of(n) == "GameBranched":
            return self._branch(game, self._expect(n, e.GameBranched))
        given = self._expect(n, e.CommandGiven)
        who = {"seat": given.seat, "person": given.person, "typist": given.typist}
        command = read_recorded(given.input | who)
        if given.signed:
            command = Statement.of(given.signed.statement).as_command(vars(command))
        caller = given.entered_by or given.seat
        how = given.key, given.bot, given.what_if, given.revision, given.member, given.signed
        self._check_revision(given.revision, n)
        game.handle(command, Envelope(caller, given.time, *how))
        self.commands += 1
        return game

    def _check_revision(self, revision: int, n: int) -> None:
        if revision > REVISION:
            raise UnknownRules(f"of a later whitecell (revision {revision})")
        if revision < self._revision:
            message = f"Event {n} goes back to an earlier revision of the rules."
            raise self._flaw(message, n, f"revision {self._revision} or later")
        self._revision = revision

    def _branch(self, game: Game, branched: e.GameBranched) -> Game:
        n = self._matched + 1
        if branched.parent != self._games[-1] or branched.game in self._games:
            expected = f"a new game, whose parent is {shortened(self._games[-1])}"
            raise self._flaw(f"Event {n} is no branch of the game before it.", n, expected)
        if game.state.ending or not (game.state.started or branched.carries_on):
            raise self._flaw(f"No branch can start at event {n}.", n, "no branch")
        self._games.append(branched.game)
        parts = self._run_of(e.ScenarioPart, after=n) if branched.amends else []
        listed = self._run_of(e.DiceInherited, n + len(parts)) if branched.dice == "same" else ()
        game.branch_off(branched, listed, embedding.merge(parts) if branched.amends else None)
        return game

    def _rewound(self, game: Game) -> Game:
        state = self.state_at(self._matched)
        return Game(game.ruleset, game.scenario, self, self, state, self._on_event)

    def _keep(self, game: Game) -> None:
        """Hold on to the state before each retraction's target, and let the rest go."""
        before, self._reached = self._reached, game.state
        following = bisect_left(self._targets, before.version)
        if following < len(self._targets) and self._targets[following] < game.state.version:
            self._milestones.append(before)
        game.journal.mark_saved()

    def _on_event(self, event: e.Event) -> None:
        n = event.n
        if n > self._record.size:
            raise self._flaw(f"The record stops at {n - 1}, but the rules go on.", n, event.type)
        written = _sorted_json(due := event.as_data())
        if self._record.has_as_its_event(n, written):
            self._matched = n
            return
        if self._type_of(n) == "GameBranched" and is_free_draw(event.data):
            raise _BranchesHere
        if written != _sorted_json(found := self._record.event(n)):
            path, due, found = _difference(due, found)
            message = f"Event {n} is not what the rules give: its {path} differs."
            raise Flaw(message, n, expected=quoted(due), found=quoted(found))
        self._matched = n

    def _flaw(self, message: str, n: int, expected: str) -> Flaw:
        event = self._record.event(n) if n <= self._record.size else None
        found = f"{shortened(event['type'])} {quoted(event['data'])}" if event else "nothing"
        return Flaw(message, n, expected=expected, found=found)

    def _type_of(self, n: int) -> str | None:
        return (self._record.event(n) or {})["type"] if n <= self._record.size else None

    def _expect(self, n: int, kind: type[H]) -> H:
        if self._type_of(n) != kind.__name__:
            raise self._flaw(f"Event {n} should be {kind.__name__}.", n, kind.__name__)
        try:
            return kind.model_validate((self._record.event(n) or {})["data"])
        except ValueError:
            expected = f"a well-formed {kind.__name__}"
            raise self._flaw(f"Event {n} is not {expected}.", n, expected) from None

    def _run_of(self, kind: type[H], after: int) -> list[H]:
        following = range(after + 1, self._record.size + 1)
        run = takewhile(lambda n: self._type_of(n) == kind.__name__, following)
        return [self._expect(n, kind) for n in run]

    def pick(self, slot: Slot, among: int) -> int:
        if slot.shared:
            return dice.draw(dice.shared_key(slot.shared), slot.stream, slot.i) % among
        if slot.seed in self._keys:
            return dice.draw(self._keys[slot.seed], slot.stream, slot.i) % among
        # Anything that doesn't fit gives 0, and the comparison then says what was expected.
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
        start = self._reached
        if n < start.version:
            start = self._milestones[bisect_right(self._milestones, n, key=_version) - 1]
        return replay(start, self.events(start.version, n), self.state_at)


def _sorted_json(value: Any) -> bytes:
    """Python takes 1 for True, so values are compared as they are written."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def _difference(due: Any, found: Any, path: str = "") -> tuple[str, Any, Any]:
    """The first member that differs: its path, and its two values."""
    if isinstance(due, dict) and isinstance(found, dict):
        for key in dict.fromkeys([*due, *found]):
            if canonical(due.get(key)) != canonical(found.get(key)):
                return _difference(due.get(key), found.get(key), f"{path}.{shortened(key)}")
    return path.lstrip(".") or "content", due, found
