import pytest

from domain import events as e
from tests.rulesets.israel_hizbullah.situations import (
    FAILURE,
    act,
    as_argument,
    at_war,
    count,
    lebanon_speaks_for,
    order,
    place,
    put,
    set_tracks,
    spend_no_bonuses,
    support,
)
from tests.rulesets.matrix.seminar import refused, roll, sources


def second_turn(**settings):
    top = at_war("hizbullah", "argue", **settings)
    top.skip_until("israel", "reinforce-israel")
    return top


def test_the_wartime_sequence():
    top = second_turn(seats=["fog"], naqoura="armour-1")
    since = top.state.version
    assert top.happened(e.CardDrawn)[-1].deck == "narratives"
    top.skip_until("fog", "argue-friction")
    opened = [each.data for each in top.events()[since:] if each.type == "PromptOpened"]
    assert [f"{prompt.seat} {prompt.kind}" for prompt in opened] == [
        *(f"israel {kind}" for kind in ("move", "military-action", "attack", "air-strike")),
        "hizbullah reinforce-hizbullah",
        *(f"hizbullah {kind}" for kind in ("military-action", "attack", "rocket-fire")),
        "israel civilians",
        "israel argue",
        "hizbullah argue",
        "lebanon civilians",
        "lebanon faction-action",
        "fog argue-friction",
    ]


def test_the_narrative_card_helps_the_first_player_to_win_its_vote():
    def claim(seat, prompt, votes):
        top.skip_until(seat, prompt)
        top.do(seat, *as_argument(top, seat, "military", narrative=True))
        for voter, vote in votes.items():
            top.do(voter, "narrative-vote", vote)
        return sources(roll(top, 3, 3))

    top = second_turn()
    assert claim("israel", "military-action", {"hizbullah": False, "lebanon": False}) == []
    majority = {"israel": False, "lebanon": True}
    assert claim("hizbullah", "military-action", majority) == [("narrative", 1)]
    top.skip_until("israel", "argue")
    assert "narrative" not in top.schema("israel")["anyOf"][0]["properties"]


def test_hizbullah_gains_and_upgrades_a_militia_from_turn_two():
    top = second_turn(tyre="armour-1")
    assert count(top, "hizbullah-reserves", "militia") == 12
    top.skip_until("hizbullah", "reinforce-hizbullah")
    for zone in ("tyre", "sidon"):
        choice = {"militia": zone, "upgrade": "hizbullah-2"}
        assert refused(top, "hizbullah", "reinforce-hizbullah", choice) == "new-militia"
    top.do("hizbullah", "reinforce-hizbullah", {"militia": "nabatieh", "upgrade": "hizbullah-2"})
    assert (count(top, "nabatieh", "militia"), count(top, "bint-jbeil", "infantry")) == (1, 1)
    assert support(top) == (6, 8, 5)


@pytest.mark.parametrize(
    ("units", "after"), [("air-2", 6), ("air-2 police-2", 5), ("air-2 air-3 helicopter-1", 5)]
)
def test_one_other_asset_is_free_and_two_more_cost_one(units, after):
    top = at_war()
    top.do("israel", "reinforce-israel", {"units": [order(units, "haifa")]})
    assert (support(top)[0], place(top, units.split()[-1])) == (after, "haifa")


def test_other_assets_are_capped():
    top = at_war()
    for illegal in (order("air-2 air-3 air-4 police-2", "haifa"), order("corvette-1", "haifa")):
        assert refused(top, "israel", "reinforce-israel", {"units": [illegal]}) == "extra-units"
    assert [piece.kind for piece in top.table.pieces_of("israel")].count("air") == 4


def test_a_division_costs_one_and_comes_a_turn_late():
    top = at_war()
    top.do("israel", "reinforce-israel", {"divisions": ["division-91", "division-319"]})
    assert (support(top)[0], place(top, "armour-91")) == (4, "called-up")
    assert refused(top, "israel", "move", {"orders": [order("armour-91", "safed")]})
    top.skip_until("israel", "reinforce-israel")
    at_once = {"divisions": ["division-210"], "deploy": [order("armour-210", "safed")]}
    assert refused(top, "israel", "reinforce-israel", at_once) == "call-up"
    top.do("israel", "reinforce-israel", {"deploy": [order("armour-91 paratroops-319", "haifa")]})
    assert (support(top)[0], place(top, "paratroops-319")) == (4, "haifa")


