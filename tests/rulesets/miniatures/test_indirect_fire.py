"""Mortars, batteries, the SS-11 and aircraft."""

import pytest

from domain import events as e
from domain.errors import Illegal
from tests.rulesets.miniatures.skirmish import (
    BIG_MAN,
    RED_SQUAD,
    RED_TANK,
    SQUAD,
    Skirmish,
    at,
    rifles,
    strip,
)

SIXTY, OTHER_SIXTY = "idf-hq-60mm-mortar-1", "idf-hq-60mm-mortar-2"
TWO_INCH = "idf-platoon-1-2-inch-mortar"
NEIGHBOUR = "opponent-platoon-1-riflemen-2"
MISSILES = {"unit": "anti-tank", "type": "ss-11"}
LAUNCHER = "idf-anti-tank-ss-11-1"


def reaches(top, drill, inches, target=RED_SQUAD):
    """Which of these ranges the piece at 10 inches can fire at."""
    reached = []
    for each in inches:
        top.put({target: 10 + each})
        if drill in top.offered():
            reached.append(each)
    return reached


def caught(top):
    return [each.inputs["piece"] for each in top.happened(e.Resolved, outcome="caught")]


@pytest.mark.parametrize(
    ("mortar", "card", "inside", "outside"),
    [
        (SIXTY, "idf-hq", [12, 288], [11, 11.9, 288.1]),
        (TWO_INCH, "idf-platoon-1", [0, 72], [72.1]),
        ("idf-81mm-mortars-81mm-mortar-1", "idf-81mm-mortars", [30, 300], [29, 29.9]),
        ("idf-120mm-mortars-120mm-mortar-1", "idf-120mm-mortars", [84, 300], [83, 83.9]),
    ],
)
def test_mortars_ranges(mortar, card, inside, outside):
    batteries = ({"unit": unit, "on_table": True} for unit in ("81mm-mortars", "120mm-mortars"))
    top = Skirmish(rifles(*batteries), {mortar: 10}).turn_up(card)
    assert reaches(top, "mortar", inside + outside) == inside


@pytest.mark.parametrize(("mortar", "card"), [(SIXTY, "idf-hq"), (TWO_INCH, "idf-platoon-1")])
@pytest.mark.parametrize(("crest", "can_fire"), [(16, True), (16.2, False)])
def test_a_mortar_fires_from_six_inches_behind_a_crest(mortar, card, crest, can_fire):
    top = Skirmish(pieces={mortar: 10, RED_SQUAD: 40}, terrain=[strip("hill", crest, 20)])
    assert ("mortar" in top.turn_up(card).offered()) == can_fire


def test_a_mortars_target_must_have_been_spotted():
    deploy = {"opponent": {"opponent-hq": at(40)}}
    top = Skirmish(pieces={SIXTY: 10, RED_SQUAD: 30}, deploy=deploy).turn_up("idf-hq")
    with pytest.raises(Illegal):
        top.order("mortar", target="opponent-blind-1")


@pytest.mark.parametrize(
    ("mortars", "apart", "both"), [(1, 1, True), (1, 1.1, False), (2, 2, True), (2, 2.1, False)]
)
def test_the_60mm_has_an_inch_of_radius_for_each_mortar(mortars, apart, both):
    top = Skirmish(pieces={SIXTY: 10, OTHER_SIXTY: 11, RED_SQUAD: 40, NEIGHBOUR: 40 + apart})
    top.turn_up("idf-hq").order("mortar", target=RED_SQUAD, pieces=[SIXTY, OTHER_SIXTY][:mortars])
    assert caught(top) == [RED_SQUAD, NEIGHBOUR][: 1 + both]


def test_the_60mm_carries_36_rounds_of_high_explosive_and_smoke():
    top = Skirmish(pieces={SIXTY: 10, RED_SQUAD: 40})
    assert top.trait(SIXTY, "rounds") == 36
    top.give(SIXTY, rounds=6)
    top.turn_up("idf-hq").order("mortar", 1, 1, target=RED_SQUAD)
    top.next_turn("idf-hq").order("smoke", to=at(30, 40))
    assert top.next_turn("idf-hq").offered() == ["move"]


def test_the_two_inch_has_four_rounds_of_one_shock_each():
    top = Skirmish(pieces={TWO_INCH: 10, RED_SQUAD: 40})
    for _ in range(4):
        top.next_turn("idf-platoon-1").order("mortar", target=RED_SQUAD)
        assert top.offered() == []
    assert (top.trait(RED_SQUAD, "shock"), top.trait(RED_SQUAD, "men")) == (4, 8)
    assert top.next_turn("idf-platoon-1").offered() == ["move", "smoke"]


def test_or_two_rounds_of_rapid_fire_with_three_dice():
    top = Skirmish(pieces={TWO_INCH: 10, RED_SQUAD: 40})
    for _ in range(2):
        top.next_turn("idf-platoon-1").order("mortar", 2, 3, 6, target=RED_SQUAD, rapid=True)
    assert (top.dice_for("rapid-fire"), top.trait(RED_SQUAD, "shock")) == ([3, 3], 4)
    assert "mortar" not in top.next_turn("idf-platoon-1").offered()


def test_the_two_inch_has_four_turns_of_smoke():
    top = Skirmish(pieces={TWO_INCH: 10, RED_SQUAD: 40})
    for _ in range(4):
        top.next_turn("idf-platoon-1").order("smoke", to=at(30, 40))
    assert top.next_turn("idf-platoon-1").offered() == ["move", "mortar"]


