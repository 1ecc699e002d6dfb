"""A game in memory, played as people would play it, with dice that a test can fix by hand."""

import io
from collections import deque
from datetime import datetime, timedelta
from functools import cache, partial
from types import SimpleNamespace

from domain import events as e
from domain.engine.bots import Bots
from domain.engine.commands import read_command
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.fixes import REVISION
from domain.record import dice
from domain.record.checkpoints import Checkpoint, Signer
from domain.record.leaves import Entry
from domain.record.tree import Tree
from domain.record.verify import verify
from domain.record.writing import record_lines
from domain.rulesets import find_ruleset, latest_ruleset
from domain.secrecy import Viewer
from domain.table_fold import without
from projections.views.game_view import view_of
from projections.views.story import tell
from scenarios.loading.loader import customised, shipped_scenario
from scenarios.loading.scripts import Step
from service.runtime.wall_clock import timestamp

NOON = "2030-01-01T12:00:00.000000Z"
SIGNER = Signer(bytes(range(32)))


class LoadedDice(dice.SeededLuck):
    """Gives the faces and cards that were asked for, and after those the seed's."""

    def __init__(self, seeds):
        super().__init__(seeds)
        self.faces = deque()
        self.cards = deque()
        self.remaining = None

    def pick(self, slot, among):
        if "/draw/" in slot.stream:
            if self.cards:
                return self.remaining(slot.stream.rpartition("/")[2]).index(self.cards.popleft())
        elif self.faces:
            assert self.faces[0] <= among, f"A d{among} can't show {self.faces[0]}"
            return self.faces.popleft() - 1
        return super().pick(slot, among)


class Tabletop:
    """`scenario` is a shipped id or a `Scenario`. Play is started, unless `start` is false."""

    def __init__(
        self,
        scenario,
        *,
        seed=1,
        options=None,
        seats=(),
        source="seed",
        start=True,
        at_random=(),
        ruleset=None,
    ):
        if isinstance(scenario, str):
            scenario = shipped_scenario(scenario)
        scenario = customised(scenario, options, seats)
        ruleset = ruleset or latest_ruleset(scenario.ruleset)
        self.seed = dice.chosen_seed(seed)
        self.luck = LoadedDice({1: self.seed})
        self.luck.remaining = lambda deck: [card.id for card in self.table.pile("deck", deck)]
        self.at_random = at_random
        self.now = NOON
        self.scenario_for = cache(lambda seat: Viewer(seat).scenario(self.game.scenario))
        created = e.GameCreated(
            game="test",
            scenario=scenario.id,
            ruleset=ruleset.id,
            ruleset_version=ruleset.version,
            dice=source,
            seed_commitment=dice.commitment(self.seed),
            seed_origin="chosen",
            time=NOON,
            revision=REVISION,
        )
        self.seat(Game.create(created, ruleset, without(scenario.as_data(), "files"), self.luck))
        if start:
            self.start()

    def seat(self, game):
        self.game = game
        self.bots = Bots(game, partial(dice.bot_rng, self.seed), self.at_random)

    # Playing

    def start(self):
        return self.do("umpire", "start", True)

    def do(self, seat, verb, value=None, person=None):
        """As a script's step: answer a kind of prompt, take an action, or give a command."""
        return self._handle(Step(seat, verb, value, person, "").command(self.game), seat)

    def send(self, caller, **command):
        return self._handle(read_command(command), caller)

    def rule(self, *effects):
        return self.do("umpire", "ruling", {"reason": "For the test", "effects": list(effects)})

    def wait(self, minutes):
        """Real time passes."""
        self.now = timestamp(datetime.fromisoformat(self.now) + timedelta(minutes=minutes))
        self.game.catch_up(self.now)

    def load_dice(self, *faces):
        """The next dice to be rolled show these."""
        self.luck.faces.extend(faces)

    def stack_deck(self, *cards):
        """The next cards to be drawn are these, by id."""
        self.luck.cards.extend(cards)

    def autoplay(self, answers=100_000, seats=None):
        self.bots.play(answers, self.now, seats)
        return self

    def skip_until(self, seat, kind, limit=500):
        """Give the plainest answer to every other prompt until this one opens."""
        for _ in range(limit):
            if (seat, kind) in self.waiting:
                return
            self.send("umpire", type="skip", prompt=next(iter(self.state.prompts)), reason="Test")
        raise AssertionError(f"{seat} was never asked to {kind}")

    def _handle(self, command, caller):
        before = self.state.version
        self.game.handle(command, Envelope(caller, self.now))
        self.game.catch_up(self.now)
        return list(self.game.journal.events(before, self.state.version))

    # Looking

    @property
    def state(self):
        return self.game.state

    @property
    def table(self):
        return self.state.table

    @property
    def waiting(self):
        return [(prompt.seat, prompt.kind) for prompt in self.state.prompts.values()]

    def prompt(self, seat):
        return next(prompt for prompt in self.state.prompts.values() if prompt.seat == seat)

    def schema(self, seat):
        return self.game.form(self.prompt(seat).id).schema()

    def events(self, seat="umpire"):
        return list(Viewer(seat).sift(self.game.journal.events(0, self.state.version)))

    def happened(self, kind, /, seat="umpire", **matching):
        """What each event of this type says, where it has these values."""
        said = (event.data for event in self.events(seat) if isinstance(event.data, kind))
        return [data for data in said if all(getattr(data, k) == v for k, v in matching.items())]

    def view(self, seat="umpire"):
        game, scenario = self.game, self.scenario_for(seat)
        return view_of("test", game.state, scenario, game.ruleset.wording, Viewer(seat), game)

    def story(self, seat="umpire"):
        wording = self.game.ruleset.wording
        return list(tell(self.events(), self.scenario_for(seat), wording, Viewer(seat)))

    # The record

    def record(self, seat="auditor"):
        events = [event.as_data() for event in self.events()]
        return signed_record(events, [self.seed] if self.state.ending else [], seat=seat)

    def audit(self):
        return audit(self.record())

    def assert_verifies(self):
        found = self.audit()
        assert found.verdict == "verified", [c for c in found.checks if c.result != "passed"]


def signed_record(events, seeds, *, seat="auditor", game="test", signer=SIGNER, salts=None):
    """Any events at all, with their leaves, root and signature made good."""
    salts = salts or [n.to_bytes(16, "big") for n in range(len(events))]
    entries = list(map(Entry.of, events, salts))
    tree = Tree().extended(entry.leaf for entry in entries)
    note = signer.sign(Checkpoint(game, tree.size, tree.root))
    audiences = zip(entries, (SimpleNamespace(**event) for event in events), strict=True)
    return b"".join(record_lines(game, signer.verifier, audiences, note, seeds, Viewer(seat)))


def audit(record, rules=find_ruleset, **settings):
    return verify(io.BytesIO(record), rules, **({"key": SIGNER.verifier} | settings))
