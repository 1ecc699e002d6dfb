"""Set each seat's rolls against their odds."""

from service.cli.asking import at_the_game, give
from service.cli.options import AsSeat, Game


def command(game: Game, seat: AsSeat = None) -> None:
    with at_the_game(game, seat) as (app, caller):
        give(app.reports.luck(caller.game, caller.viewer))
