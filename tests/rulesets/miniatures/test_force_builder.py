"""The force builder from the command line, the API and a game's set-up."""

import json
import shutil

import pytest

from domain.errors import Illegal, Malformed
from scenarios.loading.loader import SHIPPED, read_scenario
from service.cli.main import main
from tests.tabletop import Tabletop

FOLDER = SHIPPED / "six-day-war"
ILLEGAL = """\
company: rifle
commander: II
support:
  - reconnaissance
  - mobile-anti-tank
"""


def test_the_command_prints_a_roster_sheet(capsys):
    assert main(["force", "six-day-war", "tanks"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "3 Magach (M48) armour 12, average, morale 3" in printed
    assert "vehicles: 11, guns off the table: 7" in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_gives_every_reason_with_its_line(tmp_path, capsys, encoding):
    roster = tmp_path / "a.yaml"
    roster.write_text(ILLEGAL, encoding, newline="\r\n")
    assert main(["force", "six-day-war", str(roster)]) == 2
    said = capsys.readouterr().err
    assert f"{roster}, line 2: commander: The Rifle Company's Big Man is Level III or IV" in said
    assert f"{roster}, line 5: support.1: Field the battalion's Reconnaissance" in said

    assert main(["force", "six-day-war", str(roster), "--json"]) == 2
    problems = json.loads(capsys.readouterr().out)["problems"]
    assert [each["rule"] for each in problems] == ["big-man-level", "either-or"]


def test_the_api(server):
    def post(scenario="six-day-war", **roster):
        return server.call("POST", f"/v1/scenarios/{scenario}/forces", json=roster)

    assert post(company="paratroop", vehicles="jeep").json()["totals"]["vehicles"] == 16
    refused = post(company="paratroop", commander=3, vehicles={"jeep": 18}).json()
    assert not refused["legal"]
    assert [each["path"] for each in refused["problems"]] == [["commander"], ["vehicles"]]
    assert post("waterloo", company="rifle").status_code == 404


def test_a_seat_chooses_its_roster_at_set_up():
    top = Tabletop("six-day-war")
    with pytest.raises(Illegal, match=r"Level IV, not III.*takes 16 vehicles"):
        top.do("idf", "roster", {"company": "paratroop", "commander": 3, "vehicles": {"jeep": 1}})
    with pytest.raises(Illegal, match="not on offer"):
        top.do("opponent", "roster", {"company": "rifle", "army_list": "idf-1967"})
    with pytest.raises(Malformed, match="Did you mean 'support'"):
        top.do("idf", "roster", {"company": "rifle", "suport": []})
    top.do("idf", "roster", {"company": "tank", "vehicles": "amx-13"})
    top.do("opponent", "roster", None)
    assert [piece.kind for piece in top.table.pieces_of("idf")].count("armour") == 11
    assert "opponent-tank-platoon-t-34-1" in top.table.pieces


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        (
            "house-rules.yaml",
            "save_on: 5",
            "save_on: 9",
            r"house-rules.yaml, line \d+: rules.house",
        ),
        ("house-rules.yaml", "lmg: {actions", "lmg: {men: 4, actions", "already gives 'men'"),
        (
            "idf-1967.yaml",
            "types: [jeep-106mm]",
            "types: [jep-106mm]",
            "idf-1967.yaml.*Did you mean",
        ),
        ("scenario.yaml", "commander: 4", "commander: 1", "scenario.yaml.*Level III or IV, not I"),
        ("cards.yaml", "id: idf-rally", "id: rally", "needs a card 'idf-rally'"),
    ],
)
def test_a_slip_in_the_scenario_is_traced_to_its_file(tmp_path, file, old, new, complaint):
    folder = shutil.copytree(FOLDER, tmp_path / "mine")
    (folder / file).write_text((folder / file).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Malformed, match=complaint):
        read_scenario(folder / "scenario.yaml")
