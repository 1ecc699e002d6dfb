import pytest

from domain import events as e
from tests.rulesets.israel_hizbullah.situations import (
    act,
    at_war,
    count,
    order,
    place,
    put,
    set_tracks,
    spend_no_bonuses,
)
from tests.rulesets.matrix.seminar import names, refused, sources

GUNS_AWAY = {"haifa": "artillery-1"}


def battle(**places):
    return at_war("israel", "attack", **GUNS_AWAY | places)


def attack(top, faces, answer, seat="israel"):
    """Gives each pair as its two units and their scores."""
    top.load_dice(*faces)
    events = top.do(seat, "attack", answer) + spend_no_bonuses(top)
    told = [each.data for each in events if each.type == "Resolved"]
    assert not top.luck.faces, "Fewer dice were rolled than the rules call for"
    members = ("attacker", "attacker_score", "defender", "defender_score")
    return [tuple(t.inputs[m] for m in members) for t in told if "attacker" in t.inputs]


def hits(top, unit):
    return top.table.pieces[unit].trait("hits", 0)


def with_air_support(zone, aircraft="air-1", **places):
    top = at_war("israel", "move", **places)
    top.do("israel", "move", {"air_support": [order(aircraft, zone)]})
    top.skip_until("israel", "attack")
    return top


@pytest.mark.parametrize(
    ("unit", "score"),
    [
        ("armour-1", 6),
        ("mechanised-1", 6),
        ("infantry-91-a", 5),
        ("paratroops-319", 5),
        ("police-1", 2),
    ],
)
def test_each_israeli_modifier_against_militia(unit, score):
    assert attack(battle(naqoura=unit), (4, 4), "naqoura") == [(unit, score, "hizbullah-1", 3)]


def test_regulars_and_defending_artillery_have_no_modifier():
    top = at_war(naqoura="artillery-1")
    top.rule({"change": {"piece": "hizbullah-1", "kind": "infantry"}})
    top.skip_until("hizbullah", "attack")
    assert not top.happened(e.PromptOpened, kind="attack")[:-1], "Artillery alone can't attack"
    pairs = attack(top, (4, 4), "naqoura", "hizbullah")
    assert pairs == [("hizbullah-1", 4, "artillery-1", 4)]
    assert hits(top, "hizbullah-1") == hits(top, "artillery-1") == 0


def test_combat_is_optional_shows_its_odds_and_comes_once_a_zone():
    top = battle(naqoura="armour-1", bint_jbeil="armour-2")
    odds = top.schema("israel")["anyOf"][0]["properties"]["zone"]["x-odds"]
    assert odds["naqoura"] == {"attacker-wins": "5/6", "even": "1/12", "defender-wins": "1/12"}
    attack(top, (4, 4), "naqoura")
    assert refused(top, "israel", "attack", "naqoura") == "ground-combat"
    top.do("israel", "attack", None)
    assert (hits(top, "hizbullah-1"), hits(top, "hizbullah-2")) == (1, 0)


@pytest.mark.parametrize(("guns_in", "score"), [("naqoura", 7), ("safed", 7), ("tiberias", 6)])
def test_artillery_supports_the_same_or_an_adjacent_zone(guns_in, score):
    top = battle(naqoura="armour-1")
    put(top, **{guns_in: "artillery-1"})
    assert attack(top, (4, 4), "naqoura")[0][1] == score


def test_a_gun_supports_one_unit_in_a_turn():
    top = at_war("israel", "attack", naqoura="armour-1", bint_jbeil="armour-2")
    assert [attack(top, (4, 4), zone)[0][1] for zone in ("naqoura", "bint-jbeil")] == [7, 6]


def test_a_unit_gets_one_gun_and_one_aircraft_at_most():
    places = {"naqoura": "armour-1", "safed": "artillery-91", "haifa": "helicopter-1"}
    top = with_air_support("naqoura", "air-1 helicopter-1", **places)
    for pair in (("artillery-1", "artillery-91"), ("air-1", "helicopter-1")):
        both = {"zone": "naqoura", "support": [{"by": by, "unit": "armour-1"} for by in pair]}
        assert refused(top, "israel", "attack", both) == "fire-support"
    assert attack(top, (4, 4), "naqoura") == [("armour-1", 8, "hizbullah-1", 3)]
    assert sources(top.happened(e.Resolved, rule="scrud")[-1]) == [
        ("unit", 2),
        ("indirect-fire", 1),
        ("close-air-support", 1),
        ("unit", -1),
    ]


