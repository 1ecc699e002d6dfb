"""Bonuses, secrets, projects, chits, triggers, cards, injects, messages, SCRUD and the end."""

from typing import get_args

import pytest

from domain import events as e
from domain.errors import Malformed
from domain.mechanics.arguing.options import Method
from domain.scenario import Scenario
from scenarios.loading.loader import customised, shipped_scenario
from tests.rulesets.matrix.seminar import names, refused, roll, sources, strait
from tests.tabletop import Tabletop


def test_a_bonus_that_does_not_suit_is_disallowed_and_returned():
    top = strait()
    top.do("norvane", "argue", {"action": "We sing", "bonuses": ["norvane-intelligence"]})
    top.do("shippers", "spend-bonus", "shippers-money-1")
    assert names(top, "norvane") == []
    top.do("umpire", "disallow", "modifier-1")
    assert sources(roll(top, 3, 3)) == [("bonus", -1)]
    assert (names(top, "norvane"), names(top, "shippers")) == (["Intelligence"], ["Money"])


def test_two_bonuses_buy_an_argument_in_ones_own_turn():
    top, money = strait(), {"bonuses": ["shippers-money-1", "shippers-money-2"]}
    assert refused(top, "shippers", "buy-argument", money) == "buy-argument"
    top.skip_until("shippers", "argue")
    top.do("shippers", "buy-argument", money)
    top.do("shippers", "argue", "First")
    roll(top, 3, 3)
    top.do("shippers", "argue-extra", "Second")
    roll(top, 3, 3)
    assert (names(top, "shippers"), top.waiting) == ([], [("islanders", "argue")])


def test_three_bonuses_buy_an_argument_at_any_time_and_a_pass_refunds_them():
    top = strait()
    gift = {"bonus": {"seat": "shippers", "keyword": "Press"}}
    top.do("umpire", "inject", {"text": "A gift", "effects": [gift]})
    bonuses = [piece.id for piece in top.table.pieces_of("shippers") if piece.kind == "bonus"]
    assert refused(top, "shippers", "buy-argument", {"bonuses": bonuses[:2]}) == "buy-argument"
    top.do("shippers", "buy-argument", {"bonuses": bonuses})
    assert top.waiting == [("norvane", "argue"), ("shippers", "argue-extra")]
    top.do("shippers", "argue-extra", None)
    assert names(top, "shippers") == ["Money", "Money", "Press"]


def test_a_standing_modifier_holds_until_an_argument_removes_it():
    top = strait()
    summit = {"action": "A summit", "aim": {"remove-modifier": "divided-council"}}
    for faces in ((3, 4), (4, 4)):
        top.skip_until("union", "argue")
        top.do("union", "argue", summit)
        assert sources(roll(top, *faces)) == [("standing", -1)]
    top.skip_until("union", "argue")
    top.do("union", "argue", "We act as one")
    assert sources(roll(top, 3, 4)) == []


def test_a_secret_argument_is_announced_and_then_resolved_when_triggered():
    top = strait()
    secret = {"action": "We mine the reef", "secret_until": "A ship goes there"}
    top.do("norvane", "argue", secret | {"aim": {"raise": "tension"}})
    seen = str(top.events("calissa")) + top.view("calissa").model_dump_json()
    assert "mine the reef" not in seen
    assert "A ship goes there" not in seen
    assert "Norvane makes a secret argument." in [line.text for line in top.story("calissa")]

    top.skip_until("norvane", "argue")
    assert refused(top, "norvane", "argue", secret) == "secret-argument"
    tension = top.table.track("tension")
    top.do("umpire", "reveal", "norvane")
    assert [argument.action for argument in top.view("calissa").arguments] == ["We mine the reef"]
    roll(top, 3, 4)
    assert (top.table.track("tension"), top.table.arguments) == (tension + 1, {})


def test_a_big_project_takes_three_successes_and_a_failure_undoes_none():
    top = strait()
    for seat, faces in zip(
        ("norvane", "calissa", "union", "shippers"), ((4, 4), (3, 3), (4, 4), (4, 4)), strict=True
    ):
        assert top.table.track("tension") == 5
        top.do(seat, "argue", {"action": "We talk", "aim": {"advance-project": "accord"}})
        roll(top, *faces)
    assert (top.table.track("tension"), top.table.pieces["accord"].trait("stage")) == (2, 3)
    top.do("islanders", "argue", {"action": "We sue", "aim": {"set-back-project": "accord"}})
    roll(top, 4, 4)
    assert top.table.pieces["accord"].trait("stage") == 2


def test_the_umpire_says_how_big_a_new_project_is():
    top = strait()
    top.do("norvane", "argue", {"action": "We dig", "aim": {"start-project": "A quay"}})
    assert refused(top, "umpire", "weigh", {"stages": 4}) == "big-project"
    roll(top, 4, 4, weigh={"stages": 2})
    assert top.table.pieces["norvane-project-1"].traits == {"stage": 1, "stages": 2}


