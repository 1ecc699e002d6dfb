"""`simulate` and `turning-points`."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from domain.errors import Malformed
from domain.simulation.runs import seed_of_run
from scenarios.loading.loader import customised, read_scenario, scenario_file
from service.analysis import questions as q
from service.analysis.counterfactuals import simulate_scenario
from service.application import Whitecell
from service.cli.asking import at_the_game, give, options_in, question
from service.cli.terminal import print_json, say
from service.games.playing import Opened, Terms
from service.jobs.playout_pool import Job, Machines
from service.settings import Settings

T = TypeVar("T")


def simulate(arguments: Namespace) -> None:
    compare = options_in(arguments.compare, "--compare")
    asked = question(q.GameSimulationQuestion, arguments, compare=compare)
    if arguments.open is not None and (compare or not 1 <= arguments.open <= asked.runs):
        raise Malformed(f"--open takes a run from 1 to {asked.runs}, and no --compare.")
    is_an_id = not arguments.what.lower().strip("0123456789abcdef")
    if is_an_id and not Path(arguments.what).exists():
        _simulate_a_game(arguments, asked)
    else:
        _simulate_a_scenario(arguments, asked)


def turning_points(arguments: Namespace) -> None:
    asked = question(q.TurningPointsQuestion, arguments)
    with at_the_game(arguments) as (app, caller):
        told = _watching(app.counterfactuals.turning_points(caller, asked, _crew(arguments)))
        give(told, arguments, "Turning points")


def _simulate_a_game(arguments: Namespace, asked: q.GameSimulationQuestion) -> None:
    if arguments.option:
        raise Malformed("A game keeps its own rules. To try others beside them, use --compare.")
    arguments.game = arguments.what
    with at_the_game(arguments) as (app, caller):
        if arguments.open is None:
            give(
                _watching(app.counterfactuals.simulate(caller, asked, _crew(arguments))), arguments
            )
        else:
            _say_opened(
                app.counterfactuals.open_run(caller, asked, _terms(asked, arguments)), arguments
            )


def _simulate_a_scenario(arguments: Namespace, asked: q.GameSimulationQuestion) -> None:
    if asked.at is not None:
        raise Malformed("--at goes with a game. A scenario is played from its start.")
    options = options_in(arguments.option, "--option")
    scenario = customised(read_scenario(scenario_file(arguments.what)), options)
    if arguments.open is None:
        give(_watching(simulate_scenario(scenario, asked, _crew(arguments))), arguments)
        return
    with Whitecell(Settings.from_environment()) as app:
        _say_opened(app.playing.create(scenario, "seed", _terms(asked, arguments)), arguments)


def _terms(asked: q.SimulationQuestion, arguments: Namespace) -> Terms:
    name = f"Run {arguments.open} of the simulation with seed {asked.seed}"
    seed = seed_of_run(asked.seed, arguments.open)
    return Terms(name, seed=seed, finish=True, at_random=asked.at_random)


def _say_opened(opened: Opened, arguments: Namespace) -> None:
    if arguments.json:
        print_json(opened._asdict())
    else:
        say(f"Run {arguments.open} is stored as game {opened.id}.")


def _crew(arguments: Namespace) -> Machines:
    return Machines(arguments.workers, arguments.scheduler)


def _watching(job: Job[T]) -> T:
    """Shows its progress, if there is a terminal to show it on. Ctrl-C cancels it."""
    console = Console(stderr=True)
    with (
        closing(job),
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        task = bar.add_task("Bots are playing", total=None)
        try:
            while True:
                done, total = next(job)
                bar.update(task, completed=done, total=total)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
