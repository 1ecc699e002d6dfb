import json
import multiprocessing
from functools import partial

import pytest
from distributed import LocalCluster

from domain.errors import Forbidden
from domain.simulation import playouts
from domain.simulation.runs import Run, Start
from projections.reports.estimates import paired_change, wilson
from projections.reports.simulation import finding_across, results_of
from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.analysis import questions as q
from service.analysis.counterfactuals import simulate_scenario
from service.errors import TooMany
from service.games.new_games import Terms
from service.jobs.playout_pool import Machines
from tests.postgres import eventually
from tests.service.hosting import analyst, events_of, new_game, send

SMALL = ("simulate", "strait-crisis", "--option", "turns=1", "--runs", 7, "--json")


def won_by(*winners):
    return [Run(n, True, winner, 1, 1, {}) for n, winner in enumerate(winners)]


@pytest.mark.long
def test_a_seed_gives_one_result_on_any_workers_and_on_a_cluster(whitecell):
    alone = whitecell(*SMALL, "--workers", 1).json
    assert (alone["runs"], alone["unfinished"], sum(alone["winners"].values())) == (7, 0, 7)
    assert "describe the bots" in alone["caveat"]
    assert whitecell(*SMALL, "--workers", 3).json == alone
    assert whitecell(*SMALL, "--seed", 2).json["tracks"] != alone["tracks"]
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        assert whitecell(*SMALL, "--scheduler", cluster.scheduler_address).json == alone


