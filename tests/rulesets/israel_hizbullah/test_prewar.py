import pytest

from domain import events as e
from tests.rulesets.israel_hizbullah.situations import (
    FAILURE,
    SUCCESS,
    act,
    as_argument,
    order,
    place,
    prewar,
    spend_no_bonuses,
    support,
)
from tests.rulesets.matrix.seminar import names, refused, sources

QUIET = ("quiet-times.1", "quiet-times.2")


def passes(top, *seats):
    for seat in seats:
        top.send("umpire", type="skip", player=seat, reason="Passes")


def test_the_prewar_sequence():
    top = prewar(*QUIET, seats=["fog"])
    for seat in ("israel", "hizbullah", "lebanon", "fog"):
        assert ([asked for asked, _ in top.waiting], top.table.turn) == ([seat], 1)
        passes(top, seat)
    assert [drawn.card for drawn in top.happened(e.CardDrawn)] == list(QUIET)
    assert support(top) == (6, 8, 5)


def test_lebanon_has_one_action_and_another_at_the_border_clash():
    top = prewar(*QUIET, "border-clash.1", "combat-llamas")
    passes(top, "israel", "hizbullah")
    act(top, "lebanon")
    passes(top, "israel", "hizbullah", "israel", "hizbullah")
    assert (top.table.turn, top.waiting) == (3, [("lebanon", "argue-after-clash")])
    act(top, "lebanon")
    assert (top.table.turn, top.waiting) == (4, [("israel", "prewar-action")])


def test_the_extra_action_does_not_use_up_lebanons_own():
    top = prewar("border-clash.1")
    passes(top, "israel", "hizbullah")
    act(top, "lebanon")
    assert top.waiting == [("lebanon", "argue-once")]


@pytest.mark.parametrize(("faces", "gained"), [((3, 3), 0), ((4, 5), 1), ((5, 5), 2), ((6, 6), 3)])
def test_arguing_for_bonuses(faces, gained):
    top = prewar()
    act(top, "israel", faces, aim={"bonus": "Naval"})
    assert names(top, "israel").count("Naval") == gained


@pytest.mark.parametrize(
    ("bonuses", "value", "outcome", "chance"),
    [([], 1, "failure", "1/6"), (["isr-1"], 2, "success", "5/18")],
)
def test_a_modifier_track_needs_a_major_success(bonuses, value, outcome, chance):
    top = prewar()
    act(top, "israel", (4, 5), aim={"raise": "missile-defence"}, bonuses=bonuses)
    assert top.table.track("missile-defence") == value
    [roll] = top.happened(e.Resolved, rule="weighted")
    assert (roll.outcome, roll.odds["success"]) == (outcome, chance)


def test_tracks_stay_within_their_range():
    top = prewar()
    act(top, "israel", (6, 6), aim={"lower": "medium-range"})
    act(top, "hizbullah", (6, 6), aim={"raise": "short-range"})
    assert (top.table.track("medium-range"), top.table.track("short-range")) == (0, 3)


@pytest.mark.parametrize(("faces", "after"), [(SUCCESS, 10), (FAILURE, 8)])
def test_the_israeli_high_value_target(faces, after):
    top = prewar("israeli-target")
    attempt = as_argument(top, "israel", "military", aim="assassinate")
    assert refused(top, "israel", *attempt) == "high-value-target"
    passes(top, "israel")
    act(top, "hizbullah", faces, "military", aim="assassinate")
    assert support(top) == (6, after, 5)


def test_the_hizbullah_high_value_target_disrupts_one_action():
    top = prewar("hizbullah-target", "quiet-times.1")
    act(top, "israel", SUCCESS, "military", aim="assassinate")
    assert support(top) == (7, 8, 5)
    assert sources(act(top, "hizbullah")) == [("standing", -1)]
    passes(top, "lebanon", "israel")
    assert sources(act(top, "hizbullah")) == []


