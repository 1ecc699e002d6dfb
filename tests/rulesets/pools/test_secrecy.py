"""Nothing that a side keeps secret shows in what anybody else is told."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from threading import Barrier

import pytest

from domain import events as e
from domain.errors import Refusal
from tests.noninterference import without_ids
from tests.rulesets.pools.war import BLANK, POOLS, SCENARIO, War, shares
from tests.tabletop import Tabletop

ENEMY = {"west": "ussr", "ussr": "west"}
KIT = {
    "west": {"commander": "6th-army-group", "card": "time-on-target", "nation": "uk"},
    "ussr": {"commander": "1st-ukrainian-front", "card": "sturmoviks", "nation": "ussr"},
}
JETS = {"west": "western-german-jets", "ussr": "soviet-german-jets"}
OPTIONS = {"house": {"turns": 3}}


class InMemory:
    def __init__(self, seed):
        self.top = Tabletop(SCENARIO, seed=seed, options=OPTIONS, start=False)

    def view(self, seat):
        return self.top.view(seat).model_dump(mode="json")

    def send(self, seat, **command):
        self.top.send(seat, **command)

    def error(self, seat, **command):
        with pytest.raises(Refusal) as refusal:
            self.send(seat, **command)
        return [refusal.typename, str(refusal.value)]

    def afterwards(self, seat):
        events = [event.as_data() for event in self.top.events(seat)]
        return [events, [line.model_dump() for line in self.top.story(seat)]]


class OverHttp:
    def __init__(self, server, seed):
        self.game = server.new_game(SCENARIO, seed=seed, options=OPTIONS)
        self.view, self.send = self.game.view, self.game.send

    def error(self, seat, **command):
        reply = self.game.try_to(seat, **command)
        assert reply.is_client_error
        return [reply.status_code, reply.json()]

    def afterwards(self, seat):
        with self.game.stream(seat) as stream:
            streamed = list(stream)
        assert streamed[-1]["type"] == "GameEnded"
        lines = map(json.loads, self.game.record(seat).splitlines())
        recorded = [line["event"] for line in lines if "event" in line]
        return [streamed, self.game.events(seat), recorded]


class Rehearsal:
    """Three scripted turns. `keeper` does the same in public, however `busy` in secret."""

    def __init__(self, game, keeper, *, busy):
        self.game, self.keeper, self.enemy, self.busy = game, keeper, ENEMY[keeper], busy
        self.views = {self.enemy: [], "observer": []}
        self.errors = []
        self.asked = set()

    def told(self):
        self.play()
        views = {seat: [view for view, _ in groupby(seen)] for seat, seen in self.views.items()}
        afterwards = {seat: without_ids(self.game.afterwards(seat)) for seat in self.views}
        return {"views": views, "errors": without_ids(self.errors), "afterwards": afterwards}

    def play(self):
        self.answer("umpire", True)
        self.answer(self.keeper, shares(*((6, 1, 2, 0, 91) if self.busy else (20, 9, 9, 12, 50))))
        self.answer(self.enemy, shares(20, 30, 10, 10, 30))
        for turn in (1, 2, 3):
            self.give_orders(turn)
            cards = {"cards": [KIT[self.keeper]["card"]]} if turn == 1 else {}
            self.answer(self.keeper, {"supply": 2} | cards)
            self.answer(self.enemy, {"supply": 5})
            if turn == 3:
                self.answer("umpire", "roll")
            else:
                self.answer("umpire", {"report": "elbe"})
                self.answer(self.keeper, 1)
                self.pry()
                self.answer(self.enemy, 4)

    def give_orders(self, turn):
        kit = KIT[self.keeper]
        self.pry()
        if turn == 1:
            self.deal_jets(self.enemy)
            if self.busy:
                self.deal_jets(self.keeper)
            self.answer(self.enemy, {"play-card": JETS[self.enemy]})
            self.order({"issue": {kit["commander"]: kit["card"]}})
        if self.busy:
            for order in ("draw-card", {"buy-replacements": kit["nation"]}, "draw-card"):
                self.order(order)
        elif turn == 2:
            self.order({"regenerate": kit["card"]})
            self.order({"issue": {kit["commander"]: kit["card"]}})
        self.pry()
        self.finish(self.enemy)
        self.finish(self.keeper)

    def prompt(self, seat):
        return next((p for p in self.game.view(seat)["prompts"] if p["seat"] == seat), None)

    def answer(self, seat, value):
        prompt = self.prompt(seat)
        self.asked.add(prompt["kind"])
        self.game.send(seat, type="answer", prompt=prompt["id"], value=value)
        for watcher, seen in self.views.items():
            seen.append(without_ids(self.game.view(watcher)))

    def assign_dice(self, seat):
        while (prompt := self.prompt(seat))["kind"] == "assign-dice":
            self.answer(seat, dict.fromkeys(prompt["schema"]["properties"], "political-will"))

    def order(self, order):
        """If it can be afforded."""
        self.assign_dice(self.keeper)
        kind = order if isinstance(order, str) else next(iter(order))
        if f'"{kind}"' in json.dumps(self.prompt(self.keeper)["schema"]):
            self.answer(self.keeper, order)

    def finish(self, seat):
        self.assign_dice(seat)
        self.answer(seat, "finish")
        if (prompt := self.prompt(seat)) and prompt["kind"] == "keep-cards":
            self.answer(seat, prompt["schema"]["items"]["enum"][:2])

    def deal_jets(self, seat):
        effects = [{"card": {"card": JETS[seat], "to": seat}}]
        self.game.send("umpire", type="ruling", reason="Set", effects=effects, audience=[seat])

    def pry(self):
        """The enemy names the keeper's prompt and cards, hoping to learn from the refusal."""
        own = self.prompt(self.enemy)["id"]
        guesses = [{"play-card": JETS[self.keeper]}, {"regenerate": KIT[self.keeper]["card"]}, 99]
        for value in guesses:
            self.errors.append(self.game.error(self.enemy, type="answer", prompt=own, value=value))
        theirs = self.prompt(self.keeper) or {"id": 1}
        self.errors.append(self.game.error(self.enemy, type="answer", prompt=theirs["id"]))


