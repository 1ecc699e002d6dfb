"""A scribe's cell is understood whole or refused by name, and nothing is dropped."""

import csv
import io
import re

import pytest

from domain import events as e
from domain.errors import Malformed
from scenarios.formats.files import File
from scenarios.paper.games import PaperGame
from scenarios.paper.logs import read_log
from tests.tabletop import NOON, Tabletop


def played(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(row.split("|") for row in rows)
    paper = PaperGame(read_log(File("log.csv", text.getvalue().encode()), {}), None)
    top = Tabletop(paper.scenario, source="table", start=False)
    paper.play(top.game, NOON)
    top.assert_verifies()
    top.remarks = paper.remarks
    return top


def one_row(**cells):
    given = {"Team": "North", "Argument": "We march"} | cells
    return played("|".join(given), "|".join(given.values()))


def verdict(top):
    return top.happened(e.Resolved, seat="umpire", argument=top.table.settled[0].id)[-1]


@pytest.mark.parametrize(
    ("cells", "faces", "total", "modifier", "outcome"),
    [
        ({"Roll": "double 6"}, (6, 6), 12, 0, "success"),
        ({"Roll": "Double ones"}, (1, 1), 2, 0, "failure"),
        ({"Roll": "snake eyes (+1)"}, (1, 1), 2, 1, "failure"),
        ({"Roll": "5 (+2)"}, (), 5, 2, "success"),
        ({"Roll": "6-1=5"}, (), 6, -1, "failure"),
        ({"Roll": "8+1"}, (), 8, 1, "success"),
        ({"Roll": "3+4+1=8"}, (3, 4), 7, 1, "success"),
        ({"Roll": "7 (3, 4) −1"}, (3, 4), 7, -1, "failure"),
        ({"Roll": "2d6: 9"}, (), 9, 0, "success"),
        ({"Roll": "3 + 3 = 7", "DRM": "+1"}, (3, 3), 6, 1, "success"),
        ({"Roll": "40 + 7", "Chance": "50%"}, (47,), 47, 0, "success"),
        ({"Roll": "00 + 0", "Chance": "50%"}, (100,), 100, 0, "failure"),
        ({"Roll": "4 + 4", "Needs": "9+"}, (4, 4), 8, -2, "failure"),
        ({"Roll": "4 + 5", "Modifier": "9+"}, (4, 5), 9, -2, "success"),
        ({"Roll": "3 + 3", "Needs": "6", "DRM": "+1"}, (3, 3), 6, 1, "success"),
        ({"Roll (d6)": "4", "Needs": "5+"}, (4,), 4, -1, "failure"),
        ({"Roll": "2 + 4", "Pros": "Speed; Friends", "Cons": "Mud"}, (2, 4), 6, 1, "success"),
        ({"Roll": "4 + 4", "Pros": "1", "Cons": "3"}, (4, 4), 8, -2, "failure"),
        ({"Roll": "2 + 4", "Pros": "Speed; Friends", "DRM": "0"}, (2, 4), 6, 0, "failure"),
        ({"Roll": "two sixes"}, (6, 6), 12, 0, "success"),
        ({"Roll": "5 +2"}, (), 5, 2, "success"),
        ({"Roll": "d6: 4"}, (4,), 4, 0, "success"),
        ({"d100": "47", "Target": "45"}, (47,), 47, 0, "failure"),
        ({"Roll (2d6)": "6", "Chance": "58%"}, (), 6, 0, "failure"),
        ({"Roll": "7", "Needs": ">7"}, (), 7, -1, "failure"),
        ({"Roll": "7", "DRM": "+1 (surprise), -2 (mud)"}, (), 7, -1, "failure"),
        ({"Roll": "55", "Chance": "50%", "DRM": "+10%"}, (55,), 55, 1, "success"),
        ({"Roll": "5", "Pros": "1. Speed 2. Friends", "Cons": "None raised"}, (), 5, 2, "success"),
        ({"Roll": "6", "Pros": "2 (speed, friends)", "Cons": "one"}, (), 6, 1, "success"),
        ({"Roll": "6", "Pro 1": "Speed", "Pro 2": "Friends", "Con 1": "Mud"}, (), 6, 1, "success"),
    ],
    ids=str,
)
def test_a_roll_is_read_whole(cells, faces, total, modifier, outcome):
    top = one_row(**cells)
    [roll], decided = top.happened(e.DiceRolled), verdict(top)
    assert (roll.faces, roll.sum) == (faces, total)
    assert (sum(each.value for each in decided.modifiers), decided.outcome) == (modifier, outcome)


@pytest.mark.parametrize(
    "cells",
    [
        {"Roll": "3-4"},
        {"Roll": "13"},
        {"Roll": "3 + 4 = 9"},
        {"Roll": "9 (3, 4)"},
        {"Roll": "5 then 9"},
        {"Roll": "5 (+2)", "DRM": "-1"},
        {"Roll": "5 + 2 = 7", "DRM": "+2"},
        {"Roll": "4 + 7", "Chance": "50%"},
        {"Needs": "high", "Roll": "7"},
        {"Outcome": "Not a success"},
        {"Roll (d20)": "12"},
        {"Roll": "3d6: 11"},
        {"d100": "7"},
        {"Die 1": "3", "Die 2": ""},
        {"DRM": "+10%", "Roll": "7"},
        {"Succeeded": "no", "Outcome": "Success"},
    ],
    ids=str,
)
def test_what_is_unclear_is_refused_by_name(cells):
    with pytest.raises(Malformed, match=re.escape(f"row 2, {next(iter(cells))}: ")):
        one_row(**cells)


def test_an_unopposed_argument_succeeds_without_a_roll():
    top = one_row(Roll="", Outcome="Unopposed")
    assert (verdict(top).rule, verdict(top).outcome) == ("unopposed", "success")
    assert top.happened(e.DiceRolled) == []


@pytest.mark.parametrize(
    ("written", "outcome"),
    [("Partial success", "success"), ("Failure - the bridge held", "failure")],
)
def test_an_outcome_keeps_the_scribes_words(written, outcome):
    top = one_row(Outcome=written)
    assert (verdict(top).outcome, top.happened(e.Narrated)[0].text) == (outcome, written)


@pytest.mark.parametrize(
    ("rows", "turns"),
    [
        (
            ["Turn|Team", "0|N", "1.1|S", "1.10|N", "1.2|N"],
            ["Turn 0: n", "Turn 1.1: s", "Turn 1.2: n", "Turn 1.10: n"],
        ),
        (
            ["Turn|Team", "1|N", "2|N", "1|S", "2|S"],
            ["Turn 1: n", "Turn 1: s", "Turn 2: n", "Turn 2: s"],
        ),
        (
            ["Turn|Team", "May|N", "April|S", "May|S"],
            ["April: s", "May: n", "May: s"],
        ),
        (["Team", "TURN 1!", "N", "LUNCH!", "TURN 2!", "S"], ["Turn 1: n", "Turn 2: s"]),
        (["Turn|Team", "May|N", "may|S", '"|N'], ["May: n", "May: s", "May: n"]),
        (
            ["Turn|Team", "1|N", "Lunch!", "|S team", "2nd|S"],
            ["Turn 1: n", "Turn 1: s-team", "Turn 2: s-team"],
        ),
        (["Team|Turn", "N|1", "|2", "S|1"], ["Turn 1: n", "Turn 1: s", "Turn 2: n"]),
        (["Team", "Spring!", "N", "Autumn!", "S"], ["Spring: n", "Autumn: s"]),
        (["Team|Turn", "N!", "|1", "|2", "S!", "|1"], ["Turn 1: n", "Turn 1: s", "Turn 2: n"]),
    ],
)
def test_rows_find_their_turns(rows, turns):
    """A row that ends in ! is a heading."""
    header, *body = rows
    filled = (row[:-1] if row.endswith("!") else f"{row}|We act|yes" for row in body)
    story = played(f"{header}|Argument|Outcome", *filled).story()
    names = {line.turn: line.text.partition(" · ")[0] for line in story if line.kind == "phase"}
    argued = (line for line in story if line.kind == "argument")
    assert [f"{names[line.turn]}: {line.seat}" for line in argued] == turns


def test_a_column_that_is_not_understood_is_kept_for_the_white_cell():
    top = one_row(Roll="8", method="Show of hands", Mood="Tense")
    [note] = top.happened(e.NoteMade)
    assert note.text == "method: Show of hands. Mood: Tense."
    assert top.happened(e.NoteMade, "north") == []
    assert "method, Mood" in top.remarks[0]


@pytest.mark.parametrize(
    "cells",
    [
        {"Notes (umpire only)": "A bluff"},
        {"Notes (private)": "A bluff"},
        {"Kind": "A bluff"},
        {"Argument": "A bluff", "Visibility": "Secret"},
        {"Argument": "A bluff", "Private": "yes"},
    ],
    ids=str,
)
def test_what_is_not_for_everybody_is_kept_and_is_not_public(cells):
    top = one_row(Roll="8", **cells)
    assert "A bluff" in " ".join(line.text for line in top.story())
    assert "A bluff" not in " ".join(line.text for line in top.story("observer"))


def test_prose_under_result_and_effects_is_kept_as_prose():
    top = one_row(Roll="8", Result="The port falls", Effects="Prices soar")
    assert top.happened(e.ArgumentMade)[0].result == "The port falls"
    assert top.happened(e.Narrated)[0].text == "Prices soar"


def test_a_reason_that_starts_like_a_turn_is_no_heading():
    top = played("Team|Argument|Pros|Roll", "N|We march|Speed|5", "||Move 2 brigades in|")
    assert top.happened(e.ArgumentMade)[0].reasons == ("Speed", "Move 2 brigades in")


def test_a_log_with_no_rows_is_refused():
    with pytest.raises(Malformed, match="from 1 to 5,000 arguments"):
        played("Team|Argument")
