"""A rule or a default can change with a version, and can't change without one."""

import pytest

from domain import rulesets
from domain.engine.fields import Confirm
from domain.engine.game import Game
from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.errors import RulesFault
from domain.fixes import Fix
from domain.mechanics import ratings
from domain.scenario import Scenario
from domain.values import Model
from domain.wording import Wording
from scenarios.loading.loader import shipped_ids
from tests.record import rule_prints as prints
from tests.tabletop import Tabletop, audit

ADVICE = "Put the change behind a Fix in a new version, and then run: make golden"


@pytest.mark.parametrize("file", sorted(prints.FOLDER.glob("*.unruly.*")), ids=lambda f: f.name)
def test_every_version_still_plays_as_it_did(file):
    for record in prints.records_in(file):
        found = audit(record)
        assert found.verdict == "verified", f"{found.shortfall} {ADVICE}"


def test_the_latest_versions_have_been_kept():
    missing = [each for each in shipped_ids() if not prints.unruly_games_of(each).exists()]
    assert missing == [], "Run: make golden"


def test_no_default_has_changed_or_gone_unrecorded():
    now = {"record": prints.record_defaults()} | {
        f"{name}-{version.version}": prints.option_defaults(version)
        for name in rulesets.ruleset_ids()
        for version in rulesets.latest_ruleset(name).every_version()
    }
    assert now == prints.pinned_defaults(), ADVICE


def test_a_rule_changed_without_a_version_fails_old_records_and_stops_live_games(monkeypatch):
    top = Tabletop("waterloo")
    while not any(
        event.type == "Resolved" and event.data.odds for event in top.state.position.tape
    ):
        top.autoplay(1)
    for rating, needed in list(ratings.SCORE_NEEDED.items()):
        monkeypatch.setitem(ratings.SCORE_NEEDED, rating, needed - 1)

    assert audit(prints.records_in(prints.unruly_games_of("waterloo"))[0]).verdict == "failed"
    game = top.game
    with pytest.raises(RulesFault, match="changed without a new version"):
        Game(game.ruleset, game.scenario, top.luck, game.journal, top.state).resume()


class Options(Model):
    stride: int = 3


LONGER_STRIDE = Fix("A stride is three paces.", old_defaults={"stride": 1})
TAIL_WIND = Fix("The wind adds a pace.")


async def walk(game):
    await game.ask("walker", "step", Confirm("Step"))
    game.adjust("paces", game.rules.stride + game.has(TAIL_WIND))
    return Phase("walk", new_turn=True)


WALK = Ruleset(
    id="matrix",
    version=3,
    fixes={2: [LONGER_STRIDE], 3: [TAIL_WIND]},
    name="A walk",
    rules=Options,
    first=Phase("walk"),
    phases={"walk": walk},
    wording=Wording(),
    bot={},
)


@pytest.mark.parametrize(("version", "paces"), [(1, 1), (2, 3), (3, 4)])
def test_one_ruleset_plays_each_of_its_versions(version, paces):
    versions = {each.version: each for each in WALK.every_version()}
    scenario = Scenario(
        id="walk", name="Walk", ruleset="matrix", seats=[{"id": "walker", "name": "W"}]
    )
    top = Tabletop(scenario, ruleset=versions[version]).autoplay(1)
    top.do("umpire", "end", {"reason": "Far enough"})
    assert top.table.track("paces") == paces
    assert audit(top.record(), lambda _, asked: versions[asked]).verdict == "verified"
    other = versions[version % 3 + 1]
    assert audit(top.record(), lambda *_: other).verdict == "failed"
