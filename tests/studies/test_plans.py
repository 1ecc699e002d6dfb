"""Plans, treatments, assignment, and what an auditor can tell of them."""

import io
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import chain

import pytest

from domain.patches import patched
from domain.record.register import WholeRegister
from domain.studies.assignment import treatment_of
from domain.studies.plan import Plan
from service.studies.verifying import verify_study
from tests.server import Server
from tests.studies.trial import PLAN, SCENARIO, Trial, key_of, stray_game


def test_a_list_is_changed_by_its_ids():
    base = {"pieces": [{"id": "a", "men": 1, "kind": "x"}, {"id": "b"}], "turns": [1, 2]}
    changes = {"pieces": {"a": {"men": 2}, "b": None, "c": {"men": 3}}, "turns": [3]}
    assert patched(base, changes) == {
        "pieces": [{"id": "a", "men": 2, "kind": "x"}, {"id": "c", "men": 3}],
        "turns": [3],
    }


def test_each_block_is_balanced_and_in_the_order_that_the_manual_gives():
    plan = Plan.model_validate(PLAN | {"each_in_a_block": 2})
    given = [treatment_of(plan, n, by_bots=False) for n in range(1, 401)]
    blocks = [tuple(given[n : n + 4]) for n in range(0, 400, 4)]
    assert all(Counter(block) == {"control": 2, "warned": 2} for block in blocks)
    assert len(set(blocks)) == 6
    slots = sorted(range(4), key=lambda slot: sha256(f"7/people/1/{slot}".encode()).hexdigest())
    assert blocks[0] == tuple(("control", "warned")[slot % 2] for slot in slots)


def treatment(**changes):
    return {"treatments": [{"id": "odd", "name": "Odd", "changes": changes}]}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (treatment(tracks={"tensoin": {"start": 4}}), "'odd': tracks.tensoin.name"),
        (treatment(tracks={"tension": {"start": 11}}), "outside its own range"),
        (treatment(rules={"trns": 1}), "rules.trns"),
        (treatment(id="other"), "Keep the scenario's id"),
        ({"outcomes": [{"id": "x", "name": "X", "track": "tenson"}]}, "Did you mean 'tension'?"),
        ({"outcomes": [{"id": "x", "name": "X"}]}, "plan.yaml, line 1: outcomes.0"),
        ({"codebook": []}, "There is no code 'threat'"),
        ({"forms": []}, "There is no form 'guesses'"),
        ({"branch": {"game": "0" * 16, "at": 1}}, "no game"),
    ],
)
def test_a_faulty_plan_is_refused_by_name_and_not_registered(server, fault, words):
    before = server.call("GET", "/v1/studies").json()
    assert words in Trial.register(server, PLAN | fault).json()["detail"]
    assert server.call("GET", "/v1/studies").json() == before


@pytest.mark.both_databases
def test_plays_started_at_once_follow_the_seed_and_are_each_in_the_register(server, database):
    trial = Trial(server)
    with ThreadPoolExecutor() as pool:
        list(pool.map(trial.start, (2, 2)))
    plays, plan = trial.get("/plays"), Plan.model_validate(PLAN)
    assert [(each["name"], each["treatment"]) for each in plays] == [
        (f"Table {n}", treatment_of(plan, n, by_bots=False)) for n in (1, 2, 3, 4)
    ]
    entries = server.call("GET", "/v1/register").json()["entries"][-9:]
    assert [each["kind"] for each in entries] == ["study", *["study", "started"] * 4]
    assert [each["game"] for each in entries[2::2]] == [each["game"] for each in plays]


def test_a_request_for_plays_that_is_sent_again_starts_no_more(server):
    trial, again = Trial(server), {"json": {"plays": 2}, "headers": {"Idempotency-Key": "once"}}
    first, second = (trial.call("POST", "/plays", **again).json() for _ in "ab")
    assert (first, len(trial.get("/plays"))) == (second, 2)


def test_a_player_gets_the_treatment_and_no_word_of_it(server):
    trial = Trial(server, consent="May we?")
    for table in trial.start(2):
        table.join("Ann", "north")
        table.call("Ann", "PUT", "/consent", json={"agrees": True})
        is_warned = trial.treatments()[table.id] == "warned"
        brief = table.get("Ann", "/scenario")["seats"][0]["brief"]
        assert brief == ("Beware" if is_warned else "Hold the ford")
        paths = ("", "/record", "/me", "/questionnaires", "/story", "/report")
        shown = " ".join(table.call("Ann", "GET", path).text for path in paths)
        shown += server.call("GET", "/v1/register").text
        assert not [word for word in ("warned", "Warned", "Control group", "calm") if word in shown]


def test_what_is_added_after_play_has_begun_is_marked_and_nothing_is_rewritten(server):
    trial = Trial(server)
    early, late = ({"id": name, "name": name, "count": "messages"} for name in ("early", "late"))

    def revise(*outcomes, **changes):
        return trial.revise(PLAN | {"outcomes": outcomes, "questionnaires": []} | changes)

    assert revise(early).is_success
    for route, sent in (
        ("plan", {"json": PLAN}),
        ("plan-file", {"files": {"plan": json.dumps(PLAN)}}),
    ):
        assert trial.call("PUT", f"/{route}?edition=1", **sent).status_code == 409
        assert trial.call("PUT", f"/{route}", **sent).json()["field"] == "edition"
    trial.start(1)[0].play(4)
    assert "'early' can't be changed" in revise(late).json()["detail"]
    refused = revise(early, treatments=PLAN["treatments"][:1])
    assert refused.status_code == 409
    assert "so the treatments can't be changed" in refused.json()["detail"]
    assert revise(early, seed=8).status_code == 409
    assert revise(early, late).is_success
    [pool] = trial.get("/findings")["pools"]
    assert {o["outcome"]: o["was_planned"] for o in pool["outcomes"]} == {
        "early": True,
        "late": False,
    }
    assert trial.get()["history"][-1][1] == "After 1 play, the plan was revised: outcomes (late)."


