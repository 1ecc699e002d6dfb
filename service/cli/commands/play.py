"""Play a script, let bots finish, and store the game."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from domain.errors import Malformed
from domain.seats import UMPIRE
from domain.secrecy import Viewer
from scenarios.loading.loader import customised, read_scenario, scenario_file
from scenarios.loading.scripts import Script, find_script, read_script
from service.application import Whitecell
from service.cli.asking import installation
from service.cli.files import replacing
from service.cli.options import ScenarioName, Seed
from service.cli.story import print_story
from service.cli.terminal import printed_json, say
from service.games.new_games import Terms

EVERYTHING = Viewer(UMPIRE)


def command(
    name: ScenarioName,
    script: Annotated[str | None, Option(help="A file, or one of the scenario's own.")] = None,
    seed: Seed = None,
    out: Annotated[str | None, Option(metavar="FILE", help="Write the record here.")] = None,
) -> None:
    file = scenario_file(name)
    played = read_script(find_script(script, file)) if script else Script()
    scenario = customised(read_scenario(file), played.options, played.seats)
    if Path(out or "").suffix.lower() in (".csv", ".xlsx"):
        raise Malformed("A record is JSON Lines, so name it .jsonl. `export` writes tables.")
    terms = Terms(played.name, seed=played.seed if seed is None else seed, finish=True)
    # The file is opened first, so that a bad path is refused before any game is stored.
    with replacing(out) if out else nullcontext() as record, installation() as app:
        game = app.new_games.create(scenario, played.dice, terms, played.steps).id
        if record:
            record.writelines(app.reading.record(game, EVERYTHING))
        summary = summary_of(app, game)
        story = list(app.reading.stories.lines(game, EVERYTHING, 0, summary["version"]))
    if printed_json(summary):
        return
    if scenario.markings:
        say(scenario.markings, "bold red")
    say(scenario.name, "bold")
    print_story(story)
    say_stored(summary)
    if out:
        say(f"Its record is in {out}. Check it with: whitecell verify {out}")


def summary_of(app: Whitecell, game: str) -> dict[str, Any]:
    view = app.reading.view(game, EVERYTHING)
    return view.model_dump(include={"id", "version", "ended", "winner", "turn"})


def say_stored(summary: dict[str, Any]) -> None:
    unfinished = "" if summary["ended"] else " It has not ended."
    say(f"\nStored as game {summary['id']}, with {summary['version']:,} events.{unfinished}")
