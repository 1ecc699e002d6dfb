"""The stored games, a page at a time."""

import pytest

from projections.read_models.game_list import game_list
from service.games.new_games import Terms
from tests.service.hosting import new_game, send, umpire

pytestmark = pytest.mark.both_databases


def listed(app, words="", page=1):
    with app.read_models.reading() as sql:
        found = game_list(sql, words, page)
    return len(found.games), found.page, found.pages


def test_twelve_games_fill_a_page_however_many_branches_they_have(app):
    assert listed(app) == (0, 1, 1)
    games = [new_game(app, name=f"Run {n}") for n in range(12)]
    at = send(app, games[0], type="autoplay", answers=3).version
    app.new_games.branch(umpire(app, games[0]), at, "fresh", Terms(name="Run 1, again"))
    assert listed(app) == (12, 1, 1)

    new_game(app)
    assert listed(app) == (12, 1, 2)
    assert listed(app, page=9) == (1, 2, 2)
    assert listed(app, "run 1") == (4, 1, 1)
