"""Each side's own picture: contacts, sensors, sharing and marks."""

from copy import deepcopy
from random import Random

import pytest

from domain import events as e
from domain.errors import Refusal
from domain.scenario import Scenario
from tests.noninterference import told_to, without_event_numbers
from tests.rulesets.matrix.seminar import roll, strait
from tests.tabletop import Tabletop


def ship(name, owner, place, kind="frigate"):
    return {
        "id": name,
        "name": name.title(),
        "kind": kind,
        "owner": owner,
        "place": place,
        "seen_by": [owner],
    }


AIM = [
    {"id": "what", "name": "What"},
    {"id": "at", "name": "At", "kind": "piece", "any_piece": True},
]
SEA = {
    "id": "sea",
    "name": "At sea",
    "ruleset": "seminar",
    "seats": [{"id": seat, "name": seat.title()} for seat in ("blue", "green", "red")],
    "map": {"kind": "table", "width": 1000, "height": 1000, "unit": "miles", "scale": 2},
    "pieces": [
        ship("picket", "blue", "0,0"),
        ship("raider", "red", "60,80"),
        ship("shadow", "red", "30,40", "submarine"),
        ship("straggler", "red", "60,81"),
    ],
    "forms": [{"id": "orders", "name": "Orders", "fields": AIM}],
    "rules": {"sheet": "orders"},
    "detection": {
        "signatures": {"surface": ["frigate"]},
        "sensors": [
            {
                "id": "eyes",
                "name": "Lookouts",
                "carried_by": ["picket"],
                "range": 50,
                "chances": {"surface": 20},
            },
            {
                "id": "radar",
                "name": "Radar",
                "carried_by": ["picket"],
                "range": 50,
                "chances": {"surface": 70},
            },
        ],
    },
}


def at_sea(*faces, sea=SEA, **settings):
    top = Tabletop(Scenario.model_validate(sea), start=False, **settings)
    top.load_dice(*faces)
    top.start()
    return top


def release(top):
    [prompt] = top.view("umpire").prompts
    top.do("umpire", "release-contacts", prompt.form["default"])
    return top


def picture(top, seat="blue"):
    return [(each.label, each.place, each.age) for each in top.view(seat).contacts]


@pytest.mark.parametrize(("face", "found"), [(70, [("Frigate contact 1", "60,80", 0)]), (71, [])])
@pytest.mark.parametrize("source", ["seed", "table"])
def test_the_best_sensor_in_range_is_rolled_in_private(face, found, source):
    """The raider is at just 50 miles, the straggler is beyond, and nothing finds submarines."""
    top = at_sea(face, source=source)
    assert (
        [each.inputs["piece"] for each in top.happened(e.Resolved) if each.odds],
        picture(top),
    ) == (["raider"], [])
    before = told_to(top, "red")[0]
    assert picture(release(top)) == found
    assert top.happened(e.DiceRolled, "blue") == []
    assert "raider" not in str(told_to(top, "blue")).lower()
    assert "ontact" not in str(told_to(top, "red")[0][len(before) :])


def test_the_count_of_hidden_events_does_not_say_how_much_is_in_range():
    far = deepcopy(SEA)
    far["pieces"][1]["place"] = "900,900"
    assert at_sea().state.version == at_sea(sea=far).state.version


def test_control_may_change_what_the_sensors_propose():
    top = at_sea(1)
    mistaken = {"pieces": ["raider"], "to": ["blue"], "name": "A trawler", "place": "5,5", "age": 1}
    top.do("umpire", "release-contacts", [{"grant": mistaken}])
    assert picture(top) == [("A trawler", "5,5", 1)]
    assert [each.truth for seat in ("blue", "umpire") for each in top.view(seat).contacts] == [
        None,
        "raider",
    ]


def test_a_contact_stays_where_it_was_seen_and_ages_and_is_followed_only_without_a_gap():
    top = release(at_sea(1, sea=SEA | {"rules": {"sheet": "orders", "moves": 5}}))

    def next_sweep(face, place):
        top.rule({"move": {"piece": "raider", "to": place}})
        top.load_dice(face)
        top.skip_until("umpire", "release-contacts")
        return picture(release(top))

    assert next_sweep(1, "10,10") == [("Frigate contact 1", "10,10", 0)]
    assert next_sweep(100, "20,20") == [("Frigate contact 1", "10,10", 1)]
    assert next_sweep(1, "30,30") == [
        ("Frigate contact 1", "10,10", 2),
        ("Frigate contact 2", "30,30", 0),
    ]


def test_a_contact_is_degraded_a_step_at_a_time():
    top = release(at_sea(100))
    granted = {
        "pieces": ["shadow"],
        "to": ["blue"],
        "detail": "identified",
        "confidence": "certain",
    }
    top.do("umpire", "grant-contacts", granted)
    seen = []
    for _ in range(3):
        seen += [(each.label, each.confidence) for each in top.view("blue").contacts]
        top.do("umpire", "degrade-contacts", {"contacts": ["blue-contact-1"]})
    assert seen == [
        ("Shadow", "certain"),
        ("Submarine contact 1", "probable"),
        ("Unknown contact 1", "possible"),
    ]


