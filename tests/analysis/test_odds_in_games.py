from fractions import Fraction

import pytest

from domain import events as e
from domain.errors import Forbidden, NotFound
from domain.secrecy import Viewer
from scenarios.loading.loader import shipped_ids
from service.analysis.questions import OddsQuestion
from tests.service.hosting import answer, events_of, new_game, play_until

ARGUMENT = {"action": "The guns open fire", "reasons": ["They are in range"]}


def odds(app, game, seat="analyst", **asked):
    return app.odds.odds(game, Viewer(seat), OddsQuestion(**asked)).found


@pytest.fixture
def about_to_throw(app):
    game = new_game(app)
    play_until(app, game, "argue")
    for value in (ARGUMENT, "strong", ARGUMENT | {"action": "The square holds"}, "weak"):
        answer(app, game, value)
    play_until(app, game, "contradictions")
    return game


def test_a_pending_roll_off_counts_its_re_rolls(app, about_to_throw):
    version = app.reading.version(about_to_throw)
    found = odds(app, about_to_throw)
    assert [(m.seat, m.exact, m.outcomes["success"]) for m in found.matters] == [
        ("french", True, "6/7"),
        ("allies", True, "3/7"),
    ]
    contradicting = odds(app, about_to_throw, answer=[["french", "allies"]])
    assert [matter.outcomes["success"] for matter in contradicting.matters] == ["4/5", "1/5"]
    assert app.reading.version(about_to_throw) == version


def test_the_same_odds_are_given_afterwards_for_the_argument_and_for_its_dice(app, about_to_throw):
    before = odds(app, about_to_throw).matters
    answer(app, about_to_throw, [])
    events = events_of(app, about_to_throw)
    for kind in (e.ArgumentMade, e.DiceRolled):
        first = next(event.n for event in events if isinstance(event.data, kind))
        assert odds(app, about_to_throw, at=first).matters == before


def test_a_player_gets_only_what_was_shown_and_may_try_nothing_out(app, about_to_throw):
    answer(app, about_to_throw, [])
    roll = next(each.n for each in events_of(app, about_to_throw) if each.type == "DiceRolled")
    assert odds(app, about_to_throw, "french", at=roll).matters[0].outcomes["success"] == "2/3"
    with pytest.raises(Forbidden):
        odds(app, about_to_throw, "french", answer=True)


def test_a_secret_draw_has_no_odds_for_the_other_side(app):
    game = new_game(app, "operation-unthinkable", finish=True)
    drawn = next(each.n for each in events_of(app, game) if isinstance(each.data, e.CardDrawn))
    assert sum(map(Fraction, odds(app, game, at=drawn).matters[0].outcomes.values())) == 1
    with pytest.raises(NotFound):
        odds(app, game, "observer", at=drawn)


@pytest.mark.seeded
@pytest.mark.parametrize("scenario", [each for each in shipped_ids() if each != "waterloo"])
def test_running_the_rules_gives_the_odds_that_they_state(app, scenario, soak):
    """The two are worked out apart: one by a rule's own formula, and one by trying every die."""
    game = new_game(app, scenario, finish=True)
    stating = {}
    for n, data, _, _ in events_of(app, game):
        if isinstance(data, e.Resolved) and data.rolls and data.odds:
            stating.setdefault(data.rule, (n, data))
    assert stating
    for n, resolved in list(stating.values())[: None if soak else 2]:
        matters = odds(app, game, at=n).matters
        found = next(
            m for m in matters if (m.rule, m.argument) == (resolved.rule, resolved.argument)
        )
        if found.exact and resolved.outcome in found.outcomes:
            assert found.outcomes[resolved.outcome] == resolved.odds[resolved.outcome], resolved
        assert sum(map(Fraction, found.outcomes.values())) >= 1
