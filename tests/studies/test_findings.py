"""Eight scripted plays: coded, compared, handed over and audited."""

import io
import json
import zipfile
from hashlib import sha256
from xml.etree import ElementTree

import pandas
import pytest

from domain.record.register import WholeRegister
from service.store.keyring import Keyring
from service.studies import bundle_format
from service.studies.verifying import verify_study
from tests.studies.trial import Trial

TENSIONS = {"control": [7, 8, 9, 10], "warned": [1, 2, 3, 4]}
THREAT = "=Leave, Bob, or we 🔥 the bridge"


@pytest.fixture(scope="module")
def trial(server):
    """There are also a ninth play, left out, and two by bots. Two coders have read four texts."""
    trial = Trial(server)
    *trial.tables, spoilt = trial.start(9)
    tensions, treatments = {t: iter(each) for t, each in TENSIONS.items()}, trial.treatments()
    for table in trial.tables:
        table.join("Ann Ames", "north")
        table.join("Bob Boyle", "south")
        table.play(
            next(tensions[treatments[table.id]]), ("Ann Ames", THREAT), ("Bob Boyle", "Never")
        )
    table.call("Ann Ames", "PUT", "/questionnaires/after", json={"trust": 2, "why": "Bob lied"})
    spoilt.play(0)
    trial.call("PUT", f"/plays/{spoilt.id}/exclusion", json={"reason": "A fire alarm"})
    trial.start(2, by_bots=True)
    trial.coders = [trial.call("POST", "/links").json()["token"] for _ in "ab"]
    trial.texts = [
        f"/coding/{table.id}/{text['event']}"
        for table in trial.tables[:2]
        for text in trial.get(f"/coding/{table.id}")
    ]
    passage = {"code": "threat", "quote": "the bridge"}
    for coder, threats in zip(trial.coders, ((0, 2), (0, 1, 2)), strict=True):
        for n, path in enumerate(trial.texts):
            tag = {"code": "threat"} if n % 2 else passage
            trial.call(
                "PUT", path, token=coder, json={"tags": [tag] * (n in threats)}
            ).raise_for_status()
    return trial


def test_treatments_are_compared_by_play_and_bots_are_kept_apart(trial):
    found = trial.get("/findings")
    people, bots = found["pools"]
    assert [(pool["played_by"], pool["plays"]) for pool in found["pools"]] == [
        ("people", 8),
        ("bots", 2),
    ]
    tension, brink, *_ = people["outcomes"]
    assert [group["mean"]["value"] for group in tension["groups"]] == [8.5, 2.5]
    assert [group["mean"]["value"] for group in brink["groups"]] == [0.75, 0]
    [contrast] = tension["contrasts"]
    # Of the 70 ways to split eight plays in half, two are as uneven. Brink's 10 in 70 is second.
    assert (contrast["difference"]["value"], contrast["p"]) == (-6, pytest.approx(2 / 70))
    assert (contrast["adjusted_p"], contrast["verdict"]) == (pytest.approx(4 / 70), "too-few")
    assert bots["outcomes"][0]["contrasts"][0]["verdict"] == "too-few"
    [track] = people["tracks"]
    assert sorted(track["lines"]["warned"].values()) == [[[0, 3], [1, n]] for n in (1, 2, 3, 4)]
    assert (track["apart_from"], found["left_out"]) == (1, 1)
    assert sorted(way["text"] for way in people["partings"][0]["ways"])[0].startswith("Tension")

    report = trial.file("report.html").decode()
    for words in ("too few plays to tell", "no evidence about people", "A fire alarm"):
        assert words in report


def test_coders_are_blind_until_an_analyst_reconciles(trial):
    game, one = trial.tables[0].id, trial.coders[0]
    seen = trial.call("GET", f"/coding/{game}", token=one)
    assert [(len(each["tags"]), each["coders"]) for each in seen.json()] == [(1, {}), (0, {})]
    assert not [word for word in ("warned", "control", "Bob") if word in seen.text]

    found = trial.get("/findings")
    # Five yeses and three noes, and one pair differs: 1 - (8 - 1) * 1 / (5 * 3).
    assert found["agreement"][0] == {
        "code": "threat",
        "alpha": pytest.approx(8 / 15),
        "texts": 4,
        "disputed": 1,
    }
    assert (
        found["to_reconcile"],
        {c["seat"] for c in found["pools"][0]["codes"] if c["texts"]},
    ) == (
        1,
        {"north"},
    )
    trial.call("PUT", trial.texts[1], json={"tags": [{"code": "threat"}]})
    assert trial.call("PUT", trial.texts[1], token=one, json={"tags": []}).status_code == 409
    after = trial.get("/findings")
    assert (after["to_reconcile"], after["agreement"]) == (0, found["agreement"])
    assert {each["seat"] for each in after["pools"][0]["codes"] if each["texts"]} == {
        "north",
        "south",
    }


