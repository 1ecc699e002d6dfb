"""The umpire's powers, and where dice come from."""

import pytest

from domain import events as e
from domain.errors import Illegal, Malformed, Stale
from tests.tabletop import Tabletop

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


def ready_to_throw(**settings):
    top = Tabletop("waterloo", **settings)
    top.skip_until("french", "argue")
    top.do("french", "argue", ARGUMENT)
    top.do("umpire", "rate", "very-weak")
    top.do("allies", "argue", None)
    return top


def throw(top):
    rolled = [event.data for event in top.do("umpire", "throw", True) if event.type == "DiceRolled"]
    return [(roll.first, roll.faces) for roll in rolled]


def test_a_retraction_restores_the_table_and_keeps_the_events():
    top = Tabletop("waterloo").autoplay(10)
    then = top.state
    before = top.autoplay(30).events()
    top.do("umpire", "retract", {"to": then.version, "reason": "A misheard order"})
    assert top.state.position == then.position
    assert top.events()[: len(before)] == before
    assert top.happened(e.Retracted, "observer")[0].reason == "A misheard order"


def test_an_answer_to_a_retracted_prompt_is_stale():
    top = Tabletop("waterloo")
    start = top.state.version
    top.skip_until("french", "argue")
    gone = top.prompt("french").id
    top.do("umpire", "retract", {"to": start, "reason": "Again"})
    top.skip_until("french", "argue")
    with pytest.raises(Stale):
        top.send("french", type="answer", prompt=gone, value=ARGUMENT)


def test_undo_is_no_reroll_unless_the_umpire_asks_for_fresh_dice():
    top = ready_to_throw()
    point = top.state.version
    first = throw(top)
    top.do("umpire", "retract", {"to": point, "reason": "Same"})
    assert throw(top) == first
    top.do("umpire", "retract", {"to": point, "reason": "Same, and not thrown"})
    top.do("umpire", "retract", {"to": point, "reason": "Fresh", "dice": "fresh"})
    assert throw(top)[0][0] == len(first)


def test_fresh_dice_reach_into_the_later_turns_that_were_taken_back():
    top = Tabletop("waterloo")
    point = top.state.version
    seen = {(roll.stream, roll.first) for roll in top.autoplay(60).happened(e.DiceRolled)}
    assert len({stream.split("/")[0] for stream, _ in seen}) > 2
    top.do("umpire", "retract", {"to": point, "reason": "All of it", "dice": "fresh"})
    again = top.autoplay(60).happened(e.DiceRolled)[len(seen) :]
    assert again
    assert seen.isdisjoint((roll.stream, roll.first) for roll in again)


def test_real_dice_for_one_roll():
    top = ready_to_throw()
    top.do("umpire", "dice", {"source": "table", "once": True})
    assert throw(top) == []
    with pytest.raises(Malformed, match="1 to 6"):
        top.do("french", "roll", [7])
    top.do("french", "roll", [1])
    entered, *derived = top.happened(e.DiceRolled)
    assert (entered.faces, entered.seed) == ((1,), None)
    assert {roll.seed for roll in derived} == {1}


def test_a_retraction_does_not_turn_a_real_die_into_one_from_the_seed():
    top = ready_to_throw()
    top.do("umpire", "dice", {"source": "table", "once": True})
    point = top.state.version
    throw(top)
    top.do("french", "roll", [1])
    top.do("umpire", "retract", {"to": point, "reason": "Thrown too soon"})
    assert (throw(top), top.waiting) == ([], [("french", "roll")])


def test_bots_leave_real_dice_to_the_seed():
    top = Tabletop("waterloo", source="table").autoplay(40)
    assert top.happened(e.PromptOpened, kind="roll")
    assert {roll.seed for roll in top.happened(e.DiceRolled)} == {1}
    assert all(given.bot for given in top.happened(e.CommandGiven)[1:])


