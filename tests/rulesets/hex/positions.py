"""Fight for Libya, from positions that a test sets up."""

import pytest

from domain import events as e
from domain.errors import Illegal
from domain.scenario import Scenario
from scenarios.loading.loader import shipped_scenario
from tests.tabletop import Tabletop

LIBYA = shipped_scenario("fight-for-libya")
HEX = {place.name: place.id for place in LIBYA.map.places}
SIRT, TRIPOLI, BENGHAZI = HEX["Sirt"], HEX["Tripoli"], HEX["Benghazi"]

DESERT = "1210"
AROUND_DESERT = ["1109", "1110", "1209", "1211", "1309", "1310"]
FAR_AWAY = "1917"


def position(rebels, gaddafi, *, house=None, source="seed", **options):
    """Each side is `{place: "aam"}`, with a letter for each army or militia piece.

    Ids count up through a side: `ra1` is the first rebel army, `gm2` Gaddafi's second militia.
    """
    pieces = []
    for owner, stacks in (("rebels", rebels), ("gaddafi", gaddafi)):
        so_far = ""
        for place, letters in stacks.items():
            for letter in letters:
                so_far += letter
                piece = {"id": f"{owner[0]}{letter}{so_far.count(letter)}", "owner": owner}
                piece["kind"] = {"a": "army", "m": "militia"}[letter]
                pieces.append(piece | {"place": HEX.get(place, place)})
    scenario = Scenario.model_validate(LIBYA.as_data() | {"pieces": pieces})
    return Tabletop(scenario, source=source, options=options | {"house": house or {}})


def move(top, seat, pieces, to):
    return top.do(seat, "move", {"pieces": pieces.split(), "to": HEX.get(to, to)})


def attack(top, seat, place, die):
    top.skip_until(seat, "attack")
    top.load_dice(die)
    top.do(seat, "attack", place)
    return top.happened(e.Resolved, rule="combat")[-1]


def offered(top, seat):
    schema = top.schema(seat)
    return schema["anyOf"][0] if "anyOf" in schema else schema


def standing(top, seat, place):
    return [piece.id for piece in top.table.pieces_at(place) if piece.owner == seat]


def scores(top):
    return top.table.track("rebels-points"), top.table.track("gaddafi-points")


def powers(top):
    return top.table.track("rebels-power"), top.table.track("gaddafi-power")


def pass_until_turn(top, turn):
    """Or to the end of the game, if that comes first."""
    while top.table.turn < turn and not top.state.ending:
        top.send("umpire", type="skip", prompt=next(iter(top.state.prompts)), reason="Test")


def refused(top, seat, verb, value, *, rule, saying):
    before = top.state
    with pytest.raises(Illegal, match=saying) as refusal:
        top.do(seat, verb, value)
    assert refusal.value.rule == rule
    assert top.state == before
