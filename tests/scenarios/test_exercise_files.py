"""A planner's list of injects, briefs from Word, and attachments."""

import io
from base64 import b64decode
from datetime import date, datetime, time, timedelta

import docx
import openpyxl
import pytest

from domain.secrecy import Viewer
from scenarios.formats.files import File
from scenarios.loading.folders import uploaded
from scenarios.loading.loader import SHIPPED, examine_source
from scenarios.loading.schema import scenario_schema

SCENARIO = """
name: Heron
ruleset: seminar
seats: [Blue, Red, {name: "Ports, Rail and Air"}]
tracks: [Tension]
pieces: [{name: The spy, kind: agent}]
clock: {starts_at: "2031-01-14 08:00"}
"""


def examined(more, files=None):
    files = {"scenario.yaml": (SCENARIO + more).encode(), **(files or {})}
    return examine_source(uploaded([File(name, data) for name, data in files.items()]))


def from_csv(text):
    return examined("injects: msel.csv", {"msel.csv": text.encode()})


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def minutes_in(scenario):
    return [scenario.calendar.read(inject.at) // 60_000 for inject in scenario.injects]


@pytest.mark.parametrize(
    ("written", "minutes"),
    [
        *((each, 75) for each in ("09:15", "915", "0915 hrs", "9.15 am", "09:15:00", "0.3854167")),
        *((each, 75) for each in ("H+1:15", "H+0115", "T+75", "STARTEX + 1h 15min", "+75")),
        *((each, 75) for each in ("14 Jan 2031 09:15", "140915Z JAN 31", "D-Day 09:15")),
        *((each, 1440) for each in ("D+1 08:00", "Day 2, 0800", "H+24", "15/01/2031 08:00")),
        ("2 pm", 360),
        ("H+1.5 h", 90),
        ("STARTEX", 0),
    ],
)
def test_a_time_is_read_however_it_is_written(written, minutes):
    assert minutes_in(from_csv(f'Time,To,Inject\n"{written}",All,Fog').playable()) == [minutes]


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ("09:75,All,Fog,", "row 2, Time: '09:75' is not one time"),
        ("09:15-09:30,All,Fog,", "is not one time"),
        ("09:15 on Tuesday,All,Fog,", "is not one time"),
        ("", "no injects below them"),
        ("H+30,All,Fog,", "could be hours or minutes"),
        ("07:00,All,Fog,", "outside the game"),
        ("09:15,,Fog,", "row 2, to: Say whom it goes to"),
        ("09:15,Blu,Fog,", "no seat 'blu'"),
        ("09:15,All but Redd,Fog,", "no seat 'redd'"),
        ("09:15,All,Fog,Tensoin +1", "no track 'Tensoin'"),
    ],
)
def test_a_doubtful_row_is_refused_where_it_stands(cells, complaint):
    [problem] = from_csv(f"Time,To,Inject,Effect\n{cells}").problems
    assert complaint in str(problem)


def test_a_list_whose_recipients_are_not_found_goes_to_nobody():
    [problem] = from_csv("Time,Whom,Inject\n09:15,Blue,A secret").problems
    assert "columns: {to: HEADER}" in str(problem)


def test_a_planners_list_is_read_whole():
    first, second, third, fourth = (
        from_csv(
            "Exercise HERON,,,,,,,\n"
            "Ser,Time,From,To,Method,Message,Effect,Owner\n"
            "Move 1,,,,,,,\n"
            '001,09:15,Mayor,"Blue cell, Red",Phone,Call me,Tension +1,Ann\n'
            "001a,If Blue is silent,Mayor,All,Email,Well?,Panic spreads,\n"
            "Day 2: the storm (move 2),,,,,,,\n"
            '002,08:30 if it is dry,Post,"Ports, Rail and Air",News,Leak,,\n'
            "003,When Tension exceeds 4,Post,All except Red,,Riot,,\n"
        )
        .playable()
        .injects
    )
    assert first.as_data() == {
        "id": "001",
        "at": "09:15",
        "turn": 1,
        "sender": "Mayor",
        "to": ["blue", "red"],
        "method": "Phone",
        "text": "Call me",
        "effects": [{"track": {"track": "tension", "by": 1}}],
        "notes": {"Section": "Move 1", "Owner": "Ann"},
    }
    assert (second.to, second.channel, second.fires_by_itself) == ("all", "control", False)
    assert second.notes["Effect"] == "Panic spreads"
    assert (third.at, third.turn, third.condition) == ("D+1 08:30", 2, "if it is dry")
    assert (third.to, third.channel) == (("ports-rail-and-air",), None)
    assert (fourth.when.at_least, fourth.to) == (5, ("blue", "ports-rail-and-air"))


