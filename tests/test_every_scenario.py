"""What must hold for any ruleset. A scenario joins these tests just by being shipped."""

import json
from random import Random

import pytest
from jsonschema import Draft202012Validator

from domain import events as e
from domain.engine.fields import Text
from domain.engine.game import Game
from domain.errors import Refusal
from domain.record.canonical import canonical
from domain.record.tree import Tree
from domain.secrecy import Viewer
from domain.state import State, replay
from projections.views.phrases import Phrasebook
from scenarios.loading.loader import scenario_file, shipped_ids, shipped_scenario
from scenarios.loading.scripts import read_script, scripts_beside
from service.store.snapshots import LoadedGame, freeze, thaw
from tests.tabletop import NOON, Tabletop

every_scenario = pytest.mark.parametrize("scenario", shipped_ids())

SCRIPTS = [
    (scenario, name)
    for scenario in shipped_ids()
    for name in scripts_beside(scenario_file(scenario))
]


def labels_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("x-labels", {}).values()
    if isinstance(schema, dict | list):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            yield from labels_in(inner)


class UnrulyRoom:
    """Random legal play, with every kind of interference. It checks the game after each step."""

    def __init__(self, scenario, seed):
        self.rng = Random(f"{scenario}/{seed}")
        optional = [seat.id for seat in shipped_scenario(scenario).seats if seat.optional]
        self.top = Tabletop(
            scenario,
            seed=seed,
            seats=optional if seed % 2 else (),
            source="table" if seed % 3 == 2 else "seed",
        )
        self.started_at = self.top.state.version
        self.replayed = State()
        self.read_back = []

    def play(self, steps):
        # Bots play a while first, so that the later phases get their share of interference.
        self.top.autoplay(self.rng.choice((0, 0, 30, 100, 250)))
        deeds = {
            self.answer_at_random: 50,
            self.let_a_bot_answer: 20,
            self.act_out_of_turn: 8,
            self.make_a_ruling: 8,
            self.skip: 5,
            self.restart_from_a_snapshot: 5,
            self.retract: 3,
            self.roll_at_the_table: 2,
            self.write_a_message: 6,
            self.work_at_the_desk: 6,
            self.let_time_pass: 3,
        }
        for _ in range(steps):
            self.check()
            if self.top.state.ending:
                break
            self.rng.choices(list(deeds), list(deeds.values()))[0]()
        if not self.top.state.ending:
            self.top.do("umpire", "end", {"reason": "Time"})
        self.check()

    def check(self):
        live = self.top.state
        assert live.prompts or live.ending, "A dead end: nobody is being asked anything"

        new = self.top.game.journal.events(self.replayed.version, live.version)
        stored = [e.Event.from_data(json.loads(canonical(event.as_data()))) for event in new]
        self.read_back += stored
        self.replayed = replay(self.replayed, stored, self.state_at)
        for other in (self.replayed, self.from_a_snapshot()):
            assert other == live
            # Equal dictionaries can differ in order, and rules may go by it.
            assert repr(other.table) == repr(live.table)

    def state_at(self, n):
        return replay(State(), self.read_back[:n], self.state_at)

    def from_a_snapshot(self):
        return thaw(freeze(LoadedGame(self.top.state, Tree()))).state

    def any_prompt(self):
        return self.rng.choice(list(self.top.state.prompts.values()))

    def sample(self, form):
        value = form.sample(self.rng)
        if self.rng.random() < 0.2:
            Draft202012Validator(form.schema()).validate(value)
            assert all(isinstance(label, str) for label in labels_in(form.schema()))
        return value

    def answer_at_random(self):
        prompt = self.any_prompt()
        value = self.sample(self.top.game.form(prompt.id))
        self.top.send(prompt.seat, type="answer", prompt=prompt.id, value=value)

    def let_a_bot_answer(self):
        self.top.autoplay(1)

    def act_out_of_turn(self):
        game = self.top.game
        offers = [
            (seat, action, form)
            for seat in (*game.scenario.players, "umpire")
            for action in game.ruleset.actions
            if (form := game.offer(action, seat))
        ]
        if offers:
            seat, action, form = self.rng.choice(offers)
            self.top.send(seat, type="act", action=action, value=self.sample(form))

    def make_a_ruling(self):
        self.top.rule(*self.sample(self.top.game.ruling_form()))
        seat = self.rng.choice([*self.top.game.scenario.players, "umpire", "observer"])
        view = self.top.view(seat)
        assert view.as_json() == view.model_dump_json().encode()

    def skip(self):
        self.top.send("umpire", type="skip", prompt=self.any_prompt().id, reason="Absent")

    def retract(self):
        latest = self.top.state.version
        to = self.rng.randint(max(self.started_at, latest - 80), latest)
        again = self.rng.choice(("same", "fresh"))
        self.top.send("umpire", type="retract", to=to, reason="A slip", dice=again)

    def roll_at_the_table(self):
        self.top.send("umpire", type="dice", source="table", once=True)

    def write_a_message(self):
        seat = self.rng.choice([*self.top.game.scenario.players, "umpire"])
        seen = [event.n for event in self.top.events(seat) if event.type == "MessageSent"]
        if seen and self.rng.random() < 0.4:
            earlier = self.rng.choice(seen)
            self.try_to(seat, type="message", reply_to=earlier, text=self.some_words())
            self.top.send(seat, type="read", thread=earlier)
        else:
            self.use_a_tool(seat, "message")

    def work_at_the_desk(self):
        mail, injects = self.top.state.session.mail, list(self.top.game.scenario.inject_by_id)
        if mail.held:
            decision = self.rng.choice(("release", "release", "delay", "stop"))
            self.top.send(
                "umpire",
                type="review",
                message=self.rng.choice(list(mail.held)),
                decision=decision,
                minutes=5 if decision == "delay" else None,
                reason=self.some_words(),
                **self.rng.choice(({}, {"text": self.some_words()}, {"tell_sender": True})),
            )
        elif mail.requests and self.rng.random() < 0.5:
            how = self.rng.choice(
                ({"state": "declined"}, {"minutes": 5}, {"owner": self.some_words()})
            )
            self.top.send(
                "umpire", type="request", request=self.rng.choice(list(mail.requests)), **how
            )
        elif injects and self.rng.random() < 0.3:
            how = self.rng.choice(({"held": True}, {"held": False}, {"changes": {"at": "H+3"}}))
            self.top.send("umpire", type="plan-inject", inject=self.rng.choice(injects), **how)
        else:
            self.use_a_tool("umpire", "deadline", "time-up", "fire-inject", "mark-inject")

    def let_time_pass(self):
        rate, running = self.rng.choice((1, 4, 60)), self.rng.random() < 0.8
        self.top.send("umpire", type="clock", rate=rate, running=running)
        self.top.wait(self.rng.choice((1, 10, 45)))

    def use_a_tool(self, seat, *kinds):
        if tools := [(kind, tool) for kind, tool in self.top.game.tools(seat) if kind in kinds]:
            kind, tool = self.rng.choice(tools)
            self.try_to(seat, type=kind, **tool.given, **self.sample(tool.form))

    def try_to(self, seat, **command):
        """A tool's form allows some things that its command refuses, and then nothing changes."""
        before = self.top.state
        try:
            self.top.send(seat, **command)
        except Refusal:
            assert self.top.state == before

    def some_words(self):
        return Text("Words").sample(self.rng)

    def restart_from_a_snapshot(self):
        game = self.top.game
        state = self.from_a_snapshot()
        self.top.seat(Game(game.ruleset, game.scenario, self.top.luck, game.journal, state))


