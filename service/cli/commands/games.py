"""List the stored games."""

from projections.read_models.queries import GameSummary
from service.cli.asking import installation
from service.cli.terminal import print_table, printed_json, reply


def command() -> None:
    with installation() as app:
        stored = app.games()
    if not stored:
        reply(stored, "There are no games yet. Try: whitecell play waterloo")
    elif not printed_json(stored):
        print_table(("Game", "Scenario", "Events", "State", "About"), map(_row, stored))


def _row(game: GameSummary) -> tuple[object, ...]:
    ending = f"{game.winner} won" if game.winner else "ended"
    state = ending if game.ended else f"turn {game.turn}"
    origin = f"from {game.parent[:8]} at {game.branched_at}" if game.parent else ""
    return game.id, game.scenario, game.version, state, ", ".join(filter(None, (game.name, origin)))
