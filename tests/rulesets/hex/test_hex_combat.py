import pytest

from domain import events as e
from tests.rulesets.hex.positions import (
    AROUND_DESERT,
    DESERT,
    FAR_AWAY,
    SIRT,
    attack,
    move,
    offered,
    position,
    powers,
    refused,
    standing,
)


def battle(rebels, gaddafi, **house):
    """The rebels are about to attack in the desert."""
    top = position({DESERT: rebels}, {DESERT: gaddafi}, house=house)
    top.do("rebels", "move", None)
    return top


def test_twenty_against_six_at_sirt_is_three_to_one_and_its_odds_are_shown_first():
    top = position({"1104": "m" * 10}, {SIRT: "am"})
    move(top, "rebels", " ".join(f"rm{n}" for n in range(1, 11)), SIRT)
    [prompt] = top.view("rebels").prompts
    choice = prompt.form["anyOf"][0]
    assert choice["x-labels"] == {SIRT: "Sirt: 20 against 6, 3-1"}
    assert choice["x-odds"][SIRT] == {
        "attacker-retreats": "1/6",
        "exchange": "1/6",
        "defender-retreats": "1/3",
        "defender-eliminated": "1/3",
    }
    fought = attack(top, "rebels", SIRT, 6)
    assert fought.inputs == {
        "place": SIRT,
        "attack": 20,
        "defence": 6,
        "column": "3-1",
        "rolled": 6,
    }
    assert fought.odds == choice["x-odds"][SIRT]


@pytest.mark.parametrize(
    ("militia", "column"),
    [
        (2, "1-2"),
        (3, "1-2"),
        (4, "1-1"),
        (7, "1-1"),
        (8, "2-1"),
        (19, "4-1"),
        (20, "5-1"),
        (28, "5-1"),
    ],
)
def test_odds_against_eight_round_down(militia, column):
    assert attack(battle("m" * militia, "aa"), "rebels", DESERT, 6).inputs["column"] == column


def test_each_face_gives_its_row_of_the_column():
    results = [attack(battle("mm", "a"), "rebels", DESERT, die).outcome for die in range(1, 7)]
    assert results == [
        "attacker-eliminated",
        "attacker-retreats",
        "attacker-retreats",
        "exchange",
        "defender-retreats",
        "defender-retreats",
    ]


def test_odds_below_one_to_two_are_refused():
    top = position({DESERT: "mm", SIRT: "mm"}, {DESERT: "aam", SIRT: "aa"})
    top.do("rebels", "move", None)
    assert offered(top, "rebels")["enum"] == [SIRT]
    refused(top, "rebels", "attack", DESERT, rule="combat", saying="worse than 1-2")
    refused(top, "rebels", "attack", FAR_AWAY, rule="combat", saying="same hex")


def test_house_rules_for_odds_off_the_table():
    top = battle("m", "aaa", odds_below_table="worst-column")
    assert attack(top, "rebels", DESERT, 6).inputs["column"] == "1-2"

    eleven, twelve = (
        battle("m" * n, "a", odds_above_table="defender-eliminated") for n in (11, 12)
    )
    assert attack(eleven, "rebels", DESERT, 1).outcome == "defender-retreats"
    overrun = attack(twelve, "rebels", DESERT, 1)
    assert (overrun.outcome, overrun.rolls) == ("defender-eliminated", ())


def test_an_attack_is_optional_unless_a_house_rule_compels_it():
    top = battle("mm", "a")
    top.do("rebels", "attack", None)
    assert (top.waiting, powers(top)) == ([("gaddafi", "move")], (4, 4))
    compelled = battle("mm", "a", attacks="compulsory")
    assert not compelled.game.form(compelled.prompt("rebels").id).accepts(None)


@pytest.mark.parametrize(("costs", "moves", "attacks"), [(False, 5, 2), (True, 4, 1), (True, 5, 0)])
def test_attacks_cost_no_move_unless_a_house_rule_says_so(costs, moves, attacks):
    rebels = {FAR_AWAY: "mmmmm", DESERT: "m" * 10, SIRT: "m" * 10}
    top = position(rebels, {DESERT: "a", SIRT: "a"}, house={"attack_costs_a_move": costs})
    for number in range(1, moves + 1):
        move(top, "rebels", f"rm{number}", "1916")
    if moves < 5:
        top.do("rebels", "move", None)
    while top.waiting == [("rebels", "attack")]:
        attack(top, "rebels", offered(top, "rebels")["enum"][0], 6)
    assert len(top.happened(e.Resolved, rule="combat")) == attacks


