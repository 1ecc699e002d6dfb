"""Reports and tables, read back as Word, Excel and pandas would."""

import html
import io
import re
from collections import Counter

import docx
import openpyxl
import pandas as pd
import pytest

from domain import events as e
from scenarios.loading.loader import shipped_ids
from service.games.notebooks import NewBookmark
from tests.service.hosting import (
    analyst,
    answer,
    events_of,
    new_game,
    play_until,
    scripted_game,
    send,
)

ROWS = {
    "arguments": (e.ArgumentMade,),
    "rolls": (e.DiceRolled, e.CardDrawn),
    "moves": (e.PieceMoved,),
    "tracks": (e.TrackChanged,),
    "rulings": (e.RulingMade, e.Retracted),
}
HOSTILE = '=HYPERLINK("x")<script>alert(1)</script>,\x07 المقاومة\nÇa'


def text_of(report, form):
    if form == "html":
        return html.unescape(re.sub(r"<[^>]+>", " ", report.decode()))
    body = docx.Document(io.BytesIO(report)).element.body
    return " ".join(node.text or "" for node in body.iter("{*}t"))


@pytest.mark.parametrize("scenario", shipped_ids())
def test_the_tables_have_a_row_for_every_event_of_their_kind(app, whitecell, scenario):
    game = new_game(app, scenario)
    send(app, game, type="autoplay", answers=40)
    send(app, game, type="retract", to=app.reading.version(game) - 40, reason="A slip")
    send(app, game, type="autoplay", answers=60)
    events = events_of(app, game)
    whitecell("export", game, "--out", "all.xlsx")

    for name, kinds in ROWS.items():
        whitecell("export", game, "--table", name, "--out", "one.csv")
        from_csv, from_excel = pd.read_csv("one.csv"), pd.read_excel("all.xlsx", name)
        wanted = [event for event in events if isinstance(event.data, kinds)]
        if name == "arguments":  # Written moves and matters have tables of their own.
            wanted = [each for each in wanted if each.data.kind not in ("written", "matter")]
            wanted = [each for each in wanted if not each.data.reveals]
        assert list(from_csv.event) == list(from_excel.event) == [event.n for event in wanted]
        assert list(from_csv.columns) == list(from_excel.columns)
        assert from_csv.turn.notna().all()
    rolls = pd.read_excel("all.xlsx", "rolls")
    assert rolls.total.sum() == sum(sum(getattr(event.data, "faces", ())) for event in events)
    tracks = pd.read_excel("all.xlsx", "tracks").query("retracted == 'no'")
    latest = dict(zip(tracks.track, tracks.value, strict=True))
    assert latest == whitecell("show", game, "--json").json["tracks"]


def test_an_arguments_row_tells_its_whole_story(app, whitecell):
    whitecell("export", scripted_game(app), "--out", "arguments.csv")
    row = pd.read_csv("arguments.csv").set_index("event").loc[496]
    # It aims at a modifier track, so at +2 it needs 8 or more: 15 falls in 36.
    assert (row.seat, row.modifier, row.odds, row.outcome) == ("israel", 2, 0.4167, "major-success")
    assert row.reasons_against == "Some of those sheds hold decoys"
    assert sum(map(int, row.dice.split("+"))) == 9
    assert row.track_changes.endswith(" -1")


def test_what_a_player_typed_stays_text_everywhere(app, whitecell):
    game = new_game(app)
    play_until(app, game, "argue")
    answer(app, game, {"action": HOSTILE, "reasons": ["-1 for the mud", "@home"]}, person="+Sam")
    for name in ("a.csv", "a.xlsx"):
        whitecell("export", game, "--out", name)

    row = pd.read_csv("a.csv").loc[0]
    assert (row.action, row.person) == (f"'{HOSTILE}", "'+Sam")
    cells = list(openpyxl.load_workbook("a.xlsx")["arguments"][2])
    assert "f" not in {cell.data_type for cell in cells}
    assert HOSTILE.replace("\x07", "\ufffd") in [cell.value for cell in cells]
    assert b"<script" not in app.reports.report(analyst(app, game), "html")
    assert "alert(1)</script>" in text_of(app.reports.report(analyst(app, game), "docx"), "docx")


