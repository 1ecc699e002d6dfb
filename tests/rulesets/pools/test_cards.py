import pytest

from domain import events as e
from domain.errors import Malformed
from domain.rulesets.pools import POOLS
from domain.scenario import Scenario
from scenarios.loading.loader import customised, shipped_scenario
from tests.rulesets.pools.war import SCENARIO, War, refused

DECKS = {deck.id: deck.cards for deck in shipped_scenario(SCENARIO).decks}
HISTORY = {"west": "western-history", "ussr": "soviet-history"}
RICH = {"west": (60, 11, 4, 1, 24), "ussr": (60, 10, 4, 1, 25)}

# Alternate History


def test_five_cards_a_turn_are_free_and_five_may_be_kept():
    war = War()
    assert [len(war.cards(seat, deck)) for seat, deck in HISTORY.items()] == [5, 5]
    war.bid(5, 1)
    hand = war.cards("west", "western-history")
    assert (len(hand), war["west-alternate-history"]) == (10, 20)
    war.order("west", "finish")
    with refused("hand-limit"):
        war.do("west", "keep-cards", hand[:6])
    war.do("west", "keep-cards", hand[5:])
    assert war.cards("west", "western-history") == hand[5:]


def test_without_a_hand_limit_a_deck_can_run_out():
    war = War(cards={"hand_limit": None})
    for _ in range(5):
        war.bid(2, 1)
    assert len(war.cards("west", "western-history")) == len(DECKS["western-history"])
    with refused("extra-draw", "empty"):
        war.order("west", "draw-card")


def test_extra_draws_grow_dearer_within_a_turn():
    war, left = War(**RICH), []
    for _ in range(7):
        war.order("west", "draw-card")
        left.append(war["west-alternate-history"])
    assert left == [59, 57, 54, 48, 38, 23, 2]
    assert len(war.cards("west", "western-history")) == 12
    with refused("extra-draw", "costs 28"):
        war.order("west", "draw-card")
    war.bid(2, 1)
    war.order("west", "draw-card")
    assert war["west-alternate-history"] == 1


@pytest.mark.parametrize("deck", HISTORY.values())
def test_each_side_has_twenty_cards_of_its_own_at_the_four_costs(deck):
    own = [face for face in DECKS[deck] if "shared" not in face.traits]
    assert len(own) >= 20
    assert {face.traits["cost"] for face in DECKS[deck]} == {1, 3, 6, 10}


@pytest.mark.parametrize(
    ("seat", "face"),
    [pytest.param(s, face, id=face.id) for s, deck in HISTORY.items() for face in DECKS[deck]],
)
def test_each_card_costs_and_does_what_its_text_says(seat, face):
    """What is expected is read from the text that players see, and not from the traits."""
    enemy = "ussr" if seat == "west" else "west"
    war = War(**RICH)
    if needs := face.traits.get("needs"):
        war.play(seat, needs)
    war[f"{seat}-political-will"] = 10
    war.deal(seat, face.id)
    war.load_dice(*[1] * 20)
    before = war.table
    war.order(seat, {"play-card": face.id})
    war.luck.faces.clear()

    def rise(*tracks):
        return sum(war[track] - before.track(track) for track in tracks)

    enemy_troops = ["ussr-troops"] if seat == "west" else ["uk-troops", "usa-troops"]
    amounts = {
        "Costs {}.": -rise(f"{seat}-alternate-history"),
        "Gain {} supply.": rise(f"{seat}-supply"),
        "Gain {} air power.": rise(f"{seat}-air"),
        "Gain {} British replacements.": rise("uk-replacements"),
        "Gain {} American replacements.": rise("usa-replacements"),
        "Gain {} Soviet replacements.": rise("ussr-replacements"),
        "Restore {} Political Will.": rise(f"{seat}-political-will"),
        "Add {} to your carried bid.": rise(f"{seat}-carried-bid"),
        "The enemy loses {} air power.": -rise(f"{enemy}-air"),
        "The enemy loses {} effect dice of Political Will.": -rise(f"{enemy}-political-will"),
        "The enemy loses {} effect dice of supply.": -rise(f"{enemy}-supply"),
        "The enemy loses {} effect dice of troops.": -rise(*enemy_troops),
    }
    seen = [words.format(amount) for words, amount in amounts.items() if amount]
    promised = immediate_effects(face.text.replace("an effect die", "1 effect dice"))
    assert sorted(seen) == sorted(promised)


def immediate_effects(text):
    openings = ("Costs ", "Gain ", "Restore ", "Add ", "The enemy loses ")
    return [f"{each}." for each in text.rstrip(".").split(". ") if each.startswith(openings)]


def test_cards_that_give_dice_or_supply_last_as_long_as_they_say():
    war = War(**RICH)
    for card in ("baltic-landing", "german-divisions"):
        war.play("west", card)
    war.play("ussr", "broad-gauge")
    war.bid(5, 1)
    first = war.battle_dice("west")
    assert war["ussr-supply"] == 3 * (16 + 2) + 2
    war.bid(2, 1)
    assert (first["baltic-landing"], first["german-divisions"]) == (10, 3)
    assert war.battle_dice("west").keys() == {"troops", "air", "german-divisions"}


