import re
from collections import Counter
from pathlib import Path

import pytest

from tests.rulesets.israel_hizbullah.situations import count, prewar
from tests.rulesets.matrix.seminar import names

BORDER = ("naqoura", "bint-jbeil", "marjayoun", "hasbaya")


@pytest.fixture(scope="module")
def top():
    return prewar()


def kinds(pieces):
    return Counter(piece.kind for piece in pieces)


def test_israels_forces(top):
    zones = ("nahariya", "safed", "kiryat-shmona", "sea")
    deployed = kinds(piece for piece in top.table.pieces_of("israel") if piece.place in zones)
    others = ("mechanised", "artillery", "air", "uav", "naval", "police", "medical")
    assert deployed == {"armour": 3} | dict.fromkeys(others, 1)
    assert [kinds(top.table.pieces_at(f"division-{number}")) for number in (91, 210, 319)] == [
        {"armour": 1, "mechanised": 1, "infantry": 2, "artillery": 1},
        {"armour": 1, "mechanised": 2, "infantry": 1, "artillery": 1},
        {"armour": 2, "mechanised": 2, "paratroops": 1},
    ]
    assert names(top, "israel") == ["ISR", "ISR"]


def test_hizbullahs_forces(top):
    militia = Counter(piece.place for piece in top.table.pieces.values() if piece.kind == "militia")
    afield = dict.fromkeys((*BORDER, "south-beirut", "baalbek"), 1)
    assert militia == afield | {"hizbullah-reserves": 12}
    bonuses = {"Fortification": 2, "Concealment": 2, "Motivation": 1}
    assert Counter(names(top, "hizbullah")) == bonuses


def test_lebanons_forces(top):
    pieces = top.table.pieces_of("lebanon")
    in_beirut = {"infantry": 1, "fire-fighters": 1, "medical": 1, "religious-leader": 2}
    assert kinds(piece for piece in pieces if "beirut" in piece.place) == in_beirut
    assert kinds(piece for piece in pieces if "beirut" not in piece.place) == {"infantry": 2}


def test_civilians_and_neutrals(top):
    crowded = "west-beirut east-beirut south-beirut tripoli baalbek zahle sidon tyre nahariya haifa"
    land = [p.id for p in top.game.scenario.map.places if not p.box and p.id != "sea"]
    assert len(land) == 25
    for zone in land:
        assert count(top, zone, "civilians") == (2 if zone in crowded.split() else 1)
        assert count(top, zone, "camp") == (zone in ("south-beirut", "sidon", "tyre"))
        assert count(top, zone, "observers") == (zone in BORDER)
        assert count(top, zone, "media") == (zone == "west-beirut")


def test_tracks(top):
    assert top.view().tracks == {
        "israel-support": 6,
        "us-support": 2,
        "missile-defence": 1,
        "hizbullah-support": 8,
        "short-range": 3,
        "medium-range": 1,
        "long-range": 0,
        "lebanon-support": 5,
        "international-support": 0,
        "arab-support": -1,
        "war-turn": 0,
    }


def test_decks(top):
    def deck(name):
        faces, cards = top.game.scenario.face_by_id, top.table.cards.values()
        return Counter(faces[card.face].name for card in cards if card.deck == name)

    twice = ("High Value Target", "Weapons Delivery", "Quiet Times", "Border Clash")
    once = ("Combat Llamas", "Fleeting Opportunity", "Posing as Tourist", "Political Pressures")
    assert deck("events") == Counter(twice * 2 + once)
    twice = ("Free Patriotic Movement", "Amal", "Future Movement")
    once = ("Lebanese Forces", "Phalange", "Progressive Socialist Party")
    assert deck("factions") == Counter(("National Unity",) * 3 + twice * 2 + once)


def test_the_map_is_joined_up_and_only_border_zones_touch_the_other_country(top):
    zones = {place.id: place for place in top.game.scenario.map.places if not place.box}
    for zone in zones.values():
        assert all(zone.id in zones[other].adjacent for other in zone.adjacent)
        abroad = any(zones[z].traits["country"] != zone.traits["country"] for z in zone.adjacent)
        assert abroad == zone.traits.get("border", False), zone.id


def test_every_test_that_the_rules_page_names_exists():
    tests = Path(__file__).parents[2]
    page = (tests.parent / "docs/rules/israel-hizbullah.md").read_text(encoding="utf-8")
    written = "".join(path.read_text(encoding="utf-8") for path in tests.rglob("test_*.py"))
    named = re.findall(r"`(test_\w+)`", page)
    assert named
    assert [name for name in named if f"def {name}(" not in written] == []
