import json

import pytest

from domain import events as e
from tests.rulesets.miniatures.skirmish import SQUAD, TANKS, Skirmish, at, rifles, strip
from tests.tabletop import Tabletop

RED_BLIND = "opponent-blind-1"


def watching(hidden, x=40, **settings):
    return Skirmish(pieces={SQUAD: 20}, deploy={"opponent": {hidden: at(x)}}, **settings)


@pytest.mark.parametrize(("terrain", "needs"), [([], 7), (["woods"], 9), (["town"], 10)])
def test_spotting_a_blind_brings_its_pieces_and_cards_into_play(terrain, needs):
    top = watching("opponent-platoon-1", terrain=[strip(kind, 38, 44) for kind in terrain])
    top.turn_up("idf-platoon-1").order("spot", 3, 3, max(needs - 7, 1), target=RED_BLIND)
    assert top.last("spot").inputs["needs"] == needs
    if needs > 7:
        assert "opponent-platoon-1" not in top.deck()
        top.next_turn("idf-platoon-1").order("spot", 3, 3, needs - 6, target=RED_BLIND)
    seen = [piece.kind for piece in top.view("observer").pieces if "platoon-1" in piece.id]
    assert sorted(seen) == ["anti-tank", *["infantry"] * 4, "leader"]
    assert {"opponent-platoon-1", "opponent-platoon-1-big-man"} <= top.deck()
    assert "opponent-platoon-2" not in top.deck()


def test_a_blind_in_plain_sight_is_lifted_and_a_dummy_hides_nothing():
    top = watching("dummy-1").turn_up("idf-platoon-1")
    top.order("move", 5, 5, 4, to=at(60))
    assert (top.last("blinds").outcome, RED_BLIND in top.table.pieces) == ("dummy", False)


def test_troops_whose_blind_walks_into_sight_have_had_their_go_and_stand_on_nobody():
    deploy = {"idf": {"idf-platoon-1": at(18)}, "opponent": {"opponent-platoon-1": at(40)}}
    top = Skirmish(deploy=deploy).turn_up("idf-blinds")
    [blind] = top.table.pieces_at(at(18))
    top.order("move", 6, 6, 6, to=at(36), pieces=[blind.id])
    places = [piece.place for piece in top.view("observer").pieces if "platoon-1" in piece.id]
    assert len(places) == len(set(places)) == 6 + 5
    assert top.turn_up("idf-platoon-1").offered() == []


def test_troops_who_show_themselves_may_fire_at_once():
    top = watching("opponent-platoon-1")
    top.order("reveal", piece=RED_BLIND)
    assert "fire" in top.offered("opponent")


@pytest.mark.parametrize("seat", ["idf", "observer"])
def test_a_dummy_looks_and_acts_exactly_like_a_real_blind(seat):
    def seen(hidden):
        top = watching(hidden)
        top.order("move", 2, to=at(60), pieces=[RED_BLIND], actions=1)
        top.turn_up("idf-platoon-1").order("spot", 1, 1, target=RED_BLIND, actions=2)
        return top.events(seat), top.view(seat), top.story(seat)

    assert seen("dummy-1") == seen("opponent-tank-platoon")


@pytest.mark.parametrize("seat", ["opponent", "observer"])
def test_nothing_is_told_of_a_hidden_force(seat):
    top = Skirmish(rifles(TANKS, "reconnaissance", "81mm-mortars")).turn_up("idf-blinds")
    told = json.dumps(
        [event.as_data() for event in top.events(seat) if event.type != "ScenarioPart"]
    )
    told += top.view(seat).model_dump_json()
    hidden = [piece for piece in top.table.pieces_of("idf") if piece.kind != "blind"]
    assert len(hidden) == 23 + 3 + 7 + 2
    secrets = [word for p in hidden for word in (p.id, p.name, p.trait("formation"))]
    assert [word for word in secrets if f'"{word}"' in told] == []
    assert top.deck() == {
        "time-out",
        "idf-blinds",
        "opponent-blinds",
        "idf-rally",
        "idf-dynamic-leader",
    }


def test_blinds_left_to_chance_are_not_in_the_rosters_order():
    def first_blind(seed):
        top = Tabletop("six-day-war", seed=seed)
        for kind, answer in (("roster", None), ("deploy", {})):
            top.do("idf", kind, answer)
            top.do("opponent", kind, answer)
        return top.happened(e.PieceChanged, piece="idf-blind-1")[0].secrets["conceals"]

    assert len({first_blind(seed) for seed in range(5)}) > 1