def test_entropy_changes_the_dice():
    def faces(*texts):
        top = Tabletop("waterloo", start=False)
        for text in texts:
            top.do("auditor", "entropy", text)
        return [roll.faces for roll in top.autoplay(80).happened(e.DiceRolled)][:12]

    assert faces("a") == faces("a") != faces("b")


def test_a_ruling_changes_the_table_and_the_open_prompts_follow():
    top = Tabletop("waterloo")
    top.rule(
        {"remove": "guard"},
        {"change": {"piece": "picton", "owner": "french", "status": "turncoats"}},
        {"place": {"name": "Stragglers", "kind": "infantry", "place": "valley"}},
        {"marker": {"clock": "1815-06-18 12:00"}},
        {"fact": "Fog fills the valley"},
    )
    routes = top.schema("french")["items"]["x-routes"]
    assert ("guard" in routes, "picton" in routes) == (False, True)
    assert [piece.name for piece in top.table.pieces_at("valley")] == ["Stragglers"]
    assert top.table.marker("clock") == "1815-06-18 12:00"
    assert [fact.text for fact in top.table.facts] == ["Fog fills the valley"]


def test_a_prompt_with_nothing_left_to_decide_lapses():
    top = Tabletop("waterloo")
    top.rule(*({"remove": piece.id} for piece in top.table.pieces_of("french")))
    assert top.waiting == [("allies", "move")]


def test_a_ruling_is_carried_out_wholly_or_not_at_all():
    top = Tabletop("waterloo")
    before = top.state
    with pytest.raises(Illegal, match="removed earlier"):
        top.rule({"remove": "guard"}, {"move": {"piece": "guard", "to": "valley"}})
    assert top.state == before


def test_a_ruling_about_a_hidden_piece_keeps_it_hidden():
    top = Tabletop("waterloo")
    top.rule({"move": {"piece": "bulow", "to": "paris-wood"}})
    assert "bulow" not in str(top.events("french"))
    top.rule({"show": "bulow"}, {"show": {"piece": "guard", "seen_by": []}})
    assert {piece.id for piece in top.view("french").pieces} >= {"bulow", "guard"}
    assert "guard" not in {piece.id for piece in top.view("allies").pieces}


def test_a_seat_can_be_skipped():
    top = Tabletop("waterloo")
    top.do("umpire", "skip", {"player": "allies", "reason": "At lunch"})
    assert top.waiting == [("french", "move")]
    assert top.happened(e.RulingMade, "observer", skips="allies", reason="At lunch")
    with pytest.raises(Stale, match="not waiting for allies"):
        top.do("umpire", "skip", {"player": "allies", "reason": "Still at lunch"})


def test_nothing_follows_the_end():
    top = Tabletop("waterloo")
    top.do("umpire", "end", {"reason": "Conceded", "winner": "allies"})
    assert (top.state.ending.winner, top.waiting) == ("allies", [])
    with pytest.raises(Stale, match="ended"):
        top.do("french", "note", "Good game")


@pytest.mark.parametrize(
    ("verb", "private"),
    [
        ("ruling", {"reason": "Spies", "audience": ["norvane"]}),
        ("inject", {"text": "A cable arrives", "seen_by": ["norvane"]}),
    ],
)
def test_what_the_umpire_adds_in_private_is_private(verb, private):
    top = Tabletop("strait-crisis")
    effects = [
        {"fact": "The minister is a spy"},
        {"place": {"name": "Safe house", "kind": "base", "place": "porto-lume"}},
        {"fact": {"text": "Calissa suspects it", "seen_by": ["calissa"]}},
    ]
    top.do("umpire", verb, private | {"effects": effects})

    def known_to(seat):
        view = top.view(seat).model_dump_json()
        return [word for word in ("minister", "Safe house", "suspects") if word in view]

    assert known_to("norvane") == ["minister", "Safe house"]
    assert (known_to("calissa"), known_to("observer")) == (["suspects"], [])
