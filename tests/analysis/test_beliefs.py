"""The report's account of what each side believed, against a picture worked out by hand."""

import csv
import io
import re

from tests.service.hosting import analyst, answer, new_game, send

SIDE = "sealane-league"


def test_the_report_says_how_stale_and_how_wrong_a_picture_was(app):
    game = new_game(app, "northern-passage")
    answer(app, game, True)
    # Narwhal is at 68°N 1°W, and a degree of latitude is 60 nautical miles.
    narwhal = {"pieces": ["narwhal"], "to": [SIDE]}
    reports = [
        {"grant": narwhal | {"place": "67N 1W", "kind": "whale", "age": 1}},
        {"grant": narwhal | {"place": "70N 1W"}},
        {"plant": {"to": [SIDE], "place": "62N 0E", "source": "A rumour"}},
    ]
    answer(app, game, reports)
    answer(app, game, {})
    send(app, game, type="autoplay", answers=3)

    def row_for(caller):
        page = app.reports.report(caller, "html").decode().partition("What each side believed<")[2]
        row = re.search(r"First day, deciding(.*?)</tr>", page, re.DOTALL)[1]
        return re.findall(r">([^<>]+)</td>", row)

    # Of the twelve pieces, it sees its own four and the radar station.
    assert row_for(analyst(app, game)) == ["3", "0.3 (1)", "1 of 7", "90 (120)", "1", "1", "1"]
    assert row_for(app.seating.seated_as(game, SIDE)) == ["3", "0.3 (1)"]

    def errors(caller):
        table = app.reports.spreadsheet(caller, "contacts").decode("utf-8-sig")
        rows = csv.DictReader(io.StringIO(table))
        return sorted(
            (row["is_false"], row["truth"], row["error"].partition(".")[0]) for row in rows
        )

    assert errors(analyst(app, game)) == [
        ("no", "narwhal", "120"),
        ("no", "narwhal", "60"),
        ("yes", "", ""),
    ]
    assert errors(app.seating.seated_as(game, SIDE)) == [("", "", "")] * 3
