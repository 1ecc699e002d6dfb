from collections import Counter

import pytest

from domain import events as e
from tests.rulesets.hex.positions import (
    BENGHAZI,
    DESERT,
    HEX,
    SIRT,
    TRIPOLI,
    offered,
    pass_until_turn,
    position,
    powers,
    refused,
    standing,
)


def kinds_at(top, place):
    return Counter(piece.kind for piece in top.table.pieces_at(place))


def test_each_side_is_reinforced_once_just_before_its_own_fifth_turn():
    top = position({BENGHAZI: "m"}, {TRIPOLI: "a"}, results_table={"defection": []})
    pass_until_turn(top, 4)
    top.skip_until("gaddafi", "move")
    assert powers(top) == (2, 4)
    top.do("gaddafi", "move", None)
    assert (top.table.turn, kinds_at(top, BENGHAZI), powers(top)) == (5, {"militia": 6}, (12, 4))
    assert len(offered(top, "rebels")["x-routes"]) == 6
    top.do("rebels", "move", None)
    assert kinds_at(top, TRIPOLI) == {"army": 6, "militia": 5}
    pass_until_turn(top, 11)
    assert powers(top) == (12, 34)


def test_they_arrive_in_controlled_cities_and_may_split():
    top = position({SIRT: "m"}, {TRIPOLI: "a", "Adiri": "a", SIRT: "a", DESERT: "a"})
    top.skip_until("gaddafi", "reinforce")
    for place in (SIRT, DESERT, BENGHAZI):
        refused(top, "gaddafi", "reinforce", place, rule="reinforcements", saying="you control")
    for army, militia, saying in ((6, 0, "from 0 to 5"), (0, 0, "at least one")):
        answer = {"place": TRIPOLI, "army": army, "militia": militia}
        refused(top, "gaddafi", "reinforce", answer, rule="reinforcements", saying=saying)
    top.do("gaddafi", "reinforce", {"place": TRIPOLI, "army": 2, "militia": 0})
    top.do("gaddafi", "reinforce", HEX["Adiri"])
    assert kinds_at(top, TRIPOLI) == {"army": 3}
    assert kinds_at(top, HEX["Adiri"]) == {"army": 4, "militia": 5}


def test_a_house_rule_keeps_them_together():
    house = {"reinforcements_may_split": False}
    top = position({SIRT: "m", BENGHAZI: "m"}, {TRIPOLI: "a"}, house=house)
    top.skip_until("rebels", "reinforce")
    assert list(offered(top, "rebels")["properties"]) == ["place"]
    top.do("rebels", "reinforce", SIRT)
    assert kinds_at(top, SIRT) == {"militia": 6}


@pytest.mark.parametrize(
    ("rule", "outcome", "pieces"), [("lost", "lost", 1), ("join-a-stack", "arrived", 6)]
)
def test_with_no_city_they_are_lost_unless_a_house_rule_saves_them(rule, outcome, pieces):
    top = position({DESERT: "m"}, {TRIPOLI: "a"}, house={"reinforcements_with_no_city": rule})
    pass_until_turn(top, 5)
    assert [told.outcome for told in top.happened(e.Resolved, rule="reinforcements")] == [outcome]
    assert len(standing(top, "rebels", DESERT)) == pieces
