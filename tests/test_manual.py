"""The manual's worked examples do what it says, and its links lead somewhere."""

import csv
import re
import shutil

import docx
import openpyxl
import pytest
import yaml
from PIL import Image

from scenarios.loading.loader import read_scenario, shipped_scenario, treated
from tests.manual import blocks_of, run_shell
from tests.server import ROOT


def follow(page, folder, blocks=slice(None)):
    return run_shell("".join(blocks_of(page, "sh")[blocks]), folder)


def anchors_of(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_a_false_contact_is_seen_only_by_the_french(tmp_path):
    (tmp_path / "rumour.yaml").write_text(blocks_of("secrets.md", "yaml")[0])
    follow("secrets.md", tmp_path)
    french, allies = ((tmp_path / f"{seat}.txt").read_text() for seat in ("french", "allies"))
    for secret in ("Dust rises", "Hussars"):
        assert secret in french
        assert secret not in allies


def test_a_script_opens_a_game(tmp_path):
    (tmp_path / "skirmish.yaml").write_text(blocks_of("scenarios.md", "yaml")[1])
    assert "The guns open fire" in follow("scenarios.md", tmp_path)


def test_a_scenario_is_built_from_spreadsheets_and_a_map(tmp_path):
    page, folder = "spreadsheets.md", tmp_path / "border"
    texts = (blocks_of(page, "yaml")[0], *blocks_of(page, "json"), *blocks_of(page, "csv"))
    names = ("scenario.yaml", "zones.geojson", "forces.csv", "events.csv")
    folder.mkdir()
    for name, text in zip(names, texts, strict=True):
        (folder / name).write_text(text)
    assert "The border: no problems" in follow(page, tmp_path)

    scenario = read_scenario(folder)
    assert [(each.owner, each.place, each.secrets) for each in scenario.pieces] == [
        ("blue", "coast", {"strength": 3}),
        ("blue", "coast", {"strength": 5}),
        ("red", "hills", {"strength": 2}),
    ]
    assert [card.traits["tracks"]["tension"] for card in scenario.decks[0].cards] == [1, -2]


def test_a_planners_files_become_an_exercise(tmp_path):
    page, folder = "exercises.md", tmp_path / "flood"
    follow(page, tmp_path, slice(1))
    (folder / "scenario.yaml").write_text(blocks_of(page, "yaml")[0])
    for name in ("Situation", "Council"):
        document = docx.Document()
        document.add_heading(name, 1)
        document.save(folder / f"{name}.docx")
    Image.new("RGB", (8, 8)).save(folder / "levels.png")
    book = openpyxl.Workbook()
    for row in csv.reader(blocks_of(page, "csv")[0].splitlines()):
        book.active.append(row)
    book.save(folder / "msel.xlsx")

    printed = follow(page, tmp_path, slice(1, None))
    assert "The Wend in flood: no problems" in printed
    assert ("Water at the door" in printed, "Gate stuck" in printed) == (True, False)
    assert read_scenario(folder).seats[0].brief == "# Council"
    assert (tmp_path / "outbrief.pptx").exists()


def test_a_paper_log_becomes_a_story(tmp_path):
    (tmp_path / "log.csv").write_text(blocks_of("paper-games.md", "csv")[0])
    printed = follow("paper-games.md", tmp_path)
    assert "A tanker runs aground" in printed
    assert "Tension 3" in printed


def test_a_record_verifies_and_a_forged_one_fails(tmp_path):
    genuine, _, forged = follow("record.md", tmp_path).partition(": verified.")
    assert "failed" not in genuine
    assert forged.endswith("Exit status 1")


def test_a_backup_is_restored_and_verifies(tmp_path):
    printed = follow("operations.md", tmp_path, slice(1))
    assert "Every seat has a new link" in printed
    assert (tmp_path / "restored/whitecell.sqlite").exists()


def test_a_stored_game_is_shown_at_a_turn(tmp_path):
    assert "as french Round 3" in follow("command-line.md", tmp_path)


def test_a_program_plays_through_the_api(tmp_path, server):
    if not (shutil.which("curl") and shutil.which("jq")):
        pytest.skip("The example needs curl and jq")
    script = f"SERVER={server.url}\n" + "".join(blocks_of("api.md", "sh"))
    assert "argue" in run_shell(script, tmp_path)


@pytest.mark.long
def test_the_manual_goes_from_the_turning_point_to_the_report(tmp_path):
    printed = follow("analysis.md", tmp_path)

    for promised in (
        "Israel 21 14.9 13",
        "1293 Hizbullah: 38% to 86%",
        "It holds in every style",
        "Event 1293. Israel was asked",
        "Hizbullah offers a ceasefire",
        "The games share their first 1,292 events",
        "games from event",
        "Israel refuses the ceasefire",
        "Success 83% 5/6",
        "Note: Israel stopped while it was behind",
    ):
        assert promised in printed
    written = (
        "turning-points.html",
        "comparison.html",
        "report.html",
        "report.docx",
        "tables.xlsx",
    )
    assert all((tmp_path / name).stat().st_size > 5_000 for name in written)
    assert "Israel stopped while it was behind" in (tmp_path / "report.html").read_text()


@pytest.mark.long
def test_a_study_is_planned_played_coded_and_opened_in_pandas(tmp_path, monkeypatch, capsys):
    page = "studies.md"
    plan, changes = blocks_of(page, "yaml")
    (tmp_path / "plan.yaml").write_text(plan)
    printed = follow(page, tmp_path)
    for words in (
        "Plays to find it",
        "Table 2 is game",
        "Played by bots: 9 plays",
        ": incomplete.",
    ):
        assert words in printed
    monkeypatch.chdir(tmp_path)
    exec(blocks_of(page, "python")[0])
    assert re.search(r"bots +as-written +\d.*\n +tense +\d", capsys.readouterr().out)
    changed = treated(shipped_scenario("strait-crisis"), yaml.safe_load(changes)["changes"])
    assert (changed.pieces[-1].id, changed.injects[-1].turn) == ("carrier", 2)
