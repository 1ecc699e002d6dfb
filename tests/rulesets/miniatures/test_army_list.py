"""The list's figures and restrictions. Expected values are read from the army list itself."""

from collections import Counter

import pytest

from domain.rulesets.miniatures.options import Options
from domain.rulesets.miniatures.sheet import roster_sheet
from scenarios.loading.loader import shipped_scenario

RULES = Options.model_validate(shipped_scenario("six-day-war").rules)
TYPES = RULES.armoury.types
MBTS = ["m50-sherman", "m51-isherman", "shot", "magach", "amx-13"]
GUNS = ["25-pounder", "105mm-priest", "155mm-m50"]


def sheet(company="rifle", *support, **more):
    return roster_sheet(RULES, {"company": company, "support": list(support), **more})


def broken(*arguments, **more):
    return [problem.rule for problem in sheet(*arguments, **more).problems]


def contents(built, formation):
    assert built.legal, built.problems
    [units] = (each.units for each in built.formations if each.id == formation)
    return {f"{u.figures['type']} {u.figures.get('level', '')}".strip(): u.count for u in units}


def count_of(built, kind):
    return sum(u.count for f in built.formations for u in f.units if u.figures["type"] == kind)


@pytest.mark.parametrize("company", ["mechanised-rifle", "rifle"])
def test_a_rifle_company(company):
    built = sheet(company)
    assert [each.id for each in built.formations] == ["hq", "platoon-1", "platoon-2", "platoon-3"]
    assert contents(built, "hq") == {"big-man 3": 1, "60mm-mortar": 2, "lmg": 2}
    platoon = {"big-man 2": 1, "regulars": 3, "blindicide": 1, "2-inch-mortar": 1}
    assert contents(built, "platoon-3") == platoon
    assert count_of(sheet(company, troops="reserves"), "reserves") == 9
    assert broken(company, troops="paratroopers") == ["troops"]


def test_a_paratroop_company():
    built = sheet("paratroop")
    assert contents(built, "hq") == {"big-man 4": 1}
    assert contents(built, "platoon-2") == {"big-man 3": 1, "paratroopers": 3}
    assert built.totals["men in squads and teams"] == 72


@pytest.mark.parametrize("tank", MBTS)
def test_a_tank_company(tank):
    built = sheet("tank", vehicles=tank)
    assert contents(built, "hq") == {"big-man 3": 1, tank: 2}
    assert contents(built, "platoon-1") == {tank: 3}
    assert count_of(built, tank) == 11


def test_crews():
    assert [TYPES[team].men for team in ("60mm-mortar", "lmg", "mmg")] == [3, 3, 5]


@pytest.mark.parametrize(
    ("company", "allowed", "headquarters", "total"),
    [
        ("mechanised-rifle", ["truck", "m3-half-track"], 3, 18),
        ("rifle", ["truck"], 3, 18),
        ("paratroop", ["jeep", "truck"], 1, 16),
        ("tank", MBTS, 2, 11),
    ],
)
def test_a_companys_vehicles(company, allowed, headquarters, total):
    assert {kind for kind in TYPES if sheet(company, vehicles=kind).legal} == set(allowed)
    built = sheet(company, vehicles={allowed[0]: total})
    assert contents(built, "hq")[allowed[0]] == headquarters
    assert count_of(built, allowed[0]) == total
    for wrong in (total - 1, total + 1):
        assert broken(company, vehicles={allowed[0]: wrong}) == ["vehicle-count"]


def test_a_companys_vehicles_are_all_alike():
    mixed = {"truck": 10, "m3-half-track": 8}
    assert broken("mechanised-rifle", vehicles=mixed) == ["one-vehicle-type"]
    assert broken("tank", vehicles=["shot", "magach"]) == ["one-vehicle-type"]
    assert broken("tank") == ["vehicle-type"]