@pytest.mark.long
def test_stored_and_imported_games_join_marked_so(server, tmp_path):
    trial, stray = Trial(server), stray_game(server, play=True)
    with Server(tmp_path) as elsewhere:
        record, key = (
            stray_game(elsewhere, play=True).record(),
            elsewhere.call("GET", "/v1/key").json(),
        )
    imported = server.call("POST", "/v1/imports", content=record, params=key).json()["id"]
    analyst = trial.get("/links")[0]["token"]

    def take_in(game, token=None, **more):
        how = {"json": {"treatment": "control", **more}} | ({"token": token} if token else {})
        return trial.call("PUT", f"/plays/{game}", **how).status_code

    assert take_in(stray.id, analyst) == 401
    asked = {"treatment": "control", "token": stray.tokens["north"]}
    assert trial.call("PUT", f"/plays/{stray.id}", token=analyst, json=asked).status_code == 403
    assert [take_in(game) for game in (stray.id, imported, server.new_game().id)] == [204, 204, 422]
    assert [(p["origin"], p["seats"]) for p in trial.get("/plays")] == [
        ("joined", []),
        ("imported", []),
    ]
    [pool] = trial.get("/findings")["pools"]
    assert (pool["played_by"], pool["plays"], pool["joined"]) == ("bots", 2, 2)


def test_a_study_follows_a_play_whose_ending_was_taken_back(server):
    trial = Trial(server)
    [table] = trial.start(1)
    table.join("Ann", "north")
    table.play(4)
    first = io.BytesIO(trial.file("bundle.zip"))
    table.id = table.call("umpire", "POST", "/continuation").json()["id"]
    assert (trial.get("/findings")["unfinished"], trial.get("/plays")[0]["latest"]) == (1, table.id)
    table.set_tension(9)
    table.send("umpire", type="end", reason="Time")
    assert table.call("Ann", "PUT", "/questionnaires/after", json={"trust": 3}).is_success
    tension, _, trust, _ = trial.get("/findings")["pools"][0]["outcomes"]
    assert [[*chain(*(g["values"].values() for g in o["groups"]))] for o in (tension, trust)] == [
        [9],
        [3],
    ]
    audit = verify_study(io.BytesIO(trial.file("bundle.zip")), key_of(server))
    assert audit.verdict == "verified", audit.checks[-1].detail
    assert "1 had an ending" in audit.checks[-3].detail
    later = WholeRegister.model_validate(server.call("GET", "/v1/register").json())
    assert "was carried on" in verify_study(first, key_of(server), register=later).checks[-1].detail


def test_a_restored_study_is_whole_and_its_old_links_open_nothing(whitecell, monkeypatch, tmp_path):
    (tmp_path / "plan.yaml").write_text(json.dumps(PLAN | {"scenario": "ford.yaml"}))
    (tmp_path / "ford.yaml").write_text(json.dumps(SCENARIO))
    study = whitecell("study", "new", "plan.yaml", "--json").json["id"]
    [play] = whitecell("study", "start", study, "--plays", 1, "--by-bots", "--json").json
    whitecell(
        "study",
        "answer",
        study,
        play["game"],
        "after",
        "{trust: 2}",
        "--seat",
        "north",
        "--person",
        "Ann",
    )
    links = whitecell("study", "links", study, "--add-coder", "--json").json
    whitecell("study", "export", study, "--out", "before.csv")
    whitecell("backup", "all.backup")

    monkeypatch.setenv("WHITECELL_DATA", str(tmp_path / "elsewhere"))
    assert whitecell("restore", "all.backup").status == 0
    whitecell("study", "export", study, "--out", "after.csv")
    assert b"after/trust,2" in (tmp_path / "after.csv").read_bytes()
    assert (tmp_path / "after.csv").read_bytes() == (tmp_path / "before.csv").read_bytes()
    new_links = whitecell("study", "links", study, "--json").json
    assert (new_links.keys(), {*new_links.values()} & {*links.values()}) == (links.keys(), set())


def test_a_studys_link_lets_its_analyst_follow_an_event_into_a_play_that_has_ended(server):
    trial, apart = Trial(server), stray_game(server, play=True)
    ended, live, left_out = trial.start(3)
    ended.play(4), left_out.play(4)
    trial.call("PUT", f"/plays/{left_out.id}/exclusion", json={"reason": "A fire alarm"})
    trial.call("PUT", f"/plays/{apart.id}", json={"treatment": "control"}).raise_for_status()
    coder = trial.call("POST", "/links").json()["token"]
    analyst = trial.get("/links")[0]["token"]

    def opened(token, path):
        cookie = {"Cookie": f"whitecell-study-{trial.id}={token}"}
        return server.call("GET", f"/games/{path}", token=None, headers=cookie)

    followed = opened(analyst, f"{ended.id}?at=9").headers["location"]
    assert followed == f"/games/{ended.id}/analyst?at=9"
    assert opened(analyst, f"{ended.id}/analyst/api?at=9").json()["seat"] == "analyst"
    closed = [(analyst, f"{each.id}/analyst") for each in (live, left_out, apart)]
    closed += [(analyst, f"{ended.id}/umpire"), (coder, f"{ended.id}/analyst")]
    assert [opened(*each).status_code for each in closed] == [401] * 5
