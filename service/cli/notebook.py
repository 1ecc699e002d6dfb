"""`note`, `notebook` and `search`."""

from argparse import Namespace

from service.analysis.questions import SearchQuestion
from service.analysis.reports import Told
from service.application import Whitecell
from service.cli.asking import at_the_game, give, question
from service.cli.terminal import print_json, say
from service.games.notebooks import NewBookmark, NewQuestions
from service.settings import Settings


def note(arguments: Namespace) -> None:
    new = question(NewBookmark, arguments, event=arguments.at, tags=arguments.tag)
    with at_the_game(arguments) as (app, caller):
        bookmark = app.notebooks.bookmark(caller, new)
    if arguments.json:
        print_json({"id": bookmark, "event": new.event})
    else:
        say(f"Bookmark {bookmark} is on event {new.event}.")


def notebook(arguments: Namespace) -> None:
    with at_the_game(arguments) as (app, caller):
        if arguments.question:
            questions = dict.fromkeys((*app.notebooks.read(caller).questions, *arguments.question))
            new = question(NewQuestions, arguments, questions=list(questions))
            app.notebooks.set_questions(caller, new.questions)
        if arguments.remove is not None:
            app.notebooks.remove(caller, arguments.remove)
        give(Told(app.notebooks.read(caller), app.reports.notebook(caller)), arguments)


def search(arguments: Namespace) -> None:
    asked = question(SearchQuestion, arguments, text=" ".join(arguments.words))
    with Whitecell(Settings.from_environment()) as app:
        told = app.reports.search_all(asked)
        give(told, arguments)
    if told.found.next and not arguments.json:
        say(f"To go on, add: --after {told.found.next}")
