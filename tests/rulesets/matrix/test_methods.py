from fractions import Fraction

import pytest

from domain import events as e
from tests.rulesets.matrix.seminar import names, refused, roll, sources, strait

PLAYERS = ("norvane", "calissa", "union", "shippers", "islanders")
ENVOY = {"action": "We send an envoy", "result": "Talks begin", "reasons": ["One", "Two"]}


def argued(**options):
    top = strait(**options)
    top.do("norvane", "argue", ENVOY)
    return top


def test_three_steps_take_an_argument_to_its_result():
    top = argued()
    top.do("umpire", "weigh", {})
    top.load_dice(2, 3)
    top.do("umpire", "throw", True)
    assert top.table.settled[-1].outcome == "success"
    assert top.table.facts[-1].text == "We send an envoy. Talks begin."


def test_any_seat_adds_reasons_and_the_odds_show_each_source():
    top = argued()
    top.do("calissa", "speak-against", "Nobody trusts them")
    top.do("islanders", "speak-against", "It is too late")
    top.do("union", "speak-for", "We will host it")
    top.do("umpire", "weigh", {"for_2": 0, "against_1": 2, "tracks": ["world-opinion"]})
    top.do("union", "spend-bonus", {"bonus": "union-diplomacy", "side": "for"})

    odds = top.view("observer").prompts[0].odds
    assert [(modifier.value, modifier.text) for modifier in odds.modifiers] == [
        (1, "Norvane, for: One"),
        (1, "Maritime Union, for: We will host it"),
        (-2, "Calissa, against: Nobody trusts them"),
        (-1, "Tessel Council, against: It is too late"),
        (-1, "Modifier track: World sympathy for Calissa"),
        (1, "Bonus spent by Maritime Union: Diplomacy"),
    ]
    assert odds.outcomes["success"] == "5/12"
    top.load_dice(3, 4)
    top.do("umpire", "throw", True)
    assert top.table.settled[-1].outcome == "failure"
    assert top.waiting == [("calissa", "argue")]


def test_reasons_close_at_the_weighing_until_the_umpire_reopens_them():
    top = argued()
    top.do("umpire", "weigh", {})
    assert refused(top, "calissa", "speak-against", "Wait") == "speak-against"
    top.do("umpire", "reopen", "Calissa was out of the room")
    top.do("calissa", "speak-against", "Wait")
    assert roll(top, 3, 3).inputs["score"] == 7


def test_modifiers_are_locked_before_real_dice_are_thrown():
    top = argued()
    top.do("umpire", "weigh", {})
    top.send("umpire", type="dice", source="table", once=True)
    top.do("umpire", "throw", True)
    assert refused(top, "norvane", "spend-bonus", "norvane-intelligence") == "spend-bonus"


@pytest.mark.parametrize(("face", "succeeds"), [(60, True), (61, False)])
def test_sealed_estimates_give_the_median_and_a_bonus_is_ten_points(face, succeeds):
    top = argued(method="estimative")
    top.do("umpire", "weigh", {})
    for seat, pick in zip(PLAYERS, ("100%", "0%", "70%", "10%", "90%"), strict=True):
        assert not top.happened(e.VoteCast)
        assert "100%" not in str(top.events("calissa"))
        top.do(seat, "estimate", pick)
    assert len(top.happened(e.VoteCast, "observer")) == 5
    top.do("calissa", "spend-bonus", "calissa-diplomacy")
    assert top.view().prompts[0].odds.outcomes["success"] == "3/5"
    top.load_dice(face)
    top.do("umpire", "throw", True)
    assert top.table.settled[-1].succeeded is succeeds


