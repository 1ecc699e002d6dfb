"""`scenarios`, `games` and `rebuild`."""

from argparse import Namespace

from projections.read_models.queries import GameSummary
from projections.views.scenario_list import ScenarioSummary
from scenarios.loading.loader import shipped_ids, shipped_scenario
from service.application import Whitecell
from service.cli.terminal import print_json, print_table, say
from service.settings import Settings


def scenarios(arguments: Namespace) -> None:
    shipped = [ScenarioSummary.of(shipped_scenario(name)) for name in shipped_ids()]
    if arguments.json:
        print_json(shipped)
    else:
        rows = ((each.id, each.name, ", ".join(each.seats)) for each in shipped)
        print_table(("Scenario", "Name", "Seats"), rows)


def games(arguments: Namespace) -> None:
    with Whitecell(Settings.from_environment()) as app:
        stored = app.games()
    if arguments.json:
        print_json(stored)
    elif stored:
        print_table(("Game", "Scenario", "Events", "State", "About"), map(_row, stored))
    else:
        say("There are no games yet. Try: whitecell play waterloo")


def rebuild(arguments: Namespace) -> None:
    with Whitecell(Settings.from_environment()) as app:
        rebuilt = len(app.rebuild())
    if arguments.json:
        print_json({"games": rebuilt})
    else:
        say(f"Rebuilt the read models and snapshots from the events. Games: {rebuilt}.")


def _row(game: GameSummary) -> tuple[object, ...]:
    ending = f"{game.winner} won" if game.winner else "ended"
    origin = f"from {game.parent[:8]} at {game.branched_at}" if game.parent else ""
    about = ", ".join(filter(None, (game.name, origin)))
    return (
        game.id,
        game.scenario,
        game.version,
        ending if game.ended else f"turn {game.turn}",
        about,
    )
