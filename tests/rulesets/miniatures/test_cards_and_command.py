"""Activation, Big Men, movement, the special cards and victory."""

import pytest

from domain.errors import Illegal
from tests.rulesets.miniatures.skirmish import (
    BIG_MAN,
    RED_SQUAD,
    RED_TANK,
    SQUAD,
    TANK,
    TANKS,
    Skirmish,
    at,
    rifles,
    strip,
)

SECOND, THIRD = "idf-platoon-1-regulars-2", "idf-platoon-1-regulars-3"


def place(top, piece):
    return top.table.pieces[piece].place


@pytest.mark.parametrize(
    ("terrain", "shock", "reaches"), [([], 0, 22), ([], 2, 20), (["woods"], 0, 19)]
)
def test_each_action_is_a_d6_of_movement(terrain, shock, reaches):
    top = Skirmish(pieces={SQUAD: 10}, terrain=[strip(kind, 12, 14) for kind in terrain])
    top.give(SQUAD, shock=shock)
    top.turn_up("idf-platoon-1").order("move", 3, 4, 5, to=at(60))
    assert place(top, SQUAD) == at(reaches)


def test_a_move_shows_how_far_the_actions_that_are_left_can_take_a_piece():
    def reach():
        move = next(kind for kind in top.schema("idf")["oneOf"] if kind["title"] == "Move")
        shown = move["properties"]["move"]["properties"]["to"]["x-reaches"][SQUAD]
        return shown["at"][0] / 10, shown["usual"] / 10, shown["most"] / 10

    top = Skirmish(pieces={SQUAD: 10}).turn_up("idf-platoon-1")
    assert reach() == (10, 10.5, 18)
    top.order("move", 4, to=at(60), actions=1)
    top.give(SQUAD, shock=1)
    assert reach() == (14, 6, 11)


def test_a_piece_acts_once_a_turn_and_time_out_begins_another():
    top = Skirmish(pieces={SQUAD: 10, BIG_MAN: 11}).turn_up(BIG_MAN)
    top.order("move", 1, to=at(60), pieces=[SQUAD], actions=1)
    with pytest.raises(Illegal):
        top.turn_up("idf-platoon-1").order("move", to=at(60), pieces=[SQUAD])
    top.next_turn("idf-platoon-1").order("move", 1, 1, 1, to=at(60), pieces=[SQUAD])
    assert (top.table.turn, place(top, SQUAD)) == (2, at(14))


@pytest.mark.parametrize(("level", "radius"), [(1, 3), (2, 6), (3, 9), (4, 12)])
def test_a_big_mans_initiatives_and_reach(level, radius):
    top = Skirmish(pieces={BIG_MAN: 10, SQUAD: 10 + radius, SECOND: 10.1 + radius})
    top.give(BIG_MAN, level=level)
    top.give(SQUAD, shock=6)
    top.turn_up(BIG_MAN)
    with pytest.raises(Illegal):
        top.order("move", to=at(60), pieces=[SECOND])
    top.order("remove-shock", target=SQUAD, initiatives=4)
    assert top.trait(SQUAD, "shock") == 6 - level
    assert "remove-shock" not in top.offered()


def test_each_piece_that_a_big_man_activates_takes_an_initiative():
    top = Skirmish(pieces={BIG_MAN: 10, SQUAD: 11, SECOND: 12, THIRD: 13}).turn_up(BIG_MAN)
    with pytest.raises(Illegal, match="he has 2 left"):
        top.order("move", to=at(60), pieces=[SQUAD, SECOND, THIRD])
    top.order("move", to=at(60), pieces=[SQUAD, SECOND])
    with pytest.raises(Illegal):
        top.order("move", to=at(60), pieces=[THIRD])


def test_passengers_ride_dismount_and_mount_again():
    truck = "idf-platoon-1-truck-2"
    top = Skirmish(rifles(vehicles="truck"), {SQUAD: 10, truck: 10, SECOND: 22})
    top.turn_up("idf-platoon-1").order("move", 2, 2, 2, to=at(60), pieces=[truck])
    assert place(top, SQUAD) == place(top, truck) == at(22)
    top.put({SECOND: 24})
    with pytest.raises(Illegal, match="no room"):
        top.order("mount", target=truck, piece=SECOND)
    top.order("dismount")
    top.order("mount", target=truck, piece=SECOND)
    assert (top.trait(SQUAD, "aboard"), top.trait(SECOND, "aboard")) == (None, truck)


@pytest.mark.parametrize("card", ["idf-armoured-bonus-move", "idf-rapid-deployment"])
def test_a_bonus_move_is_on_top_of_a_tanks_own_go(card):
    top = Skirmish(rifles(TANKS), {TANK: 10, SQUAD: 5})
    top.turn_up("idf-tank-platoon").order("move", 1, 1, 1, to=at(60))
    assert top.turn_up(card).offered() == ["move"]
    with pytest.raises(Illegal):
        top.order("move", to=at(60), pieces=[SQUAD])
    top.order("move", 3, 3, to=at(60), pieces=[TANK])
    assert (place(top, TANK), top.offered()) == (at(10 + 6 + 8), [])


