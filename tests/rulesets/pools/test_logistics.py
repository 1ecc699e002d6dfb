import pytest

from tests.rulesets.pools.war import War, refused


@pytest.mark.parametrize(("points", "bonus"), [(1, 1), (15, 3), (16, 4), (24, 4), (25, 5)])
def test_supply_is_the_baseline_and_the_square_root_of_logistics(points, bonus):
    war = War(west=(10, 30, points, 10, 50 - points), ussr=(10, 10, points, 10, 70 - points))
    assert war["west-supply"] == 7 + 21 + bonus
    assert war["ussr-supply"] == 2 * (16 + bonus)


def test_the_attackers_supply_is_finite_while_the_defenders_piles_up():
    war = War()
    war.commit(attack=30)
    war.bid(5, 1)
    assert (war["west-supply"], war["ussr-supply"]) == (32 - 30, 3 * 21)
    war.to_battle()
    with refused("attack", "from 0 to 2"):
        war.do("west", "attack", 3)
    with refused("counter-attack", "from 0 to 6"):
        war.do("ussr", "defend", 7)


def test_the_bonus_is_fixed_at_allocation_unless_the_house_says_otherwise():
    for follows, bonus in (("allocation", 5), ("maximum", 3)):
        war = War(supply={"bonus_follows": follows})
        war["ussr-logistics-maximum"] = 9
        war.bid(5, 1)
        assert war["ussr-supply"] == 42 + 16 + bonus


def test_the_other_house_rules_for_supply_can_be_changed():
    house = {
        "root_rounds": "up",
        "bonus_for_each": "nation",
        "opening_stockpile": 2,
        "attacker_receives": 50,
    }
    assert War(west=(19, 25, 17, 9, 30), supply=house)["west-supply"] == 2 * 38 + 19


@pytest.mark.parametrize(
    ("seat", "nation", "costs"),
    [("west", "uk", [2, 3, 4]), ("ussr", "ussr", [2, 3, 4]), ("west", "usa", [3, 3, 3])],
)
def test_replacements_grow_dearer_for_all_but_the_usa(seat, nation, costs):
    war, paid = War(), []
    for _ in costs:
        before = war[f"{seat}-logistics"]
        war.order(seat, {"buy-replacements": nation})
        paid.append(before - war[f"{seat}-logistics"])
    assert paid == costs


def test_replacements_must_be_paid_for():
    war = War(west=(20, 25, 2, 9, 44))
    with refused("replacements", "costs 3, and your Logistics pool holds 2"):
        war.order("west", {"buy-replacements": "usa"})


def test_the_defender_gathers_replacements_which_fill_gaps_and_then_wait():
    war = War()
    war.bid(5, 1)
    assert (war["ussr-replacements"], war["uk-replacements"]) == (8, 0)
    war["ussr-troops"], war["uk-troops"] = 55, 5
    war.order("west", {"buy-replacements": "uk"})
    war.to_battle()
    assert (war["ussr-troops"], war["ussr-replacements"], war["uk-troops"]) == (60, 3, 8)


def test_aircraft_come_on_schedule_and_cost_nothing():
    war, air = War(), []
    for _ in range(3):
        air.append((war["west-air"], war["ussr-air"]))
        war.bid(3, 1)
    assert air == [(8, 6), (10, 7), (11, 9)]
    assert (war["west-logistics"], war["ussr-logistics"]) == (16, 25)
