"""List the stored games."""

from projections.read_models.queries import GameSummary
from service.cli.asking import installation
from service.cli.options import AsJson
from service.cli.terminal import print_table, reply


def command(as_json: AsJson = False) -> None:
    with installation() as app:
        stored = app.games()
    if stored and not as_json:
        print_table(("Game", "Scenario", "Events", "State", "About"), map(_row, stored))
    else:
        reply(as_json, stored, "There are no games yet. Try: whitecell play waterloo")


def _row(game: GameSummary) -> tuple[object, ...]:
    ending = f"{game.winner} won" if game.winner else "ended"
    state = ending if game.ended else f"turn {game.turn}"
    origin = f"from {game.parent[:8]} at {game.branched_at}" if game.parent else ""
    return game.id, game.scenario, game.version, state, ", ".join(filter(None, (game.name, origin)))
