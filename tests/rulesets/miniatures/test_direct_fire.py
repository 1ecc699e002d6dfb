"""Small arms and anti-tank fire, on the board and on a real table."""

import pytest

from domain import events as e
from domain.errors import Illegal, Malformed
from tests.rulesets.miniatures.skirmish import (
    RED_SQUAD,
    RED_TANK,
    SQUAD,
    TANK,
    TANKS,
    Skirmish,
    rifles,
    strip,
)

PARAS = "idf-platoon-1-paratroopers-1"
BLINDICIDE = "idf-platoon-1-blindicide"


@pytest.mark.parametrize(("inches", "dice"), [(9, 5), (9.1, 4), (18, 4), (18.1, 2), (36, 2)])
def test_smgs_add_a_die_at_close_range_and_lose_two_past_effective(inches, dice):
    top = Skirmish({"company": "paratroop"}, {PARAS: 10, RED_SQUAD: 10 + inches})
    top.turn_up("idf-platoon-1").order("fire", target=RED_SQUAD)
    assert top.dice_for("fire") == [dice]


def test_fire_that_is_split_gains_the_extra_die_once():
    top = Skirmish({"company": "paratroop"}, {PARAS: 10, RED_SQUAD: 15}).turn_up("idf-platoon-1")
    for faces in ((1, 1), (1,), (1,), (1,)):
        top.order("fire", *faces, target=RED_SQUAD, actions=1)
    assert top.dice_for("fire") == [2, 1, 1, 1]


@pytest.mark.parametrize(("men", "inches", "dice"), [(8, 5, 3), (8, 30, 3), (5, 5, 2), (4, 5, 1)])
def test_rifles_roll_a_die_for_each_action_at_any_range(men, inches, dice):
    top = Skirmish(pieces={SQUAD: 10, RED_SQUAD: 10 + inches})
    top.give(SQUAD, men=men)
    top.turn_up("idf-platoon-1").order("fire", target=RED_SQUAD)
    assert top.dice_for("fire") == [dice]


@pytest.mark.parametrize("traits", [{"men": 3}, {"men": 6, "shock": 7}])
def test_a_squad_that_is_too_weak_or_pinned_does_nothing(traits):
    top = Skirmish(pieces={SQUAD: 10, RED_SQUAD: 15})
    top.give(SQUAD, **traits)
    assert top.turn_up("idf-platoon-1").offered() == []


def test_each_hit_is_a_near_miss_a_shock_or_a_kill():
    top = Skirmish(pieces={SQUAD: 10, RED_SQUAD: 15}).turn_up("idf-platoon-1")
    top.order("fire", 6, 6, 6, 1, 2, 3, 4, 5, 6, target=RED_SQUAD)
    assert (top.trait(RED_SQUAD, "men"), top.trait(RED_SQUAD, "shock")) == (6, 2)


@pytest.mark.parametrize(("kind", "hits"), [("hill", 4), ("woods", 3), ("town", 2)])
def test_cover_cuts_the_hits(kind, hits):
    top = Skirmish(pieces={SQUAD: 10, RED_SQUAD: 15}, terrain=[strip(kind, 14, 20)])
    top.turn_up("idf-platoon-1").order("fire", 4, 4, 4, target=RED_SQUAD)
    assert top.dice_for("effect-of-hits") == [hits]


def test_fire_needs_range_and_a_line_of_sight():
    behind, far = "opponent-platoon-1-riflemen-2", "opponent-platoon-1-riflemen-3"
    pieces = {SQUAD: 40, RED_SQUAD: 42, behind: 50, far: 3}
    top = Skirmish(pieces=pieces, terrain=[strip("hill", 44, 46)]).turn_up("idf-platoon-1")
    with pytest.raises(Illegal, match="can't see"):
        top.order("fire", target=behind)
    with pytest.raises(Illegal, match="further than 36"):
        top.order("fire", target=far)


def test_troops_break_with_more_than_two_shock_a_man():
    top = Skirmish(pieces={SQUAD: 10, RED_SQUAD: 15})
    top.give(RED_SQUAD, men=2, shock=4)
    top.turn_up("idf-platoon-1").order("fire", 1, 1, 1, 3, target=RED_SQUAD)
    assert (top.last("loss").outcome, RED_SQUAD in top.table.pieces) == ("broken", False)


def test_three_actions_are_an_aimed_shot_a_reload_and_a_snap_shot():
    top = Skirmish(pieces={BLINDICIDE: 10, RED_TANK: 20}).turn_up("idf-platoon-1")
    top.order("anti-tank", 1, 2, target=RED_TANK)
    top.order("anti-tank", 2, 4, target=RED_TANK)
    shots = top.happened(e.Resolved, rule="anti-tank")
    assert [(s.inputs["shot"], s.inputs["score"]) for s in shots] == [("aimed", 3), ("snap", 4)]
    assert top.offered() == []


def test_a_team_that_has_moved_has_no_time_to_reload():
    top = Skirmish(pieces={BLINDICIDE: 10, RED_TANK: 20}).turn_up("idf-platoon-1")
    top.order("move", 1, to="200,200", actions=1)
    top.order("anti-tank", 1, 2, target=RED_TANK)
    assert "move" in top.offered()
    assert "anti-tank" not in top.offered()


