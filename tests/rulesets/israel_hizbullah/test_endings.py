import pytest

from domain import events as e
from tests.rulesets.israel_hizbullah.situations import act, at_war, set_tracks, support


def end_turn(turn, *faces, **tracks):
    top = at_war("lebanon", "faction-action")
    set_tracks(top, war_turn=turn, **tracks)
    top.load_dice(*faces)
    top.do("lebanon", "faction-action", "pass")
    return top


def ceasefire(**tracks):
    top = at_war()
    set_tracks(top, **tracks)
    top.do("hizbullah", "offer-ceasefire", True)
    top.do("israel", "ceasefire", True)
    return top


@pytest.mark.parametrize(("turn", "after"), [(9, (6, 8, 5)), (10, (5, 8, 4))])
def test_weariness_begins_on_turn_eleven(turn, after):
    assert support(end_turn(turn, 4, 5, 1)) == after


@pytest.mark.parametrize("seat", ["israel", "hizbullah"])
def test_a_side_with_no_support_must_seek_a_ceasefire(seat):
    top = at_war("israel", "argue")
    set_tracks(top, **{f"{seat}_support": 1})
    act(top, "israel", aim={"lower": f"{seat}-support"})
    assert top.happened(e.Resolved, rule="ceasefire")[-1].inputs == {"seats": [seat]}
    assert top.waiting == [("israel", "argue-victory")]


def test_if_lebanon_collapses_nobody_wins_whoever_falls_with_it():
    top = end_turn(10, 1, 6, 1, israel_support=1, lebanon_support=1)
    assert (top.state.ending.winner, top.state.ending.rule) == (None, "chaos")
    assert not top.happened(e.PhaseStarted, phase="victory")


def test_a_ceasefire_needs_both_sides_and_may_come_at_any_point():
    top = at_war("israel", "military-action")
    top.do("israel", "military-action", {"military": "We raid"})
    top.do("israel", "offer-ceasefire", True)
    top.do("hizbullah", "ceasefire", False)
    assert top.waiting == [("umpire", "weigh")]
    top.do("hizbullah", "offer-ceasefire", True)
    top.do("israel", "ceasefire", True)
    assert (top.waiting, top.table.arguments) == ([("israel", "argue-victory")], {})


@pytest.mark.parametrize(
    ("faces", "points"),
    [((6, 6), 3), ((5, 5), 2), ((3, 4), 1), ((3, 3), 0), ((2, 2), -1), ((1, 1), -2)],
)
def test_what_a_victory_argument_is_worth(faces, points):
    top = ceasefire(israel_support=10)
    act(top, "israel", faces)
    for seat in ("israel", "hizbullah", "hizbullah", "lebanon"):
        top.do(seat, "argue-victory", None)
    assert top.happened(e.Resolved, rule="victory")[0].inputs["total"] == 10 + points


@pytest.mark.parametrize(
    ("faces", "winner"), [((3, 4), "israel"), ((5, 5), None), ((6, 6), "lebanon")]
)
def test_two_victory_arguments_each_and_one_for_lebanon_decide_the_winner(faces, winner):
    top = ceasefire(lebanon_support=6)
    for seat, dice in (
        ("israel", (3, 4)),
        ("israel", (3, 4)),
        ("hizbullah", (2, 2)),
        ("hizbullah", (3, 3)),
        ("lebanon", faces),
    ):
        act(top, seat, dice)
    assert top.state.ending.winner == winner