@pytest.mark.parametrize("card", ["weapons-delivery.1", "weapons-delivery.2"])
@pytest.mark.parametrize(("faces", "delivered"), [(SUCCESS, 0), (FAILURE, 1)])
def test_a_weapons_delivery_arrives_unless_it_is_disrupted(card, faces, delivered):
    top = prewar(card, "quiet-times.1")
    act(top, "israel", faces, "military", aim="disrupt-delivery")
    passes(top, "hizbullah", "lebanon")
    assert names(top, "hizbullah").count("Advanced weapons") == delivered


@pytest.mark.parametrize(("special", "modifiers"), [(True, [("event-card", 1)]), (False, [])])
def test_combat_llamas(special, modifiers):
    top = prewar("combat-llamas")
    assert sources(act(top, "israel", kind="military", special_operation=special)) == modifiers


@pytest.mark.parametrize(("israels", "helped"), [("military", [1, 0]), ("non-military", [0, 1])])
def test_fleeting_opportunity(israels, helped):
    top = prewar("fleeting-opportunity")
    rolls = [act(top, "israel", kind=israels), act(top, "hizbullah", kind="military")]
    assert [each.inputs["modifier"] for each in rolls] == helped


@pytest.mark.parametrize(("where", "modifier"), [("haifa", 1), ("naqoura", 0)])
def test_posing_as_tourist(where, modifier):
    top = prewar("posing-as-tourist")
    assert act(top, "israel", kind="military", where=where).inputs["modifier"] == 0
    assert act(top, "hizbullah", kind="military", where=where).inputs["modifier"] == modifier


@pytest.mark.parametrize(
    ("kinds", "after"),
    [(("military", "non-military"), (6, 7, 5)), (("non-military", "military"), (5, 8, 5))],
)
def test_political_pressures(kinds, after):
    top = prewar("political-pressures", "quiet-times.1")
    act(top, "israel", FAILURE, kinds[0])
    act(top, "hizbullah", FAILURE, kinds[1])
    passes(top, "lebanon")
    assert support(top) == after


def test_israel_mobilises_three_units_in_all_from_one_division():
    def mobilise(*orders):
        return "prewar-action", {"mobilise": {"units": list(orders)}}

    top = prewar(*QUIET, "combat-llamas")
    for illegal in (
        order("armour-91 armour-210", "safed"),
        order("armour-91 mechanised-91 artillery-91 air-2", "safed"),
        order("armour-91", "tyre"),
    ):
        assert refused(top, "israel", *mobilise(illegal)) == "mobilisation"
    top.do("israel", *mobilise(order("armour-91", "safed"), order("corvette-1", "sea")))
    assert (support(top)[0], place(top, "armour-91")) == (4, "safed")
    passes(top, "hizbullah", "lebanon")
    assert refused(top, "israel", *mobilise(order("armour-210", "safed"))) == "mobilisation"
    top.do("israel", *mobilise(order("artillery-91", "haifa")))
    passes(top, "hizbullah", "lebanon")
    assert refused(top, "israel", *mobilise(order("air-2", "haifa"))) == "mobilisation"

    top.do("israel", "prewar-action", "start-war")
    top.rule({"track": {"track": "israel-support", "to": 5}})
    top.do("israel", "reinforce-israel", {"divisions": ["division-91"]})
    assert (support(top)[0], len(top.table.pieces_at("called-up"))) == (4, 3)


def test_hizbullah_mobilises_or_upgrades_three_militia_without_a_roll():
    top = prewar()
    passes(top, "israel")
    for illegal in ({"militia": ["tyre"] * 4}, {"militia": ["chouf"]}, {}):
        assert refused(top, "hizbullah", "prewar-action", {"mobilise": illegal}) == "mobilisation"
    three = {"militia": ["tyre", "tyre"], "upgrade": ["hizbullah-1"]}
    top.do("hizbullah", "prewar-action", {"mobilise": three})
    assert [piece.kind for piece in top.table.pieces_at("tyre")].count("militia") == 2
    assert (top.table.pieces["hizbullah-1"].kind, support(top)) == ("infantry", (6, 5, 5))
    assert not top.happened(e.DiceRolled)


