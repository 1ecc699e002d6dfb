from fractions import Fraction
from itertools import product

import pytest

from domain import events as e
from domain.errors import Illegal
from tests.control.exercise import SCENARIO, orders, planning, verifies
from tests.noninterference import told_to
from tests.tabletop import Tabletop


def adjudicating():
    top = planning()
    top.do("north", "hand-in", orders("Cross the ford", "Send for boats"))
    top.do("south", "hand-in", orders("Hold the ford"))
    top.send("umpire", type="time-up", deadline="hand-in")
    return top, [str(each) for each in top.table.arguments]


def test_a_move_is_sealed_and_can_be_amended_until_the_deadline():
    top = planning()
    before = told_to(top, "south")
    top.do("north", "hand-in", orders("Wait"))
    march = {"what": "March", "with": ["scouts"], "route": ["hill", "ford"]}
    top.do("north", "amend", orders() | {"actions": [march]})
    assert told_to(top, "south") == before
    [[_, _, route]] = top.view().sheets[0].answers[1].items
    assert (route.text, route.places) == ("Hill → Ford", ["hill", "ford"])

    top.wait(40)
    assert [each.action for each in top.view().arguments] == ["March"]
    assert "South made no move." in [line.text for line in top.story("south")]
    with pytest.raises(Illegal):
        top.do("north", "amend", orders("Too late"))


def test_results_are_staged_in_private_released_together_and_lead_back_to_their_reasons():
    top, (cross, boats, hold) = adjudicating()
    before = told_to(top, "south")[:2]
    top.do("umpire", "group", {"title": "The ford", "actions": [cross, hold]})
    matter = max(top.table.arguments)
    opposed = {"opposed": {"dice": "1d6+1", "against": "1d6"}}
    top.do("umpire", "settle", {"matter": str(matter), "reasoning": "Numbers", "method": opposed})
    # Of the 36 falls, the first die is at least the second in 21, and one lower in 5.
    assert top.view().prompts[-1].odds.outcomes == {
        "success": "7/12",
        "tie": "5/36",
        "failure": "5/18",
    }
    top.load_dice(4, 4)
    top.do("umpire", "throw-freely", True)
    move = {"move": {"piece": "scouts", "to": "ford"}}
    results = [{"to": ["north"], "text": "You are across", "effects": [move]}]
    top.do("umpire", "stage", [*results, {"to": ["south"], "text": "Splashing is heard"}])
    top.do("umpire", "settle", {"matter": boats, "reasoning": "Unsure", "method": "vote"})
    for vote in ("for", "against", "against"):
        top.do("umpire", "vote", vote)
    top.do("umpire", "stage", [])
    assert (told_to(top, "south")[:2], top.table.pieces["scouts"].place) == (before, "hill")

    top.do("umpire", "adjudicate", True)
    top.do("umpire", "release", True)
    assert top.table.pieces["scouts"].place == "ford"
    learnt = {
        seat: [fact.text for fact in top.view(seat).facts] for seat in top.game.scenario.players
    }
    assert learnt == {"north": ["You are across"], "south": ["Splashing is heard"], "east": []}
    assert "Numbers" not in str(told_to(top, "north"))
    assert {each.argument for each in top.happened(e.FactEstablished)} == {matter}
    settled = {each.argument: each.outcome for each in top.happened(e.ArgumentSettled)}
    assert (settled[matter], sorted(settled.values())[-2]) == ("success", "failure")


def test_nothing_is_settled_twice():
    top, (cross, *_) = adjudicating()
    settle = {"matter": cross, "reasoning": "Plain", "method": {"ruling": "success"}}
    top.do("umpire", "settle", settle)
    with pytest.raises(Illegal, match="dealt with already"):
        top.do("umpire", "settle", settle)


def test_bots_finish_a_seminar_game():
    top = Tabletop(SCENARIO).autoplay()
    assert (top.table.turn, bool(top.state.ending)) == (2, True)
    top.assert_verifies()


@pytest.mark.parametrize(
    ("roll", "outcome", "chance"),
    [
        (
            {"dice": "3d6+1"},
            "10",
            Fraction(sum(sum(f) == 9 for f in product(range(1, 7), repeat=3)), 216),
        ),
        ({"target": {"dice": "2d6", "needs": 7}}, "failure", Fraction(15, 36)),
        ({"table": {"table": "weather", "modifier": -2}}, "Fog", Fraction(15, 36)),
    ],
)
def test_the_umpires_free_roll_states_its_purpose_and_odds_first(roll, outcome, chance):
    top = planning()
    top.do("umpire", "free-roll", {"purpose": "Will it rain?", "roll": roll, "seen_by": "all"})
    assert top.story("north")[-1].text.endswith("Will it rain?")
    assert top.happened(e.DiceRolled) == []
    top.load_dice(3, 3, 3)
    top.do("umpire", "throw-freely", True)
    resolved = top.happened(e.Resolved, "north")[-1]
    assert (resolved.outcome, Fraction(resolved.odds[outcome])) == (outcome, chance)


def test_a_private_free_roll_tells_the_players_nothing():
    top = Tabletop("fight-for-libya")
    before = told_to(top, "rebels")
    top.do("umpire", "free-roll", {"purpose": "A coup?", "roll": {"dice": "d20"}, "seen_by": []})
    top.do("umpire", "throw-freely", True)
    assert (told_to(top, "rebels"), len(top.happened(e.DiceRolled))) == (before, 1)
    verifies(top)
