import pytest

from tests.rulesets.pools.war import POOLS, SCENARIO, War, refused, shares
from tests.tabletop import Tabletop


@pytest.mark.parametrize("points", [(20, 20, 20, 20, 19), (20, 20, 20, 20, 21), (101, -1, 0, 0, 0)])
def test_exactly_100_points_are_shared(points):
    top = Tabletop(SCENARIO)
    with refused("allocation"):
        top.do("west", "allocate", shares(*points))
    assert top.waiting == [("west", "allocate"), ("ussr", "allocate")]


def test_each_pool_starts_full():
    war = War(west=(1, 2, 3, 4, 90))
    assert [war.pool(f"west-{pool}") for pool in POOLS] == [(n, n) for n in (1, 2, 3, 4, 90)]


@pytest.mark.parametrize(("soviet", "first"), [(24, "west"), (25, "west"), (26, "ussr")])
def test_more_initiative_starts_the_war_and_the_west_takes_a_tie(soviet, first):
    war = War(ussr=(10, soviet, 10, 10, 70 - soviet))
    assert war.attacker == war.table.marker("aggressor") == first


def test_a_bid_is_from_one_to_half_the_pool():
    war = War()
    war.skip_until("west", "bid")
    for bid in (0, 13):
        with refused("bid", "from 1 to 12"):
            war.do("west", "bid", bid)


def test_a_sealed_bid_is_cut_to_half_of_a_pool_that_has_shrunk():
    war = War()
    war.skip_until("west", "bid")
    war.do("west", "bid", 12)
    war["west-initiative"] = 9
    war.do("ussr", "bid", 5)
    assert (war.attacker, war["west-initiative"]) == ("ussr", 9 - 4)


def test_bids_are_revealed_only_when_both_are_in():
    war = War()
    war.skip_until("west", "bid")
    told = len(war.story("ussr"))
    war.do("west", "bid", 11)
    assert len(war.story("ussr")) == told
    war.do("ussr", "bid", 2)
    assert "Western Command reveals a bid of 11." in [line.text for line in war.story("observer")]


def test_both_pay_and_the_losing_bid_carries_over_until_it_wins():
    war = War()
    war.bid(6, 4)
    assert (war.attacker, war["west-initiative"], war["ussr-initiative"]) == ("west", 19, 6)
    assert war["ussr-carried-bid"] == 4
    war.bid(8, 3)
    assert (war.attacker, war["ussr-carried-bid"]) == ("west", 7)
    war.bid(5, 1)
    assert (war.attacker, war["ussr-carried-bid"], war["west-carried-bid"]) == ("ussr", 0, 5)
    assert war.table.marker("aggressor") == "west"


def test_a_tied_bid_leaves_the_initiative_where_it_is():
    war = War(west=(25, 10, 25, 10, 30), ussr=(20, 25, 16, 9, 30))
    war.bid(4, 4)
    assert (war.attacker, war["west-carried-bid"]) == ("ussr", 4)


def test_a_last_point_may_be_bid_and_that_exhausts_the_pool():
    war = War(ussr=(25, 1, 25, 10, 39))
    war.bid(1, 1)
    assert war.dice_rolled("ussr/initiative-exhaustion") == [2]
    assert war.pool("ussr-initiative") == (1, 1)


def test_the_house_rules_for_bids_can_be_changed():
    house = {
        "half_rounds": "up",
        "who_pays": "winner",
        "carry_over": "one-turn",
        "carry_over_counts_against_half": True,
        "tie_goes_to": "challenger",
    }
    war = War(bids=house)
    war.bid(13, 4)
    assert (war["west-initiative"], war["ussr-initiative"]) == (12, 10)
    war.skip_until("ussr", "bid")
    assert war.schema("ussr")["maximum"] == 5 - 4
    war.bid(6, 1)
    assert war["ussr-carried-bid"] == 1
    war.bid(2, 1)
    assert war.attacker == "ussr"