def test_close_air_support_goes_only_over_troops_and_stays_for_the_defence():
    top = at_war("israel", "move", naqoura="armour-1")
    empty = {"air_support": [order("air-1", "bint-jbeil")]}
    assert refused(top, "israel", "move", empty) == "close-air-support"
    top.do("israel", "move", {"air_support": [order("air-1", "naqoura")]})
    top.skip_until("hizbullah", "attack")
    assert attack(top, (4, 4), "naqoura", "hizbullah") == [("hizbullah-1", 3, "armour-1", 7)]
    top.skip_until("israel", "move")
    assert place(top, "air-1") == "nahariya"


def test_a_second_round_needs_more_units_and_two_hits_destroy_hizbullah():
    top = battle(naqoura="armour-1 armour-2", marjayoun="armour-3")
    attack(top, (4, 4), "marjayoun")
    assert top.waiting == [("israel", "attack")]
    attack(top, (4, 4, 4), "naqoura")
    top.load_dice(4, 4, 4)
    top.do("israel", "second-round", True)
    spend_no_bonuses(top)
    assert "hizbullah-1" not in top.table.pieces
    assert top.waiting == [("israel", "air-strike")]


def test_the_idf_may_retreat_instead_of_taking_a_hit():
    top = battle(bint_jbeil="armour-1")
    attack(top, (2, 6), "bint-jbeil")
    for illegal in ("naqoura", "haifa"):
        assert refused(top, "israel", "retreat", illegal) == "retreat"
    top.do("israel", "retreat", "safed")
    assert (place(top, "armour-1"), hits(top, "armour-1")) == ("safed", 0)


@pytest.mark.parametrize(("before", "ends_in"), [(1, "naqoura"), (2, "withdrawn")])
def test_three_hits_withdraw_an_idf_unit(before, ends_in):
    top = battle(naqoura="armour-1")
    top.rule({"trait": {"piece": "armour-1", "trait": {"hits": before}}})
    attack(top, (2, 6), "naqoura")
    top.do("israel", "retreat", None)
    assert (place(top, "armour-1"), hits(top, "armour-1")) == (ends_in, before + 1)


def test_the_lebanese_army_fights_only_if_attacked_or_committed():
    top = battle(naqoura="armour-1 army-1", sidon="armour-2")
    assert attack(top, (4, 4), "naqoura") == [("armour-1", 6, "hizbullah-1", 3)]
    assert attack(top, (4, 4), "sidon") == [("armour-2", 6, "army-2", 4)]
    top.skip_until("israel", "reinforce-israel")
    assert "lebanon" not in [each.seat for each in top.happened(e.PromptOpened, kind="attack")]
    top.skip_until("lebanon", "faction-action")
    act(top, "lebanon", aim="commit-army")
    assert attack(top, (4, 4), "sidon", "lebanon") == [("army-2", 4, "armour-2", 6)]
    assert "army-2" not in top.table.pieces


@pytest.mark.parametrize(
    ("faces", "hold_fire", "markers"),
    [((1, 1), False, 4), ((1, 4), False, 3), ((4, 1), False, 1), ((1, 4), True, 1)],
)
def test_collateral_counts_both_sides_ones_and_their_support(faces, hold_fire, markers):
    # Tyre has two civilians and a camp, so its density is 4.
    top = with_air_support("tyre", tyre="armour-1 hizbullah-1 artillery-1")
    attack(top, faces, {"zone": "tyre", "hold_fire": hold_fire})
    assert count(top, "tyre", "destruction") == markers


@pytest.mark.parametrize(("faces", "markers"), [((1, 6), 1), ((1, 1), 2), ((2, 2), 0)])
def test_collateral_comes_from_military_arguments_alone(faces, markers):
    top = at_war("israel", "military-action")
    act(top, "israel", faces, "military", where="tyre")
    top.skip_until("israel", "argue")
    act(top, "israel", (1, 1), where="tyre")
    assert count(top, "tyre", "destruction") == markers


def test_the_umpire_says_where_an_argument_was_if_it_rolls_a_one_and_names_no_zone():
    top = at_war("israel", "military-action")
    top.do("israel", "military-action", {"military": {"action": "We bomb the depot in Tyre"}})
    top.do("umpire", "weigh", {})
    top.load_dice(1, 1)
    top.do("umpire", "throw", True)
    top.do("umpire", "where", "tyre")
    assert count(top, "tyre", "destruction") == 2


def test_destruction_may_be_deliberate_or_follow_a_major_failure():
    top = at_war("israel", "military-action")
    act(top, "israel", (5, 5), "military", aim={"destroy": "zahle"})
    top.skip_until("hizbullah", "military-action")
    act(top, "hizbullah", (2, 2), "military", results={"effects": [{"destruction": "chouf"}]})
    assert (count(top, "zahle", "destruction"), count(top, "chouf", "destruction")) == (2, 1)


