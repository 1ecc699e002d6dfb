import pytest

from domain import events as e
from tests.rulesets.pools.war import War, refused


def test_the_loss_grows_with_every_turn_without_the_initiative():
    war = War(dice=[2])
    assert war.pool("ussr-political-will") == (28, 30)
    war.skip_until("west", "bid")
    war.load_dice(5, 1)
    war.bid(2, 1)
    assert (war["ussr-political-will"], war["west-political-will"]) == (22, 30)
    war.bid(1, 2)
    war.bid(5, 1)
    assert war.dice_rolled("ussr/war-weariness") == [1, 2, 3]
    assert war.dice_rolled("west/war-weariness") == [1]


@pytest.mark.parametrize(("drains", "will"), [(True, 30 - 1 - 2 - 5), (False, 30)])
def test_lines_crossed_may_drain_will(drains, will):
    war = War(rules={"line_drains": drains})
    war.load_dice(1, 2, 5)
    war.report("vistula")
    assert war["ussr-political-will"] == will


@pytest.mark.parametrize(("face", "outcome"), [(2, "average-or-below"), (5, "above-average")])
def test_a_loss_is_told_with_its_odds(face, outcome):
    [told] = War(dice=[face]).happened(e.Resolved, rule="war-weariness")
    assert (told.seat, told.outcome) == ("ussr", outcome)
    assert told.odds == {"above-average": "1/3", "average-or-below": "2/3"}


def test_losing_conquered_ground_drains_nothing():
    war = War()
    war["front"] = 5
    war.report("weser")
    assert war.dice_rolled("west/line-drain") == [1]


def test_a_morale_card_incites_desertion_or_lowers_will():
    war = War()
    with refused("morale"):
        war.order("ussr", "stir-unrest")
    war["west-political-will"] = 0
    war["west-political-will"] = 0
    war.load_dice(5, 6)
    war.order("ussr", {"incite-desertion": "uk"})
    war.order("ussr", "stir-unrest")
    assert (war["uk-troops"], war.pool("west-political-will")) == (15 - 5, (24, 30))
    assert len(war.cards("ussr", "morale")) == 3 - 2
