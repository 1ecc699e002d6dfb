import pytest

from domain import events as e
from domain.errors import Malformed
from tests.noninterference import told_to
from tests.rulesets.matrix.seminar import roll, strait
from tests.tabletop import Tabletop
from tests.test_every_scenario import assert_is_worded

SEATS = ("norvane", "calissa", "union", "shippers", "islanders")
BLOC = {"norvane": ["shippers", "islanders"]}


def test_everybody_writes_at_once_and_nothing_shows_until_all_have():
    seen = []
    for written in ("We board the ship", None):
        top = strait(order="simultaneous")
        assert top.waiting == [(seat, "argue") for seat in SEATS]
        top.do("calissa", "argue", written, person="Ann")
        seen.append(told_to(top, "norvane"))
    assert seen[0] == seen[1]


def test_written_arguments_are_heard_in_turn_under_their_writers_names():
    top = strait(order="simultaneous")
    top.do("union", "argue", {"action": "We mediate", "bonuses": ["union-diplomacy"]}, person="Ann")
    top.do("calissa", "argue", "We protest")
    for seat in ("shippers", "islanders", "norvane"):
        top.do(seat, "argue", None, person="Ben")
    assert "We mediate" not in str(told_to(top, "norvane"))
    top.rule({"remove": {"piece": "union-diplomacy"}})
    roll(top, 4, 4)
    assert roll(top, 4, 4).modifiers[-1].source == "standing"
    heard = [(made.action, made.person) for made in top.happened(e.ArgumentMade)]
    assert heard == [("We protest", None), ("We mediate", "Ann")]
    assert (top.table.turn, top.table.phase) == (2, "writing")


def test_a_coalition_argues_only_what_every_partner_agrees_to_in_private():
    top = strait(coalitions=BLOC)
    top.do("norvane", "argue", {"action": "We close the strait", "aim": {"raise": "tension"}})
    before = told_to(top, "calissa")
    assert "We close the strait" in top.view("shippers").prompts[0].text
    top.do("islanders", "agree", "agree")
    top.do("shippers", "agree", {"object": "It would ruin us"})
    assert "It would ruin us" in top.story("norvane")[-1].text
    top.do("norvane", "argue", "We escort the tankers", person="Ann")
    top.do("shippers", "agree", "agree")
    assert told_to(top, "calissa") == before
    assert "close the strait" not in str(before)

    top.do("islanders", "agree", "agree", person="Ben")
    [made] = top.happened(e.ArgumentMade, "calissa")
    assert (made.seat, made.action, made.person) == ("norvane", "We escort the tankers", "Ann")


def test_a_coalition_has_one_turn_and_one_vote():
    top = strait(coalitions=BLOC, method="vote", turns=1, triggers=[]).autoplay()
    called = [each.about["seat"] for each in top.happened(e.PhaseStarted, phase="argument")]
    assert called == ["norvane", "calissa", "union"]
    assert {each.seat for each in top.happened(e.VoteCast)} - {"umpire"} == set(called)


@pytest.mark.parametrize(
    ("coalitions", "complaint"),
    [
        ({"norvane": ["shipers"]}, "no seat 'shipers'"),
        ({"norvane": ["union"], "union": ["calissa"]}, "only one coalition"),
    ],
)
def test_a_seat_is_in_one_coalition_at_most(coalitions, complaint):
    with pytest.raises(Malformed, match=complaint):
        strait(coalitions=coalitions)


@pytest.mark.parametrize("order", ["simultaneous", "free"])
@pytest.mark.parametrize("at_random", [(), (*SEATS, "umpire")])
def test_bots_and_random_players_finish_games_that_verify(order, at_random):
    options = {"order": order, "coalitions": BLOC}
    top = Tabletop("strait-crisis", options=options, at_random=at_random).autoplay(3000)
    assert top.state.ending
    top.assert_verifies()
    assert_is_worded(top)