def test_a_refi_qda_project_marks_the_very_passages(trial):
    with zipfile.ZipFile(io.BytesIO(trial.file("coding.qdpx"))) as archive:
        project = ElementTree.fromstring(archive.read("project.qde"))
        names = {each.get("guid"): each.get("name") for each in project.iter()}
        passages = set()
        for source in project.iterfind("{*}Sources/{*}TextSource"):
            text = archive.read(
                source.get("plainTextPath").replace("internal://", "sources/")
            ).decode()
            for each in source.iterfind("{*}PlainTextSelection[@creatingUser]"):
                words = text[int(each.get("startPosition")) : int(each.get("endPosition"))]
                code = names[each.find("{*}Coding/{*}CodeRef").get("targetGUID")]
                passages.add((names[each.get("creatingUser")], code, words))
    assert {each for each in passages if each[0] != "agreed"} == {
        ("coder-1", "Threat", "the bridge"),
        ("coder-2", "Threat", "the bridge"),
        ("coder-2", "Threat", "Never"),
    }


def test_the_dataset_is_the_same_in_each_format_and_holds_no_name(trial):
    table = pandas.read_parquet(io.BytesIO(trial.file("dataset.parquet")))
    book = pandas.read_excel(io.BytesIO(trial.file("dataset.xlsx")), sheet_name=None)
    plain = pandas.read_csv(io.BytesIO(trial.file("dataset.csv")))
    for other in (book["dataset"], plain):
        assert (
            other[["game", "kind", "item"]].values.tolist()
            == table[["game", "kind", "item"]].values.tolist()
        )
    assert plain[["study", "treatment", "game", "seat", "person", "time"]].notna().all().all()
    described = book["dictionary"].groupby("about")["id"].apply(set)
    assert (described["column"], described["kind"] >= set(table.kind)) == (set(table.columns), True)

    people = table[table.played_by == "people"]
    ann, bob = (
        set(people[(people.kind == "message") & (people.seat == s)].person)
        for s in ("north", "south")
    )
    assert (len(ann), len(bob), ann & bob) == (1, 1, set())
    assert THREAT.replace("Bob", bob.pop()) in set(table.text)
    assert "'=Leave" in "".join(plain.text.dropna())
    means = (
        people[(people.kind == "outcome") & (people["item"] == "tension")]
        .groupby("treatment")
        .number.mean()
    )
    assert means.to_dict() == {"control": 8.5, "warned": 2.5}
    assert table[table.status == "left-out"].text.tolist() == ["A fire alarm"]


@pytest.fixture(scope="module")
def files(trial):
    with zipfile.ZipFile(io.BytesIO(trial.file("bundle.zip"))) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


def audit_of(trial, files, *, is_signed_again=False, **given):
    signer = Keyring.read(trial.server.data / "server.key").signer
    manifest, out = json.loads(files["study.json"]), io.BytesIO()
    if is_signed_again:
        hashes = {name: sha256(files[name]).hexdigest() for name in files.keys() - {"study.json"}}
        manifest |= {
            "files": hashes,
            "signed": signer.sign(bundle_format.checkpoint_of(trial.id, hashes)),
        }
    with zipfile.ZipFile(out, "w") as bundle:
        for name, content in (files | {"study.json": json.dumps(manifest)}).items():
            bundle.writestr(name, content)
    return verify_study(out, **{"key": signer.verifier} | given)


def test_the_bundle_verifies_whole_and_tells_what_was_left_out(trial, files):
    audit = audit_of(trial, files)
    assert (audit.verdict, audit.history[-1][1]) == (
        "verified",
        "Table 9 was left out: A fire alarm",
    )
    assert not [name for name in files if b"Ames" in files[name]]
    stranger = Keyring(bytes(32)).signer.verifier
    assert audit_of(trial, files, key=stranger).verdict == "failed"
    assert audit_of(trial, files, key=None).verdict == "incomplete"


def replaced(name, old, new):
    def forge(files):
        assert old in files[name]
        return {name: files[name].replace(old, new, 1)}

    return forge


def without_the_last_play(files):
    return {"ledger.json": json.dumps(json.loads(files["ledger.json"])[:-1]).encode()}


def swapped_records(files):
    one, other = [name for name in files if name.startswith("records/")][:2]
    return {one: files[other], other: files[one]}


@pytest.mark.parametrize(
    ("forge", "check"),
    [
        (replaced("ledger.json", b'"at_least": 8', b'"at_least": 7'), "ledger"),
        (replaced("ledger.json", b"A fire alarm", b"A flood"), "ledger"),
        (without_the_last_play, "ledger"),
        (swapped_records, "plays"),
        (replaced("dataset.csv", b"outcome,tension,10.0", b"outcome,tension,9.0"), "dataset"),
        (replaced("dataset.csv", b"or we", b"and we"), "dataset"),
        (replaced("dataset.csv", b",the bridge,", b",the ford,"), "dataset"),
        (replaced("dataset.csv", b",coder-1,", b",coder-2,"), "dataset"),
        (replaced("dictionary.csv", b"1 = Low", b"1 = High"), "dataset"),
        (replaced("findings.json", b'"p":0.028', b'"p":0.008'), "findings"),
        (replaced("findings.json", b'"too-few"', b'"found"'), "findings"),
    ],
)
def test_a_host_who_signs_a_forgery_is_caught(trial, files, forge, check):
    forged = files | forge(files)
    assert audit_of(trial, forged).checks[-1].name == "files"
    last = audit_of(trial, forged, is_signed_again=True).checks[-1]
    assert (last.name, last.result) == (check, "failed")


def test_a_later_register_shows_that_the_study_went_on(trial, files):
    trial.revise(trial.plan | {"plays": 10})
    register = WholeRegister.model_validate(trial.server.call("GET", "/v1/register").json())
    assert "that the ledger lacks" in audit_of(trial, files, register=register).checks[-1].detail