def test_a_hex_is_attacked_once_in_a_turn():
    nothing_happens = {"combat": {"1-1": ["NE"] * 6}}
    both = {DESERT: "a", SIRT: "a"}
    top = position(both, both, results_table=nothing_happens)
    attack(top, "rebels", DESERT, 3)
    refused(top, "rebels", "attack", DESERT, rule="combat", saying="once in a turn")


@pytest.mark.parametrize(("rebels", "die", "left"), [("mm", 1, (0, 4)), ("mmmm", 6, (8, 0))])
def test_the_eliminated_side_loses_everything_and_the_other_nothing(rebels, die, left):
    top = battle(rebels, "a")
    attack(top, "rebels", DESERT, die)
    assert powers(top) == left


@pytest.mark.parametrize(
    ("die", "chosen_by", "asked", "beaten"),
    [
        (2, "owner", "rebels", "rebels"),
        (5, "owner", "gaddafi", "gaddafi"),
        (5, "enemy", "rebels", "gaddafi"),
    ],
)
def test_the_right_player_picks_the_retreat(die, chosen_by, asked, beaten):
    top = battle("mmm", "am", retreat_chosen_by=chosen_by)
    stack = standing(top, beaten, DESERT)
    attack(top, "rebels", DESERT, die)
    assert top.waiting == [(asked, "retreat")]
    assert offered(top, asked)["enum"] == AROUND_DESERT
    refused(top, asked, "retreat", "1208", rule="retreat", saying="neighbouring hex")
    top.do(asked, "retreat", "1209")
    assert standing(top, beaten, "1209") == stack


@pytest.mark.parametrize(("surrounded_on", "survives"), [(5, True), (6, False)])
def test_a_stack_takes_its_only_way_out_and_is_lost_with_none(surrounded_on, survives):
    ring = dict.fromkeys(AROUND_DESERT[:surrounded_on], "m")
    top = position({DESERT: "mm", **ring}, {DESERT: "a"})
    attack(top, "rebels", DESERT, 5)
    assert [p.place for p in top.table.pieces_of("gaddafi")] == AROUND_DESERT[5:] * survives


def test_in_an_exchange_the_stronger_side_picks_losses_of_at_least_equal_power():
    top = battle("mmm", "aamm")
    attack(top, "rebels", DESERT, 5)
    assert top.waiting == [("gaddafi", "exchange")]
    refused(top, "gaddafi", "exchange", ["gm1", "gm2"], rule="exchange", saying="at least 6")
    refused(top, "gaddafi", "exchange", ["ga1", "ga2", "gm1"], rule="exchange", saying="is enough")
    refused(top, "gaddafi", "exchange", ["ga1", "rm1"], rule="exchange", saying="not on offer")
    top.do("gaddafi", "exchange", ["ga2", "gm1"])
    assert list(top.table.pieces) == ["ga1", "gm2"]


def test_a_house_rule_lets_the_enemy_pick_the_losses():
    top = battle("mmm", "aamm", losses_chosen_by="enemy")
    attack(top, "rebels", DESERT, 5)
    top.do("rebels", "exchange", ["ga1", "ga2"])
    assert list(top.table.pieces) == ["gm1", "gm2"]


@pytest.mark.parametrize(
    ("rebels", "gaddafi", "die", "left"),
    [("mm", "a", 4, (0, 0)), ("mmmmm", "a", 3, (6, 0)), ("mmm", "aaa", 5, (0, 4))],
)
def test_an_exchange_with_nothing_to_choose_asks_nobody(rebels, gaddafi, die, left):
    top = battle(rebels, gaddafi)
    assert attack(top, "rebels", DESERT, die).outcome == "exchange"
    assert powers(top) == left
    assert not top.happened(e.PromptOpened, kind="exchange")


def test_with_real_dice_the_attacker_enters_the_roll():
    top = position({DESERT: "mmmm"}, {DESERT: "a"}, source="table")
    top.do("rebels", "move", None)
    top.do("rebels", "attack", DESERT)
    top.do("rebels", "roll", 6)
    assert powers(top) == (8, 0)