@pytest.mark.parametrize(
    ("roster", "levels"),
    [
        ({"company": "mechanised-rifle"}, [3, 4]),
        ({"company": "rifle"}, [3, 4]),
        ({"company": "paratroop"}, [4]),
        ({"company": "tank", "vehicles": "shot"}, [3, 4]),
    ],
)
def test_a_commanders_level(roster, levels):
    assert [level for level in range(6) if sheet(**roster, commander=level).legal] == levels
    assert "big-man 4" in contents(sheet(**roster, commander="IV"), "hq")


BATTALION = {"reconnaissance", "mobile-anti-tank", "81mm-mortars"}
ARMOUR = {"tank-platoon", "tank-company"}
BRIGADE = {"120mm-mortars", "reconnaissance", "engineers"}
OPEN_TO = {
    "mechanised-rifle": (BATTALION, BRIGADE | ARMOUR | {"anti-tank", "artillery"}, {"artillery"}),
    "rifle": (BATTALION, BRIGADE | ARMOUR | {"anti-tank"}, ARMOUR | {"artillery"}),
    "paratroop": (BATTALION | {"mmg-platoon"}, BRIGADE, ARMOUR | {"artillery", "anti-tank"}),
}
A_TYPE = {
    "reconnaissance": "jeep",
    "anti-tank": "ss-11",
    "tank-platoon": "shot",
    "tank-company": "shot",
    "artillery": "25-pounder",
    "air-support": "vautour",
}


def on_offer(company, source=None, **more):
    units = RULES.lists["idf-1967"].support
    entries = ({"unit": unit, "from": source, "type": A_TYPE.get(unit)} for unit in units)
    return {entry["unit"] for entry in entries if sheet(company, entry, **more).legal}


@pytest.mark.parametrize("company", OPEN_TO)
def test_the_support_open_to_infantry_and_to_the_tanks_with_them(company):
    for source, units in zip(("battalion", "brigade", "division"), OPEN_TO[company], strict=True):
        assert on_offer(company, source) == units
        assert on_offer("tank", source, vehicles="shot", infantry=company) == units
    assert on_offer(company, "air-force") == {"air-support"}


def test_independent_tanks_have_heavy_mortars_and_artillery_and_no_foo():
    assert on_offer("tank", vehicles="shot") == {"120mm-mortars", "artillery"}
    assert broken("tank", "81mm-mortars", vehicles="shot") == ["independent-tanks"]
    built = sheet("tank", "120mm-mortars", vehicles="shot")
    assert contents(built, "120mm-mortars") == {"120mm-mortar": 4}
    assert "observed by IDF HQ Big Man" in built.formations[-1].units[0].notes


@pytest.mark.parametrize(
    ("company", "unit", "source", "types"),
    [
        ("mechanised-rifle", "reconnaissance", "battalion", ["jeep"]),
        ("mechanised-rifle", "reconnaissance", "brigade", ["jeep", "m3-half-track"]),
        ("rifle", "reconnaissance", "brigade", ["jeep"]),
        ("paratroop", "reconnaissance", "brigade", ["jeep"]),
        ("rifle", "anti-tank", None, ["m3-90mm", "ss-11"]),
        ("rifle", "artillery", None, GUNS),
        ("rifle", "tank-platoon", None, MBTS),
        ("rifle", "tank-company", None, MBTS),
        ("rifle", "air-support", None, ["ouragan", "vautour"]),
    ],
)
def test_the_types_of_support(company, unit, source, types):
    entries = ({"unit": unit, "from": source, "type": kind} for kind in TYPES)
    assert {entry["type"] for entry in entries if sheet(company, entry).legal} == set(types)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"unit": "reconnaissance"}, {"big-man 2": 1, "paratroopers": 2, "jeep": 4}),
        ({"unit": "mobile-anti-tank"}, {"big-man 2": 1, "jeep-106mm": 4}),
        ({"unit": "anti-tank", "type": "m3-90mm"}, {"big-man 2": 1, "m3-90mm": 4}),
        ({"unit": "mmg-platoon"}, {"big-man 2": 1, "mmg": 4}),
    ],
)
def test_support_platoons_are_led_by_a_level_two_big_man(entry, expected):
    assert contents(sheet("paratroop", entry), entry["unit"]) == expected
    assert broken("paratroop", entry | {"commander": 3}) == ["big-man-level"]
    assert broken("paratroop", entry | {"vehicles": 5}) == ["vehicle-count"]