def test_smoke_blocks_sight_until_the_end_of_the_next_turn():
    top = Skirmish(pieces={TWO_INCH: 10, SQUAD: 12, RED_SQUAD: 30}).turn_up("idf-platoon-1")
    top.order("smoke", to=at(20))
    assert "fire" not in top.offered()
    assert "fire" not in top.next_turn("idf-platoon-1").offered()
    assert "fire" in top.next_turn("idf-platoon-1").offered()


def test_medium_mortars_always_answer_their_foo_and_fire_on_their_own_card():
    foo, battery = "idf-81mm-mortars-foo", "idf-81mm-mortars-81mm-mortar"
    top = Skirmish(rifles("81mm-mortars"), {foo: 10, battery: None, RED_SQUAD: 40, NEIGHBOUR: 44})
    top.turn_up(foo).order("call-fire", target=RED_SQUAD)
    assert (top.dice_for("availability"), caught(top)) == ([], [])
    assert at(40) not in str([p.traits for p in top.view("opponent").pieces])
    top.turn_up("idf-81mm-mortars")
    assert (top.dice_for("shellfire"), caught(top)) == ([8], [RED_SQUAD, NEIGHBOUR])


def test_a_foo_must_see_his_target():
    foo, battery = "idf-81mm-mortars-foo", "idf-81mm-mortars-81mm-mortar"
    pieces = {foo: 10, battery: None, RED_SQUAD: 40}
    top = Skirmish(rifles("81mm-mortars"), pieces, [strip("hill", 20, 25)])
    assert top.turn_up(foo).offered() == ["move"]


def test_the_senior_tank_officer_calls_artillery_on_three_three_and_two():
    roster = {"company": "tank", "vehicles": "shot", "support": ["120mm-mortars"]}
    top = Skirmish(roster, {RED_SQUAD: (60, 2)}).turn_up("idf-blinds")
    assert "idf-120mm-mortars" not in top.deck()
    top.order("reveal", piece="idf-blind-1")
    for face in (4, 3, 3, 3, 2):
        top.next_turn("idf-hq-big-man").order("call-fire", face, target=RED_SQUAD)
        top.put({RED_SQUAD: (30, 2) if face % 2 else (45, 2)})
        top.turn_up("idf-120mm-mortars").put({NEIGHBOUR: (30, 30), RED_SQUAD: (60, 2)})
    answers = [each.outcome for each in top.happened(e.Resolved, rule="availability")]
    assert answers == ["refused", "granted", "granted", "refused", "granted"]
    assert "call-fire" not in top.next_turn("idf-hq-big-man").offered()


def test_an_ss_11_on_the_table_has_a_minimum_range_of_48_inches():
    top = Skirmish(rifles(MISSILES), {LAUNCHER: 10}).turn_up(LAUNCHER)
    assert reaches(top, "anti-tank", [47, 47.9, 48, 60], RED_TANK) == [48, 60]


def missiles_off_the_table(pieces, terrain=(), firing_point="0,200"):
    deploy = {"idf": {"idf-anti-tank-firing-point": firing_point}}
    top = Skirmish(rifles(MISSILES | {"on_table": False}), pieces, terrain, deploy)
    return top.turn_up(BIG_MAN)


def test_the_firing_point_is_on_a_table_edge():
    with pytest.raises(Illegal, match="edge"):
        missiles_off_the_table({}, firing_point="100,200")


@pytest.mark.parametrize(("face", "strikes"), [(2, [14]), (3, [])])
def test_a_big_man_spends_everything_to_roll_his_level_for_a_missile(face, strikes):
    top = missiles_off_the_table({BIG_MAN: 10, SQUAD: 11, RED_TANK: 30})
    top.order("missile", face, *([5, 6] if strikes else []), target=RED_TANK)
    assert (top.dice_for("strike"), top.offered()) == (strikes, [])
    if strikes:
        assert top.last("anti-tank").inputs["shot"] == "aimed"
        assert top.trait(LAUNCHER, "reloading")
        assert not top.turn_up(LAUNCHER).trait(LAUNCHER, "reloading")


def test_a_big_man_who_has_used_an_action_cannot_call_a_missile():
    top = missiles_off_the_table({BIG_MAN: 10, RED_TANK: 30})
    top.order("move", 1, to=at(30), actions=1)
    assert top.offered() == ["move"]


@pytest.mark.parametrize(
    "hill",
    [strip("hill", 14, 16, 19, 21), strip("hill", 4, 6, 24, 26), strip("hill", 19, 21, 24, 26)],
)
def test_a_missile_needs_all_three_lines_of_sight(hill):
    pieces = {BIG_MAN: (10, 30), RED_TANK: 30}
    assert "missile" in missiles_off_the_table(pieces).offered()
    assert "missile" not in missiles_off_the_table(pieces, [hill]).offered()


def test_a_missile_has_a_3d6_effect_on_infantry():
    top = missiles_off_the_table({BIG_MAN: 10, RED_SQUAD: 30})
    top.order("missile", 1, 5, 6, 3, 3, 4, 5, 5, target=RED_SQUAD)
    assert (top.dice_for("the-missile"), top.trait(RED_SQUAD, "men")) == ([3], 6)


@pytest.mark.parametrize(
    ("target", "face", "bombs", "rockets"),
    [(RED_SQUAD, 3, [6], []), (RED_TANK, 3, [], [8]), (RED_SQUAD, 4, [], [])],
)
def test_air_support(target, face, bombs, rockets):
    top = Skirmish(rifles({"unit": "air-support", "type": "ouragan"}), {BIG_MAN: 10, target: 40})
    top.turn_up("idf-air-support").order("air-strike", face, target=target)
    assert (top.dice_for("shellfire"), top.dice_for("strike")) == (bombs, rockets)