@pytest.mark.parametrize("form", ["html", "docx"])
def test_the_report_holds_all_that_a_sponsor_asks_for(app, form):
    game = scripted_game(app)
    note = NewBookmark(event=794, text="Where it went wrong", tags=("Does air power work?",))
    app.notebooks.bookmark(analyst(app, game), note)
    report = app.reports.report(analyst(app, game), form)
    text = " ".join(text_of(report, form).split())

    wanted = ["Victory for Hizbullah", "Does air power work?", "Where it went wrong"]
    wanted += ["I put the hit on the wrong brigade", "Chance of success 83% (5/6)"]
    wanted += [
        each.text for each in app.reading.scenario(game, analyst(app, game).viewer).assumptions
    ]
    wanted += app.reading.checkpoint(game).split()
    for event in events_of(app, game):
        if isinstance(event.data, e.ArgumentMade):
            wanted += [event.data.action, *event.data.reasons]
    assert [each for each in wanted if " ".join(each.split()) not in text] == []
    if form == "html":
        assert report.count(b"<svg") > 10
        assert set(re.findall(rb'(?:href|src)="([^"#]*)', report)) <= {b""}
    else:
        assert len(docx.Document(io.BytesIO(report)).inline_shapes) > 10


def test_charts_number_the_turns_as_the_story_does(app):
    report = app.reports.report(analyst(app, scripted_game(app)), "html").decode()
    labels = set(re.findall(r"<text[^>]*>([^<]+)</text>", report))
    assert {"W1", "W2", "P: prewar turn; W: war turn"} <= labels


def test_bookkeeping_is_listed_but_not_drawn(app):
    game = new_game(app, "operation-unthinkable", finish=True)
    report = app.reports.report(analyst(app, game), "html").decode()
    captions = " ".join(re.findall("<figcaption>(.*?)</figcaption>", report))
    assert "Western Initiative maximum" in report
    assert ("Western Initiative:" in captions, "maximum" in captions) == (True, False)


def test_pseudonyms_replace_names_wherever_they_stand(app):
    game = new_game(app, name="Mariam Haddad's run")
    play_until(app, game, "argue")
    argued = {
        "action": "We do as Okafor says",
        "reasons": ["Mariam agrees", "So do OKAFOR and chidi"],
    }
    answer(app, game, argued, person="Mariam Haddad", typist="Chidi Okafor")
    app.notebooks.bookmark(analyst(app, game), NewBookmark(event=1, text="Hm", person="Yuki Sato"))

    report = app.reports.report(analyst(app, game), "html", anonymous=True).decode()
    assert re.findall("(?i)Mariam|Haddad|Okafor|Chidi|Yuki|Sato", report) == []
    assert "We do as Participant 2 says" in report
    assert Counter(re.findall(r"Participant \d", report))["Participant 1"] > 2


def test_a_players_exports_hold_no_secret_and_no_note(server):
    game = server.new_game("operation-unthinkable")
    game.autoplay(30)
    game.call("analyst", "POST", "/notebook/bookmarks", json={"event": 1, "text": "Watch them"})
    hidden = game.view("ussr")["tracks"].keys() - game.view("west")["tracks"].keys()
    assert hidden

    def tracks(seat, **query):
        reply = game.call(seat, "GET", "/tables/tracks", params=query)
        return set(pd.read_csv(io.BytesIO(reply.content)).track)

    assert hidden <= tracks("analyst")
    assert not hidden & (tracks("west") | tracks("analyst", **{"as": "west"}))
    assert "Watch them" in game.call("analyst", "GET", "/report").text
    assert "Watch them" not in game.call("west", "GET", "/report").text
