from collections import Counter
from fractions import Fraction

import pytest

from domain import events as e
from domain.errors import Malformed
from tests.rulesets.pools.war import BLANK, SCENARIO, War
from tests.tabletop import Tabletop

SOVIETS_FIRST = {"west": (25, 10, 25, 10, 30), "ussr": (20, 25, 16, 9, 30)}

# 48 western troops and 8 air, against 60 Soviet troops, 6 air and the defender's 4.
WESTERN_DICE, SOVIET_DICE = 16 + 8, 20 + 6 + 4


def scoring(points, dice):
    faces = [5] * (points // 5) + [1] * (points % 5)
    return faces + [BLANK] * (dice - len(faces))


def fight(attack, defence, counter_attack=0):
    war = War()
    war.commit(defence=counter_attack)
    war.load_dice(*scoring(attack, WESTERN_DICE), *scoring(defence, SOVIET_DICE + counter_attack))
    war.do("umpire", "battle", "roll")
    return war


def test_each_supply_token_is_an_effect_die_and_the_defender_has_an_advantage():
    war = War()
    war.commit(attack=12, defence=5)
    war.do("umpire", "battle", "roll")
    assert war.battle_dice("west") == {"troops": 16, "air": 8, "supply": 12}
    assert war.battle_dice("ussr") == {"troops": 20, "air": 6, "supply": 5, "defence": 4}
    assert war.dice_rolled("battle") == [36, 35]
    assert (war["west-supply"], war["ussr-supply"]) == (32 - 12, 42 - 5)


@pytest.mark.parametrize(
    ("attack", "defence", "counter_attack", "line"),
    [
        (29, 10, 0, "elbe"),
        (30, 10, 0, "oder"),
        (50, 10, 0, "vistula"),
        (100, 0, 0, "vistula"),
        (0, 60, 0, "elbe"),
        (0, 19, 1, "elbe"),
        (0, 60, 1, "weser"),
    ],
)
def test_the_margin_moves_the_front(attack, defence, counter_attack, line):
    assert fight(attack, defence, counter_attack).table.pieces["front"].place == line


def test_points_cause_casualties():
    war = fight(attack=59, defence=100)
    assert (war["ussr-troops"], war["ussr-air"]) == (60 - 2, 6 - 1)
    assert (war["uk-troops"], war["usa-troops"], war["west-air"]) == (15 - 1, 33 - 4, 8 - 2)


def test_the_odds_are_shown_before_the_roll():
    war = War(battle={"margin_per_line": 5, "defence_dice": 0})
    for track in ("uk-troops", "ussr-troops", "west-air"):
        war[track] = 0
    war["usa-troops"], war["ussr-replacements"] = 3, 0
    war.commit()
    [prompt] = war.view("observer").prompts
    assert Fraction(prompt.odds.outcomes["advance"]) == Fraction(2, 6)


def test_the_result_cites_both_sides_dice():
    war = fight(attack=30, defence=10)
    [result] = war.happened(e.Resolved, rule="battle")
    dice = {event.n: event.data for event in war.events()}
    assert [len(dice[n].faces) for n in result.rolls] == [WESTERN_DICE, SOVIET_DICE]
    assert (result.seat, sum(map(Fraction, result.odds.values()))) == ("west", 1)


def test_the_umpire_may_report_battles_fought_elsewhere():
    war = War()
    war.commit(attack=10)
    war.report({"front": "oder", "uk-troops-lost": 4, "ussr-air-lost": 2, "account": "Rain."})
    assert (war["front"], war["uk-troops"], war["ussr-air"], war["west-supply"]) == (4, 11, 4, 22)
    assert war.dice_rolled("battle") == []
    assert "Rain." in [line.text for line in war.story("observer")]


def test_a_scenario_may_always_report_or_never_ask():
    elsewhere = War(battle={"fought": "elsewhere"})
    elsewhere.commit()
    with pytest.raises(Malformed):
        elsewhere.do("umpire", "battle", "roll")
    by_house_rule = War(battle={"fought": "by-house-rule"})
    by_house_rule.commit()
    assert by_house_rule.table.phase == "bidding"


@pytest.mark.parametrize(
    ("pools", "line", "winner", "rule"),
    [
        ({}, "bug", "west", "crossed-the-map"),
        ({}, "rhine", "ussr", "aggressor-overrun"),
        (SOVIETS_FIRST, "rhine", "ussr", "crossed-the-map"),
        (SOVIETS_FIRST, "bug", "west", "aggressor-overrun"),
    ],
)
def test_crossing_the_map_wins(pools, line, winner, rule):
    war = War(**pools)
    war.report(line)
    assert (war.state.ending.winner, war.state.ending.rule) == (winner, rule)
    assert len(war.happened(e.Resolved, rule=rule)) == 1


@pytest.mark.parametrize(("pools", "line", "winner"), [({}, 5, "ussr"), (SOVIETS_FIRST, 1, "west")])
def test_the_aggressor_loses_if_it_has_not_crossed_after_eight_turns(pools, line, winner):
    war = War(**pools)
    war["front"] = line
    for _ in range(7):
        war.bid(1, 1)
    war.commit()
    war.do("umpire", "battle", "roll")
    assert (war.table.turn, war.state.ending.winner) == (8, winner)


def test_a_ruling_on_the_front_moves_its_marker_and_can_end_the_game():
    war = War()
    war["front"] = 1
    assert war.table.pieces["front"].place == "ems"
    war["front"] = 6
    assert war.state.ending.winner == "west"


@pytest.mark.seeded
def test_each_side_wins_operation_unthinkable_in_some_bot_games(soak):
    endings, turns = Counter(), Counter()
    for seed in range(200 if soak else 6):
        top = Tabletop(SCENARIO, seed=seed).autoplay()
        if soak:
            top.assert_verifies()
        endings[top.state.ending.winner, top.state.ending.rule] += 1
        turns[top.table.turn] += 1
    print(sorted(endings.items()), "games by last turn:", sorted(turns.items()))
    assert {winner for winner, _ in endings} == {"west", "ussr"}
