from itertools import pairwise

import pytest

from domain import events as e
from tests.rulesets.hex.positions import (
    BENGHAZI,
    DESERT,
    FAR_AWAY,
    LIBYA,
    move,
    offered,
    position,
    refused,
    standing,
)

# Due north of the desert hex, so that there is one shortest path.
ONE, TWO, THREE, FOUR, FIVE = "1209", "1208", "1207", "1206", "1205"


def in_the_desert(pieces, enemy=FAR_AWAY, **house):
    return position({DESERT: pieces}, {enemy: "a"}, house=house)


def cannot(top, pieces, to, saying):
    order = {"pieces": pieces.split(), "to": to}
    refused(top, "rebels", "move", order, rule="movement", saying=saying)


@pytest.mark.parametrize(
    ("piece", "furthest", "beyond"), [("ra1", THREE, FOUR), ("rm1", FOUR, FIVE)]
)
def test_army_goes_three_hexes_and_militia_four(piece, furthest, beyond):
    top = in_the_desert("am")
    cannot(top, piece, beyond, "further than that")
    move(top, "rebels", piece, furthest)
    assert standing(top, "rebels", furthest) == [piece]


def test_the_prompt_offers_ranges_destinations_and_paths():
    form = offered(in_the_desert("am"), "rebels")
    assert form["x-ranges"] == {"ra1": 3, "rm1": 4}
    assert len(form["x-routes"]["ra1"]) == 6 + 12 + 18
    assert set(form["x-routes"]["rm1"]) > {*form["x-routes"]["ra1"], FOUR}
    assert set(form["x-paths"][DESERT]) == set(form["x-routes"]["rm1"])
    assert form["x-paths"][DESERT][FOUR] == [ONE, TWO, THREE, FOUR]
    for to, path in form["x-paths"][DESERT].items():
        assert path[-1] == to
        assert all(b in LIBYA.map.spaces[a] for a, b in pairwise([DESERT, *path]))


def test_a_group_goes_at_its_slowest_pace_for_one_move():
    top = in_the_desert("amm")
    cannot(top, "ra1 rm1", FOUR, "range of 3")
    move(top, "rebels", "ra1 rm1", THREE)
    assert standing(top, "rebels", THREE) == ["ra1", "rm1"]
    assert top.prompt("rebels").about["left"] == 4
    assert top.happened(e.Resolved, rule="movement")[0].inputs["via"] == [ONE, TWO]


def test_a_house_rule_lets_the_fast_carry_the_slow():
    top = in_the_desert("am", group_pace="fastest")
    cannot(top, "ra1", FOUR, "with a faster piece")
    move(top, "rebels", "ra1 rm1", FOUR)
    assert standing(top, "rebels", FOUR) == ["ra1", "rm1"]


def test_a_group_starts_in_one_hex():
    top = position({DESERT: "m", ONE: "m"}, {FAR_AWAY: "a"})
    cannot(top, "rm1 rm2", TWO, "start in one hex")


def test_there_is_a_fifth_move_and_no_sixth():
    top = in_the_desert("mmmmmm")
    for number in range(1, 6):
        assert top.waiting == [("rebels", "move")]
        move(top, "rebels", f"rm{number}", ONE)
    assert top.waiting == [("gaddafi", "move")]


def test_a_piece_moves_once_in_a_turn_and_again_in_the_next():
    top = in_the_desert("mm")
    move(top, "rebels", "rm1", ONE)
    cannot(top, "rm1", TWO, "already moved")
    top.do("rebels", "move", None)
    top.skip_until("rebels", "move")
    move(top, "rebels", "rm1", TWO)
    assert (top.table.turn, standing(top, "rebels", TWO)) == (2, ["rm1"])


def test_a_house_rule_gives_a_piece_two_moves():
    top = in_the_desert("mm", moves_per_piece=2)
    move(top, "rebels", "rm1", ONE)
    move(top, "rebels", "rm1", FIVE)
    cannot(top, "rm1", FOUR, "already moved")


def test_entering_an_enemy_hex_ends_a_move_but_a_piece_may_go_round():
    top = in_the_desert("mm", enemy=TWO)
    cannot(top, "rm1", FOUR, "enemy bars the way")
    way_round = offered(top, "rebels")["x-paths"][DESERT][THREE]
    assert (len(way_round), TWO in way_round) == (4, False)
    move(top, "rebels", "rm1", TWO)
    assert standing(top, "rebels", TWO) == ["rm1"]


def test_a_house_rule_lets_pieces_pass_through_the_enemy():
    top = in_the_desert("m", enemy=TWO, enemy_hex_ends_move=False)
    move(top, "rebels", "rm1", FOUR)
    assert standing(top, "rebels", FOUR) == ["rm1"]


def test_a_piece_may_leave_a_contested_hex():
    top = in_the_desert("m", enemy=DESERT)
    move(top, "rebels", "rm1", FOUR)
    assert standing(top, "rebels", FOUR) == ["rm1"]


@pytest.mark.parametrize(
    ("pieces", "to", "saying"),
    [
        ("rm1", "1402", "not a hex that pieces can enter"),
        ("rm1", "1103", "further than that"),  # Four hexes away, but across the gulf.
        ("rm1", BENGHAZI, "already at Benghazi"),
        ("ga1", "1502", "not a piece that you may move"),
    ],
)
def test_other_illegal_moves_say_why(pieces, to, saying):
    cannot(position({BENGHAZI: "m"}, {"1503": "a"}), pieces, to, saying)
