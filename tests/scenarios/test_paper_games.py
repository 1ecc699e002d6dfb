"""Importing a game that was played on paper."""

import csv
import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from tests.scenarios.test_maps_and_lists import workbook

SCENARIO = """
name: The river
ruleset: matrix
seats: [{name: Upland}, {name: Côte Delta}]
tracks: [{name: Tension, start: 3, min: 0, max: 10}]
"""
LOG = """Turn,Actor,Action,Reasons,Modifier,Dice,Outcome,Track changes
1,Upland,We close the gates,It is our river,+2,3 + 2,Success,Tension +2
1,Upland,We call up reserves,,70%,71,Failure,
4,Côte Delta,We go to court,The treaty is clear,strong,3,Success,Tension -1
4,Umpire,The rains fail,,,,,Tension = 9
5,Côte Delta,We bomb the dam,,-1,6 + 1,Success,
5,Upland,We sue for peace,,,,Failure,
"""
ROWS = list(csv.reader(io.StringIO(LOG)))
MEANT = [
    (1, "upland", "We close the gates", "weighted", "3 + 2", "success", "tension +2"),
    (1, "upland", "We call up reserves", "percentage", "71", "failure", ""),
    (4, "cote-delta", "We go to court", "rating", "3", "success", "tension -1"),
    (5, "cote-delta", "We bomb the dam", "ruling", "", "success", ""),
    (5, "upland", "We sue for peace", "ruling", "", "failure", ""),
]