@pytest.mark.parametrize("start", ["scenario", "game"])
def test_a_run_opens_as_the_very_game_that_was_played(whitecell, start):
    where = ["strait-crisis"]
    if start == "game":
        game = whitecell("play", "strait-crisis", "--seed", 1, "--json").json
        where = [game["id"], "--at", game["version"] // 2, "--at-random", "umpire"]
    simulated = whitecell("simulate", *where, "--runs", 1, "--json").json
    opened = whitecell("simulate", *where, "--runs", 1, "--open", 1, "--json").json
    view = whitecell("show", opened["id"], "--json").json
    assert view["winner"] == simulated["games"][0]["winner"]
    assert view["tracks"] == {name: each["median"] for name, each in simulated["tracks"].items()}
    assert whitecell("verify", opened["id"]).status == 0


@pytest.mark.parametrize("scenario", shipped_ids())
def test_a_game_that_has_ended_is_simulated_from_its_first_point(app, scenario):
    game = new_game(app, scenario)
    send(app, game, type="autoplay", answers=3)
    send(app, game, type="end", reason="Time")
    opened = app.counterfactuals.open_run(
        analyst(app, game), q.GameSimulationQuestion(runs=1), Terms()
    )
    prefix = events_of(app, game)[: opened.at]
    given = [each.data.input["type"] for each in prefix if each.type == "CommandGiven"]
    assert given == ["autoplay", "answer"]


@pytest.mark.long
def test_an_option_that_changes_nothing_in_play_changes_no_winner(whitecell):
    """Which holds only if both sets of runs meet the same dice."""
    variant = whitecell(*SMALL, "--compare", "capped_scrud=true").json["variant"]
    assert variant["other_winner"] == 0
    assert {change["value"] for change in variant["changes"].values()} == {0}
    assert whitecell(*SMALL, "--compare", "turns=2").json["variant"]["turns"]["least"] == 2


def test_a_game_that_runs_on_is_unfinished_and_has_no_share(monkeypatch):
    monkeypatch.setattr(playouts, "MAX_ANSWERS", 5)
    cut_off = playouts.play_runs(Start(shipped_scenario("waterloo"), 1), [1])
    found = results_of([*cut_off, *won_by("french")], ["french", "allies"])
    assert (found.runs, found.unfinished, found.shares["french"].value) == (2, 1, 1)


def test_the_intervals_are_the_textbooks():
    # Newcombe (1998), 81 of 263; and by hand, (3.5 - 1.5) / 12 ± 1.96 * √(5 - 4/12) / 12.
    assert wilson(81, 263).model_dump() == {"value": 0.308, "low": 0.2553, "high": 0.3662}
    change = paired_change(won_by(*"bbbabbbaaa"), won_by(*"aaabbbbaaa"), "a")
    assert change.model_dump() == {"value": 0.2, "low": -0.1862, "high": 0.5195}


def test_cancelling_ends_the_workers_and_frees_the_place():
    def job():
        started = simulate_scenario(
            shipped_scenario("waterloo"), q.SimulationQuestion(runs=100_000), Machines(1)
        )
        assert next(started).total == 100_000
        return started

    others = set(multiprocessing.active_children())
    running = [job(), job()]
    with pytest.raises(TooMany):
        job()
    for each in running:
        each.close()
    job().close()
    eventually(lambda: set(multiprocessing.active_children()) <= others)


def test_a_player_cannot_have_bots_play_on_from_the_whole_table(app):
    french = app.seating.seated_as(new_game(app), "french")
    with pytest.raises(Forbidden):
        next(app.counterfactuals.simulate(french, q.GameSimulationQuestion(runs=1), Machines()))


def test_play_goes_on_during_a_simulation_and_hanging_up_cancels_it(server):
    game = server.new_game()
    game.autoplay(5)
    headers = {"Authorization": f"Bearer {game.tokens['analyst']}", "Accept": "application/jsonl"}
    for _ in range(2):
        path, asked = f"/v1/games/{game.id}/simulations", {"runs": 100_000}
        with server.http.stream("POST", path, headers=headers, json=asked) as reply:
            lines = reply.iter_lines()
            assert json.loads(next(lines))["total"] == 100_000
            game.send("french", type="note", text="Is anybody there?")
            assert "result" not in json.loads(next(lines))

    def finished():
        return game.call("analyst", "POST", "/simulations", json={"runs": 2}).json().get("runs")

    assert eventually(finished) == 2


def test_a_simulation_stops_once_its_intervals_are_tight_enough(whitecell):
    """Whoever wins, 20 games give at most 20 points either way."""
    asked = (*SMALL[:4], "--runs", 1000, "--within", 25, "--no-across-styles", "--json")
    found = whitecell(*asked).json
    assert (found["runs"], found["across_styles"]) == (20, None)


@pytest.mark.parametrize(
    ("bold", "verdict"), [("a" * 20, "holds"), ("b" * 20, "fails"), ("ab" * 10, "unclear")]
)
def test_a_lead_holds_only_if_it_is_clear_in_every_style(bold, verdict):
    usual = [won_by(*"a" * 20)]
    found = finding_across({"standard": usual, "cautious": usual, "bold": [won_by(*bold)]}, "ab")
    assert (found.side, found.verdict) == ("a", verdict)


def test_kept_simulations_go_on_unwatched_and_are_kept_for_the_white_cell(server):
    game = server.new_game()
    game.autoplay(4)
    events = game.call("analyst", "GET", "/events").json()["events"]
    answer = next(
        e["n"] for e in events if e["data"].get("input") and e["data"]["seat"] == "french"
    )
    questions = {
        "turning_points": {"runs": 1, "points": 2, "swings": 1},
        "alternatives": {"at": answer, "runs": 1},
    }

    def finished(number):
        found = game.call("analyst", "GET", f"/kept-simulations/{number}").json()
        return found["state"] != "running" and found

    for kind, question in questions.items():
        number = game.call("analyst", "POST", "/kept-simulations", json={kind: question}).json()[
            "id"
        ]
        found = eventually(partial(finished, number), seconds=240)
        assert (found["state"], found["error"], "<p" in found["html"]) == ("finished", "", True)
    assert found["result"]["given"]["change"]["value"] == 0
    kept = game.call("auditor", "GET", "/kept-simulations").json()
    assert [each["kind"] for each in kept] == ["alternatives", "turning_points"]
    assert game.call("french", "GET", "/kept-simulations/1").status_code == 403

    long = game.call(
        "analyst", "POST", "/kept-simulations", json={"simulation": {"runs": 100_000}}
    ).json()
    game.call("analyst", "DELETE", f"/kept-simulations/{long['id']}")
    assert "cancelled" in eventually(partial(finished, long["id"]))["error"]
