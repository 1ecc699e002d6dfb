"""Totals entered at the table, and rolls made in private."""

import pytest

from domain import events as e
from domain.errors import Malformed
from service.games.new_games import Terms
from tests.rulesets.matrix.seminar import strait
from tests.service.hosting import analyst, answer, audit_of, events_of, new_game, play_until, send
from tests.tabletop import Tabletop

ENVOY = {"action": "We send an envoy"}


def about_to_roll(**dice):
    top = strait()
    top.do("norvane", "argue", ENVOY)
    top.do("umpire", "weigh", {})
    top.send("umpire", type="dice", **dice)
    return top


@pytest.mark.parametrize("entered", [7, {"total": 7}])
def test_a_total_is_recorded_as_a_total(entered):
    top = about_to_roll(source="table")
    top.do("umpire", "throw", True)
    top.do("norvane", "roll", entered)
    [rolled] = top.happened(e.DiceRolled)
    assert (rolled.faces, rolled.total, rolled.count, rolled.seed) == ((), 7, 2, None)
    assert top.table.settled[-1].outcome == "success"
    assert any("2d6: a total of 7" in " ".join(line.details) for line in top.story())


@pytest.mark.parametrize("total", [1, 13])
def test_a_total_that_two_dice_cannot_make_is_refused(total):
    top = about_to_roll(source="table")
    top.do("umpire", "throw", True)
    with pytest.raises(Malformed, match="from 2 to 12"):
        top.do("norvane", "roll", total)


def test_a_rule_that_looks_at_each_die_takes_no_total():
    top = Tabletop("operation-unthinkable", source="table")
    top.skip_until("west", "roll")
    with pytest.raises(Malformed, match="looks at each die"):
        top.do("west", "roll", {"total": 9})


def test_a_branch_with_the_same_dice_gets_the_same_total(app):
    game = new_game(app, "strait-crisis")
    play_until(app, game, "throw")
    at = app.reading.version(game)
    send(app, game, type="dice", source="table", once=True)
    answer(app, game, True)
    answer(app, game, 11)
    send(app, game, type="end", reason="Time")
    branch = app.new_games.branch(analyst(app, game), at, "same", Terms(finish=True)).id
    rolls = [each.data for each in events_of(app, branch) if each.type == "DiceRolled"]
    assert (rolls[0].total, rolls[0].faces) == (11, ())
    assert audit_of(app, branch).verdict == "verified"


@pytest.mark.parametrize("source", ["seed", "table"])
def test_a_private_roll_shows_the_room_its_result_and_no_dice(source):
    def told_after(*faces):
        top = about_to_roll(audience=[], once=True, source=source)
        top.load_dice(*faces)
        top.do("umpire", "throw", True)
        if source == "table":
            top.do("umpire", "roll", list(faces))
        assert top.happened(e.DiceRolled)[0].faces == faces
        return top, [(top.events(seat), top.view(seat)) for seat in ("norvane", "observer")]

    (top, one), (_, other) = told_after(3, 4), told_after(4, 5)
    assert one == other
    assert top.view("observer").last_argument.outcome == "success"

    top.autoplay(12)
    assert top.happened(e.DiceRolled, "observer"), "Later rolls are made in the open"


def test_a_private_roll_that_is_taken_back_is_private_again():
    top = about_to_roll(audience=[], once=True)
    before = top.state.version
    top.do("umpire", "throw", True)
    top.send("umpire", type="retract", to=before, reason="Too soon")
    top.do("umpire", "throw", True)
    assert len(top.happened(e.DiceRolled)) == 2
    assert top.happened(e.DiceRolled, "norvane") == []