def test_rapid_deployment_may_move_a_blind():
    top = Skirmish(rifles(TANKS), {TANK: 10}).turn_up("idf-rapid-deployment")
    top.order("move", 3, 4, to=at(60, 0), pieces=["idf-blind-1"])
    assert place(top, "idf-blind-1") == at(7, 0)


def test_armoured_bonus_fire_is_one_aimed_shot_by_one_tank():
    top = Skirmish(rifles(TANKS), {TANK: 10, "idf-tank-platoon-shot-2": 11, RED_TANK: 30})
    top.turn_up("idf-armoured-bonus-fire").order("anti-tank", 1, 2, target=RED_TANK)
    assert (top.last("anti-tank").inputs["shot"], top.dice_for("the-shot")) == ("aimed", [2])
    assert top.offered() == []
    assert "anti-tank" in top.turn_up("idf-tank-platoon").offered()


@pytest.mark.parametrize(("face", "can_move"), [(1, False), (2, True)])
def test_vehicle_breakdown(face, can_move):
    top = Skirmish(rifles(TANKS), {TANK: 10, "idf-tank-platoon-shot-2": 12})
    top.turn_up("idf-vehicle-breakdown").load_dice(face)
    top.do("opponent", "vehicle-breakdown", TANK)
    top.rule({"remove": {"piece": "idf-tank-platoon-shot-2"}})
    assert ("move" in top.turn_up("idf-tank-platoon").offered()) == can_move


def test_dynamic_leader_gives_a_big_man_his_initiatives_again():
    top = Skirmish(pieces={BIG_MAN: 10, SQUAD: 11})
    top.give(SQUAD, shock=5)
    for card in (BIG_MAN, "idf-dynamic-leader"):
        top.turn_up(card).order("remove-shock", target=SQUAD, initiatives=2)
    assert top.trait(SQUAD, "shock") == 1


def test_the_reconnaissance_bonus_moves_every_reconnaissance_unit_and_no_other():
    scouts = ["idf-reconnaissance-jeep-4", "idf-reconnaissance-b-jeep-4"]
    roster = rifles("reconnaissance", {"unit": "reconnaissance", "from": "brigade"})
    top = Skirmish(roster, {scouts[0]: 10, scouts[1]: 20, SQUAD: 5})
    top.turn_up("idf-reconnaissance-bonus-move").order("move", to=at(60))
    assert top.last("move").inputs["pieces"] == scouts


def test_rally_sheds_a_die_of_shock():
    top = Skirmish(pieces={SQUAD: 10})
    top.give(SQUAD, shock=5)
    top.load_dice(3)
    assert top.turn_up("idf-rally").trait(SQUAD, "shock") == 2


def test_a_lost_formations_card_leaves_the_deck():
    top = Skirmish(pieces={SQUAD: 10}).turn_up("idf-blinds")
    assert "idf-platoon-1" in top.deck()
    top.rule({"remove": {"piece": SQUAD}})
    top.order("done")
    assert "idf-platoon-1" not in top.deck()


@pytest.mark.parametrize(("defender", "winner", "points"), [(54, "opponent", 2), (55, "idf", 5)])
def test_objectives_decide_the_game_at_the_turn_limit(defender, winner, points):
    pieces = {SQUAD: (48, 24), SECOND: (44, 9), RED_SQUAD: (defender, 24)}
    top = Skirmish(pieces=pieces, options={"last_turn": 1}).turn_up("time-out")
    assert (top.state.ending.winner, top.table.track("idf-points")) == (winner, points)


def test_armoured_bonus_fire_may_be_aimed_at_infantry():
    top = Skirmish(rifles(TANKS), {TANK: 10, RED_SQUAD: 30}).turn_up("idf-armoured-bonus-fire")
    assert top.offered() == ["fire"]
    top.order("fire", target=RED_SQUAD)
    assert (top.last("fire").inputs["pieces"], top.offered()) == ([TANK], [])


def test_rapid_deployment_moves_tanks_but_not_the_trucks_beside_them():
    truck = "idf-platoon-1-truck-1"
    top = Skirmish(rifles(TANKS, vehicles="truck"), {TANK: 10, truck: 12})
    top.turn_up("idf-rapid-deployment")
    with pytest.raises(Illegal):
        top.order("move", to=at(60), pieces=[truck])
    top.order("move", 3, 3, to=at(60), pieces=[TANK])


def test_the_players_are_told_that_a_weapon_may_act_on_its_platoons_card():
    said = {each.id: each.text for each in Skirmish().game.scenario.assumptions}["activation"]
    assert said.startswith("House rule.")
    assert "anti-tank weapon with a card of its own may act on its platoon's" in said
