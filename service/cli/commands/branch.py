"""Start a new game from a point of another."""

from typing import Annotated, Literal

from typer import Option

from domain.seats import UMPIRE
from service.cli.asking import installation
from service.cli.commands.play import EVERYTHING, say_stored, summary_of
from service.cli.options import Finish, Game, Seed
from service.cli.story import print_story
from service.cli.terminal import print_table, printed_json, say
from service.games.new_games import Terms


def command(
    game: Game,
    at: Annotated[int, Option(help="After so many events.")],
    dice: Literal["fresh", "same"] = "fresh",
    seed: Seed = None,
    play: Finish = False,
) -> None:
    with installation() as app:
        umpire = app.seating.seated_as(app.find_game(game), UMPIRE)
        terms = Terms(seed=seed, finish=play)
        branch, tokens, start, parent, _ = app.new_games.branch(umpire, at, dice, terms)
        summary = summary_of(app, branch)
        where = {"at": start, "moved": start != at, "parent": parent}
        if printed_json(summary | where | {"tokens": tokens}):
            return
        if start != at:
            say(f"The rules are not waiting at event {at}, so the branch is at {start}.")
        print_story(app.reading.stories.lines(branch, EVERYTHING, start, summary["version"]))
    say_stored(summary)
    if not summary["ended"]:
        print_table(("Seat", "Token"), tokens.items())
