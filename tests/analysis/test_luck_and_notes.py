import pytest

from domain.secrecy import Viewer
from service.analysis.questions import SearchQuestion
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


def test_luck_counts_the_rolls_that_stand_against_their_odds(app):
    game = new_game(app)
    send(app, game, type="dice", source="table")

    def throw(rating, face):
        play_until(app, game, "argue")
        for value in ({"action": "The guns open fire", "reasons": ["Why not"]}, rating, None):
            answer(app, game, value)
        play_until(app, game, "roll")
        before = app.reading.version(game)
        answer(app, game, [face])
        return before

    send(app, game, type="retract", to=throw("weak", 6), reason="It fell off the table")
    answer(app, game, [1])
    answer(app, game, [5])

    luck = app.reports.luck(game, Viewer("observer")).found
    [french] = luck.seats
    # Two throws at 1/3: no success 4/9 of the time, and one 4/9, of which half count.
    assert (french.rolls, french.rolled) == (2, 1)
    assert (french.expected, french.luckier_than) == pytest.approx((2 / 3, 6 / 9), abs=1e-4)
    assert [upset.chance for upset in luck.least_likely] == ["1/3"]


def test_search_finds_text_seats_tags_and_outcomes_across_games(app):
    waterloo, war = scripted_game(app, "waterloo"), scripted_game(app)
    record = events_of(app, war)
    note = NewBookmark(event=794, text="Where it went wrong", tags=("Does air power work?",))
    app.notebooks.bookmark(analyst(app, war), note)

    def search(**wanted):
        hits = app.reports.search_all(SearchQuestion(**wanted)).found.hits
        return [(hit.game, hit.event) for hit in hits]

    assert search(tag="AIR POWER") == search(text="wrong went") == [(war, 794)]
    assert {game for game, _ in search(text="bulow")} == {waterloo}
    [(_, n)] = search(text="bunker", seat="israel", outcome="major failure")
    assert "command bunker" in record[n - 1].data.action
    assert search(seat="The Coalition") == search(seat="allies") != []
    assert search(text="bunker", scenario="waterloo") == []
    assert events_of(app, war) == record

    first = app.reports.search_all(SearchQuestion(text="the", limit=1)).found
    rest = app.reports.search_all(SearchQuestion(text="the", after=first.next)).found
    assert (first.hits[-1].game, rest.hits[0].game, rest.next) == (war, waterloo, None)
    assert rest.hits[0].game_name == "Waterloo, 18 June 1815"


def test_a_players_search_finds_neither_secrets_nor_notes(server):
    game = server.new_game()
    sent = game.send("allies", type="note", text="The Prussians are coming", audience=[])
    bookmark = {"event": 1, "text": "Prussians matter"}
    game.call("analyst", "POST", "/notebook/bookmarks", json=bookmark)
    found = game.get("analyst", "/search", text="prussians")["hits"]
    assert [hit["event"] for hit in found] == [1, sent["version"]]
    assert game.get("french", "/search", text="prussians")["hits"] == []
