from collections import Counter

import pytest

from domain import events as e
from scenarios.formats.files import read_yaml
from scenarios.loading.loader import SHIPPED
from tests.tabletop import Tabletop
from tests.test_every_scenario import assert_is_worded

ROSTERS = sorted((SHIPPED / "six-day-war" / "rosters").glob("*.yaml"))


def kinds_that_fired(top):
    kinds = {placed.piece: placed.kind for placed in top.happened(e.PiecePlaced)}
    rules = ("fire", "anti-tank", "shellfire", "light-mortar", "rapid-fire")
    shots = [r for r in top.happened(e.Resolved) if r.rule in rules and r.outcome != "caught"]
    return {kinds[p] for shot in shots for p in shot.inputs.get("pieces") or [shot.inputs["piece"]]}


@pytest.mark.seeded
def test_all_arms_take_part_in_six_day_war_and_each_side_wins_some(soak):
    games = 200 if soak else 4
    winners, fired, answers = Counter(), Counter(), 0
    for seed in range(games):
        top = Tabletop("six-day-war", seed=seed).autoplay()
        if soak:
            top.assert_verifies()
        winners[top.state.ending.winner] += 1
        fired.update(kinds_that_fired(top))
        answers += len(top.happened(e.CommandGiven))
    print(dict(winners), dict(fired), f"{answers // games} answers a game")
    assert min(winners["idf"], winners["opponent"]) >= max(games // 5, 1)
    assert min(fired[arm] for arm in ("infantry", "armour", "mortar")) >= games * 0.95


@pytest.mark.parametrize("roster", ROSTERS, ids=lambda path: path.stem)
@pytest.mark.parametrize("measuring", ["board", "tape"])
def test_bots_can_fight_with_each_example_roster(roster, measuring):
    top = Tabletop("six-day-war", options={"last_turn": 6, "measuring": measuring})
    top.do("idf", "roster", read_yaml(roster).data)
    assert top.autoplay().state.ending
    assert_is_worded(top)
