"""Compare two games side by side."""

from service.cli.asking import at_the_game, give, markings_of, seated
from service.cli.options import AsSeat, Game, Page


def command(game: Game, other: Game, out: Page = None, seat: AsSeat = None) -> None:
    with at_the_game(game, seat) as (app, caller):
        both = caller, seated(app, other, seat)
        give(app.reports.compare(*both), out, "Two games compared", markings_of(app, *both))
