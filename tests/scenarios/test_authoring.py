"""Starting, checking and uploading a scenario, and the manual's own examples."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED

import pytest
from jsonschema import Draft202012Validator

from domain.rulesets import ruleset_ids
from domain.simulation import playouts, trials
from scenarios.formats.archives import packed
from scenarios.formats.files import read_yaml
from scenarios.loading.loader import SHIPPED, read_scenario, shipped_ids, shipped_scenario
from scenarios.loading.schema import scenario_schema
from tests.manual import blocks_of, run_shell
from tests.server import Hosted

GUIDE = {
    "scenario.yaml": blocks_of("authoring.md", "yaml")[0].encode(),
    "forces.csv": blocks_of("authoring.md", "csv")[0].encode(),
}


def upload(server, route, files, **fields):
    sent = [("files", (name, data)) for name, data in files.items()]
    return server.call("POST", f"/v1/uploads/{route}", files=sent, data=fields)


def test_the_guide_goes_from_nothing_to_a_running_game_of_six(tmp_path, server):
    start, check_and_play = blocks_of("authoring.md", "sh")
    run_shell(start, tmp_path)
    for name, data in GUIDE.items():
        (tmp_path / "fishing" / name).write_bytes(data)
    printed = run_shell(check_and_play, tmp_path)
    assert "The herring war: no problems" in printed
    assert "The Commission argues" in printed

    zipped = packed({f"fishing/{name}": data for name, data in GUIDE.items()})
    for files in (GUIDE, {"fishing.zip": zipped}):
        game = Hosted(server, upload(server, "games", files, settings='{"bots": ["umpire"]}'))
        view = game.view("norland")
        assert (len(game.tokens), len(view["pieces"]), view["prompts"][0]["kind"]) == (
            11,
            7,
            "argue",
        )


def test_the_manuals_ruleset_installs_and_plays(tmp_path):
    package = tmp_path / "package"
    package.mkdir()
    (package / "tug_of_war.py").write_text(blocks_of("rulesets.md", "python")[0])
    (package / "pyproject.toml").write_text(blocks_of("rulesets.md", "toml")[0])
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", "-q", "install", *offline, package], check=True)

    commands = (
        f'export PYTHONPATH="$PYTHONPATH:{tmp_path}/site"\n{blocks_of("rulesets.md", "sh")[0]}'
    )
    printed = run_shell(commands, tmp_path)
    assert "gains ground" in printed
    assert printed.endswith("verified.")

    module = tmp_path / "site/tug_of_war.py"
    *_, declared, rule, version = blocks_of("rulesets.md", "python")
    mended = module.read_text().replace("holds = roll.total > effort\n", rule)
    module.write_text(declared + mended.replace("version=1,", version))
    old_and_new = "whitecell verify rope.jsonl\nwhitecell play rope --seed 1 --out new.jsonl"
    run_shell(f"{commands.splitlines()[0]}\n{old_and_new}", tmp_path)
    assert '"ruleset_version":2' in (tmp_path / "new.jsonl").read_text()


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_every_ruleset_has_a_commented_starter_that_plays(whitecell, ruleset):
    whitecell("new", "mine", "--ruleset", ruleset)
    assert whitecell("check", "mine", "--games", 1).status == 0
    assert read_scenario(Path("mine")).ruleset == ruleset
    assert Path("mine/scenario.yaml").read_text().count("#") > 2
    schema = json.loads(Path("mine/scenario.schema.json").read_text())
    Draft202012Validator(schema).validate(read_yaml(Path("mine/scenario.yaml")).data)
    assert "not empty" in whitecell("new", "mine").err


@pytest.mark.parametrize("scenario", shipped_ids())
def test_a_copy_is_the_shipped_scenario_and_has_no_problem(whitecell, scenario):
    whitecell("new", "mine", "--copy", scenario)
    assert read_scenario(Path("mine")) == shipped_scenario(scenario)
    assert whitecell("check", "mine", "--games", 0).status == 0
    Draft202012Validator(scenario_schema()).validate(read_yaml(Path("mine/scenario.yaml")).data)


@pytest.mark.parametrize(
    "slip", [{"tracs": []}, {"rules": {"turnz": 1}}, {"rules": {"method": "dice"}}]
)
def test_the_schema_catches_a_slip(slip):
    written = read_yaml(SHIPPED.parent / "starters/matrix.yaml").data
    assert not Draft202012Validator(scenario_schema()).is_valid(written | slip)


def test_check_gives_every_problem_at_once_with_its_line_and_a_suggestion(whitecell):
    whitecell("new", "mine")
    file = Path("mine/scenario.yaml")
    slips = {
        "summary:": ("sumary:", "Did you mean 'summary'"),
        "start: 3,": ("start: 30,", "Start it at 10"),
        "place: Farmland": ("place: farmlnd", "Did you mean 'farmland'"),
        "event_deck: weather": ("event_deck: wether", "Did you mean 'weather'"),
        "- {name: Farmland, at: [730, 370]}": (
            "- {name: Farmland, at: [730, 370]}\n    - {name: Island, at: [9, 9]}",
            "unreachable",
        ),
        "at: [150, 130]}": ("at: [150, 130], adjacent: [Farmland]}", "one-way"),
    }
    text = file.read_text()
    for right, (wrong, _) in slips.items():
        text = text.replace(right, wrong)
    file.write_text(text)

    checked = whitecell("check", "mine", "--json")
    found = checked.json["problems"] + checked.json["warnings"]
    assert (checked.status, len(found)) == (1, len(slips))
    for wrong, said in slips.values():
        [finding] = [each for each in found if said in each["message"]]
        assert finding["file"] == str(file)
        assert wrong.splitlines()[-1].strip() in text.splitlines()[finding["line"] - 1]


def test_check_finds_a_gap_in_a_results_table(whitecell):
    whitecell("new", "mine", "--ruleset", "hex")
    file = Path("mine/scenario.yaml")
    file.write_text(file.read_text().replace("[AR, NE, EX, DR, DR, DE]", "[AR, NE, EX, DR, DE]"))
    assert "results_table" in whitecell("check", "mine").out


def test_check_tells_of_a_game_that_bots_cannot_finish(whitecell, monkeypatch):
    for module in (playouts, trials):
        monkeypatch.setattr(module, "MAX_ANSWERS", 300)
    Path("endless.yaml").write_text(
        "extends: strait-crisis\nwithout: rules.triggers\nrules: {turns: 999}"
    )
    checked = whitecell("check", "endless.yaml", "--games", 1)
    assert (checked.status, "Does it have a last turn?" in checked.out) == (1, True)


def test_a_scenario_extends_another_and_a_game_never_sees_later_edits(whitecell):
    Path("mine.yaml").write_text(blocks_of("scenarios.md", "yaml")[0])
    mine, waterloo = read_scenario(Path("mine.yaml")), shipped_scenario("waterloo")
    pieces = {piece.id: piece for piece in mine.pieces}
    assert (pieces["guard"].place, pieces["guard"].owner) == ("valley", "french")
    assert len(pieces) == len(waterloo.pieces) - 1
    assert mine.rules["house"] == waterloo.rules["house"] | {"movement": "adjacent"}

    game = whitecell("play", "mine.yaml", "--seed", 1, "--json").json["id"]
    before = whitecell("show", game, "--turn", 1).out
    Path("mine.yaml").write_text("nonsense")
    assert whitecell("show", game, "--turn", 1).out == before
    assert whitecell("verify", game).status == 0


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("include: ../outside.yaml", "inside the scenario's folder"),
        ("pieces: {outside}", "inside the scenario's folder"),
        ("map: {{picture: 'C:\\\\map.png'}}", "inside the scenario's folder"),
        ("extends: {outside}", "in the upload"),
        ("summary: !!python/object/apply:os.getcwd []", "Tags are not read"),
    ],
)
def test_an_upload_reaches_nothing_outside_itself(server, tmp_path, line, said):
    outside = tmp_path / "outside.yaml"
    outside.write_text("name: Not for uploads")
    text = f"name: A\nruleset: matrix\nseats: [{{name: B}}]\n{line.format(outside=outside)}"
    checked = upload(server, "checks", {"scenario.yaml": text.encode(), "notes.txt": b""}).json()
    assert checked["scenario"] is None
    assert said in checked["problems"][0]["message"]
    assert server.call("POST", "/v1/games", json={"scenario": str(outside)}).status_code == 404


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (lambda: {"a.zip": packed({"../scenario.yaml": b"name: A"})}, "leads outside"),
        (
            lambda: {"a.zip": packed({"scenario.yaml": bytes(51 * 10**6)}, ZIP_DEFLATED)},
            "unpacks to",
        ),
        (lambda: {"a.zip": packed(GUIDE)[:-30]}, "damaged or cut short"),
        (lambda: {"a.yaml": b"#" * (20 * 10**6 + 1)}, "larger than 20 MB"),
        (lambda: GUIDE | {"forces.csv": b"Unit,Count\nA,5001"}, "5,000 pieces"),
        (lambda: {"scenario.yaml": GUIDE["scenario.yaml"]}, "was not uploaded"),
    ],
)
def test_a_bad_upload_is_refused_and_makes_no_game(server, files, said):
    before = server.call("GET", "/v1/games").json()
    refused = upload(server, "games", files())
    assert (refused.status_code, server.call("GET", "/v1/games").json()) == (422, before)
    assert said in refused.json()["detail"]
