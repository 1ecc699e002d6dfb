import pytest

from domain import events as e
from tests.rulesets.matrix.seminar import roll, strait
from tests.tabletop import Tabletop
from tests.test_every_scenario import assert_is_worded


def test_the_umpire_calls_on_anybody_and_may_pass_over_a_turn():
    top = strait(order="free", event_deck=None)
    for deed in ({"argument": "islanders"}, "next-turn", "next-turn", {"argument": "islanders"}):
        top.do("umpire", "give-floor", deed)
        if deed != "next-turn":
            top.do("islanders", "argue", "We put to sea")
            roll(top, 3, 3)
    top.do("umpire", "give-floor", {"closing": "union"})
    top.do("union", "argue-closing", "We kept the peace")
    roll(top, 6, 6)
    top.do("umpire", "give-floor", "verdict")

    heard = [(made.turn, made.seat) for made in top.table.settled]
    assert heard == [(1, "islanders"), (3, "islanders"), (3, "union")]
    assert top.waiting == [("umpire", "verdict")]


def test_a_bot_umpire_hears_everybody_who_has_not_spoken():
    top = strait(order="free", turns=2, triggers=[])
    top.do("umpire", "give-floor", {"argument": "union"})
    top.autoplay()
    called = [each.about["seat"] for each in top.happened(e.PhaseStarted, phase="argument")]
    in_order = ["norvane", "calissa", "union", "shippers", "islanders"]
    assert called == ["union", "norvane", "calissa", "shippers", "islanders", *in_order]
    assert top.state.ending


@pytest.mark.parametrize("seed", range(4))
def test_random_play_in_a_free_order_verifies(seed):
    everybody = ("norvane", "calissa", "union", "shippers", "islanders", "umpire")
    options = {"order": "free"}
    top = Tabletop("strait-crisis", seed=seed, options=options, at_random=everybody).autoplay(2000)
    top.assert_verifies()
    assert_is_worded(top)
