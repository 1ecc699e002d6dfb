from collections import Counter

import pytest

from domain import events as e
from scenarios.loading.loader import scenario_file
from scenarios.loading.scripts import find_script, read_script
from tests.rulesets.israel_hizbullah.situations import count, support
from tests.tabletop import NOON, Tabletop


def test_the_story_turns_on_the_raid():
    top = Tabletop("israel-hizbullah", source="table", start=False)
    for step in read_script(find_script("story", scenario_file("israel-hizbullah"))).steps:
        if step.value == [1, 1]:
            before_the_raid = support(top)
        step.play(top.game, NOON)

    assert (before_the_raid, support(top)) == ((7, 6, 6), (3, 7, 6))
    assert count(top, "south-beirut", "destruction") == 2
    assert [each.inputs["total"] for each in top.happened(e.Resolved, rule="victory")] == [5, 8, 7]
    assert top.state.ending.winner == "hizbullah"
    # The retraction took back the hit on the wrong brigade.
    hits = [top.table.pieces[unit].trait("hits") for unit in ("armour-1", "armour-2")]
    assert hits == [None, 1]


@pytest.mark.seeded
def test_bots_between_them_reach_every_part_of_the_game(soak):
    """`test_every_scenario.py` verifies these same games."""
    reached, winners = Counter(), Counter()
    for seed in range(200 if soak else 3):
        top = Tabletop("israel-hizbullah", seed=seed).autoplay(20_000)
        reached.update({f"{each.rule}.{each.outcome}" for each in top.happened(e.Resolved)})
        winners[top.state.ending.winner] += 1
    print(winners, sorted(reached.items()))

    expected = ["ground-combat.attack", "air-strike.launched", "rocket-fire.launched"]
    if soak:
        starts = ("unprovoked", "in-reply", "after-clash", "border-clash")
        expected += [f"start-war.{how}" for how in starts]
        expected += ["ceasefire.agreed", "ceasefire.forced", "weariness.weary"]
        expected += ["security-council.passed", "security-council.vetoed", "amal.mobilised"]
        assert {"israel", "hizbullah", "lebanon"} <= set(winners)
    assert [part for part in expected if part not in reached] == []