def assert_alike(new_game, keeper):
    quiet, busy = (Rehearsal(new_game(), keeper, busy=busy) for busy in (False, True))
    one, other = quiet.told(), busy.told()
    for part in one:
        assert one[part] == other[part], part
    assert "assign-dice" in busy.asked - quiet.asked
    assert quiet.game.view(keeper)["tracks"] != busy.game.view(keeper)["tracks"]


@pytest.mark.parametrize("keeper", ENEMY)
def test_two_games_that_differ_in_one_sides_secrets_look_alike(keeper):
    assert_alike(lambda: InMemory(seed=1), keeper)


@pytest.mark.seeded
def test_they_look_alike_over_http_too(server, soak):
    for keeper in ENEMY if soak else ["ussr"]:
        assert_alike(lambda: OverHttp(server, seed=2), keeper)


def test_no_pause_betrays_a_pool_that_runs_out_with_will_after_a_battle():
    def after_losing_the_oder(history):
        war = War()
        war.skip_until("umpire", "battle")
        war["ussr-political-will"], war["ussr-alternate-history"] = 1, history
        war.load_dice(1, 1, *[BLANK] * 4, 2, 2)
        war.report("oder")
        return war

    quiet, busy = after_losing_the_oder(history=2), after_losing_the_oder(history=1)
    assert set(busy.waiting) - set(quiet.waiting) == {("ussr", "assign-dice")}
    for seat in ("west", "observer"):
        one, other = (without_ids(war.view(seat).model_dump(mode="json")) for war in (quiet, busy))
        assert one == other


@pytest.mark.seeded
def test_the_enemys_pools_and_hand_are_never_in_a_view(soak):
    for seed in range(20 if soak else 1):
        top = Tabletop(SCENARIO, seed=seed)
        while not top.state.ending:
            top.autoplay(3)
            for keeper, enemy in ENEMY.items():
                piles = {keeper, *(piece.id for piece in top.table.pieces_of(keeper))}
                hidden = {card.id for card in top.table.cards.values() if card.pile in piles}
                hidden |= {f"{keeper}-{track}" for track in (*POOLS, "supply")}
                for seat in (enemy, "observer"):
                    assert hidden.isdisjoint(top.view(seat).model_dump_json().split('"'))
        assert not top.happened(e.CardDrawn, "observer")


def test_both_sides_bidding_at_the_same_instant_both_succeed(server):
    game = server.new_game(SCENARIO, seed=3, options={"house": {"battle": {"fought": "elsewhere"}}})
    both_ready = Barrier(2)

    def bid(seat):
        prompt = game.prompt(seat)["id"]
        both_ready.wait(timeout=30)
        return game.try_to(seat, type="answer", prompt=prompt, value=1).status_code

    for turn in (1, 2, 3):
        while (view := game.view())["phase"] != "bidding":
            game.send("umpire", type="skip", prompt=view["prompts"][0]["id"], reason="On")
        with ThreadPoolExecutor(2) as pool:
            assert list(pool.map(bid, ENEMY)) == [200, 200]
        assert game.view()["turn"] == turn + 1

    game.send("umpire", type="end", reason="Enough")
    with game.stream("observer") as stream:
        told = [event["data"] for event in stream if event["type"] == "Resolved"]
    assert [each["seat"] for each in told if each["rule"] == "bid"] == ["west", "ussr"] * 3
