"""Consent, questionnaires and forecasts."""

import csv
import io
import zipfile

import pytest

from tests.studies.trial import Trial


def open_to(table, person):
    return [each["id"] for each in table.get(person, "/questionnaires")["open"]]


def answer(table, person, questionnaire, **answers):
    return table.call(person, "PUT", f"/questionnaires/{questionnaire}", json=answers)


def consent(table, person, agrees=True):
    return table.call(person, "PUT", "/consent", json={"agrees": agrees})


def rows_of(trial, kind):
    rows = csv.DictReader(io.StringIO(trial.file("dataset.csv").decode("utf-8-sig")))
    return [row for row in rows if row["kind"] == kind]


def seated(server, **plan):
    trial = Trial(server, **plan)
    [table] = trial.start(1)
    table.join("Ann Ames", "north")
    table.join("Bob Boyle", "south")
    return trial, table


def test_each_opens_in_its_turn_and_is_answered_once_even_after_the_end(server):
    trial, table = seated(server)
    assert open_to(table, "Ann Ames") == ["before"]
    assert answer(table, "Ann Ames", "after", trust=1).status_code == 404
    table.autoplay()
    assert open_to(table, "Ann Ames") == ["before", "midway", "after"]
    assert open_to(table, "Bob Boyle") == ["before", "after"]
    assert "from 1 to 3" in answer(table, "Ann Ames", "after", trust=4).json()["detail"]
    sent = [answer(table, "Ann Ames", "after", trust=n, why="Boyle lied") for n in (1, 1, 3)]
    assert [each.status_code for each in sent] == [200, 200, 409]
    paper = {"seat": "south", "person": "Bob Boyle", "answers": {"trust": 2}}
    assert trial.call("PUT", f"/plays/{table.id}/questionnaires/after", json=paper).is_success
    assert open_to(table, "Bob Boyle") == ["before"]
    table.call(
        "analyst", "POST", "/notebook/bookmarks", json={"event": 9, "text": "Ames was cross"}
    )

    ann, why, bob = rows_of(trial, "answer")
    assert why["text"] == f"{bob['person']} lied"
    assert [each["text"] for each in rows_of(trial, "note")] == [f"{ann['person']} was cross"]
    assert {row["item"]: row["number"] for row in rows_of(trial, "outcome")}["trust"] == "1.5"
    assert trial.get("/plays")[0]["answered"] == {"after": 2}
    paths = ("/record", "/report", "/events", "/notebook", "/members")
    assert not [p for p in paths if "lied" in table.call("umpire", "GET", p).text.split()]


def test_a_forecast_is_scored_once_its_event_is_known_unless_it_came_too_late(server):
    trial, table = seated(server)
    answer(table, "Ann Ames", "before", brink=70, rain=20)
    table.answer("umpire", True)
    assert rows_of(trial, "score") == []
    table.set_tension(8)
    answer(table, "Bob Boyle", "before", brink=100, rain=90)
    said = {"forecast": "before/rain", "happened": False}
    assert trial.call("PUT", f"/plays/{table.id}/settlement", json=said).is_success
    scores = [(row["seat"], row["item"], float(row["number"])) for row in rows_of(trial, "score")]
    assert scores == [
        ("north", "before/brink", pytest.approx((0.7 - 1) ** 2)),
        ("north", "before/rain", pytest.approx(0.2**2)),
        ("south", "before/rain", pytest.approx(0.9**2)),
    ]


@pytest.mark.both_databases
def test_nobody_plays_before_they_are_asked_and_a_refusal_keeps_the_play_out(server, database):
    trial, table = seated(server, consent="May we study your play?")
    assert "whether you agree" in table.try_to("Ann Ames", type="note", text="Hi").json()["detail"]
    assert answer(table, "Ann Ames", "before", brink=5).status_code == 403
    for person in ("Ann Ames", "Bob Boyle"):
        consent(table, person)
        answer(table, person, "before", brink=5)
    assert consent(table, "Ann Ames", agrees=False).json()["answered"] == []
    table.play(4, ("Ann Ames", "My own words"))

    [play] = trial.get("/plays")
    assert (play["left_out"], play["answered"]) == ("A player did not consent.", {"before": 1})
    table.change("umpire", "Ann Ames", status="removed")
    assert trial.call("DELETE", f"/plays/{table.id}/exclusion").status_code == 409
    with zipfile.ZipFile(io.BytesIO(trial.file("bundle.zip"))) as bundle:
        assert not [name for name in bundle.namelist() if b"My own words" in bundle.read(name)]
        assert b"A player did not consent" in bundle.read("dataset.csv")


def test_a_play_counts_again_if_whoever_refused_leaves_without_playing(server):
    trial, table = seated(server, consent="May we?")
    consent(table, "Ann Ames", agrees=False)
    assert trial.call("DELETE", f"/plays/{table.id}/exclusion").status_code == 409
    table.change("umpire", "Ann Ames", status="removed")
    assert trial.call("DELETE", f"/plays/{table.id}/exclusion").status_code == 204
    assert trial.get("/plays")[0]["left_out"] is None


def test_an_erasure_takes_a_persons_answers_too(server):
    trial, table = seated(server)
    table.join("Eve Erased", "north")
    answer(table, "Eve Erased", "before", brink=5)
    assert len(rows_of(trial, "answer")) == 1
    server.call("PUT", "/v1/erasure", json={"name": "Eve Erased"})
    assert rows_of(trial, "answer") == []
