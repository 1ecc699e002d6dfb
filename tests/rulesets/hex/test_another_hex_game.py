"""A different game on the same rules, written only as data."""

from pathlib import Path

import pytest

from domain import events as e
from domain.errors import Malformed
from scenarios.loading.loader import customised, read_scenario
from tests.rulesets.hex.positions import LIBYA, attack, move, offered, pass_until_turn, standing
from tests.tabletop import Tabletop
from tests.test_every_scenario import assert_is_worded

FILE = Path(__file__).parent / "river-crossing.yaml"
RIVER = read_scenario(FILE)
BRIDGE = "0301"


def test_woods_cost_more_and_a_river_cannot_be_entered():
    routes = offered(Tabletop(RIVER), "blue")["x-routes"]
    assert sorted(routes["grenadiers"]) == ["0000", "0002", "0003", "0100", "0102", "0200", "0201"]
    assert {"0101", BRIDGE} <= set(routes["hussars"])
    assert not {"0300", "0302", "0401"} & set(routes["hussars"])


def test_a_town_doubles_its_defenders_and_the_table_has_its_own_die():
    top = Tabletop(RIVER)
    move(top, "blue", "grenadiers fusiliers", "0201")
    pass_until_turn(top, 2)
    move(top, "blue", "grenadiers fusiliers", BRIDGE)
    fought = attack(top, "blue", BRIDGE, 2)
    assert (fought.inputs["defence"], fought.inputs["column"]) == (6, "1-1")
    assert (fought.outcome, fought.odds["no-effect"]) == ("no-effect", "1/4")
    assert top.happened(e.DiceRolled)[0].sides == 4
    assert len(standing(top, "red", "0601")) == 2
    assert_is_worded(top)


@pytest.mark.parametrize(("removed", "winner"), [([], "red"), (["garrison"], None)])
def test_either_side_may_win_by_its_lead_or_neither(removed, winner):
    top = Tabletop(RIVER)
    top.rule(*({"remove": {"piece": piece}} for piece in removed))
    pass_until_turn(top, 5)
    assert (top.table.turn, top.state.ending.winner) == (4, winner)


OTHER_HOUSE_RULES = {
    "moves_first": "red",
    "city_scores_for": "last-occupier",
    "contested_city_scores_for": "red",
    "moves_per_piece": 2,
    "group_pace": "fastest",
    "enemy_hex_ends_move": False,
    "air_strikes_come": "before-movement",
    "attacks": "compulsory",
    "attack_costs_a_move": True,
    "odds_above_table": "defender-eliminated",
    "odds_below_table": "worst-column",
    "retreat_chosen_by": "enemy",
    "losses_chosen_by": "enemy",
    "beaten_pieces_defect": "in-defence",
    "defectors_chosen_by": "enemy",
    "defectors_go": "nowhere",
    "reinforcements_may_split": False,
    "reinforcements_with_no_city": "join-a-stack",
}
EVERYTHING_ELSE = {
    "house": OTHER_HOUSE_RULES,
    "results_table": {"air_strike": [0, 0, 0, 1], "defection": [0, 0, 0, 1]},
    "air_strikes": {"blue": {"per_turn": 2}, "red": {}},
    "defection": {"blue": {"kinds": ["foot"], "led_by": ["horse"]}},
}


@pytest.mark.seeded
@pytest.mark.parametrize("options", [{}, EVERYTHING_ELSE], ids=["plain", "every-option"])
@pytest.mark.parametrize("at_random", [(), ("blue", "red")], ids=["bots", "random"])
def test_whole_games_verify(options, at_random, soak):
    for seed in range(100 if soak else 5):
        top = Tabletop(RIVER, seed=seed, options=options, at_random=at_random).autoplay()
        assert top.state.ending.rule == "victory"
        top.assert_verifies()
        assert_is_worded(top)


@pytest.mark.parametrize(
    ("was", "now", "complaint"),
    [
        (
            "hussars, kind: horse",
            "hussars, kind: hors",
            "no piece type 'hors'. Did you mean 'horse'",
        ),
        ('red, place: "0601"', 'red, place: "0300"', "This hex is impassable"),
        ('id: "0301", name', 'id: "bridge", name', "A city's id must be that of a hex"),
        ("points: 3", "points: many", "whole number"),
        ("Tw.T.wT", "Tw...wT", "go by the grid, where this hex is 'clear'"),
        ("woods: {cost", "wood: {cost", "no terrain 'wood'"),
        ("id: red-power", "id: red-might", "Add the track 'red-power'"),
        ("name: Red's score", "name: Red's score, max: 3", "takes no 'min' or 'max'"),
        ("3-2: [NE, EX, DR, DR]", "3-2: [NE, EX, DR]", "has 3 results, and 1-1 has 4"),
        ("3-2:", "2-2:", "same odds"),
        ("3-2:", "3/2:", "such as 3-1"),
        ("[AR, NE,", "[AR, XX,", "must be 'AE'"),
        ("seat: red, turn: 2", "seat: green, turn: 2", "no seat 'green'"),
        ("{foot: 1}", "{guns: 1}", "no piece type 'guns'"),
        ("{blue: 2, red: 2}", "{blue: 0, red: 0}", "Both sides could"),
        ("  turns: 4", "  turns: 4\n  air_strikes: {red: {}}", "air_strike: This column has 0"),
        ("name: Red}", "name: Red}\n  - {id: grey, name: Grey}", "exactly two seats"),
    ],
)
def test_a_mistake_in_the_data_is_named_with_its_line(tmp_path, was, now, complaint):
    path = tmp_path / "scenario.yaml"
    path.write_text(FILE.read_text().replace(was, now))
    with pytest.raises(Malformed, match=rf"line \d+: .*{complaint}"):
        read_scenario(path)


@pytest.mark.parametrize(
    ("trigger", "complaint"),
    [({"track": "morale", "above": 1}, "no track 'morale'"), ({"track": "rebels-power"}, "either")],
)
def test_a_no_fly_trigger_needs_a_track_and_one_limit(trigger, complaint):
    with pytest.raises(Malformed, match=complaint):
        customised(LIBYA, {"air_strikes": {"gaddafi": {"no_fly_zone": [trigger]}}})
