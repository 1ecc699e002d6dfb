"""Giving a game another scenario from some point on."""

from collections.abc import Iterable

from domain.engine.commands.amending import Amend
from domain.errors import Malformed, RulesFault
from domain.record.dice import SeededLuck
from domain.scenario import Scenario
from domain.simulation.playouts import laid_out
from domain.simulation.runs import Start


def amended(start: Start, scenario: Scenario) -> Start:
    """The same start with another scenario, or else why play could not go on under that."""
    if start.state is None:
        return start._replace(scenario=scenario)
    table = start.state.table
    if (scenario.ruleset, *scenario.players) != (start.scenario.ruleset, *start.scenario.players):
        raise Malformed("In the middle of a game, the ruleset and the seats must stay as they are.")
    for what, ids in _things_that_play_may_have_used(start.scenario).items():
        for missing in set(ids) - set(_things_that_play_may_have_used(scenario)[what]):
            raise Malformed(f"The {what} '{missing}' can't be taken out in the middle of a game.")
    old, new = laid_out(start), laid_out(start._replace(scenario=scenario))
    try:
        new.again(start.state, SeededLuck({})).resume()
    except RulesFault:
        raise Malformed(
            "That would have changed what has already happened in this phase. Start from the"
            " beginning of a phase."
        ) from None
    amend = Amend.between(old.state.table, new.state.table, table, scenario)
    return start._replace(scenario=scenario, amend=amend)


def _things_that_play_may_have_used(scenario: Scenario) -> dict[str, Iterable[str]]:
    return {
        "track": scenario.track_by_id,
        "card": [card for face in scenario.face_by_id.values() for card in face.card_ids],
        "place": scenario.map.spaces,
        "channel": scenario.channel_by_id,
        "form": scenario.form_by_id,
    }