def test_an_air_strike_rolls_a_die_for_each_unused_aircraft_and_bonus():
    top = at_war("israel", "move", haifa="air-2 air-3 air-4")
    top.do("israel", "move", {"air_support": [order("air-1", "safed")]})
    act(top, "israel", kind="military", aircraft=["air-2"])
    assert refused(top, "israel", "air-strike", "haifa") == "air-strike"
    top.load_dice(1, 1, 1)
    top.do("israel", "air-strike", {"zone": "baalbek", "intelligence": 1})
    assert top.happened(e.DiceRolled)[-1].faces == (1, 1, 1)
    assert (count(top, "baalbek", "destruction"), names(top, "israel")) == (2, ["ISR"])


def test_rocket_fire_is_the_three_ranges_less_missile_defence():
    top = at_war("hizbullah", "rocket-fire")
    top.load_dice(1, 1, 5)
    top.do("hizbullah", "rocket-fire", "haifa")
    assert top.happened(e.DiceRolled)[-1].faces == (1, 1, 5)
    assert count(top, "haifa", "destruction") == 1
    odds = top.happened(e.Resolved, rule="collateral")[-1].odds
    assert odds == {"no-destruction": "25/27", "1-marker": "5/72", "2-markers": "1/216"}


def test_rocket_dice_stop_at_none_before_bonuses():
    top = at_war("hizbullah", "rocket-fire")
    bonus = {"name": "Intelligence", "kind": "bonus", "owner": "hizbullah", "place": "tokens"}
    top.rule({"place": bonus})
    set_tracks(top, short_range=0, missile_defence=3)
    assert refused(top, "hizbullah", "rocket-fire", "haifa") == "rocket-fire"
    top.do("hizbullah", "rocket-fire", {"zone": "haifa", "intelligence": 1})
    assert len(top.happened(e.DiceRolled)[-1].faces) == 1


@pytest.mark.parametrize(("faces", "after"), [((2, 1), (2, 0)), ((3, 2), (3, 1))])
def test_rocket_hunting_counts_zones_that_the_idf_holds_alone(faces, after):
    top = at_war(
        "israel",
        "air-strike",
        hermel="hizbullah-1 hizbullah-2",
        naqoura="armour-1",
        bint_jbeil="armour-2",
        marjayoun="armour-3",
        tyre="mechanised-1",
        sidon="artillery-1",
    )
    top.load_dice(*faces)
    top.do("israel", "air-strike", None)
    assert (top.table.track("short-range"), top.table.track("medium-range")) == after


def test_rocket_hunting_never_goes_below_zero():
    top = at_war("israel", "air-strike", tyre="armour-1")
    set_tracks(top, medium_range=0)
    top.load_dice(1)
    top.do("israel", "air-strike", None)
    assert top.table.track("medium-range") == 0


def test_either_side_may_spend_bonuses_on_the_dice_of_a_round():
    top = battle(naqoura="armour-1")
    top.do("israel", "attack", "naqoura")
    own, enemy = {"unit": "hizbullah-1"}, {"unit": "armour-1"}
    assert refused(top, "israel", "combat-bonuses", [{"bonus": "isr-1"} | own] * 2) == "spend-bonus"
    top.do("israel", "combat-bonuses", [{"bonus": "isr-1", "unit": "armour-1"}])
    top.load_dice(3, 5)
    spent = {"fortification-1": own, "motivation-1": own, "concealment-1": enemy}
    top.do("hizbullah", "combat-bonuses", [{"bonus": bonus} | on for bonus, on in spent.items()])

    [pair] = top.happened(e.Resolved, rule="scrud", outcome="defeat")
    # Armour has +2 and militia -1, before the bonuses.
    scores = pair.inputs["attacker_score"], pair.inputs["defender_score"]
    assert scores == (3 + 2 + 1 - 1, 5 - 1 + 1 + 1)
    assert top.waiting == [("israel", "retreat")]
    assert (names(top, "israel"), names(top, "hizbullah")) == (
        ["ISR"],
        ["Fortification", "Concealment"],
    )


def test_nobody_learns_of_a_hidden_bonus_from_its_owner_being_asked():
    top = battle(naqoura="armour-1")
    top.rule(*({"show": {"piece": isr, "seen_by": ["israel"]}} for isr in ("isr-1", "isr-2")))
    top.do("israel", "attack", "naqoura")
    assert top.waiting == [("israel", "combat-bonuses")]
    assert not top.happened(e.PromptOpened, "hizbullah", kind="combat-bonuses")
