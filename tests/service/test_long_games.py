"""Nothing is forgotten, however long a game goes on."""

from domain import events as e
from tests.rulesets.matrix.seminar import roll, sources, strait
from tests.tabletop import Tabletop

FILLER = [{"fact": "Nothing happens"}] * 100


def test_any_fact_can_be_cited_or_reversed():
    top = strait()
    [first] = (
        ev.n for ev in top.rule({"fact": "The cable is cut"}) if ev.type == "FactEstablished"
    )
    for _ in range(3):
        top.rule(*FILLER)
    top.do("norvane", "argue", {"action": "We mend it", "cites": [str(first)]})
    assert "Citing: The cable is cut" in top.story()[-1].details
    assert sources(roll(top, 3, 3)) == [("fact", 1)]
    top.rule({"fact": {"text": "The cable is whole", "reverses": str(first)}})
    assert top.table.who_knows(first) is None


def test_an_old_fact_is_found_by_its_words_but_only_by_those_who_know_it(server):
    game = server.new_game("strait-crisis")
    game.answer("umpire", True)
    facts = [{"fact": "The câble is cut"}, {"fact": {"text": "A cable tap", "seen_by": ["union"]}}]
    for effects in (facts, FILLER, FILLER, FILLER):
        game.send("umpire", type="ruling", reason="News", effects=effects)

    def found(seat):
        return [fact["text"] for fact in game.get(seat, "/facts", q="CABLE")["facts"]]

    assert found("norvane") == ["The câble is cut"]
    assert found("union") == ["A cable tap", "The câble is cut"]


def test_a_repeat_is_spotted_after_any_number_of_arguments():
    top = Tabletop("waterloo", options={"ends_at": None})

    def argue(action):
        top.skip_until("french", "argue")
        top.do("french", "argue", {"action": action, "reasons": ["It is time"]})
        top.skip_until("umpire", "rate")
        return top.prompt("umpire").about

    first = argue("The guns open fire")
    while len(top.happened(e.ArgumentSettled)) < 105:
        argue(f"Plan {top.state.version}")
    assert (first.get("last_round"), argue("The guns open fire!").get("last_round")) == (None, 1)
