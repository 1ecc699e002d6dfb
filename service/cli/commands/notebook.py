"""Show a game's notebook."""

from typing import Annotated

from typer import Option

from service.analysis.reports import Told
from service.cli.asking import at_the_game, give, question
from service.cli.options import Game
from service.games.notebooks import NewQuestions


def command(
    game: Game,
    added: Annotated[list[str] | None, Option("--question", help="Add one.")] = None,
    remove: Annotated[int | None, Option(metavar="ID", help="Take out a bookmark.")] = None,
) -> None:
    with at_the_game(game) as (app, caller):
        if added:
            questions = dict.fromkeys((*app.notebooks.read(caller).questions, *added))
            new = question(NewQuestions, questions=list(questions))
            app.notebooks.set_questions(caller, new.questions)
        if remove is not None:
            app.notebooks.remove(caller, remove)
        give(Told(app.notebooks.read(caller), app.reports.notebook(caller)))
