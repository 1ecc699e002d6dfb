"""What an outcome counts, and what it must not."""

import io

from service.studies.verifying import verify_study
from tests.studies.trial import PLAN, Trial, key_of


def measured(trial):
    pools = trial.get("/findings")["pools"]
    return {
        found["outcome"]: [value for group in found["groups"] for value in group["values"].values()]
        for pool in pools
        for found in pool["outcomes"]
    }


def test_a_fact_is_found_under_a_pseudonym_and_an_inject_is_no_message(server):
    outcomes = [{"id": "oil", "name": "Oil", "fact": "oil price"}]
    outcomes += [{"id": "talk", "name": "Talk", "count": "messages"}]
    leak = {"injects": {"leak": {"turn": 1, "text": "It is in the papers"}}}
    treatments = [{"id": "leak", "name": "Leak", "changes": leak}]
    trial = Trial(server, outcomes=outcomes, treatments=treatments, questionnaires=[])
    table, spoilt, empty = trial.start(3)
    table.join("Mark Price", "north")
    table.answer("umpire", True)
    table.send("Mark Price", type="note", text="We hold")
    effects = [{"fact": {"text": "The oil price doubles"}}]
    table.send("umpire", type="ruling", reason="Events", effects=effects)
    for each in (table, empty):
        each.send("umpire", type="end", reason="Time")
    spoilt.join("Zed Zulu", "north")
    trial.call("PUT", f"/plays/{spoilt.id}/exclusion", json={"reason": "Zed was taken ill"})

    assert (measured(trial), trial.get("/findings")["unplayed"]) == ({"oil": [1], "talk": [1]}, 1)
    assert [each["text"] for each in trial.get(f"/coding/{table.id}")] == ["We hold"]
    assert b"Zed" not in trial.file("report.html")
    assert verify_study(io.BytesIO(trial.file("bundle.zip")), key_of(server)).verdict == "verified"


def test_what_was_not_read_or_came_too_late_is_missing_and_not_nought(server):
    early = {"id": "guess", "name": "Guess", "answer": "before/brink"}
    trial = Trial(server, outcomes=[*PLAN["outcomes"], early])
    [table] = trial.start(1)
    table.join("Ann", "north")
    table.play(4)
    table.call("Ann", "PUT", "/questionnaires/before", json={"brink": 0}).raise_for_status()
    paper = {"seat": "south", "person": "Bob", "answers": {"brink": 5}}
    refused = trial.call("PUT", f"/plays/{table.id}/questionnaires/before", json=paper)
    assert "give the time" in refused.json()["detail"]
    coder, path = trial.call("POST", "/links").json()["token"], f"/coding/{table.id}"
    trial.call("PUT", f"{path}/{trial.get(path)[0]['event']}", token=coder, json={"tags": []})

    added = {"codebook": [*PLAN["codebook"], {"id": "lie", "name": "Lie", "definition": "Untrue."}]}
    added["outcomes"] = [*trial.plan["outcomes"], {"id": "lies", "name": "Lies", "code": "lie"}]
    trial.revise(trial.plan | added | {"plays": 1, "questions": ["Who lies?"]})
    assert [measured(trial)[each] for each in ("threats", "lies", "guess")] == [[0], [], []]
    assert trial.get(path, token=coder)[0]["needs_reading"]
    report = trial.file("report.html").decode()
    for words in ("The plan was for 8.", "ford? (dropped after", "Who lies? (added", "8 became 1"):
        assert words in report


def test_consent_to_one_study_serves_no_other(server):
    [table] = Trial(server, consent="May we?").start(1)
    table.answer("umpire", True)
    branch, other = table.branch(table.view()["version"]), Trial(server)
    replies = [
        other.call("PUT", f"/plays/{g.id}", json={"treatment": "control"}) for g in (table, branch)
    ]
    replies.append(
        Trial.register(server, PLAN | {"branch": {"game": table.id, "at": branch.opened["at"]}})
    )
    assert ["another study" in each.json()["detail"] for each in replies] == [True] * 3