def test_a_double_leaves_one_round_for_the_rest_of_the_game():
    top = Skirmish(pieces={BLINDICIDE: 10, RED_TANK: 20}).turn_up("idf-platoon-1")
    top.order("anti-tank", 2, 2, target=RED_TANK)
    top.next_turn("idf-platoon-1").order("anti-tank", 1, 1, target=RED_TANK)
    assert "anti-tank" not in top.offered()
    assert "move" in top.next_turn("idf-platoon-1").offered()
    assert "anti-tank" not in top.offered()


def test_a_double_costs_a_tank_nothing():
    top = Skirmish(rifles(TANKS), {TANK: 10, RED_TANK: 20}).turn_up("idf-tank-platoon")
    top.order("anti-tank", 1, 1, target=RED_TANK)
    assert top.happened(e.Resolved, rule="ammunition") == []


def test_each_roll_of_a_shot_is_told_with_its_odds():
    """Close assault's three dice score on 3 and up from behind, and a jeep has no armour."""
    jeep = "idf-reconnaissance-jeep-1"
    top = Skirmish(rifles("reconnaissance"), {jeep: 30, RED_SQUAD: 27})
    top.turn_up("opponent-platoon-1").order("anti-tank", 3, 4, 1, 1, 1, target=jeep)
    assert top.last("anti-tank").odds == {"hit": "5/6", "miss": "1/6"}
    strike = {"unharmed": "1/27", "shaken": "2/9", "immobilised": "4/9", "destroyed": "8/27"}
    assert (top.last("strike").seat, top.last("strike").odds) == ("opponent", strike)


def test_each_roll_of_rifle_fire_is_told_with_its_odds():
    """One die, less 1 for Shock, must reach 3. Each face of a hit's die is one of three things."""
    top = Skirmish(pieces={SQUAD: 10, RED_SQUAD: 15})
    top.give(SQUAD, shock=1)
    top.turn_up("idf-platoon-1").order("fire", 4, 1, target=RED_SQUAD, actions=1)
    assert top.last("fire").odds == {"hit": "1/2", "miss": "1/2"}
    assert top.last("hits").odds == {"kills": "1/3", "shock": "1/3", "near-miss": "1/3"}


def test_each_106mm_has_its_own_card_and_reaches_24_inches():
    jeep, other = "idf-mobile-anti-tank-jeep-106mm-2", "idf-mobile-anti-tank-jeep-106mm-3"
    top = Skirmish(rifles("mobile-anti-tank"), {jeep: 10, other: 12, RED_TANK: 34.1})
    assert "anti-tank" not in top.turn_up(jeep).offered()
    top.put({RED_TANK: 34})
    top.order("anti-tank", 5, 6, target=RED_TANK)
    assert (top.dice_for("strike"), top.dice_for("armour")) == ([11], [6])


@pytest.mark.parametrize(
    ("firer", "aspect", "outcome"),
    [
        ((20, 20), "front", "shaken"),
        ((30, 30), "side", "immobilised"),
        ((40, 20), "rear", "destroyed"),
    ],
)
def test_strike_against_armour(firer, aspect, outcome):
    top = Skirmish(pieces={BLINDICIDE: firer, RED_TANK: 30}).turn_up("idf-platoon-1")
    strike, armour = (1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 4, 5)
    top.order("anti-tank", 3, 4, *strike, *armour, target=RED_TANK)
    assert (top.last("strike").inputs["aspect"], top.last("strike").outcome) == (aspect, outcome)
    assert (RED_TANK in top.table.pieces) == (outcome != "destroyed")


@pytest.mark.parametrize(("shock", "stays"), [(2, True), (3, False)])
def test_a_tank_crew_bails_out_past_its_morale_of_three(shock, stays):
    top = Skirmish(rifles(TANKS), {TANK: 10, RED_TANK: 20})
    top.give(TANK, shock=shock)
    top.turn_up("opponent-tank-platoon")
    top.order("anti-tank", 3, 4, 5, *[1] * 9, *[1] * 16, target=TANK)
    assert (TANK in top.table.pieces) == stays


def test_a_real_table_gives_the_range_the_cover_and_the_dice():
    pieces = {PARAS: 10, RED_SQUAD: 65}
    top = Skirmish(
        {"company": "paratroop"}, pieces, [strip("hill", 30, 40)], options={"measuring": "tape"}
    )
    top.turn_up("idf-platoon-1")
    with pytest.raises(Malformed, match="range"):
        top.order("fire", target=RED_SQUAD)
    with pytest.raises(Illegal, match="further than 36"):
        top.order("fire", target=RED_SQUAD, range=37)
    top.send("umpire", type="dice", source="table")
    top.order("fire", target=RED_SQUAD, range=7, cover="hard")
    top.do("idf", "roll", [1, 2, 3, 4, 5])
    top.do("idf", "roll", [3, 6])
    assert (top.trait(RED_SQUAD, "men"), top.trait(RED_SQUAD, "shock")) == (7, 1)
    assert any("The tape says 7 inches" in line.text for line in top.story("observer"))


def test_a_real_table_gives_the_aspect_and_the_objectives():
    top = Skirmish(pieces={BLINDICIDE: 10, RED_TANK: 60})
    top.rule({"marker": {"measuring": "tape"}})
    top.turn_up("idf-platoon-1")
    top.order("anti-tank", 3, 4, *[3] * 6, *[1] * 6, target=RED_TANK, range=8, aspect="rear")
    assert RED_TANK not in top.table.pieces
    top.turn_up("time-out").do("umpire", "objectives", {"hold-village": "idf"})
    assert (top.table.track("idf-points"), top.table.track("opponent-points")) == (3, 4)
