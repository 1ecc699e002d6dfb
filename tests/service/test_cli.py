import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scenarios.loading.loader import SHIPPED
from tests.server import ROOT


def events_in(path):
    return [json.loads(line)["event"] for line in Path(path).read_text().splitlines()[1:-1]]


@pytest.fixture
def played(whitecell):
    return whitecell("play", "waterloo", "--seed", 1, "--out", "w.jsonl", "--json").json


def test_a_played_game_is_stored_and_verifies(whitecell, played):
    assert played["ended"]
    assert played["version"] == len(events_in("w.jsonl"))
    assert [game["id"] for game in whitecell("games", "--json").json] == [played["id"]]
    verified = whitecell("verify", "w.jsonl")
    assert verified.status == 0
    assert verified.out.endswith("verified.\n")


def test_a_seed_fixes_the_game_whatever_its_id_or_path(whitecell, played):
    def without_ids_and_times(path):
        events = events_in(path)
        for event in events:
            event["data"] |= {"game": None, "time": None}
        return events

    shutil.copytree(SHIPPED / "waterloo", "my copy")
    whitecell("play", "my copy", "--seed", 1, "--out", "again.jsonl")
    assert without_ids_and_times("again.jsonl") == without_ids_and_times("w.jsonl")
    assert events_in("w.jsonl")[0]["data"]["seed_origin"] == "chosen"


def test_another_installation_needs_the_key(whitecell, played, monkeypatch, tmp_path):
    key = whitecell("key", "--json").json["key"]
    monkeypatch.setenv("WHITECELL_DATA", str(tmp_path / "elsewhere"))
    assert whitecell("verify", "w.jsonl").status == 3
    assert whitecell("verify", "w.jsonl", "--key", key).status == 0
    assert not (tmp_path / "elsewhere").exists()
    assert whitecell("verify", "w.jsonl", "--key", whitecell("key").out.strip()).status == 1


def test_show_looks_back_as_any_seat(whitecell, played):
    prefix = played["id"][:6]
    shown = whitecell("show", prefix, "--turn", 1, "--as", "french").out
    assert "Round 1 · Movement" in shown
    assert "Imperial Guard" in shown
    assert "Prussians" not in shown
    assert "Prussians" in whitecell("show", prefix, "--turn", 1).out
    assert whitecell("show", prefix, "--at", 60, "--json").json["version"] == 60
    assert "argues" in whitecell("show", prefix, "--log").out


def test_branch_and_export(whitecell, played):
    branch = whitecell("branch", played["id"], "--at", 200, "--play", "--json").json
    assert branch["ended"]
    whitecell("export", branch["id"], "--out", "b.jsonl")
    assert events_in("b.jsonl")[: branch["at"]] == events_in("w.jsonl")[: branch["at"]]
    assert whitecell("verify", "b.jsonl").status == 0

    whitecell("export", branch["id"], "--as", "french", "--out", "french.jsonl")
    assert whitecell("verify", "french.jsonl", "--json").json["verdict"] == "incomplete"
    assert whitecell("rebuild", "--json").json == {"games": 2}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "waterlo"), "Did you mean 'waterloo'?"),
        (("play", "waterloo", "--script", "stry"), "Did you mean 'story'?"),
        (("play", "waterloo", "--script", "late.yaml"), "late.yaml, line 2"),
        (("play", "waterloo", "--out", "no/such/folder.jsonl"), "Can't write"),
        (("show", "zzz"), "no game 'zzz'"),
        (("verify", "late.yaml"), "not a whitecell record"),
        (("verify", "missing.jsonl"), "Can't read"),
        (("verify", "late.yaml", "--key", "nonsense"), "not a verifier key"),
    ],
)
def test_an_error_is_one_sentence_and_stores_nothing(whitecell, arguments, cause):
    Path("late.yaml").write_text("- umpire: {start: true}\n- umpire: {rate: strong}\n")
    refused = whitecell(*arguments)
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert cause in refused.err
    assert whitecell("games", "--json").json == []


def test_users_text_cannot_steer_the_terminal(whitecell):
    Path("s.yaml").write_text('- french: {note: "[red]Hi[/red] \\e[2J"}\n')
    told = whitecell("play", "waterloo", "--script", "s.yaml").out
    assert "[red]Hi[/red]" in told
    assert "\x1b" not in told


def test_a_server_starts_without_the_libraries_that_few_requests_need():
    slow = {"apprise", "authlib", "docx", "numpy", "openpyxl", "pandas", "pptx", "psycopg", "scipy"}
    listing = "import sys, service.cli.commands.serve; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", listing], cwd=ROOT, text=True)
    assert slow.intersection(imported.split()) == set()