def test_a_failure_earns_one_reroll_for_later():
    top = strait(fail_chits=True)
    top.do("norvane", "argue", "We try")
    roll(top, 3, 3)
    assert names(top, "norvane", "fail-chit") == ["Re-roll"]
    top.skip_until("norvane", "argue")
    top.do("norvane", "argue", "We try again")
    roll(top, 1, 1)
    top.load_dice(5, 5)
    top.do("norvane", "reroll", True)
    assert top.table.settled[-1].outcome == "major-success"
    assert names(top, "norvane", "fail-chit") == []


def test_a_trigger_fires_once_and_may_set_off_another():
    top = strait()
    top.rule({"track": {"track": "shipping", "to": 5}})
    for tension in (8, 7, 9):
        top.rule({"track": {"track": "tension", "to": tension}})
    assert (top.table.track("shipping"), top.table.track("norvane-support")) == (3, 5)


def test_a_trigger_ends_the_game_once_the_results_are_in():
    top = strait()
    top.rule({"track": {"track": "tension", "to": 9}})
    top.do("norvane", "argue", {"action": "We fire", "aim": {"raise": "tension"}})
    roll(top, 4, 4, results={"narration": "The shell hits"})
    assert top.happened(e.Narrated, text="The shell hits")
    assert top.waiting == [("norvane", "argue-closing")]


def test_an_event_card_changes_the_table():
    assert names(strait("back-channel"), "union") == ["Diplomacy", "Naval", "Diplomacy"]
    assert strait("near-miss").table.track("tension") == 6


def test_injects_are_secret_until_used_and_may_go_to_one_seat():
    top = strait()
    assert "runs aground" not in str(top.events("union"))
    top.do("umpire", "inject", {"prepared": "aground"})
    top.do("umpire", "inject", {"text": "Your cable is tapped", "seen_by": ["calissa"]})
    assert top.table.pieces["tankers"].place == "tessel"
    assert [len(top.view(seat).facts) for seat in ("calissa", "union")] == [2, 1]
    with pytest.raises(Malformed, match="not on offer"):
        top.do("umpire", "inject", {"prepared": "aground"})


def test_a_private_message_reaches_its_seats_and_the_umpire_alone():
    top = strait()
    top.do("calissa", "note", {"text": "Meet us on Tessel", "audience": ["union"]})
    seats = ("calissa", "union", "umpire", "norvane", "observer")
    assert [seat for seat in seats if "Meet us" in str(top.events(seat))] == list(seats[:3])


def test_three_defeats_at_scrud_remove_a_unit():
    top = strait()
    for hits in (None, 1, 2):
        assert top.table.pieces["norvane-cutters"].trait("hits") == hits
        clash = {"attackers": ["calissa-submarine"], "defenders": ["norvane-cutters"]}
        top.do("umpire", "scrud", clash)
        assert top.view("norvane").prompts[-1].odds.outcomes["attacker-wins"] == "5/6"
        top.load_dice(1, 3)
        top.do("umpire", "throw-scrud", True)
    assert "norvane-cutters" not in top.table.pieces


def test_closing_arguments_come_after_the_last_turn_and_then_the_verdict():
    top = strait()
    top.do("umpire", "set-last-turn", 1)
    top.skip_until("norvane", "argue-closing")
    top.do("norvane", "argue-closing", "We hold the Rock")
    assert roll(top, 5, 5).inputs["band"] == "major-success"
    top.skip_until("umpire", "verdict")
    top.do("umpire", "verdict", {"winner": "norvane", "reason": "It held on"})
    assert (top.table.turn, top.state.ending.winner, top.table.facts) == (1, "norvane", ())


@pytest.mark.parametrize("method", get_args(Method))
def test_bots_play_a_scenario_that_is_only_two_seats_and_a_track(method):
    seats = [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}]
    tracks = [{"id": "morale", "name": "Morale", "owner": "red"}]
    bare = Scenario(id="bare", name="Bare", ruleset="matrix", seats=seats, tracks=tracks)
    top = Tabletop(bare, options={"method": method}).autoplay()
    assert len(top.happened(e.ArgumentSettled)) >= 14
    top.assert_verifies()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"event_deck": "event"}, "Did you mean 'events'"),
        ({"modifier_tracks": ["opinion"]}, "There is no track 'opinion'"),
        ({"triggers": [{"id": "a", "track": "tension"}]}, "either 'at_least' or 'at_most'"),
        ({"triggers": [{"id": "a", "track": "tension", "at_least": 11}]}, "stops at 10"),
        ({"projects": {"accord": {"moves": {"petrel": "moon"}}}}, "There is no place 'moon'"),
    ],
)
def test_a_scenarios_mistakes_are_named(options, complaint):
    with pytest.raises(Malformed, match=complaint):
        customised(shipped_scenario("strait-crisis"), options)
