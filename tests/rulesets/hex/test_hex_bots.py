"""Whole games between bots, and the choices that a sensible player would make."""

from collections import Counter

import pytest

from domain import events as e
from tests.rulesets.hex.positions import (
    BENGHAZI,
    DESERT,
    FAR_AWAY,
    HEX,
    LIBYA,
    SIRT,
    TRIPOLI,
    position,
    powers,
    scores,
    standing,
)
from tests.tabletop import Tabletop

POWER = {"army": 4, "militia": 2}
POINTS = {place.id: place.traits["points"] for place in LIBYA.map.places}


def finish_turn(top, seat):
    while top.waiting and top.table.about["seat"] == seat:
        top.autoplay(1)


def assert_pieces_are_conserved(top):
    """Follows the events alone: each piece that comes, goes or changes sides has a cause."""
    on_map, arrivals = {}, Counter()
    phase, cause = None, None
    for event in top.events():
        match data := event.data:
            case e.PhaseStarted():
                phase, cause = data, None
            case e.Resolved() if data.rule != "no-fly-zone":
                cause = data.rule
            case e.PiecePlaced():
                assert data.piece not in on_map
                on_map[data.piece] = (data.owner, data.kind)
                arrivals[phase.turn if phase else 0, data.owner, data.kind] += 1
            case e.PieceRemoved():
                assert cause in ("combat", "retreat", "air-strike", "defection-in-battle")
                del on_map[data.piece]
            case e.PieceChanged():
                assert cause in ("defection", "defection-in-battle")
                assert (on_map[data.piece], data.owner) == (("gaddafi", "militia"), "rebels")
                on_map[data.piece] = ("rebels", "militia")

    lost = {told.seat for told in top.happened(e.Resolved, rule="reinforcements", outcome="lost")}
    due = {(5, "rebels", "militia"): 5, (5, "gaddafi", "army"): 5, (5, "gaddafi", "militia"): 5}
    set_up = {
        (0, "rebels", "militia"): 12,
        (0, "gaddafi", "army"): 8,
        (0, "gaddafi", "militia"): 15,
    }
    assert arrivals == set_up | {key: count for key, count in due.items() if key[1] not in lost}
    assert on_map == {piece.id: (piece.owner, piece.kind) for piece in top.table.pieces.values()}


def assert_the_count_is_right(top):
    rebels, gaddafi = (top.table.pieces_of(seat) for seat in ("rebels", "gaddafi"))
    assert powers(top) == tuple(sum(POWER[p.kind] for p in side) for side in (rebels, gaddafi))
    theirs = {piece.place for piece in rebels}
    his = {piece.place for piece in gaddafi} - theirs
    points = tuple(sum(POINTS.get(place, 0) for place in held) for held in (theirs, his))
    assert scores(top) == points
    assert top.state.ending.winner == ("rebels" if points[0] - points[1] >= 25 else "gaddafi")


@pytest.mark.seeded
def test_bots_play_libya_soundly_and_each_beats_a_random_player_in_its_seat(soak):
    games = 200 if soak else 8
    wins = Counter()
    for seed in range(games):
        top = Tabletop(LIBYA, seed=seed).autoplay()
        assert_pieces_are_conserved(top)
        assert_the_count_is_right(top)
        assert [p.kind for p in top.happened(e.PromptOpened) if p.seat == "umpire"] == ["start"]
        if soak:
            top.assert_verifies()
        wins[top.state.ending.winner] += 1
    print("bot against bot:", dict(wins))

    for seat in ("rebels", "gaddafi"):
        tables = (Tabletop(LIBYA, seed=seed, at_random=[seat]) for seed in range(games // 2))
        at_random = sum(top.autoplay().state.ending.winner == seat for top in tables)
        print(f"{seat} at random against a bot: {at_random} of {games // 2}")
        assert wins[seat] / games >= at_random / (games // 2) + 0.15


def test_a_bot_takes_an_empty_city_and_keeps_the_one_it_has():
    top = position({BENGHAZI: "mmmm"}, {FAR_AWAY: "a"})
    finish_turn(top, "rebels")
    assert standing(top, "rebels", BENGHAZI)
    assert standing(top, "rebels", HEX["Ajdabiya"])


def test_a_bot_masses_stacks_for_good_odds():
    top = position({TRIPOLI: "mmmm"}, {"0602": "aa", "0501": "aa", "0502": "aa"}, turns=1)
    top.do("rebels", "move", None)
    top.autoplay()
    assert top.happened(e.Resolved, rule="combat")[0].inputs["column"] == "3-1"


def test_a_bot_declines_a_bad_attack():
    top = position({DESERT: "mm"}, {DESERT: "aa"})
    top.do("rebels", "move", None)
    finish_turn(top, "rebels")
    assert not top.happened(e.Resolved, rule="combat")


def test_a_bot_defends_tripoli_before_sirt():
    top = position({"0802": "mmmmmm"}, {TRIPOLI: "a", SIRT: "a", "0803": "aa"}, turns=2)
    top.skip_until("gaddafi", "move")
    top.autoplay(1)
    assert len(standing(top, "gaddafi", TRIPOLI)) > len(standing(top, "gaddafi", SIRT))


def test_a_bot_strikes_the_lone_garrison_and_not_the_crowd_in_the_desert():
    top = position({BENGHAZI: "m", DESERT: "m" * 12}, {TRIPOLI: "a"})
    top.skip_until("gaddafi", "air-strike")
    top.autoplay(1)
    assert top.happened(e.Resolved, rule="air-strike")[0].inputs["place"] == BENGHAZI
