"""What one seat is told never changes with something that it may not know.

The effects come from the forms themselves, so a new kind joins these tests just by being offered.
"""

import json
import re
from copy import copy
from random import Random

import pytest

from domain import events as e
from domain.seats import includes
from domain.secrecy import Viewer
from domain.values import words_in
from scenarios.loading.loader import shipped_ids, shipped_scenario
from tests.noninterference import told_to
from tests.rulesets.matrix.seminar import roll, strait
from tests.tabletop import Tabletop

SECRET = "Zqx"


def by_ruling(top, told):
    ruling = {"type": "ruling", "reason": SECRET, "text": SECRET, "audience": told}
    return top.game.ruling_form(), lambda game, it: game.send("umpire", **ruling, effects=it)


def by_inject(top, told):
    form = top.game.offer("inject", "umpire").inner.fields["effects"].inner
    inject = {"text": SECRET, "seen_by": told}
    return form, lambda game, it: game.do("umpire", "inject", inject | {"effects": it})


def by_the_list_of_injects(top, told):
    def give(game, effects):
        changes = {"to": told, "subject": SECRET, "effects": effects}
        game.send("umpire", type="plan-inject", inject="extra", changes=changes)
        game.send("umpire", type="fire-inject", inject="extra")

    return top.game.ruling_form(), give


def by_secret_argument(top, told):
    top.skip_until(told[0], "argue")
    top.do(told[0], "argue", {"action": SECRET, "secret_until": SECRET})
    top.do("umpire", "hear-in-private", told[0])
    weighing = max(top.state.prompts)
    top.send("umpire", type="answer", prompt=weighing, value={"method": "unopposed"})
    results = max(top.state.prompts)

    def give(game, effects):
        value = {"narration": SECRET, "effects": effects}
        game.send("umpire", type="answer", prompt=results, value=value)

    return top.game.form(results).fields["effects"].inner, give


DEVICES = [(scenario, by_ruling, told) for scenario in shipped_ids() for told in (0, 1)] + [
    ("strait-crisis", by_ruling, 2),
    ("strait-crisis", by_inject, 1),
    ("strait-crisis", by_inject, 2),
    ("strait-crisis", by_secret_argument, 1),
    ("israel-hizbullah", by_inject, 1),
    ("harbour-blackout", by_the_list_of_injects, 1),
    ("harbour-blackout", by_the_list_of_injects, 2),
]


def kinds_in(effects):
    return kinds_in(effects.inner) if hasattr(effects, "inner") else effects.item.kinds


def twin_of(top):
    twin = copy(top)
    twin.seat(top.game.again(top.state, top.luck))
    return twin


def must_be_told(seat, effect, top):
    """It names the seat, changes something that the seat can see, or sets off an inject for it."""
    [(kind, given)] = effect.items()
    table = Viewer(seat).table(top.table)
    named = [*given.get("seen_by", ()), *words_in(given.get("to")), given.get("seat")]
    if seat in named or (kind == "change" and given.get("owner") == seat):
        return kind != "standing-modifier"
    if "contact" in kind:
        return any(contact.startswith(seat) for contact in given.get("contacts", ()))
    for inject in top.game.scenario.injects:
        if inject.when and inject.when.track == given.get("track") and includes(inject.to, seat):
            return True
    if kind == "show":
        return top.table.pieces[given["piece"]].audience == "all" or is_a_confidant(given, top)
    if kind in ("place", "fact"):
        return given.get("owner") == seat and is_a_confidant(given, top)
    in_sight = {*table.pieces, *table.tracks, *table.cards}
    is_for_all = kind in ("marker", "destruction") or given.get("to") == "in-play"
    return is_for_all or not in_sight.isdisjoint(words_in(given))


def is_a_confidant(given, top):
    owner = top.table.pieces[given["piece"]].owner if "piece" in given else given.get("owner")
    return owner in given.get("seen_by", ())


@pytest.mark.seeded
@pytest.mark.parametrize(("scenario", "device", "how_many"), DEVICES)
def test_a_private_effect_tells_no_outsider_anything(scenario, device, how_many, soak):
    # An inject that waits on a private track is meant to tell somebody.
    top = Tabletop(shipped_scenario(scenario).model_copy(update={"injects": ()}))
    rng = Random(scenario)
    players = list(top.game.scenario.players)
    told = players[:how_many]
    outsiders = [*players[how_many:][:2], "observer"]
    # Give the effects something to act on that the outsiders can't see.
    hidden = kinds_in(top.game.ruling_form())["place"].sample(rng)
    top.rule({"place": hidden | {"name": "Mole", "owner": None, "seen_by": told}})
    form, give = device(top, told)
    before = {seat: told_to(top, seat) for seat in outsiders}

    compared = 0
    for kind, field in kinds_in(form).items():
        for attempt in range(12 if soak else 3):
            effect = {kind: field.sample(rng)}
            if attempt == 0 and "piece" in effect[kind]:
                effect[kind]["piece"] = list(top.table.pieces)[-1]
            if not form.accepts([effect]):
                continue
            give(twin := twin_of(top), [effect])
            for seat in outsiders:
                after = told_to(twin, seat)
                if must_be_told(seat, effect, top):
                    assert SECRET not in json.dumps(after), effect
                else:
                    assert after == before[seat], (seat, effect)
                    compared += 1
    assert compared > 10


