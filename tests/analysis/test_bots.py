"""Objectives, styles, and the bot that plays ahead."""

from collections import defaultdict
from random import Random

import pytest
from pydantic import ValidationError

from domain.engine.bots import Bots, as_a_command
from domain.engine.commands.declaration import Envelope
from domain.engine.ruleset import STYLES
from domain.events import DiceRolled
from domain.objectives import Objective
from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.simulation.imagining import Imagination
from domain.simulation.playouts import play_runs
from domain.simulation.runs import Start
from domain.simulation.search import SearchingBots
from domain.table import Fact, Piece, Table, Track
from projections.views.scores import scores
from scenarios.loading.loader import shipped_scenario
from tests.tabletop import Tabletop

TABLE = Table(
    tracks={"calm": Track(4, "all"), "noise": Track(4, "all")},
    pieces={
        name: Piece(name, "unit", owner, place)
        for name, owner, place in (("a", "us", "ford"), ("b", "us", "hill"), ("c", "them", "hill"))
    },
    facts=(Fact(1, 1, "The Treaty is signed.", "all"),),
)


@pytest.mark.parametrize(
    ("test", "is_met"),
    [
        ({"track": "calm", "at_least": 4}, True),
        ({"track": "calm", "at_most": 3}, False),
        ({"track": "calm", "above": ["noise"]}, False),
        ({"hold": ["ford"]}, True),
        ({"hold": ["ford", "hill"]}, False),
        ({"hold": ["wood"]}, False),
        ({"piece": "c", "at": ["wood", "hill"]}, True),
        ({"fact": "treaty is signed"}, True),
        ({"fact": "treaty is signed", "avoid": True}, False),
    ],
)
def test_an_objective_is_met_as_the_manual_says(test, is_met):
    assert Objective(text="Do it", **test).is_met("us", TABLE) == is_met


def two_cities(*objectives):
    return Scenario(
        id="cities",
        name="Cities",
        ruleset="matrix",
        seats=[
            {"id": "up", "name": "Up", "objectives": objectives},
            {"id": "down", "name": "Down", "objectives": ["Only words"]},
        ],
        tracks=[
            {"id": "water", "name": "Water", "start": 5},
            {"id": "plot", "name": "Plot", "seen_by": []},
        ],
        rules={"turns": 4},
    )


def test_a_slip_in_an_objective_is_named_once():
    with pytest.raises(ValidationError, match=r"(?s)1 validation error.*goes with 'at_least'"):
        two_cities({"text": "Fill it", "track": "water"})
    [(path, why)] = two_cities({"text": "Fill it", "track": "waters", "at_least": 1}).problems()
    assert (path, "Did you mean 'water'?" in why) == (("seats", 0, "objectives", 0), True)


@pytest.mark.parametrize(("test", "sign"), [({"at_least": 6}, 1), ({"at_most": 4}, -1)])
def test_bots_pursue_an_objective_and_the_umpire_judges_by_it(test, sign):
    scenario = two_cities({"text": "Move the water", "track": "water", **test})
    runs = play_runs(Start(scenario, 1), range(6))
    moved = [run for run in runs if run.tracks["water"] != 5]
    assert len(moved) > 3
    assert all((run.tracks["water"] - 5) * sign > 0 and run.winner == "up" for run in moved)


def test_a_score_tells_a_seat_nothing_of_a_hidden_track_or_of_another_seat():
    scenario = two_cities(
        {"text": "Keep it", "track": "water", "at_least": 5, "weight": 2},
        {"text": "Foil it", "track": "plot", "at_most": 0, "weight": 3},
    )
    table = Tabletop(scenario).table

    def seen_by(seat):
        found = scores(Viewer(seat).scenario(scenario), Viewer(seat).table(table))
        return [(each.seat, each.score, each.out_of) for each in found]

    assert (seen_by("umpire"), seen_by("up"), seen_by("down")) == (
        [("up", 5, 5)],
        [("up", 2, 2)],
        [],
    )


def test_waterloo_goes_on_until_nightfall():
    assert Tabletop("waterloo", seed=1).autoplay().state.ending.rule == "time-is-up"


@pytest.mark.parametrize("name", ["waterloo", "operation-unthinkable"])
def test_each_style_plays_its_own_game(name):
    scenario = shipped_scenario(name)
    starts = (Start(scenario, 1, styles=dict.fromkeys(scenario.players, each)) for each in STYLES)
    assert len({repr(play_runs(start, [1])) for start in starts}) == len(STYLES)


