import pytest

from domain import events as e
from domain.errors import Forbidden, Refusal
from scenarios.loading.loader import shipped_ids
from service.analysis.questions import WhatIfQuestion
from service.games.new_games import Terms
from tests.service.hosting import analyst, audit_of, events_of, new_game, scripted_game, send

AIR_STRIKE = 794
"""Israel rolls 1 + 1 at +2, for a major failure."""


def what_if(app, game, at, value, **terms):
    return app.counterfactuals.what_if(
        analyst(app, game), WhatIfQuestion(at=at, value=value, **terms)
    ).found


def compare(app, one, other):
    return app.reports.compare(analyst(app, one), analyst(app, other)).found


@pytest.mark.parametrize("scenario", shipped_ids())
@pytest.mark.parametrize("kind", [e.DiceRolled, e.PromptClosed])
@pytest.mark.long
def test_changing_nothing_carries_the_whole_game_forward(app, scenario, kind):
    game = new_game(app, scenario, finish=True)
    chosen = [each for each in events_of(app, game) if isinstance(each.data, kind)][-5]
    was = app.counterfactuals.changeable(analyst(app, game), chosen.n)

    played = what_if(app, game, chosen.n, was.value)

    assert (played.stopped_at, played.ended) == (None, True)
    found = compare(app, game, played.id)
    assert (found.diverged_at, found.tracks, found.pieces) == (was.event - 1, [], [])
    assert audit_of(app, played.id).verdict == "verified"


@pytest.mark.parametrize("scenario", ["waterloo", "operation-unthinkable"])
def test_a_roll_can_be_looked_at_though_others_roll_beside_it(app, scenario):
    game = new_game(app, scenario, finish=True)
    rolls = [each for each in events_of(app, game) if isinstance(each.data, e.DiceRolled)]
    for roll in rolls[:12]:
        assert app.counterfactuals.changeable(analyst(app, game), roll.n).value == roll.data.faces


def test_another_outcome_stops_where_the_umpire_must_judge_it_and_is_the_analysts(app):
    game = scripted_game(app)
    parent = events_of(app, game)
    played = what_if(app, game, AIR_STRIKE, [6, 5], person="Noor")

    assert (played.carried, played.stopped_at) == (0, 801)
    assert "came out differently" in played.why
    assert "overwhelming success" in played.waiting_for[0]
    assert events_of(app, game) == parent
    send(app, played.id, type="end", reason="Enough")
    found = audit_of(app, played.id)
    assert found.verdict == "verified"
    assert [(each.kind, each.person) for each in found.seats["analyst"]] == [
        ("branch", "Noor"),
        ("what-if", "Noor"),
    ]
    [outcome, *_] = compare(app, game, played.id).outcomes
    assert outcome.values == ("Major failure", "Overwhelming success")


def test_other_words_for_an_argument_leave_the_rest_of_the_game_standing(app):
    game = scripted_game(app)
    was = app.counterfactuals.changeable(analyst(app, game), 496)
    reworded = was.value["military"] | {"action": "Commandos blow up the launchers"}
    played = what_if(app, game, 496, {"military": reworded})

    assert (played.ended, played.winner) == (True, "hizbullah")
    one, other = compare(app, game, played.id).games
    assert [fact[:13] for fact in (*one.facts, *other.facts)] == ["The air force", "Commandos blo"]


def test_a_refused_change_makes_no_branch(app):
    game = scripted_game(app)
    for at, value, said in (
        (AIR_STRIKE, [7, 1], "1 to 6"),
        (1, 1, "not an"),
        (483, 1, "retracted"),
    ):
        with pytest.raises(Refusal, match=said):
            what_if(app, game, at, value)
    with pytest.raises(Forbidden):
        app.counterfactuals.changeable(app.seating.seated_as(game, "israel"), AIR_STRIKE)
    assert len(app.games()) == 1


def test_games_part_where_their_lineages_do(app):
    game, stranger = new_game(app, finish=True), new_game(app, finish=True)
    terms = Terms(seed=2, finish=True)
    early, late = (app.new_games.branch(analyst(app, game), n, "fresh", terms) for n in (200, 300))
    assert compare(app, late.id, game).diverged_at == late.at
    assert compare(app, late.id, early.id).diverged_at == early.at
    assert compare(app, game, game).diverged_at == app.reading.version(game)
    assert compare(app, game, stranger).diverged_at == 0


def test_a_comparison_needs_a_token_for_each_game_and_keeps_each_ones_secrets(server):
    game = server.new_game()
    game.autoplay(10)
    branch = game.branch(game.view()["version"])
    effects = [{"change": {"piece": "bulow", "status": "lost in the woods"}}]
    branch.send("umpire", type="ruling", reason="Mud", effects=effects, audience=[])

    def compared(seat, token):
        return game.call(seat, "POST", "/comparisons", json={"game": branch.id, "token": token})

    assert compared("analyst", game.tokens["analyst"]).status_code == 401
    assert "lost in the woods" in compared("analyst", branch.tokens["analyst"]).text
    assert compared("french", branch.tokens["french"]).json()["pieces"] == []


def test_a_branch_is_simulated_from_its_change_and_compared_turn_by_turn(app, whitecell):
    game = new_game(app, "strait-crisis", finish=True)
    roll = [event.n for event in events_of(app, game) if event.type == "DiceRolled"][3]
    asked = ("--at", roll, "--faces", "1,1", "--play", "--seed", 5, "--json")
    branch = whitecell("what-if", game, *asked).json["id"]
    changed = next(
        ev.n
        for ev in events_of(app, branch)
        if getattr(ev.data, "faces", 0) == (1, 1) and ev.n > roll
    )
    simulated = whitecell("simulate", branch, "--runs", 1, "--workers", 1, "--json").json
    assert changed <= simulated["at"] < changed + 40

    other = new_game(app, "strait-crisis", seed=2, finish=True)
    outcomes = whitecell("diff", game, other, "--json").json["outcomes"]
    turns = [each["name"].partition(".")[0] for each in outcomes]
    assert (turns == sorted(turns), len(set(turns)) > 1) == (True, True)
    only_in = [each["values"].index(None) for each in outcomes[:6] if None in each["values"]]
    assert set(only_in) == {0, 1}