def test_only_amal_mobilises_militia_and_hizbullah_commands_it():
    top = at_war()
    lebanon_speaks_for(top, "phalange")
    attempt = as_argument(top, "lebanon", aim={"mobilise-amal": "tyre"})
    assert refused(top, "lebanon", *attempt) == "amal"
    lebanon_speaks_for(top, "amal.1")
    elsewhere = as_argument(top, "lebanon", aim={"mobilise-amal": "chouf"})
    assert refused(top, "lebanon", *elsewhere) == "amal"
    act(top, "lebanon", aim={"mobilise-amal": "tyre"})
    assert top.table.pieces["amal-1"][1:4] == ("militia", "hizbullah", "tyre")


def test_lebanon_is_told_its_factions_aims_and_an_empty_deck_is_reshuffled():
    top = at_war()
    top.rule(
        *({"card": {"card": c.id, "to": "discard"}} for c in top.table.pile("deck", "factions"))
    )
    lebanon_speaks_for(top, "progressive-socialists")
    view = top.view("lebanon")
    assert "Progressive Socialist Party" in view.prompts[0].text
    assert any("Druze areas" in card.text for card in view.cards if card.pile == "in-play")


def test_israel_moves_free_only_from_unoccupied_zones():
    top = at_war("israel", "move", naqoura="armour-1", sidon="armour-3", tyre="mechanised-1")
    for illegal in (
        [order("armour-1", "tyre")],
        [order("armour-3", "jezzine")],
        [order("armour-2", "tyre")],
        [order("armour-2", "naqoura"), order("armour-2", "bint-jbeil")],
    ):
        assert refused(top, "israel", "move", {"orders": illegal}) == "free-movement"
    top.do("israel", "move", {"orders": [order("armour-2 mechanised-1", "bint-jbeil")]})
    assert place(top, "armour-2") == place(top, "mechanised-1") == "bint-jbeil"
    assert top.waiting == [("israel", "military-action")]


def test_other_movement_takes_the_action_and_needs_no_roll():
    top = at_war("israel", "military-action", naqoura="armour-1")
    through_the_enemy = {"move": {"orders": [order("armour-2", "nabatieh")]}}
    assert refused(top, "israel", "military-action", through_the_enemy) == "movement-by-action"
    top.do("israel", "military-action", {"move": {"orders": [order("armour-1", "nabatieh")]}})
    assert (place(top, "armour-1"), top.waiting) == ("nabatieh", [("israel", "air-strike")])
    assert not top.happened(e.DiceRolled)


def test_hizbullahs_regulars_move_free_and_its_militia_do_not():
    top = at_war(bint_jbeil="armour-1")
    top.rule(*({"change": {"piece": f"hizbullah-{n}", "kind": "infantry"}} for n in (1, 2)))
    top.skip_until("hizbullah", "move")
    for illegal in (order("hizbullah-2", "tyre"), order("hizbullah-3", "nabatieh")):
        assert refused(top, "hizbullah", "move", {"orders": [illegal]}) == "free-movement"
    top.do("hizbullah", "move", {"orders": [order("hizbullah-1", "tyre")]})
    by_action = {"move": {"orders": [order("hizbullah-2 hizbullah-3", "nabatieh")]}}
    top.do("hizbullah", "military-action", by_action)
    assert [place(top, f"hizbullah-{n}") for n in (1, 2, 3)] == ["tyre", "nabatieh", "nabatieh"]


def test_lebanon_moves_only_by_an_argument():
    top = at_war("lebanon", "faction-action")
    act(top, "lebanon", kind="military", aim={"move": order("army-2", "tyre")})
    assert place(top, "army-2") == "tyre"


