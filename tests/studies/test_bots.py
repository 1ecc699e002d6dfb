"""The demo study, and treatments that are tried on bots alone."""

import pytest

from scenarios.loading.plans import DEMO_PLAN
from tests.studies.trial import Trial

FEW = ("simulate", "strait-crisis", "--runs", 2, "--no-across-styles", "--workers", 1, "--json")


def test_the_demo_finds_its_planted_effect_and_not_its_null_one(whitecell):
    study = whitecell("study", "demo", "--json").json
    assert "played by bots" in study["name"]
    [pool] = whitecell("study", "compare", study["id"][:6], "--json").json["pools"]
    verdicts = {
        (contrast["treatment"], contrast["verdict"])
        for outcome in pool["outcomes"]
        for contrast in outcome["contrasts"]
    }
    assert (pool["played_by"], pool["plays"]) == ("bots", 36)
    assert verdicts == {("tense-start", "found"), ("reworded", "not-found")}


def test_a_play_that_bots_took_over_is_pooled_with_neither(server):
    trial = Trial(server)
    begun, left_to_bots = trial.start(2)
    begun.answer("umpire", True)
    begun.answer("north", {"action": "We dig in", "result": "We hold", "reasons": ["Spades"]})
    for table in (begun, left_to_bots):
        table.autoplay()
    pools = trial.get("/findings")["pools"]
    assert [(each["played_by"], each["plays"]) for each in pools] == [
        ("people-and-bots", 1),
        ("bots", 1),
    ]


@pytest.mark.long
def test_bots_runs_suggest_few_plays_for_a_great_effect_and_none_for_no_effect(server):
    treatments = [
        {"id": "same", "name": "Same"},
        {"id": "reworded", "name": "Reworded", "changes": {"briefing": "Other words"}},
        {"id": "tense", "name": "Tense", "changes": {"tracks": {"tension": {"start": 10}}}},
    ]
    trial = Trial(server, treatments=treatments)
    needs = trial.call("POST", "/sample-size", json={"runs": 10}).json()["needs"]
    assert [each["plays"] for each in needs if each["outcome"] == "tension"] == [None, 4]
    assert trial.get("/plays") == []


def test_a_simulation_sweeps_a_rule_or_any_part_of_the_scenario(whitecell):
    swept = whitecell(*FEW, "--compare", "turns=1..2").json["variants"]
    assert [(each["options"], each["turns"]["most"]) for each in swept] == [
        ({"turns": n}, n) for n in (1, 2)
    ]
    added = ("--compare", "tracks.novel.name=Novel", "--compare", "tracks.novel.start=2")
    assert whitecell(*FEW, *added).json["variant"]["tracks"]["novel"]["counts"] == {"2": 2}


@pytest.mark.long
def test_a_simulation_tries_a_plans_treatments_from_the_middle_of_a_game(whitecell):
    game = whitecell("play", "strait-crisis", "--seed", 1, "--json").json["id"]
    found = whitecell("simulate", game, *FEW[2:], "--at", 200, "--compare", DEMO_PLAN).json
    assert [each["name"] for each in found["variants"]] == ["Tense start", "Reworded briefing"]
    assert found["variants"][0]["tracks"]["tension"]["mean"] > found["tracks"]["tension"]["mean"]


@pytest.mark.parametrize("sweep", ["turns=5..2", "turns=1..99"])
def test_a_sweep_that_is_empty_or_too_long_is_refused(whitecell, sweep):
    assert "1 to 25 values" in whitecell(*FEW, "--compare", sweep).err
