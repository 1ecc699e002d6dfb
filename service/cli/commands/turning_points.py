"""Find where the chances of winning swung."""

from typing import Annotated

from typer import Option

from service.analysis.questions import TurningPointsQuestion
from service.cli.asking import at_the_game, give, markings_of, question
from service.cli.options import AcrossStyles, Game, Page, Scheduler, Seed, Within, Workers
from service.cli.progress import watching
from service.jobs.playout_pool import Machines

_USUAL = TurningPointsQuestion()


def command(
    game: Game,
    runs: Annotated[int, Option(help="At each point.")] = _USUAL.runs,
    points: Annotated[int, Option(help="Evenly spaced.")] = _USUAL.points,
    swings: Annotated[int, Option(help="To track down.")] = _USUAL.swings,
    within: Within = None,
    across_styles: AcrossStyles = True,
    out: Page = None,
    seed: Seed = _USUAL.seed,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    asked = question(
        TurningPointsQuestion,
        runs=runs,
        points=points,
        swings=swings,
        seed=seed,
        within=within,
        across_styles=across_styles,
    )
    with at_the_game(game) as (app, caller):
        job = app.counterfactuals.turning_points(caller, asked, Machines(workers, scheduler))
        give(watching(job), out, "Turning points", markings_of(app, caller))