@pytest.mark.seeded
@pytest.mark.parametrize("scenario", shipped_ids())
def test_a_piece_that_the_umpire_adds_in_secret_is_named_to_no_outsider(scenario, soak):
    for seed in range(8 if soak else 1):
        top = Tabletop(scenario, seed=seed).autoplay(30)
        models = [each for each in top.table.pieces.values() if each.owner and each.place]
        for model in Random(seed).sample(models, min(4, len(models))):
            like = {"kind": model.kind, "owner": model.owner, "place": model.place}
            top.rule({"place": like | {"name": SECRET, "seen_by": [model.owner]}})
        top.autoplay(150)
        placed = {each.piece for each in top.happened(e.PiecePlaced)}
        for seat in (*top.game.scenario.players, "observer"):
            unseen = placed - {each.piece for each in top.happened(e.PiecePlaced, seat)}
            if player := top.game.scenario.players.get(seat):
                unseen -= {aim.piece for aim in player.scored}  # Its brief may name its quarry.
            text = json.dumps(told_to(top, seat))
            assert [piece for piece in unseen if re.search(rf"\b{re.escape(piece)}", text)] == []


def privately(top, seat, *effects):
    top.send("umpire", type="ruling", reason="Intelligence", audience=[seat], effects=effects)


def on_the_map(top, seat):
    return {piece.name: piece.place for piece in top.view(seat).pieces}


def test_a_false_contact_is_on_one_map_alone():
    top = strait()
    before = told_to(top, "calissa")
    ghost = {"name": "A destroyer", "kind": "naval", "owner": "calissa", "place": "tessel"}
    privately(top, "norvane", {"place": ghost | {"seen_by": ["norvane"]}})
    assert on_the_map(top, "norvane")["A destroyer"] == "tessel"
    assert told_to(top, "calissa") == before
    assert "false" not in str(top.story("norvane")).lower().replace("=false", "")


def test_a_side_does_not_learn_that_it_has_been_detected():
    top = strait()
    before = told_to(top, "calissa")
    both, seen_at = ["norvane", "calissa"], top.table.pieces["calissa-submarine"].place
    for seen_by in (None, ["norvane"]):
        privately(top, "norvane", {"show": {"piece": "calissa-submarine", "seen_by": seen_by}})
        assert told_to(top, "calissa") == before
    top.rule({"move": {"piece": "calissa-submarine", "to": "tessel"}})
    believed = [on_the_map(top, seat)["Calissa's submarine"] for seat in both]
    assert believed == [seen_at, "tessel"]
    assert "Calissa's submarine" not in on_the_map(top, "union")


def test_a_trigger_on_a_private_track_is_private():
    base = strait().game.scenario.as_data()
    base["tracks"].append({"id": "coup", "name": "Coup", "seen_by": ["norvane"]})
    trigger = {"id": "plot", "track": "coup", "at_least": 1, "fact": SECRET}
    base["rules"]["triggers"].append(trigger | {"bonuses": [{"seat": "norvane", "keyword": "X"}]})
    top = Tabletop(type(strait().game.scenario).model_validate(base))
    before = told_to(top, "union")
    privately(top, "norvane", {"track": {"track": "coup", "by": 1}})
    assert top.view("norvane").facts[-1].text == SECRET
    assert told_to(top, "union") == before
    assert SECRET not in str(before)


def test_scrud_with_a_hidden_unit_is_known_only_to_those_in_the_fight():
    top = strait()
    before = told_to(top, "union")
    top.do("umpire", "scrud", {"attackers": ["calissa-submarine"], "defenders": ["norvane-jets"]})
    top.load_dice(1, 6)
    top.do("umpire", "throw-scrud", True)
    assert "Calissa's submarine" in on_the_map(top, "norvane")
    assert told_to(top, "union") == before


@pytest.mark.parametrize("source", ["seed", "table"])
def test_a_secret_argument_is_heard_and_rolled_in_private(source):
    top = strait()
    top.do("norvane", "argue", {"action": SECRET, "secret_until": "A ship comes"})
    top.send("umpire", type="dice", source=source)
    before = told_to(top, "calissa")
    top.do("umpire", "hear-in-private", "norvane")
    top.do("umpire", "weigh", {})
    top.load_dice(4, 5)
    top.do("umpire", "throw", True)
    if source == "table":
        top.do("norvane", "roll", [4, 5])
    top.do("umpire", "results", {"narration": SECRET})
    assert top.view("norvane").facts[-1].text == f"{SECRET}."
    assert told_to(top, "calissa") == before

    top.do("umpire", "reveal", "norvane")
    assert [fact.text for fact in top.view("calissa").facts] == [f"{SECRET}."]
    assert len(top.happened(e.DiceRolled)) == 1


def test_any_roll_can_be_made_behind_the_screen():
    stories = []
    for faces in ((3, 5), (4, 4)):
        top = strait()
        top.do("norvane", "argue", "We sail")
        top.send("umpire", type="dice", audience=[], once=True)
        roll(top, *faces)
        stories.append(told_to(top, "norvane"))
    assert stories[0] == stories[1]


def test_a_private_inject_is_taken_back_in_private():
    top = strait()
    before, version = told_to(top, "union"), top.state.version
    top.do("umpire", "inject", {"text": SECRET, "seen_by": ["calissa"]})
    top.send("umpire", type="retract", to=version, reason="It was for Norvane")
    assert told_to(top, "union") == before
    assert "It was for Norvane" in top.story("calissa")[-1].text