@pytest.fixture
def bring_in(whitecell):
    Path("river.yaml").write_text(SCENARIO, "utf-8")

    def run(data, *options):
        Path("log.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        return whitecell("import", "log.csv", "--scenario", "river.yaml", *options, "--json")

    return run


def arguments_of(whitecell, game, *columns):
    whitecell("export", game, "--out", "out.csv")
    table = pd.read_csv("out.csv", dtype={"dice": str}, keep_default_na=False)
    usual = ("turn", "seat", "action", "method", "dice", "outcome", "track_changes")
    return list(table[list(columns or usual)].itertuples(index=False, name=None))


def test_a_log_becomes_a_game_to_replay_branch_report_on_and_verify(bring_in, whitecell):
    arrival = bring_in(LOG, "--winner", "upland").json
    game = arrival["id"]
    assert arguments_of(whitecell, game) == MEANT
    assert arrival["remarks"] == [
        "log.csv, row 6: A roll of 7 at -1 is failure, but the log says success."
        " It is kept as the umpire's ruling."
    ]
    assert whitecell("show", game, "--turn", 4, "--json").json["tracks"] == {"tension": 5}
    last = whitecell("show", game, "--json").json
    assert (last["tracks"], last["winner"]) == ({"tension": 9}, "upland")

    audit = whitecell("verify", game, "--json").json
    assert (audit["verdict"], {fit["source"] for fit in audit["dice"]}) == ("verified", {"entered"})
    branch = whitecell("branch", game, "--at", last["version"] // 2, "--play", "--json").json
    assert whitecell("verify", branch["id"]).status == 0
    whitecell("report", game, "--out", "report.html")
    assert "We bomb the dam" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize(
    "data",
    [
        LOG.replace("\n", "\r\n").encode("utf-8-sig"),
        LOG.replace(",", "\t").encode("utf-16"),
        LOG.replace(",", ";").encode("cp1252"),
        f"Exercise River, 3 March\n\n{LOG}".replace("\n4,", "\n,,\n\nTurn 4,"),
        LOG.replace(",", " , ").replace("Upland", "UPLAND").replace("Success", "yes"),
        LOG.replace(
            "Actor,Action,Reasons,Modifier,Dice,Outcome", "Team,Argument,Pros,DRM,Roll,Result"
        ),
        LOG.replace("3 + 2", '"3, 2 = 5"')
        .replace("70%", "0.7")
        .replace("Tension +2", "+2 tension"),
        workbook(["Log"], *ROWS[:2], [None, *ROWS[2][1:]], *ROWS[3:]),
    ],
    ids=range(8),
)
def test_a_log_reads_the_same_however_it_was_saved(bring_in, whitecell, data):
    assert arguments_of(whitecell, bring_in(data).json["id"]) == MEANT


def test_headers_can_be_mapped_and_a_bare_total_stays_a_total(bring_in, whitecell):
    odd = LOG.replace("Actor", "Syndicate").replace("3 + 2", "5")
    assert "no column headed 'actor'" in bring_in(odd).err
    game = bring_in(odd, "--column", "actor=Syndicate").json["id"]
    whitecell("export", game, "--table", "rolls", "--out", "rolls.csv")
    first = pd.read_csv("rolls.csv", keep_default_na=False).loc[0]
    assert (first.dice, first.faces, first.total) == (2, "", 5)
    assert whitecell("verify", game).status == 0


@pytest.mark.parametrize(
    ("slips", "said"),
    [
        ({"3 + 2": "3 + 4 + 9 + 1", "strong": "likely"}, ["row 2, Dice", "row 4, Modifier"]),
        (
            {"4,Côte Delta": "4,Cote Detla", "Tension +2": "Tensoin +2"},
            ["'Côte Delta'", "'Tension'"],
        ),
        ({"3 + 2": "2024-03-02"}, ["made a date of these dice"]),
        ({"We sue for peace": "x" * 10_001}, ["row 7", "10,000 characters"]),
    ],
)
def test_bad_rows_are_named_and_nothing_is_stored(bring_in, whitecell, slips, said):
    text = LOG
    for right, wrong in slips.items():
        text = text.replace(right, wrong)
    refused = bring_in(text)
    assert [each for each in said if each not in refused.err] == []
    assert (refused.status, whitecell("games", "--json").json) == (2, [])


@pytest.mark.parametrize("scenario", ["strait-crisis", "israel-hizbullah", "waterloo"])
@pytest.mark.parametrize("file", ["ours.csv", "ours.xlsx"])
@pytest.mark.long
def test_our_own_table_of_arguments_imports_again(whitecell, scenario, file):
    game = whitecell("play", scenario, "--seed", 2, "--json").json["id"]
    whitecell("export", game, "--out", file)
    again = whitecell("import", file, "--scenario", scenario, "--json").json["id"]

    columns = ("succeeded", "turn", "seat", "action", "reasons_for", "reasons_against")
    settled = [row for row in arguments_of(whitecell, game, *columns) if row[0]]
    assert arguments_of(whitecell, again, *columns) == settled
    assert whitecell("verify", again).status == 0


def story_of(whitecell, game, seat):
    return " ".join(whitecell("show", game, "--as", seat, "--log").out.split())


def test_a_row_that_is_no_argument_loses_nothing_and_a_secret_one_stays_secret(bring_in, whitecell):
    arrival = bring_in(
        "Actor,Action,So that,Pros,Cons,Dice,Outcome,Notes,Secret\n"
        "Upland,We plant a mole,,,,4 + 4,✓,He is in,yes\n"
        "Upland,We wait,They tire,Time is ours,It is not,,,,\n"
        "Control,A storm comes,,,,1 + 2,✗,,\n"
    ).json
    ours, theirs = (story_of(whitecell, arrival["id"], seat) for seat in ("upland", "cote-delta"))
    assert "We plant a mole. Rolled: 4 + 4. Outcome: success." in ours
    assert ("He is in" in ours, "He is in" in theirs, "mole" in theirs) == (True, False, False)
    assert "We wait. So that: They tire. For: Time is ours. Against: It is not." in theirs
    assert "A storm comes. Rolled: 1 + 2. Outcome: failure." in theirs
    assert "row 2: It is secret" in arrival["remarks"][0]


@pytest.mark.parametrize("is_merged", [True, False])
def test_an_argument_may_run_on_down_the_sheet(bring_in, whitecell, is_merged):
    book = openpyxl.Workbook()
    book.active.append(["Actor", "Action", "Dice", "Effects", "Reasons"])
    book.active.append(["Upland", "We close the gates", "4 + 4", "Tension +1", "It is our river"])
    book.active.append([None, None, None, None, "The lake is low"])
    for column in "ABCD" if is_merged else "":
        book.active.merge_cells(f"{column}2:{column}3")
    book.save(file := io.BytesIO())
    game = bring_in(file.getvalue()).json["id"]
    assert arguments_of(whitecell, game, "reasons_for", "track_changes") == [
        ("It is our river\nThe lake is low", "tension +1")
    ]


@pytest.mark.parametrize(("header", "first"), [("Probability", "30%"), ("Modifier", "30")])
def test_a_small_number_among_chances_is_a_chance(bring_in, whitecell, header, first):
    log = f"Turn,Actor,Action,{header},Dice\n01,Upland,We ask,{first},8\n03,Upland,We beg,10,8\n"
    arrival = bring_in(log).json
    assert arguments_of(whitecell, arrival["id"], "turn", "odds") == [(1, 0.3), (3, 0.1)]


@pytest.mark.parametrize("cell", ["Tension +1 Support -1", "Tension 2-3", "Tension = 2 Support +1"])
def test_track_changes_that_run_together_make_no_track(whitecell, cell):
    Path("log.csv").write_text(f"Actor,Action,Outcome,Effects\nA,Go,yes,{cell}\nB,Stay,no,\n")
    assert "row 2, Effects: Write" in whitecell("import", "log.csv").err
