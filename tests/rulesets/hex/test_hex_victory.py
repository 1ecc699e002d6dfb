import pytest

from tests.rulesets.hex.positions import (
    BENGHAZI,
    DESERT,
    FAR_AWAY,
    SIRT,
    TRIPOLI,
    attack,
    move,
    pass_until_turn,
    position,
    powers,
    scores,
)


def play_out(top):
    pass_until_turn(top, 11)
    return top.state.ending.winner


@pytest.mark.parametrize(("rule", "once_left"), [("occupier", 0), ("last-occupier", 10)])
def test_a_city_scores_for_whoever_stands_in_it(rule, once_left):
    house = {"city_scores_for": rule, "moves_per_piece": 2}
    top = position({"1004": "m"}, {"1005": "a"}, house=house)
    move(top, "rebels", "rm1", SIRT)
    assert scores(top) == (10, 0)
    move(top, "rebels", "rm1", "1103")
    assert scores(top) == (once_left, 0)
    move(top, "gaddafi", "ga1", SIRT)
    assert scores(top) == (0, 10)


@pytest.mark.parametrize(("goes_to", "points"), [(None, (0, 0)), ("gaddafi", (0, 10))])
def test_in_play_a_contested_city_scores_for_neither(goes_to, points):
    top = position({SIRT: "m"}, {SIRT: "a"}, house={"contested_city_scores_for": goes_to})
    assert scores(top) == points


def test_the_game_ends_after_gaddafis_tenth_turn():
    top = position({BENGHAZI: "m"}, {DESERT: "a"})
    pass_until_turn(top, 10)
    top.do("rebels", "move", None)
    assert (top.table.turn, top.waiting) == (10, [("gaddafi", "move")])
    top.do("gaddafi", "move", None)
    assert (top.table.turn, top.state.ending.winner) == (10, "rebels")


@pytest.mark.parametrize(("bonus", "winner"), [(-1, "gaddafi"), (0, "rebels")])
def test_the_rebels_need_a_margin_of_25_and_24_will_not_do(bonus, winner):
    top = position({BENGHAZI: "m"}, {"Houn": "a"}, reinforcements=[])
    top.rule({"track": {"track": "rebels-points", "by": bonus}})
    assert (play_out(top), scores(top)) == (winner, (30 + bonus, 5))


def test_gaddafi_wins_when_nobody_scores():
    assert play_out(position({DESERT: "m"}, {FAR_AWAY: "a"})) == "gaddafi"


def test_at_the_count_a_contested_city_goes_wholly_to_the_rebels():
    top = position({TRIPOLI: "m"}, {TRIPOLI: "aaaa", "Houn": "a"}, reinforcements=[])
    pass_until_turn(top, 10)
    assert scores(top) == (0, 5)
    assert (play_out(top), scores(top)) == ("rebels", (30, 5))
    assert [line.text for line in top.story()[-2:]] == [
        "Rebels 30, Gaddafi 5. The margin is +25, and +25 is enough.",
        "Victory for Rebels.",
    ]


def test_the_tracks_and_the_prompt_follow_a_ruling():
    top = position({DESERT: "mm"}, {TRIPOLI: "aa"})
    top.rule({"move": {"piece": "rm1", "to": BENGHAZI}}, {"remove": {"piece": "ga1"}})
    assert (scores(top), powers(top)) == ((30, 30), (4, 4))
    move(top, "rebels", "rm1", "Ajdabiya")
    assert scores(top) == (15, 30)


def test_a_retraction_takes_back_a_battle_and_the_no_fly_zone_that_it_caused():
    top = position({SIRT: "m" * 12}, {SIRT: "a" * 6})
    top.skip_until("rebels", "attack")
    before = top.state
    attack(top, "rebels", SIRT, 1)
    assert (powers(top), top.table.marker("no-fly-zone")) == ((0, 24), ["gaddafi"])
    top.send("umpire", type="retract", to=before.version, reason="A slip", dice="fresh")
    assert (top.table, top.waiting) == (before.table, [("rebels", "attack")])