def test_one_civilian_is_activated_free_and_refugees_keep_their_direction():
    top = at_war("israel", "civilians")
    assert refused(top, "israel", "civilians", {"flee": "tyre"}) == "refugees"
    top.do("israel", "civilians", {"flee": "haifa"})
    top.skip_until("lebanon", "civilians")
    top.do("lebanon", "civilians", {"flee": "bint-jbeil"})
    assert (count(top, "bint-jbeil", "civilians"), count(top, "bint-jbeil", "refugees")) == (0, 1)

    top.skip_until("israel", "civilians")
    assert refused(top, "israel", "civilians", {"move": order("refugees-1", "nahariya")})
    top.do("israel", "civilians", {"move": order("refugees-1", "central-israel")})
    top.skip_until("lebanon", "civilians")
    for wrong_way in ("safed", "naqoura", "sidon"):
        flight = {"move": order("refugees-2", wrong_way)}
        assert refused(top, "lebanon", "civilians", flight) == "refugees"
    top.do("lebanon", "civilians", {"move": order("refugees-2", "nabatieh")})
    assert (place(top, "refugees-1"), place(top, "refugees-2")) == ("central-israel", "nabatieh")


def test_more_activations_take_a_successful_action():
    top = at_war("israel", "argue")
    act(top, "israel", aim={"evacuate": 2})
    top.do("israel", "civilians", {"flee": "safed"})
    top.do("israel", "civilians", {"move": order("refugees-1", "tiberias")})
    assert (place(top, "refugees-1"), top.waiting) == ("tiberias", [("umpire", "results")])


def test_the_security_council_needs_a_proposal_and_israel_may_have_it_vetoed():
    top = at_war("israel", "argue")
    for aim in ("veto", "pass-resolution"):
        assert refused(top, "israel", *as_argument(top, "israel", aim=aim)) == "security-council"
    top.skip_until("lebanon", "faction-action")
    set_tracks(top, international_support=2)
    proposal = act(top, "lebanon", (3, 3), aim="propose-resolution")
    assert sources(proposal) == [("track", 2), ("track", -1)]
    assert top.table.marker("resolution") == "proposed"
    top.skip_until("israel", "argue")
    assert sources(act(top, "israel", (2, 3), aim="veto")) == [("track", 2)]
    passing = as_argument(top, "hizbullah", aim="pass-resolution")
    assert refused(top, "hizbullah", *passing) == "security-council"


def test_a_resolution_waits_for_israels_chance_of_a_veto():
    top = at_war("hizbullah", "argue")
    act(top, "hizbullah", aim="propose-resolution")
    top.skip_until("lebanon", "faction-action")
    passing = as_argument(top, "lebanon", aim="pass-resolution")
    assert refused(top, "lebanon", *passing) == "security-council"
    top.skip_until("israel", "argue")
    act(top, "israel", (2, 2), aim="veto")
    act(top, "hizbullah", aim="pass-resolution")
    assert top.table.marker("resolution") == "passed"


def test_a_withdrawal_does_not_defy_a_resolution():
    top = at_war("israel", "argue", naqoura="armour-1")
    act(top, "israel", aim="propose-resolution")
    act(top, "hizbullah", aim="pass-resolution")
    top.skip_until("israel", "military-action")
    top.do("israel", "military-action", {"move": {"orders": [order("armour-1", "haifa")]}})
    assert (top.table.marker("resolution"), support(top)[0]) == ("passed", 6)


def test_a_resolution_costs_one_for_each_kinetic_action_and_nothing_for_free_ones():
    top = at_war("hizbullah", "argue")
    act(top, "hizbullah", aim="propose-resolution")
    top.skip_until("israel", "argue")
    top.skip_until("lebanon", "faction-action")
    act(top, "lebanon", (4, 4), aim="pass-resolution")
    top.skip_until("israel", "military-action")
    put(top, naqoura="armour-1")
    act(top, "israel", FAILURE, "military")
    top.load_dice(4, 4, 4, 4)
    top.do("israel", "attack", "naqoura")
    spend_no_bonuses(top)
    top.do("israel", "air-strike", "tyre")
    top.skip_until("hizbullah", "military-action")
    top.do("hizbullah", "military-action", {"move": {"orders": [order("hizbullah-2", "safed")]}})
    top.skip_until("israel", "argue")
    act(top, "israel")
    assert support(top) == (5, 7, 5)
