import pytest

from tests.rulesets.pools.war import BLANK, POOLS, War

WILL = "political-will"


def at_the_worked_example(**house):
    """An Initiative pool of 25 hits zero for the second time, and the dice show 2, 3 and 5."""
    war = War(**house)
    war["west-initiative"] = 0
    war.load_dice(2, 3, 5)
    war["west-initiative"] = 0
    assert war.dice_rolled("west/initiative-exhaustion") == [2, 3]
    return war


@pytest.mark.parametrize(
    ("two", "five", "initiative", "will"),
    [("initiative", WILL, 23, 25), ("initiative", "initiative", 18, 30), (WILL, WILL, 25, 23)],
)
def test_the_worked_example(two, five, initiative, will):
    war = at_the_worked_example()
    war.do("west", "assign-dice", {"die-1": two, "die-3": five})
    assert war.pool("west-initiative") == (initiative, initiative)
    assert war.pool("west-political-will") == (will, will)


@pytest.mark.parametrize("pool", POOLS[:4])
def test_each_pool_refreshes_to_its_current_maximum(pool):
    war = War(west=(20, 20, 20, 20, 20))
    war.load_dice(6, 1)
    war[f"west-{pool}"] = 0
    war.do("west", "assign-dice", {"die-1": pool, "die-2": WILL})
    war[f"west-{pool}"] = 0
    assert (war.pool(f"west-{pool}"), war["west-political-will"]) == ((14, 14), 19)


def test_the_last_point_spent_must_be_seen_to_before_the_next_order():
    war = War(west=(1, 25, 16, 9, 49))
    war.load_dice(5, 4)
    war.order("west", "draw-card")
    assert [kind for seat, kind in war.waiting if seat == "west"] == ["assign-dice"]
    assert [prompt.kind for prompt in war.view("ussr").prompts] == ["order"]


def test_exhausted_will_refreshes_gives_morale_cards_and_wears_down_all_five_pools():
    war = War()
    war.load_dice(1, 2, 3, 5, 6)
    war["west-political-will"] = 0
    assert [war.pool(f"west-{pool}") for pool in POOLS] == [(n, n) for n in (19, 23, 16, 4, 24)]
    held = [len(war.cards("ussr", "morale"))]
    for _ in range(4):
        war["west-political-will"] = 0
        held.append(len(war.cards("ussr", "morale")))
    assert held == [1, 3, 6, 10, 15]


def test_a_cascade_runs_from_will_to_a_pool_and_back():
    war = War(west=(20, 25, 16, 33, 6))
    war["west-logistics"] = 2
    war.load_dice(BLANK, BLANK, 2, BLANK, BLANK, 6, 4)
    war["west-political-will"] = 0
    assert war.pool("west-logistics") == (14, 14)
    war.do("west", "assign-dice", {"die-1": WILL})
    assert war.pool("west-political-will") == (0, 0)
    assert len(war.cards("ussr", "morale")) == 1 + 2


@pytest.mark.parametrize("face", [1, 2, 6])
@pytest.mark.parametrize("past_zero", ["dropped", "carried"])
@pytest.mark.parametrize("lower", ["maximum-and-value", "maximum"])
def test_a_cascade_ends_whatever_the_dice(face, past_zero, lower):
    war = War(west=(1, 2, 3, 4, 90), exhaustion={"loss_past_zero": past_zero, "dice_lower": lower})
    war.load_dice(*[face] * 10_000)
    for _ in range(100):
        war["west-political-will"] = 0
        while ("west", "assign-dice") in war.waiting:
            war.send("umpire", type="skip", prompt=max(war.state.prompts), reason="On")
        if war["west-political-will-maximum"] == 0:
            break
    assert [war.pool(f"west-{pool}") for pool in POOLS] == [(0, 0)] * 5
    assert sorted(war.waiting) == [("ussr", "order"), ("west", "order")]


def test_a_pool_allocated_nothing_is_exhausted_every_turn_and_its_dice_fall_on_will():
    war = War(west=(0, 25, 16, 9, 50), dice=(5, 2))
    assert war.pool("west-political-will") == (43, 43)
    war.bid(5, 1)
    war.bid(5, 1)
    assert war.dice_rolled("west/alternate-history-exhaustion") == [2, 3, 4]


def test_a_pool_worn_away_is_gone_for_good():
    war = War(west=(20, 25, 16, 5, 34))
    war.load_dice(6, BLANK)
    war["west-military-capability"] = 0
    war.do("west", "assign-dice", {"die-1": "military-capability"})
    war.bid(5, 1)
    assert war.pool("west-military-capability") == (0, 0)
    assert war.dice_rolled("west/military-capability-exhaustion") == [2, 3, 4]


def test_will_that_is_gone_gives_more_morale_cards_every_turn():
    war = War(west=(25, 25, 25, 25, 0))
    held = [len(war.cards("ussr", "morale"))]
    for _ in range(2):
        war.bid(5, 1)
        held.append(len(war.cards("ussr", "morale")))
    assert held == [1, 3, 6]


def test_loss_past_zero_is_dropped_unless_the_house_carries_it():
    for past_zero, will in (("dropped", 4), ("carried", 2)):
        war = War(ussr=(25, 10, 25, 36, 4), dice=[6], exhaustion={"loss_past_zero": past_zero})
        assert war.pool("ussr-political-will") == (will, 4)


def test_the_other_house_rules_for_exhaustion_can_be_changed():
    house = {
        "dice_lower": "maximum",
        "loss_of_will_lowers": "maximum-and-value",
        "exhausted_will_rolls": "once-for-all",
        "pool_allocated_nothing": "idle",
    }
    war = War(west=(0, 25, 25, 20, 30), dice=[5], exhaustion=house)
    assert war.pool("ussr-political-will") == (25, 25)
    war["west-logistics"] = 7
    war.load_dice(2)
    war["west-political-will"] = 0
    pools = [war.pool(f"west-{pool}") for pool in POOLS]
    assert pools == [(0, 0), (23, 23), (7, 23), (18, 18), (28, 28)]
    assert war.dice_rolled("alternate-history-exhaustion") == []