def test_a_raid_may_be_settled_by_scrud():
    top = prewar("political-pressures")
    top.do("umpire", "scrud", {"attackers": ["armour-1"], "defenders": ["hizbullah-1"]})
    top.load_dice(2, 4)
    top.do("umpire", "throw-scrud", True)
    spend_no_bonuses(top)
    assert top.table.pieces["hizbullah-1"].trait("hits") == 1
    passes(top, "israel")
    top.do("hizbullah", "prewar-action", "start-war")
    assert support(top) == (6, 7, 5)


def test_real_dice_for_scrud_say_whose_each_is():
    top = prewar()
    top.do("umpire", "dice", {"source": "table"})
    top.do("umpire", "scrud", {"attackers": ["armour-1", "police-1"], "defenders": ["hizbullah-1"]})
    top.do("umpire", "throw-scrud", True)
    spend_no_bonuses(top)
    assert top.schema("umpire")["anyOf"][0]["x-titles"] == [
        "IDF armour 1 (+2)",
        "Israeli police 1 (-2)",
    ]


@pytest.mark.parametrize(("card", "after"), [("quiet-times.1", 4), ("border-clash.1", 6)])
def test_starting_the_war_costs_two_or_nothing_after_a_clash(card, after):
    top = prewar(card)
    top.do("israel", "prewar-action", "start-war")
    assert (support(top), top.waiting) == ((after, 8, 5), [("israel", "reinforce-israel")])
    assert top.view().heading == "War turn 1 · Israel: reinforcements"


@pytest.mark.parametrize(("turns_later", "after"), [(1, 5), (2, 4)])
def test_war_in_reply_to_the_last_turns_attack_costs_one(turns_later, after):
    top = prewar(*QUIET, "combat-llamas")
    passes(top, "israel")
    act(top, "hizbullah", FAILURE, "military")
    passes(top, "lebanon", *("israel", "hizbullah", "lebanon") * (turns_later - 1))
    top.do("israel", "prewar-action", "start-war")
    assert support(top)[0] == after


def test_the_war_begins_at_the_initiators_military_step():
    top = prewar()
    act(top, "israel", FAILURE, "military")
    top.do("hizbullah", "prewar-action", "start-war")
    assert (support(top), top.waiting) == ((6, 7, 5), [("hizbullah", "military-action")])
    passes(top, "hizbullah", "hizbullah")
    assert top.table.phase == "non-military-action"


def test_the_second_border_clash_starts_the_war_at_once():
    top = prewar("border-clash.2", "border-clash.1")
    passes(top, "israel", "hizbullah", "lebanon", "lebanon")
    assert (support(top), top.waiting) == ((6, 8, 5), [("israel", "reinforce-israel")])


def test_lebanon_may_deploy_its_army_before_the_war():
    top = prewar(*QUIET)
    passes(top, "israel", "hizbullah")
    act(top, "lebanon", aim={"move": order("army-2", "tyre")})
    assert place(top, "army-2") == "tyre"


@pytest.mark.parametrize(
    ("members", "after"),
    [
        ({}, (6, 8 - 1)),
        ({"aim": {"move": order("armour-1", "naqoura")}}, (6, 8 - 1)),
        ({"aim": {"move": order("armour-1", "haifa")}}, (6 - 1, 8 - 2)),
        ({"no_attack": True}, (6 - 1, 8 - 2)),
    ],
)
def test_only_a_kinetic_action_cheapens_war_or_answers_political_pressures(members, after):
    top = prewar("political-pressures")
    act(top, "israel", FAILURE, "military", **members)
    top.do("hizbullah", "prewar-action", "start-war")
    assert support(top)[:2] == after
