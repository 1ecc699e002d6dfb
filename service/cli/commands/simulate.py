"""Let bots play a scenario, or the rest of a game, many times."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from domain.engine.ruleset import Ruleset
from domain.errors import Malformed
from domain.rulesets import latest_ruleset
from domain.simulation.runs import seed_of_run
from scenarios.loading.loader import customised, read_scenario, scenario_file
from service.analysis.counterfactuals import simulate_scenario
from service.analysis.questions import GameSimulationQuestion
from service.cli.asking import at_the_game, give, installation, options_in, question
from service.cli.comparisons import comparisons_in
from service.cli.options import AcrossStyles, Scheduler, Seed, Within, Workers, could_be_an_id
from service.cli.progress import watching
from service.cli.terminal import reply
from service.games.new_games import Terms
from service.jobs.playout_pool import Machines

RuleOptions = list[str] | None

_COMPARE = (
    "Try a change on the same dice: turns=4, tracks.tension.start=7, a sweep such as turns=2..5, or"
    " a file of changes or a study's plan."
)
_STYLES = "Cautious, standard, bold or search."


def command(
    what: Annotated[str, Argument(metavar="SCENARIO|GAME")],
    runs: Annotated[int, Option(help="How many games.")],
    at: Annotated[int | None, Option(help="Play a game on from this event.")] = None,
    option: Annotated[RuleOptions, Option(help="Change a rule option, as in turns=4.")] = None,
    compare: Annotated[RuleOptions, Option(help=_COMPARE)] = None,
    at_random: Annotated[list[str] | None, Option(help="A seat that ignores its policy.")] = None,
    style: Annotated[RuleOptions, Option(metavar="SEAT=STYLE", help=_STYLES)] = None,
    compare_style: Annotated[RuleOptions, Option(help="Try such a style on the same dice.")] = None,
    within: Within = None,
    across_styles: AcrossStyles = True,
    run: Annotated[int | None, Option("--open", help="Store that one run, as a game.")] = None,
    seed: Seed = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    def asked_of(ruleset: Ruleset[Any] | None) -> GameSimulationQuestion:
        return question(
            GameSimulationQuestion,
            runs=runs,
            at=at,
            seed=seed,
            at_random=at_random,
            styles=options_in(style or (), "--style"),
            compare_styles=options_in(compare_style or (), "--compare-style"),
            within=within,
            across_styles=across_styles,
            **comparisons_in(compare or (), ruleset.rules.model_fields if ruleset else ()),
        )

    if run is not None and (compare or compare_style or not 1 <= run <= runs):
        raise Malformed(f"--open takes a run from 1 to {runs}, and no --compare.")
    crew = Machines(workers, scheduler)
    if could_be_an_id(what) and not Path(what).exists():
        if option:
            raise Malformed("A game keeps its own rules. To try others beside them, use --compare.")
        with at_the_game(what) as (app, caller):
            asked = asked_of(app.reading.ruleset(caller.game))
            if run is None:
                return give(watching(app.counterfactuals.simulate(caller, asked, crew)))
            opened = app.counterfactuals.open_run(caller, asked, _terms(asked, run))
    else:
        if at is not None:
            raise Malformed("--at goes with a game. A scenario is played from its start.")
        options = options_in(option or (), "--option")
        scenario = customised(read_scenario(scenario_file(what)), options)
        asked = asked_of(latest_ruleset(scenario.ruleset))
        if run is None:
            return give(watching(simulate_scenario(scenario, asked, crew)))
        with installation() as app:
            opened = app.new_games.create(scenario, "seed", _terms(asked, run))
    return reply(opened._asdict(), f"Run {run} is stored as game {opened.id}.")


def _terms(asked: GameSimulationQuestion, run: int) -> Terms:
    name = f"Run {run} of the simulation with seed {asked.seed}"
    seed = seed_of_run(asked.seed, run)
    return Terms(name, seed=seed, finish=True, at_random=asked.at_random, styles=asked.styles)
