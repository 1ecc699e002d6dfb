"""Letting bots try a scenario out, to find where it can't be played on."""

from collections.abc import Iterator

from domain.errors import Refusal, shortened
from domain.rulesets import latest_ruleset
from domain.scenario import Problem, Scenario
from domain.simulation.playouts import laid_out, play_runs
from domain.simulation.runs import MAX_ANSWERS, Start


def dead_ends(scenario: Scenario, games: int) -> Iterator[str]:
    """In every second game the players answer at random, and so go where a bot would not."""
    version = latest_ruleset(scenario.ruleset).version
    for seed in range(1, games + 1):
        at_random = () if seed % 2 else tuple(scenario.players)
        which = f"With seed {seed}{', and players who answer at random' if at_random else ''}"
        try:
            [run] = play_runs(Start(scenario, version, at_random=at_random), [seed])
        except Exception as error:  # Whatever stops a bot would stop a room.
            yield f"{which}, the rules broke down: {shortened(repr(error), 300)}"
            continue
        if run.answers == MAX_ANSWERS:
            yield f"{which}, it had not ended by turn {run.turns:,}. Does it have a last turn?"
        elif not run.ended:
            yield f"{which}, turn {run.turns} came to a dead end, with nobody being asked anything."


def impossible_effects(scenario: Scenario) -> Iterator[Problem]:
    """Those of injects that the table would refuse as it is first laid out, with every seat."""
    if not any(inject.effects for inject in scenario.injects):
        return
    seats = tuple(seat.model_copy(update={"optional": False}) for seat in scenario.seats)
    whole = Scenario.model_validate(scenario.as_data() | {"seats": seats})
    form = laid_out(Start(whole, latest_ruleset(scenario.ruleset).version)).ruling_form()
    for index, inject in enumerate(scenario.injects):
        try:
            form.read(inject.effects)
        except Refusal as refusal:
            yield ("injects", index, "effects", *refusal.path), refusal.message