def test_excels_own_dates_and_times_are_read():
    book = openpyxl.Workbook()
    for row in (
        ("Date", "Time", "Elapsed", "To", "Subject"),
        (date(2031, 1, 15), time(8, 30), None, "All", "Fog"),
        (None, time(9, 0), None, "All", "Rain"),
        (None, datetime(2031, 1, 14, 10, 0), None, "All", "Sleet"),
        (None, None, timedelta(hours=25, minutes=5), "All", "Snow"),
    ):
        book.active.append(row)
    scenario = examined("injects: msel.xlsx", {"msel.xlsx": saved(book)}).playable()
    assert minutes_in(scenario) == [1470, 1500, 120, 1505]


def test_an_impossible_effect_and_a_refused_plan_are_found_before_play():
    hide = "injects: [{subject: A, effects: [{remove: {piece: The spy}}, {show: {piece: %s}}]}]"
    assert "removed earlier" in str(examined(hide % "The spy").problems)
    assert "injects.0.effects.1.show.piece" in str(examined(hide % "nobody").problems)
    base = SHIPPED.joinpath("harbour-blackout").name
    plan = "{intent: Win, effort: {Reserve: 3}, actions: [{what: Wait}]}"
    variant = f"extends: {base}\nseats: [{{id: undertow, secrets: {{plans: [{plan}]}}}}]"
    [problem] = examine_source(uploaded([File("scenario.yaml", variant.encode())])).problems
    assert "plans.0.effort: Share exactly 10" in str(problem)


def test_a_brief_comes_from_word():
    brief = docx.Document()
    brief.add_heading("Your aims", 1)
    brief.add_paragraph("Hold the ").add_run("bridge").bold = True
    brief.add_paragraph("2 * 3 <b>", "List Bullet")
    scenario = examined("briefing: Brief.docx", {"brief.docx": saved(brief)}).playable()
    assert scenario.briefing == "# Your aims\n\nHold the **bridge**\n\n- 2 \\* 3 \\<b\\>"
    [problem] = examined("briefing: a.docx", {"a.docx": b"Not Word"}).problems
    assert "Save it as .docx" in str(problem)
    assert examined("briefing: Read the file plan.docx").playable().briefing.startswith("Read")


def test_an_attachment_is_named_by_its_file_and_its_bytes_stay_with_control():
    more = "attachments: maps/Port.txt\ninjects: [{subject: A, to: Red, attachments: [plot.txt]}]"
    scenario = examined(more, {"maps/port.txt": b"Open", "plot.txt": b"Secret"}).playable()
    [public], [private] = scenario.attachments, scenario.injects[0].attachments
    assert (public.name, b64decode(scenario.files[private.sha256])) == ("Port.txt", b"Secret")
    assert private.sha256 not in str(Viewer("blue").scenario(scenario))
    assert "files" not in scenario_schema()["properties"]
    [problem] = examined("attachments: [run.exe]", {"run.exe": b"MZ"}).problems
    assert "ends in one of" in str(problem)


def test_a_game_serves_its_scenarios_files_only_to_those_who_may_have_them(server):
    game = server.new_game("harbour-blackout")
    scenario = game.get("umpire", "/scenario")
    assert not scenario.get("files")
    path = f"/files/{scenario['seats'][0]['attachments'][0]['sha256']}"
    assert game.call("town-hall", "GET", path).text.startswith("Rest centre,")
    assert game.call("undertow", "GET", path).status_code == 404
