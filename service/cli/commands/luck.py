"""Set each seat's rolls against their odds."""

from service.cli.asking import at_the_game, give
from service.cli.options import AsJson, AsSeat, Game


def command(game: Game, seat: AsSeat = None, as_json: AsJson = False) -> None:
    with at_the_game(game, seat) as (app, caller):
        give(app.reports.luck(caller.game, caller.viewer), as_json)