@pytest.mark.parametrize("company", OPEN_TO)
def test_engineers_are_organised_as_infantry(company):
    built = sheet(company, "engineers")
    assert contents(built, "engineers") == contents(built, "platoon-1")


def test_an_attached_tank_company_is_whole():
    assert count_of(sheet("rifle", {"unit": "tank-company", "type": "magach"}), "magach") == 11


@pytest.mark.parametrize("company", OPEN_TO)
def test_battalion_reconnaissance_or_mobile_anti_tank_but_not_both(company):
    assert broken(company, "reconnaissance", "mobile-anti-tank") == ["either-or"]
    brigades = {"unit": "reconnaissance", "from": "brigade", "type": "jeep"}
    assert sheet(company, brigades, "mobile-anti-tank").legal


@pytest.mark.parametrize(
    ("unit", "gun"),
    [("81mm-mortars", "81mm-mortar"), ("120mm-mortars", "120mm-mortar"), ("artillery", GUNS[1])],
)
def test_a_battery_has_up_to_four_guns_and_a_foo(unit, gun):
    entry = {"unit": unit, "type": gun}
    assert [n for n in range(-1, 7) if sheet("rifle", entry | {"guns": n}).legal] == [1, 2, 3, 4]
    assert contents(sheet("rifle", entry | {"guns": 3}), unit) == {"foo": 1, gun: 3}


def test_only_mortars_come_onto_the_table_and_only_missiles_leave_it():
    assert broken("rifle", {"unit": "artillery", "type": GUNS[0], "on_table": True}) == ["on-table"]
    gun = {"unit": "anti-tank", "type": "m3-90mm", "on_table": False}
    assert broken("rifle", gun) == ["on-table"]


def test_every_reason_is_given_at_once_even_beside_a_misspelt_key():
    support = ("reconnaissance", "mobile-anti-tank", {"unit": "81mm-mortars", "guns": 6})
    built = sheet("mechanised-rifle", *support, commander=2, vehicles={"truck": 16}, trops="x")
    assert {(problem.path, problem.rule) for problem in built.problems} == {
        (("trops",), "roster"),
        (("commander",), "big-man-level"),
        (("vehicles",), "vehicle-count"),
        (("support", 1), "either-or"),
        (("support", 2, "guns"), "battery"),
    }


@pytest.mark.parametrize(
    "roster", [None, [], "rifle", {}, {"company": 3}, {"company": "rifle", "support": [[]]}]
)
def test_what_is_not_a_roster_is_refused_with_a_reason(roster):
    assert {problem.rule for problem in roster_sheet(RULES, roster).problems} == {"roster"}


def test_names_may_be_written_as_people_write_them():
    assert sheet("Tank", vehicles="Sho’t", commander="Level iv").totals["vehicles"] == 11
    assert sheet("ｔａｎｋ", vehicles="AMX–13", commander="Ⅲ.").totals["vehicles"] == 11


@pytest.mark.parametrize(
    ("troops", "men_by_actions"),
    [
        ("regulars", [(1, 2, 3), (4,), (5,), (6, 7, 8)]),
        ("reserves", [(1, 2, 3), (4,), (5, 6), (7, 8)]),
        ("paratroopers", [(1, 2), (3,), (4,), (5, 6), (7, 8)]),
    ],
)
def test_actions_by_men_left(troops, men_by_actions):
    expected = {men: actions for actions, row in enumerate(men_by_actions) for men in row}
    assert {men: TYPES[troops].actions_with(men) for men in range(1, 9)} == expected