@pytest.mark.seeded
@every_scenario
@pytest.mark.parametrize("batch", range(6))
def test_random_play_finds_no_dead_end_and_always_replays(scenario, batch, soak):
    for seed in range(batch, 60 if soak else 6, 6):
        print("seed", seed)
        room = UnrulyRoom(scenario, seed)
        room.play(steps=300 if soak else 100)
        assert room.state_at(room.top.state.version) == room.top.state
        room.top.assert_verifies()
        assert_is_worded(room.top)


@pytest.mark.seeded
@every_scenario
@pytest.mark.parametrize("batch", range(2))
def test_bots_finish_games_that_verify(scenario, batch, soak):
    for seed in range(batch, 200 if soak else 2, 2):
        print("seed", seed)
        top = Tabletop(scenario, seed=seed).autoplay(20_000)
        assert top.state.ending
        top.assert_verifies()
        assert_is_worded(top)


@every_scenario
def test_a_seed_fixes_the_whole_game(scenario):
    one, again, other = (Tabletop(scenario, seed=seed).autoplay(150) for seed in (7, 7, 8))
    assert one.events() == again.events()
    assert one.table != other.table


@every_scenario
def test_nobody_hears_of_a_piece_that_they_have_never_seen(scenario):
    top = Tabletop(scenario)
    for _ in range(8):
        top.autoplay(25)
        placed = {each.piece for each in top.happened(e.PiecePlaced)}
        for seat in (*top.game.scenario.players, "observer"):
            unseen = placed - {each.piece for each in top.happened(e.PiecePlaced, seat)}
            if player := top.game.scenario.players.get(seat):
                unseen -= {aim.piece for aim in player.scored}  # Its brief may name its quarry.
            told = [event.as_data() for event in top.events(seat)]
            told += [
                top.view(seat).model_dump(),
                Viewer(seat).scenario(top.game.scenario).as_data(),
            ]
            text = json.dumps(told)
            assert [piece for piece in unseen if f'"{piece}"' in text] == []


@pytest.mark.parametrize(("scenario", "name"), SCRIPTS)
def test_each_script_plays_to_its_end_and_verifies(scenario, name):
    script = read_script(scripts_beside(scenario_file(scenario))[name])
    top = Tabletop(
        scenario,
        seed=script.seed or 0,
        options=script.options,
        seats=script.seats,
        source=script.dice,
        start=False,
    )
    for step in script.steps:
        step.play(top.game, NOON)
    assert top.state.ending
    top.assert_verifies()
    assert_is_worded(top)


def assert_is_worded(top):
    """Every prompt, phase, outcome and modifier has a sentence, and every rule a source."""
    words = Phrasebook(top.game.ruleset.wording, top.game.scenario, top.table)
    wording = words.wording
    assert set(top.game.ruleset.actions) <= set(wording.actions)
    for event in top.events():
        match data := event.data:
            case e.PromptOpened():
                assert words.say(wording.prompts[data.kind], data.about), data
            case e.PhaseStarted():
                assert words.say(wording.phases[data.phase], data.about), data
            case e.Resolved():
                assert words.outcome(data), data
                assert data.rule in wording.rules
        for modifier in getattr(data, "modifiers", ()):
            assert words.say(wording.modifiers[modifier.source], modifier.about), modifier
    assert top.story()