def test_the_mean_may_be_used_instead():
    top = argued(average="mean")
    top.do("umpire", "weigh", {"method": "estimative"})
    for seat, pick in zip(PLAYERS, ("100%", "0%", "70%", "10%", "90%"), strict=True):
        top.do(seat, "estimate", pick)
    assert top.view().prompts[0].odds.outcomes["success"] == "27/50"


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [
        ("for for against abstain abstain", "success"),
        ("for for against against against", "failure"),
        ("for for for for for", "major-success"),
    ],
)
def test_a_simple_majority_decides_without_dice(votes, outcome):
    top = argued(method="vote")
    top.do("umpire", "weigh", {})
    for seat, vote in zip(PLAYERS, votes.split(), strict=True):
        top.do(seat, "vote", vote)
    assert top.table.settled[-1].outcome == outcome
    assert not top.happened(e.DiceRolled)


def test_the_proposer_may_be_left_out_and_the_umpire_breaks_a_tie():
    top = argued(proposer_votes=False)
    top.do("umpire", "weigh", {"method": "vote"})
    for seat, vote in zip(PLAYERS[1:], ("for", "for", "against", "against"), strict=True):
        top.do(seat, "vote", vote)
    top.do("umpire", "break-tie", "for")
    assert top.table.settled[-1].succeeded


def test_a_ruling_gives_its_reason_and_returns_the_bonuses():
    top = argued()
    top.do("norvane", "spend-bonus", "norvane-intelligence")
    top.do("umpire", "weigh", {"method": "ruling", "private": "It suits the study"})
    top.do("umpire", "rule", {"outcome": "failure", "reason": "There is no envoy"})
    story = [line.text for line in top.story("calissa")]
    assert "The umpire rules it failure: There is no envoy" in story
    assert "It suits the study" not in str(top.events("norvane"))
    assert names(top, "norvane") == ["Intelligence"]

    top.do("calissa", "argue", "We protest")
    assert roll(top, 3, 4).rule == "weighted", "The next argument is back on the game's method"


def test_only_an_unopposed_argument_succeeds_without_a_roll():
    top = argued()
    top.do("umpire", "weigh", {"method": "unopposed"})
    assert top.table.settled[-1].succeeded
    top = argued()
    top.do("calissa", "speak-against", "No")
    assert refused(top, "umpire", "weigh", {"method": "unopposed"}) == "method"


def test_a_later_argument_cites_an_established_fact_but_never_a_secret_one():
    top = argued()
    roll(top, 3, 3)
    top.rule({"fact": {"text": "A secret", "seen_by": ["calissa"]}})
    public, secret = (str(fact.id) for fact in top.table.facts)
    assert refused(top, "calissa", "argue", {"action": "We talk", "cites": [secret]}) == "cite"
    top.do("calissa", "argue", {"action": "We talk", "cites": [public]})
    assert "Citing: We send an envoy. Talks begin." in top.story()[-1].details
    assert sources(roll(top, 3, 3)) == [("fact", 1)]


@pytest.mark.parametrize(("face", "outcome"), [(45, "success"), (46, "failure")])
def test_the_umpire_may_set_a_percentage(face, outcome):
    top = argued()
    top.do("umpire", "weigh", {"method": "percentage", "other": 1})
    top.do("umpire", "set-percentage", 35)
    top.load_dice(face)
    top.do("umpire", "throw", True)
    assert top.table.settled[-1].outcome == outcome


@pytest.mark.parametrize(("face", "outcome"), [(4, "success"), (3, "failure")])
def test_a_weak_rating_needs_five_less_its_modifiers(face, outcome):
    top = argued(method="rating")
    top.do("umpire", "weigh", {"other": 1})
    top.do("umpire", "rate", "weak")
    assert top.game.odds(top.prompt("umpire").id).chances["success"] == Fraction(1, 2)
    top.load_dice(face)
    top.do("umpire", "throw", True)
    assert top.table.settled[-1].outcome == outcome


@pytest.mark.parametrize("is_asked", [False, True])
def test_a_plain_failure_asks_for_results_only_if_the_scenario_says_so(is_asked):
    top = argued(results_of_failures=is_asked)
    top.do("umpire", "weigh", {})
    top.load_dice(1, 3)
    top.do("umpire", "throw", True)
    assert top.waiting == [("umpire", "results") if is_asked else ("calissa", "argue")]
