import pytest

from domain import events as e
from tests.rulesets.hex.positions import (
    DESERT,
    FAR_AWAY,
    SIRT,
    TRIPOLI,
    attack,
    offered,
    position,
    powers,
    refused,
    scores,
    standing,
)


def roll_for_defection(rebels, gaddafi, die, **house):
    """The rebels are too weak for air strikes to go on, so the roll follows Gaddafi's moves."""
    top = position(rebels, gaddafi, house=house)
    top.skip_until("gaddafi", "move")
    assert not top.happened(e.DiceRolled)
    top.load_dice(die)
    top.do("gaddafi", "move", None)
    return top


@pytest.mark.parametrize(("die", "defectors"), [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_the_roll_at_the_end_of_gaddafis_turn_takes_militia_to_the_rebels(die, defectors):
    top = roll_for_defection({SIRT: "m"}, {TRIPOLI: "ammm"}, die)
    assert len(standing(top, "rebels", SIRT)) == 1 + defectors
    assert powers(top) == (2 + 2 * defectors, 10 - 2 * defectors)
    assert (top.table.turn, top.waiting) == (2, [("rebels", "move")])


def test_the_roll_takes_no_more_militia_than_there_are_and_never_the_army():
    top = roll_for_defection({SIRT: "m"}, {TRIPOLI: "aam"}, 6)
    assert [piece.id for piece in top.table.pieces_of("gaddafi")] == ["ga1", "ga2"]


def test_gaddafi_picks_the_defectors_and_each_joins_the_stack_nearest_to_it():
    top = roll_for_defection({SIRT: "m", FAR_AWAY: "m"}, {TRIPOLI: "amm", "Al Jawf": "m"}, 5)
    refused(top, "gaddafi", "pick-defectors", ["gm1"], rule="defection", saying="must hold 2")
    refused(
        top, "gaddafi", "pick-defectors", ["gm1", "ga1"], rule="defection", saying="not on offer"
    )
    top.do("gaddafi", "pick-defectors", ["gm2", "gm3"])
    assert standing(top, "rebels", SIRT) == ["rm1", "gm2"]
    assert standing(top, "rebels", FAR_AWAY) == ["rm2", "gm3"]
    assert scores(top) == (10, 30)


def test_the_rebels_settle_a_tie_for_the_nearest_stack():
    top = roll_for_defection({"1208": "m", "1212": "m", "1213": "m"}, {DESERT: "m"}, 3)
    assert offered(top, "rebels")["enum"] == ["1208", "1212"]
    top.do("rebels", "receive-defectors", "1212")
    assert standing(top, "rebels", "1212") == ["rm2", "gm1"]


@pytest.mark.parametrize(
    ("rebels", "house"), [({}, {}), ({SIRT: "m"}, {"defectors_go": "nowhere"})]
)
def test_defectors_stay_put_with_no_stack_to_join_or_by_a_house_rule(rebels, house):
    top = roll_for_defection(rebels, {TRIPOLI: "am"}, 3, **house)
    assert standing(top, "rebels", TRIPOLI) == ["gm1"]


def test_a_house_rule_lets_the_rebels_pick():
    top = roll_for_defection(
        {SIRT: "m"}, {TRIPOLI: "m", DESERT: "m"}, 3, defectors_chosen_by="enemy"
    )
    assert top.waiting == [("rebels", "pick-defectors")]


@pytest.mark.parametrize("defenders", ["mm", "amm"])
def test_beaten_militia_defect_if_they_had_no_army_piece_or_have_lost_it(defenders):
    top = position({DESERT: "m" * 8}, {DESERT: defenders})
    assert attack(top, "rebels", DESERT, 6).outcome == "defender-eliminated"
    assert standing(top, "rebels", DESERT)[8:] == ["gm1", "gm2"]
    assert powers(top) == (20, 0)


@pytest.mark.parametrize(
    ("armies", "lost", "defectors"), [("a", ["ga1", "gm1"], ["gm1"]), ("aa", ["ga1", "gm1"], [])]
)
def test_militia_lost_in_an_exchange_defect_only_if_no_army_piece_survives(armies, lost, defectors):
    top = position({DESERT: "mmm"}, {DESERT: f"{armies}mm"})
    attack(top, "rebels", DESERT, 5)
    top.do("gaddafi", "exchange", lost)
    assert standing(top, "rebels", DESERT) == defectors
    assert "gm1" not in standing(top, "gaddafi", DESERT)


def test_an_army_piece_in_another_hex_leads_nobody():
    top = position({DESERT: "mm"}, {DESERT: "m", "1209": "a"})
    attack(top, "rebels", DESERT, 6)
    assert top.table.pieces["gm1"].owner == "rebels"


def test_militia_that_only_retreat_stay_loyal():
    top = position({DESERT: "mm"}, {DESERT: "mm"})
    attack(top, "rebels", DESERT, 6)
    top.do("gaddafi", "retreat", "1209")
    assert standing(top, "gaddafi", "1209") == ["gm1", "gm2"]


@pytest.mark.parametrize(
    ("when", "attacker", "die", "rebel_power"),
    [
        ("whoever-attacked", "gaddafi", 1, 10),
        ("in-defence", "gaddafi", 1, 8),
        ("in-defence", "rebels", 6, 10),
        ("never", "rebels", 6, 8),
    ],
)
def test_who_attacked_matters_only_by_a_house_rule(when, attacker, die, rebel_power):
    house = {"beaten_pieces_defect": when, "odds_below_table": "worst-column"}
    top = position({DESERT: "mmmm"}, {DESERT: "m"}, house=house)
    attack(top, attacker, DESERT, die)
    assert powers(top) == (rebel_power, 0)


def test_rebel_militia_never_defect():
    top = position({DESERT: "mm"}, {DESERT: "a"})
    attack(top, "rebels", DESERT, 1)
    assert list(top.table.pieces) == ["ga1"]