def test_fresh_manpower_makes_replacements_cheap_again():
    war = War()
    war.order("west", {"buy-replacements": "uk"})
    war.play("west", "commonwealth-volunteers")
    war.order("west", {"buy-replacements": "uk"})
    assert war["west-logistics"] == 16 - 2 - 2


def test_a_card_must_be_held_and_paid_for():
    war = War(west=(9, 25, 16, 9, 41))
    war.deal("west", "atomic-bomb", "war-bonds")
    with refused("alternate-history", "costs 10, and your Alternate History pool holds 9"):
        war.order("west", {"play-card": "atomic-bomb"})
    with refused("alternate-history", "not in your hand"):
        war.order("west", {"play-card": war.cards("deck", "western-history")[0]})


def test_the_bomb_needs_its_missile():
    war = War()
    war.deal("ussr", "german-atomic-bomb", "a-10-missile")
    with refused("alternate-history", "must first play A-10 missile"):
        war.order("ussr", {"play-card": "german-atomic-bomb"})
    war.order("ussr", {"play-card": "a-10-missile"})
    war.order("ussr", {"play-card": "german-atomic-bomb"})
    assert war["ussr-alternate-history"] == 25 - 10 - 10


def test_a_shared_card_goes_to_the_first_to_pay():
    war = War()
    war.deal("west", "western-german-jets", "war-bonds")
    war.play("ussr", "soviet-german-jets")
    with refused("alternate-history", "the enemy paid for it first"):
        war.order("west", {"play-card": "western-german-jets"})
    assert (war["west-air"], war["ussr-air"], war["west-alternate-history"]) == (8, 6 + 2, 20)
    assert war.table.cards["western-german-jets"].pile == "discard"


# Military Capability


def test_a_capability_goes_down_the_chain_is_used_once_and_is_regenerated():
    war = War()
    war.order("west", {"issue": {"12th-army-group": "pershings"}})
    war.to_battle()
    with refused("capability"):
        war.do("west", "attack", {"supply": 0, "cards": ["typhoons"]})
    war.do("west", "attack", {"supply": 0, "cards": ["pershings"]})
    war.bid(5, 1)
    assert war.battle_dice("west")["pershings"] == 4
    assert war.cards("spent", "western-capabilities") == ["pershings"]

    with refused("chain-of-command"):
        war.order("west", {"issue": {"12th-army-group": "pershings"}})
    war.order("west", {"regenerate": "pershings"})
    assert war["west-military-capability"] == 9 - 3
    war.order("west", {"issue": {"6th-army-group": "pershings"}})
    assert war.cards("6th-army-group", "western-capabilities") == ["pershings"]


def test_a_commander_holds_one_card_of_its_own_nation():
    war = War()
    with refused("chain-of-command"):
        war.order("west", {"issue": {"21st-army-group": "pershings"}})
    with refused("chain-of-command", "only one commander"):
        war.order(
            "west", {"issue": {"6th-army-group": "pershings", "12th-army-group": "pershings"}}
        )
    war.order("west", {"issue": {"6th-army-group": "pershings"}})
    with refused("chain-of-command", "no room"):
        war.order("west", {"issue": {"6th-army-group": "airborne-drop"}})


def test_a_lost_commanders_card_returns_to_supreme_command():
    war = War()
    war.order("ussr", {"issue": {"1st-ukrainian-front": "night-witches"}})
    war.rule({"remove": {"piece": "1st-ukrainian-front"}})
    war.bid(5, 1)
    assert "night-witches" in war.cards("ussr", "soviet-capabilities")
    assert not war.happened(e.Resolved, rule="capability")


# Scenarios that users write


@pytest.mark.parametrize(
    ("traits", "complaint"),
    [
        ({"cost": 2}, "1, 3, 6 or 10"),
        ({"effect": {}}, "no effect"),
        ({"effect": {"suply": 1}}, "not known"),
        ({"effect": {"replacements": 1}}, "which nation"),
        ({"nation": "ussr"}, "no nation 'ussr'"),
        ({"needs": "a-10-missile"}, "no card 'a-10-missile'"),
        ({"shared": "flying-saucers"}, "shares this name"),
    ],
)
def test_a_faulty_card_is_pointed_out(traits, complaint):
    data = shipped_scenario(SCENARIO).as_data()
    data["decks"][0]["cards"][0]["traits"] |= traits
    [(path, message)] = POOLS.problems(Scenario.model_validate(data))
    assert path[:5] == ("decks", 0, "cards", 0, "traits")
    assert complaint in message


def test_a_missing_track_or_line_is_pointed_out():
    data = shipped_scenario(SCENARIO).as_data()
    data["tracks"] = [track for track in data["tracks"] if track["id"] != "uk-troops"]
    [(_, message)] = POOLS.problems(Scenario.model_validate(data))
    assert "'uk-troops'" in message
    lines = [{"place": place} for place in ("rhine", "elbe", "bug")]
    with pytest.raises(Malformed, match="from 0 to 2"):
        customised(shipped_scenario(SCENARIO), {"lines": lines})
