"""Bookmark an event, outside the record."""

from typing import Annotated

from typer import Option

from service.cli.asking import at_the_game, question
from service.cli.options import Game, Person
from service.cli.terminal import reply
from service.games.notebooks import NewBookmark


def command(
    game: Game,
    at: Annotated[int, Option(help="The event.")],
    text: str = "",
    tag: Annotated[list[str] | None, Option(help="A research question. May be repeated.")] = None,
    person: Person = None,
) -> None:
    new = question(NewBookmark, event=at, text=text, tags=tag, person=person)
    with at_the_game(game) as (app, caller):
        bookmark = app.notebooks.bookmark(caller, new)
    reply({"id": bookmark, "event": at}, f"Bookmark {bookmark} is on event {at}.")