def test_a_decoy_and_a_second_sighting_look_just_like_a_real_new_contact():
    told = []
    for kind, given in (
        ("plant-contact", {"kind": "frigate"}),
        ("grant-contacts", {"pieces": ["raider"]}),
        ("grant-contacts", {"pieces": ["straggler"]}),
    ):
        top = release(at_sea(1))
        top.do("umpire", kind, given | {"to": ["blue"], "place": "9,9"})
        told.append(
            ([each.as_data() for each in top.events("blue")], top.view("blue"), top.story("blue"))
        )
    assert told[0] == told[1] == told[2]


@pytest.mark.parametrize(("with_source", "source"), [(True, "Radar"), (False, "")])
def test_a_side_passes_a_contact_to_an_ally(with_source, source):
    top = release(at_sea(1))
    before = told_to(top, "red")
    top.do(
        "blue",
        "pass-contacts",
        {"contacts": ["blue-contact-1"], "to": ["green"], "with_source": with_source},
    )
    [passed] = top.view("green").contacts
    assert (passed.id, passed.source, passed.passed_by) == ("green-contact-1", source, "blue")
    assert top.table.contacts[passed.id].truth == "raider"
    assert told_to(top, "red") == before


def test_marks_are_a_sides_own_and_are_in_the_record():
    top = release(at_sea())
    before = told_to(top, "red")
    top.do("blue", "mark-map", {"shape": "arrow", "points": ["1,2", "3,4"], "text": "This way?"})
    with pytest.raises(Refusal, match="at least 3 points"):
        top.do("blue", "mark-map", {"shape": "area", "points": ["1,2", "3,4"]})
    assert [each.points for each in top.view("blue").marks] == [((1, 2), (3, 4))]
    assert told_to(top, "red") == before
    top.do("blue", "erase-marks", ["blue-mark-1"])
    assert top.view("blue").marks == []
    top.autoplay().assert_verifies()


def test_a_move_names_a_contact_and_control_reads_what_it_really_is():
    top = release(at_sea(1))
    top.do("umpire", "brief", {})
    top.do("blue", "hand-in", {"what": "Shadow it", "at": "blue-contact-1"})
    told = {
        seat: top.view(seat).sheets[0].answers[1].model_dump_json() for seat in ("blue", "umpire")
    }
    assert "Frigate contact 1 (really Raider)" in told["umpire"]
    assert ("Frigate contact 1" in told["blue"], "Raider" in told["blue"]) == (True, False)


def test_an_argument_moves_a_hidden_piece_and_tells_nobody_else():
    told = []
    for unseen in ({}, {"unseen": {"move": {"pieces": ["calissa-submarine"], "to": "tessel"}}}):
        top = strait()
        top.skip_until("calissa", "argue")
        top.do("calissa", "argue", {"action": "We patrol", **unseen})
        roll(top, 6, 6)
        told.append(without_event_numbers(told_to(top, "norvane")))
    assert top.table.pieces["calissa-submarine"].place == "tessel"
    assert told[0] == told[1]


def with_other_secrets(rng):
    """Red has other submarines, and other ships out of Blue's range, in another order."""
    sea = deepcopy(SEA)
    for n in range(rng.randint(1, 4)):
        near, far = (
            f"{rng.randint(low, low + 60)},{rng.randint(low, low + 60)}" for low in (0, 200)
        )
        sea["pieces"].append(
            rng.choice([ship(f"sub-{n}", "red", near, "submarine"), ship(f"far-{n}", "red", far)])
        )
    sea["pieces"] += [ship("consort", "red", "10,10"), ship("tender", "red", "20,10")]
    red = sea["pieces"][1:]
    sea["pieces"][1:] = rng.sample(red, len(red))
    return sea


def refusals(top):
    """Blue guesses at the names of things that it can't see."""
    for guess in ("shadow", "sub-0", "far-0", "red-contact-1"):
        for action in ("pass-contacts", "drop-contacts", "grant-contacts"):
            with pytest.raises(Refusal) as refused:
                top.send("blue", type="act", action=action, value={"contacts": [guess]})
            yield str(refused.value)


@pytest.mark.seeded
def test_games_that_differ_only_in_what_a_side_has_not_detected_tell_it_the_same(soak):
    for seed in range(40 if soak else 4):
        told = []
        for variant in range(2):
            top = at_sea(sea=with_other_secrets(Random(f"{seed}/{variant}")), seed=seed)
            seen = []
            for _ in range(3):
                top.skip_until("umpire", "release-contacts")
                seen.append([told_to(top, "blue"), told_to(release(top), "blue"), *refusals(top)])
            told.append(without_event_numbers(seen))
        assert told[0] == told[1], seed
        assert picture(top)
