"""The white cell's exports hold all that anybody typed, and pseudonyms touch nothing else."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

from domain.engine.commands import read_command
from domain.engine.commands.declaration import THE_CLOCK
from domain.engine.fields import Text
from scenarios.loading.loader import shipped_ids
from service.games.notebooks import NewBookmark
from tests.analysis.test_exports import text_of
from tests.service.hosting import analyst, answer, new_game, play_until, send
from tests.test_every_scenario import UnrulyRoom

MARK = r"Typed \d+ here"


def cells_of(workbook):
    sheets = pd.read_excel(workbook, None, dtype=str, keep_default_na=False)
    return {name: sheet.to_dict("records") for name, sheet in sheets.items()}


@pytest.mark.parametrize(
    ("scenario", "seed"),
    [*((each, 0) for each in shipped_ids()), ("harbour-blackout", 4), ("harbour-blackout", 6)],
)
def test_every_word_that_was_typed_is_exported_once(app, whitecell, monkeypatch, scenario, seed):
    numbers = iter(range(10**6))
    monkeypatch.setattr(Text, "sample", lambda *_: f"Typed {next(numbers)} here")
    room = UnrulyRoom(scenario, seed)
    room.top.do("umpire", "note", {"text": "Typed 1000001 here", "audience": []})
    room.play(steps=120)
    given = [event.data for event in room.top.events() if event.type == "CommandGiven"]

    game = new_game(app, scenario, seed=seed, name="Typed 1000000 here")
    for command in given:
        monkeypatch.setattr("service.games.playing.now", lambda time=command.time: time)
        app.playing.catch_up(game)
        if command.entered_by == THE_CLOCK:
            continue
        app.playing.command(
            app.seating.seated_as(game, command.seat),
            read_command(command.input | {"seen": app.reading.version(game)}),
        )
    app.notebooks.set_questions(analyst(app, game), ["Typed 1000002 here"])
    note = NewBookmark(event=1, text="Typed 1000003 here", tags=("Typed 1000002 here",))
    app.notebooks.bookmark(analyst(app, game), note)
    typed = {*re.findall(MARK, str(given)), *(f"Typed {10**6 + n} here" for n in range(4))}

    whitecell("export", game, "--out", "all.xlsx")
    sheets = cells_of("all.xlsx")
    for naming_pieces in ("moves", "contacts"):
        sheets.pop(naming_pieces, None)
    rows = [row for sheet in sheets.values() for row in sheet]
    found = Counter(re.findall(MARK, str(rows)))
    assert {word: found[word] for word in {*typed, *found} if found[word] != (word in typed)} == {}
    assert {(row["game"], row["time"][:2]) for row in rows} == {(game, "20")}
    report = text_of(app.reports.report(analyst(app, game), "html"), "html")
    assert set(re.findall(MARK, report)) == typed


@pytest.mark.parametrize("is_heard_in_private", [False, True])
def test_a_secret_argument_is_one_argument(app, whitecell, is_heard_in_private):
    game = new_game(app, "strait-crisis")
    play_until(app, game, "argue")
    answer(app, game, {"action": "We mine the reef", "secret_until": "A ship"}, person="Ann")
    for action in ["hear-in-private"] * is_heard_in_private + ["reveal"]:
        send(app, game, type="act", action=action, value="norvane", person="Ben")
        for value in ({"method": "unopposed"}, {}):
            prompt = app.reading.view(game, analyst(app, game).viewer).prompts[-1]
            if prompt.seat == "umpire":
                send(app, game, type="answer", prompt=prompt.id, value=value)

    for seat in ("analyst", "norvane", "union"):
        whitecell("export", game, "--as", seat, "--out", "all.xlsx")
        [row] = cells_of("all.xlsx")["arguments"]
        assert (row["person"], row["outcome"], row["secret"]) == ("Ann", "success", "no")
    assert "1 argument," in app.reports.report(analyst(app, game), "html").decode()


def test_pseudonyms_leave_our_own_words_alone_and_reach_every_table(app, whitecell):
    game = new_game(app, "strait-crisis")
    play_until(app, game, "argue")
    answer(app, game, {"action": "We lead, as Okafor asked the umpire"}, person="Chidi Okafor")
    send(app, game, type="ruling", reason="Chidi is right", person="Lead Umpire")
    send(app, game, type="note", text="Ask Okafor", person="Success")
    send(app, game, type="autoplay", answers=10)
    app.notebooks.bookmark(analyst(app, game), NewBookmark(event=1, text="Okafor", person="Yuki"))

    whitecell("report", game, "--pseudonyms", "--out", "report.html")
    report = Path("report.html").read_text("utf-8")
    assert "The umpire rules: Participant 1 is right" in report
    assert "We lead, as Participant 1 asked the umpire" in report
    assert "Chance of success" in report

    whitecell("export", game, "--pseudonyms", "--out", "all.xlsx")
    sheets = cells_of("all.xlsx")
    assert re.findall("Chidi|Okafor|Lead Umpire|Yuki", str(sheets) + report) == []
    assert sheets["rulings"][0]["person"] == "Participant 2"
    assert "signed" in whitecell("export", game, "--pseudonyms", "--out", "record.jsonl").err
