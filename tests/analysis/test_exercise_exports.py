"""What the report, the slides and the tables tell of a seminar game."""

import io
import re

import docx
import openpyxl
import pandas as pd
import pptx
import pytest

from domain.secrecy import Viewer
from projections.reports import traffic
from projections.reports.chronicle import Chronicle
from projections.views.markdown import markdown_html
from tests.analysis.test_exports import text_of
from tests.control.exercise import planning
from tests.service.hosting import analyst, audit_of, new_game, scripted_game, send

MARKINGS = "FICTIONAL – NOT SENSITIVE · EXERCISE EXERCISE EXERCISE"


def rows_of(table, top, seat="umpire"):
    viewer, game = Viewer(seat), top.game
    chronicle = Chronicle(
        "g", top.events(), viewer.scenario(game.scenario), game.ruleset.wording, viewer
    )
    return [row for _, _, row in table(chronicle)]


def words_on(slide):
    return " ".join(node.text for node in slide.element.iter("{*}t"))


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "![a](https://example.org/a.png)",
        "[a](javascript:alert(1)) [b](data:text/html,x) [c](//example.org) [d](/games)",
    ],
)
def test_markdown_runs_nothing_and_fetches_nothing(typed):
    html = markdown_html(typed)
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "a"}
    assert all(link.startswith("https://") for link in re.findall('href="(.*?)"', html))


def test_response_times_are_on_both_clocks():
    top = planning()
    asked = top.send("north", type="message", channel="rfi", subject="How deep?")[1].n
    top.wait(12)
    top.send("umpire", type="message", reply_to=asked, text="A metre")
    top.wait(3)  # At twice real time, it is now 08:30 and the storm is announced.
    storm = rows_of(traffic.inject_rows, top)[0].message
    top.wait(4)
    top.send("umpire", type="mark-inject", inject="storm", response="none")

    [request] = rows_of(traffic.request_rows, top)
    assert (request.closed_at, request.game_minutes) == ("08:24", 24)
    assert (request.real_minutes, request.late) == (12, "yes")
    assert rows_of(traffic.request_rows, top, "north")[0].game_minutes == 24
    assert rows_of(traffic.request_rows, top, "south") == []
    fired, waiting, *_ = rows_of(traffic.inject_rows, top)
    assert (fired.message, fired.fired_by, fired.minutes_to_mark) == (storm, "clock", 8)
    assert (waiting.state, waiting.fired_at) == ("scheduled", None)


def test_the_exports_of_a_scripted_exercise(app, whitecell):
    game = scripted_game(app, "harbour-blackout")
    for name in ("r.html", "r.docx", "r.pptx"):
        whitecell("report", game, "--out", name)
    whitecell("export", game, "--out", "all.xlsx")
    whitecell("export", game, "--table", "traffic", "--out", "traffic.csv")

    sheets = pd.read_excel("all.xlsx", None, dtype=str, keep_default_na=False)
    terms = sheets["traffic"].set_index("subject").loc["Our terms"]
    assert (terms.text[-13:], terms.edited_text[-6:]) == ("hospital too.", "the h…")
    assert sheets["traffic"].set_index("sender").loc["Personnel office"].seat == "umpire"
    northgate = sheets["matters"].set_index("title").loc["Who holds Northgate?"]
    # A d6 is below a d6+1 in 21 falls of 36.
    assert (northgate.dice, northgate.outcome, northgate.odds) == ("3 + 4", "failure", "0.5833")
    assert set(sheets["matters"].method) == {"ruling", "roll", "vote"}
    actions = sheets["written-moves"].set_index("action").loc[northgate.actions.split("; ")]
    assert "Millbrook → Northgate" in list(actions.answer)
    assert (len(sheets["injects"]), list(sheets["requests"].game_minutes)) == (30, ["20", "60"])

    assert set(pd.read_csv("traffic.csv").marking) == {MARKINGS}
    assert {page.oddHeader.center.text.strip() for page in openpyxl.load_workbook("all.xlsx")} == {
        MARKINGS
    }
    word = docx.Document("r.docx")
    assert word.sections[0].header.paragraphs[0].text == MARKINGS
    assert "this morning" in [run.text for p in word.paragraphs for run in p.runs if run.bold]
    slides = [words_on(slide) for slide in pptx.Presentation("r.pptx").slides]
    assert all(slide.count(MARKINGS) == 2 for slide in slides)
    assert any("has not thought to cut the remote link" in slide for slide in slides)
    assert MARKINGS in whitecell("show", game).out

    found = audit_of(app, game)
    kinds = [each.kind for each in found.seats["umpire"]]
    assert (kinds.count("reviewed message"), kinds.count("message in character")) == (4, 1)


def test_a_cells_report_holds_only_what_reached_it(app):
    game = scripted_game(app, "harbour-blackout")
    port = app.seating.seated_as(game, "the-port")._replace(viewer=Viewer("the-port"))
    slides = pptx.Presentation(io.BytesIO(app.reports.report(port, "pptx"))).slides
    told = text_of(app.reports.report(port, "html"), "html") + str(app.reports.sheets(port))
    told += " ".join(map(words_on, slides))
    assert "We hold the h…" in told
    secrets = ("hospital too", "edited it", "remote link", "Ask about the audit", "Give the tanker")
    assert [each for each in secrets if each in told] == []


def test_a_section_with_nothing_to_say_is_left_out(app):
    game = new_game(app, "harbour-blackout")
    page = app.reports.report(analyst(app, game), "html").decode()
    headings = set(re.findall("<h2.*?>(.*?)</h2>", page))
    assert "Summary" in headings
    assert not headings & {"Luck", "Rulings and retractions"}


def test_pseudonyms_reach_all_of_an_exercise(app):
    game = new_game(app, "harbour-blackout")
    send(app, game, type="autoplay", answers=2)
    asked = app.reading.version(game) + 2
    question = {"question": "Where is Okafor?", "priority": "Urgent"}
    about = {"channel": "requests", "subject": "From Okafor", "answers": question}
    send(app, game, type="message", seat="the-port", person="Chidi Okafor", **about)
    send(app, game, type="request", request=asked, owner="Mariam Haddad")
    send(app, game, type="message", reply_to=asked, character="Okafor's aide", text="Ask Haddad")
    send(app, game, type="mark-inject", inject="101", response="none", note="Chidi was out")

    told = str(app.reports.sheets(analyst(app, game), anonymous=True))
    told += app.reports.report(analyst(app, game), "html", anonymous=True).decode()
    assert re.findall("Chidi|Okafor|Mariam|Haddad", told) == []
    assert "Where is Participant 1?" in told