def at_the_second_bid(first_bid):
    top = Tabletop("operation-unthinkable", seed=3)
    while top.table.phase != "bidding":
        top.autoplay(1)
    top.do("west", "bid", first_bid)
    [prompt] = [each for each in top.state.prompts.values() if each.kind == "bid"]
    return top, prompt


def test_what_the_search_bot_imagines_owes_nothing_to_a_sealed_bid_or_a_hidden_track():
    def imagined(bid, supply):
        top, prompt = at_the_second_bid(bid)
        top.rule({"track": {"track": "west-supply", "to": supply}})
        asked = Bots(top.game, Random).situation(prompt, Random(1))
        game, bots, _ = Imagination(top.game, asked).world(1)
        bots.play(25, "")
        return game.state.table

    assert imagined(1, 0) == imagined(2, 99)


@pytest.mark.parametrize(
    ("name", "after", "seat", "kind"),
    [
        ("fight-for-libya", 0, "rebels", "move"),
        ("fight-for-libya", 0, "gaddafi", "move"),
        ("operation-unthinkable", 0, "ussr", "allocate"),
        ("six-day-war", 0, "idf", "order"),
        ("six-day-war", 60, "opponent", "order"),
    ],
)
def test_a_course_that_explores_can_be_imagined_and_valued(name, after, seat, kind):
    """The search passes over a game that breaks down, so only this would show it."""
    top = Tabletop(name, seed=1).autoplay(after)
    while not (
        prompts := [p for p in top.state.prompts.values() if (p.seat, p.kind) == (seat, kind)]
    ):
        top.autoplay(1)
    bots = Bots(top.game, Random)
    asked, worths = bots.situation(prompts[0], Random(1)), set()
    for seed in range(4):
        game, stand_ins, prompt = Imagination(top.game, asked).world(seed)
        answer = bots.in_style(prompts[0], "standard", Random(seed), explore=True)
        game.handle(as_a_command(answer, prompt), Envelope(seat, ""))
        stand_ins.play(12, "")
        worths.add(game.ruleset.foresight.standing(game.state.table, asked))
    assert len(worths) > 1
    assert all(abs(worth) < 1.5 for worth in worths)


def test_a_few_imagined_games_see_both_sides_of_each_die():
    top, prompt = at_the_second_bid(1)
    imagination = Imagination(top.game, Bots(top.game, Random).situation(prompt, Random(1)))
    first_dice = defaultdict(set)
    for number in range(3):
        game, bots, _ = imagination.world(number)
        bots.play(25, "")
        for event in game.journal.unsaved:
            if isinstance(event.data, DiceRolled) and event.data.first == 0:
                first_dice[event.data.stream].add((number, event.data.faces[0] > 3))
    thrown_in_all = [each for each in first_dice.values() if len(each) == 3]
    assert thrown_in_all
    assert all({is_high for _, is_high in each} == {False, True} for each in thrown_in_all)


def test_the_search_bot_needs_no_help_from_a_ruleset():
    scenario = two_cities({"text": "Fill it", "track": "water", "at_least": 6})
    top = Tabletop(scenario, seed=2)
    [prompt] = top.state.prompts.values()
    asked = Bots(top.game, Random).situation(prompt, Random(1))
    game, _, imagined = Imagination(top.game, asked).world(1)
    assert (imagined.kind, game.state.table.track("water")) == ("argue", 5)
    SearchingBots(top.game, Random, styles={"up": "search"}).play(1, "")
    assert [made.details.get("aim") for made in top.table.arguments.values()] == ["raise"]


def test_the_search_bot_takes_a_seat_in_a_served_game(server):
    game = server.new_game("strait-crisis", options={"turns": 1})
    seated = {"seats": ["norvane"], "styles": {"norvane": "search"}}
    assert game.call("umpire", "PUT", "/bots", json=seated).status_code == 204
    game.send("umpire", type="answer", prompt=game.view()["prompts"][0]["id"], value=True)
    given = [each["data"] for each in game.events() if each["type"] == "CommandGiven"]
    assert [each["seat"] for each in given if each.get("bot")][:1] == ["norvane"]
    seats = game.call("umpire", "GET", "/seats").json()
    assert {seat["id"]: seat["style"] for seat in seats if seat["is_bot"]} == seated["styles"]