def test_anti_tank_and_tank_crews_have_three_actions_and_tanks_a_morale_of_three():
    crews = ["blindicide", "jeep-106mm", "m3-90mm", "ss-11", "m4-sherman", *MBTS]
    assert {TYPES[crew].actions for crew in crews} == {3}
    assert {TYPES[tank].crew_morale for tank in ["m4-sherman", *MBTS]} == {3}


@pytest.mark.parametrize(
    ("weapon", "strikes"),
    [
        ("regulars", [3, 0, 0, 0, 0]),
        ("reserves", [3, 0, 0, 0, 0]),
        ("paratroopers", [3, 0, 0, 0, 0]),
        ("blindicide", [6] * 5),
        ("jeep-106mm", [11] * 5),
    ],
)
def test_anti_tank_values_by_range(weapon, strikes):
    values = TYPES[weapon].anti_tank
    assert [values.strike_at(inches) for inches in (4, 8, 12, 16, 24, 25)] == [*strikes, 0]
    assert [values.strike_at(inches) for inches in (0, 5, 9, 13, 17)] == strikes
    assert values.runs_short


@pytest.mark.parametrize(
    ("tank", "row"),
    [
        ("m4-sherman", (6, "76mm", 8, "average", None)),
        ("m50-sherman", (6, "75mm", 12, "average", 200)),
        ("m51-isherman", (6, "105mm", 14, "average", 200)),
        ("shot", (16, "84mm", 14, "average", 250)),
        ("magach", (12, "90mm", 12, "average", 200)),
        ("amx-13", (4, "75mm", 12, "fast", 200)),
    ],
)
def test_the_armourys_tanks(tank, row):
    it = TYPES[tank]
    assert (it.armour, it.anti_tank.name, it.anti_tank.strike, it.speed, it.in_service) == row


def test_the_rest_of_the_armoury():
    carriers = [
        (it.armour, it.small_arms, it.speed) for it in map(TYPES.get, ("m3-half-track", "truck"))
    ]
    assert carriers == [(2, "mmg", "fast"), (0, None, "wheels")]
    assert [TYPES[gun].anti_tank.strike for gun in ("m3-90mm", "ss-11")] == [14, 14]
    assert RULES.armoury.availability == (3, 3, 2)


def test_the_deck_has_a_card_for_each_formation_big_man_foo_and_anti_tank_weapon():
    cards = Counter(sheet("rifle", "mobile-anti-tank", "81mm-mortars").cards)
    led = ["HQ", "1 Platoon", "2 Platoon", "3 Platoon", "Mobile Anti-Tank Platoon"]
    expected = [*led, *(f"{name} Big Man" for name in led), "81mm Battery", "81mm Battery FOO"]
    expected += [f"Mobile Anti-Tank Platoon 106mm jeep {n}" for n in (1, 2, 3, 4)]
    expected += ["Blinds", "Rally", "Dynamic Leader", "Vehicle Breakdown"]
    assert cards == Counter(f"IDF {name}" for name in expected)


def test_special_cards_follow_the_force():
    def extra(*arguments, **more):
        cards = set(sheet(*arguments, **more).cards) - set(sheet("rifle").cards)
        return {card.removeprefix("IDF ") for card in cards if "Platoon" not in card}

    mobile = {"Vehicle Breakdown", "Rapid Deployment"}
    assert extra("mechanised-rifle", vehicles="m3-half-track") == mobile
    assert extra("mechanised-rifle", vehicles="truck") == {"Vehicle Breakdown"}
    assert extra("tank", vehicles="shot") == mobile | {"Armoured Bonus Move", "Armoured Bonus Fire"}
    assert extra("rifle", "reconnaissance") == {"Vehicle Breakdown", "Reconnaissance Bonus Move"}


def test_a_usual_card_may_be_left_out_but_rally_is_always_present():
    assert "IDF Dynamic Leader" not in sheet(leave_out=["dynamic-leader"]).cards
    assert broken(leave_out=["rally", "blinds"]) == ["cards", "cards"]
