"""Every group starts from the same moment of a real game, under its own treatment."""

import io

import pytest

from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.studies.verifying import verify_study
from tests.studies.trial import PLAN, Trial, key_of, stray_game

CHANGES = {
    "seats": {"north": {"brief": "Beware"}},
    "tracks": {"tension": {"start": 9}},
    "pieces": {
        "guard": {"traits": {"men": 8}},
        "scouts": None,
        "spy": {"kind": "agent", "owner": "south", "place": "bank", "seen_by": ["south"]},
    },
    "injects": {"flood": {"subject": "The river rises", "text": "By a yard"}},
    "rules": {"turns": 3},
}


def treatments(changes):
    return [
        {"id": "control", "name": "Same"},
        {"id": "changed", "name": "Other", "changes": changes},
    ]


def verdict_on(trial):
    audit = verify_study(io.BytesIO(trial.file("bundle.zip")), key_of(trial.server))
    return audit.verdict if audit.verdict == "verified" else audit.checks[-1].detail


@pytest.fixture(scope="module")
def point(server):
    """In a game where the guard has moved, and tension has gone from 3 to 6."""
    game = stray_game(server)
    game.answer("umpire", True)
    effects = [{"move": {"piece": "guard", "to": "hill"}}, {"track": {"track": "tension", "to": 6}}]
    at = game.send("umpire", type="ruling", reason="Events", effects=effects)["version"]
    game.autoplay()
    return {"game": game.id, "at": at}


def test_a_treatment_changes_a_brief_a_force_a_track_an_inject_and_a_rule(server, point):
    trial = Trial(server, branch=point, treatments=treatments(CHANGES), dice="shared")
    tables = {trial.treatments()[table.id]: table for table in trial.start(2)}

    def seen(table, seat):
        view = table.view(seat)
        pieces = {piece["id"]: (piece["place"], piece["traits"]) for piece in view["pieces"]}
        return table.get(seat, "/scenario")["seats"][0]["brief"], view["tracks"], pieces

    as_it_stood = {"guard": ("hill", {"men": 5}), "scouts": ("hill", {})}
    assert seen(tables["control"], "north") == ("Hold the ford", {"tension": 6}, as_it_stood)
    changed = tables["changed"]
    assert seen(changed, "north") == ("Beware", {"tension": 9}, {"guard": ("hill", {"men": 8})})
    assert changed.view()["dice"] == "shared"
    stories = [
        [line["text"] for line in each.get("north", "/story")["lines"]] for each in tables.values()
    ]
    assert stories[0] == stories[1]
    assert "spy" in seen(changed, "south")[2]
    assert "spy" not in changed.record("north").decode()
    assert [each["inject"]["id"] for each in changed.get("umpire", "/injects")["injects"]] == [
        "flood"
    ]

    back = changed.try_to("umpire", type="retract", to=point["at"], reason="Undo the treatment")
    assert "began after that event" in back.json()["detail"]
    for table in tables.values():
        table.autoplay()
    assert changed.view()["turn"] == tables["control"].view()["turn"] + 1
    later = changed.branch(changed.view()["version"] - 20)
    assert later.get("north", "/scenario")["seats"][0]["brief"] == "Beware"
    [pool] = trial.get("/findings")["pools"]
    openings = [next(iter(lines.values()))[0][1] for lines in pool["tracks"][0]["lines"].values()]
    assert openings == [6, 9]
    assert verdict_on(trial) == "verified"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"tracks": {"tension": None}}, "can't be taken out"),
        ({"seats": {"east": {"name": "East"}}}, "the seats must stay"),
        ({"rules": {"order": "simultaneous"}}, "already happened in this phase"),
    ],
)
def test_a_change_that_play_could_not_go_on_under_is_refused(server, point, changes, words):
    plan = PLAN | {"branch": point, "treatments": treatments(changes)}
    assert words in Trial.register(server, plan).json()["detail"]


@pytest.mark.long
@pytest.mark.parametrize("name", shipped_ids())
def test_any_shipped_game_plays_on_and_verifies_under_a_treatment(server, name):
    game, scenario = server.new_game(name, play=True), shipped_scenario(name)
    changes = {"briefing": "Otherwise", "tracks": {"novel": {"name": "Novel", "start": 2}}}
    changes |= {"seats": {scenario.seats[0].id: {"brief": "Otherwise"}}}
    point = {"game": game.id, "at": game.view()["version"] * 2 // 3}
    bare = {"outcomes": [], "questionnaires": []}
    trial = Trial(server, branch=point, treatments=treatments(changes), **bare)
    tables = trial.start(2, by_bots=True)
    assert {table.view()["tracks"].get("novel") is None for table in tables} == {True, False}
    assert verdict_on(trial) == "verified"
