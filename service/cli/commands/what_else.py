"""Ask the search bot what else a player could have answered."""

from typing import Annotated

from typer import Option

from service.analysis.questions import AlternativesQuestion
from service.cli.asking import at_the_game, give, question
from service.cli.options import Game, Scheduler, Seed, Workers
from service.cli.progress import watching
from service.jobs.playout_pool import Machines


def command(
    game: Game,
    at: Annotated[int, Option(help="The answer, or an event that came of it.")],
    runs: Annotated[int, Option(help="For each answer.")] = AlternativesQuestion(at=0).runs,
    seed: Seed = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    asked = question(AlternativesQuestion, at=at, runs=runs, seed=seed)
    with at_the_game(game) as (app, caller):
        job = app.counterfactuals.alternatives(caller, asked, Machines(workers, scheduler))
        give(watching(job))
