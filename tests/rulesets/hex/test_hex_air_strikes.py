import pytest

from domain import events as e
from tests.rulesets.hex.positions import (
    BENGHAZI,
    DESERT,
    FAR_AWAY,
    HEX,
    SIRT,
    TRIPOLI,
    attack,
    move,
    offered,
    pass_until_turn,
    position,
    powers,
    refused,
    scores,
    standing,
)

TWELVE = "m" * 12


def strike(top, place, die):
    top.skip_until("gaddafi", "air-strike")
    top.load_dice(die)
    top.do("gaddafi", "air-strike", place)


def is_grounded(top):
    return top.table.marker("no-fly-zone") == ["gaddafi"]


@pytest.mark.parametrize(("die", "left"), [(1, 12), (3, 12), (4, 11), (5, 11), (6, 10)])
def test_gaddafi_has_one_strike_a_turn_read_on_its_own_column(die, left):
    top = position({BENGHAZI: TWELVE}, {TRIPOLI: "a"})
    strike(top, BENGHAZI, die)
    assert len(standing(top, "rebels", BENGHAZI)) == left
    assert (top.table.turn, top.waiting) == (2, [("rebels", "move")])
    assert [asked.seat for asked in top.happened(e.PromptOpened, kind="air-strike")] == ["gaddafi"]


def test_the_targets_are_rebel_hexes_and_the_odds_are_shown_first():
    top = position({BENGHAZI: TWELVE, FAR_AWAY: "m"}, {TRIPOLI: "a"})
    top.skip_until("gaddafi", "air-strike")
    assert offered(top, "gaddafi")["enum"] == [BENGHAZI, FAR_AWAY]
    odds = top.view("gaddafi").prompts[0].odds.outcomes
    assert odds == {"none-lost": "1/2", "1-lost": "1/3", "2-lost": "1/6"}
    refused(top, "gaddafi", "air-strike", TRIPOLI, rule="air-strike", saying="enemy pieces")


def test_a_strike_on_a_contested_hex_harms_only_the_rebels_there():
    top = position({BENGHAZI: TWELVE, SIRT: "m"}, {SIRT: "aaa"})
    strike(top, SIRT, 6)
    assert powers(top) == (24, 12)


def test_the_owner_of_a_mixed_stack_picks_the_loss():
    top = position({BENGHAZI: f"a{TWELVE}"}, {TRIPOLI: "a"})
    strike(top, BENGHAZI, 4)
    top.do("rebels", "air-strike-losses", ["ra1"])
    assert powers(top) == (24, 4)


def test_a_house_rule_puts_the_strike_before_movement():
    top = position(
        {BENGHAZI: TWELVE}, {TRIPOLI: "a"}, house={"air_strikes_come": "before-movement"}
    )
    top.do("rebels", "move", None)
    assert top.waiting == [("gaddafi", "air-strike")]


@pytest.mark.parametrize(("points", "grounded"), [(75, False), (76, True)])
def test_the_no_fly_zone_begins_above_75_points(points, grounded):
    top = position({FAR_AWAY: TWELVE}, {TRIPOLI: "a"})
    top.rule({"track": {"track": "gaddafi-points", "to": points}})
    assert (scores(top), is_grounded(top)) == ((0, points), grounded)


@pytest.mark.parametrize(("power", "grounded"), [(21, False), (20, True)])
def test_the_no_fly_zone_begins_at_rebel_power_20(power, grounded):
    top = position({FAR_AWAY: "m"}, {TRIPOLI: "a"}, piece_types={"militia": {"power": power}})
    assert (powers(top), is_grounded(top)) == ((power, 4), grounded)


def test_a_city_taken_in_mid_turn_grounds_that_turns_strike_and_all_later_ones():
    gaddafi = {TRIPOLI: "a", BENGHAZI: "a", "Ghadamis": "a", "0906": "a"}
    top = position({FAR_AWAY: TWELVE}, gaddafi)
    top.skip_until("gaddafi", "move")
    assert (scores(top), is_grounded(top)) == ((0, 75), False)
    move(top, "gaddafi", "ga4", HEX["Houn"])
    assert (scores(top), is_grounded(top)) == ((0, 80), True)
    move(top, "gaddafi", "ga1", "0602")
    pass_until_turn(top, 4)
    assert (scores(top), is_grounded(top)) == ((0, 50), True)
    assert not top.happened(e.PromptOpened, kind="air-strike")
    assert len(top.happened(e.Resolved, rule="no-fly-zone")) == 1


def test_the_strike_that_cuts_rebel_power_to_20_is_the_last_though_they_recover():
    top = position({BENGHAZI: TWELVE}, {TRIPOLI: "a"})
    strike(top, BENGHAZI, 4)
    assert (powers(top), is_grounded(top)) == ((22, 4), False)
    strike(top, BENGHAZI, 4)
    assert (powers(top), is_grounded(top)) == ((20, 4), True)
    pass_until_turn(top, 5)
    assert (powers(top), is_grounded(top)) == ((30, 4), True)
    pass_until_turn(top, 7)
    assert len(top.happened(e.PromptOpened, kind="air-strike")) == 2


def test_losses_that_defectors_make_good_in_the_same_battle_bring_no_zone():
    top = position({DESERT: TWELVE}, {DESERT: "mmmm"})
    assert attack(top, "rebels", DESERT, 2).outcome == "exchange"
    assert (powers(top), is_grounded(top)) == ((24, 0), False)


def test_the_umpire_can_impose_the_zone_and_lift_it():
    top = position({BENGHAZI: TWELVE}, {TRIPOLI: "a"})
    top.skip_until("gaddafi", "air-strike")
    top.rule({"marker": {"no-fly-zone": ["gaddafi"]}})
    assert top.waiting == [("rebels", "move")]
    top.rule({"marker": {"no-fly-zone": []}})
    strike(top, BENGHAZI, 4)
    assert powers(top) == (22, 4)
