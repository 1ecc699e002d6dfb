"""`play` and `branch`."""

from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from domain.errors import Malformed
from domain.seats import UMPIRE
from domain.secrecy import Viewer
from scenarios.loading.loader import customised, read_scenario, scenario_file
from scenarios.loading.scripts import Script, find_script, read_script
from service.application import Whitecell
from service.cli.files import replacing
from service.cli.story import print_story
from service.cli.terminal import print_json, print_table, say
from service.games.playing import Terms
from service.settings import Settings

_EVERYTHING = Viewer(UMPIRE)


def play(arguments: Namespace) -> None:
    file = scenario_file(arguments.scenario)
    script = read_script(find_script(arguments.script, file)) if arguments.script else Script()
    scenario = customised(read_scenario(file), script.options, script.seats)
    if Path(arguments.out or "").suffix.lower() in (".csv", ".xlsx"):
        raise Malformed("A record is JSON Lines, so name it .jsonl. `export` writes tables.")
    seed = script.seed if arguments.seed is None else arguments.seed
    # The file is opened first, so that a bad path is refused before any game is stored.
    with (
        replacing(arguments.out) if arguments.out else nullcontext() as out,
        Whitecell(Settings.from_environment()) as app,
    ):
        terms = Terms(script.name, seed=seed, finish=True)
        game = app.playing.create(scenario, script.dice, terms, script.steps).id
        if out:
            out.writelines(app.reading.record(game, _EVERYTHING))
        summary = _summary(app, game)
        story = list(app.reading.story(game, _EVERYTHING, 0, summary["version"]))
    if arguments.json:
        print_json(summary)
        return
    say(scenario.name, "bold")
    print_story(story)
    say(f"\n{_stored(summary)}")
    if arguments.out:
        say(f"Its record is in {arguments.out}. Check it with: whitecell verify {arguments.out}")


def branch(arguments: Namespace) -> None:
    with Whitecell(Settings.from_environment()) as app:
        umpire = app.seating.seated_as(app.find_game(arguments.game), UMPIRE)
        terms = Terms(seed=arguments.seed, finish=arguments.play)
        game, tokens, at, parent, _ = app.playing.branch(
            umpire, arguments.at, arguments.dice, terms
        )
        summary = _summary(app, game)
        if arguments.json:
            where = {"at": at, "moved": at != arguments.at, "parent": parent}
            print_json(summary | where | {"tokens": tokens})
            return
        if at != arguments.at:
            say(f"The rules are not waiting at event {arguments.at}, so the branch is at {at}.")
        print_story(app.reading.story(game, _EVERYTHING, at, summary["version"]))
    say(f"\n{_stored(summary)}")
    if not summary["ended"]:
        print_table(("Seat", "Token"), tokens.items())


def _summary(app: Whitecell, game: str) -> dict[str, Any]:
    view = app.reading.view(game, _EVERYTHING)
    return view.model_dump(include={"id", "version", "ended", "winner", "turn"})


def _stored(summary: dict[str, Any]) -> str:
    unfinished = "" if summary["ended"] else " It has not ended."
    return f"Stored as game {summary['id']}, with {summary['version']:,} events.{unfinished}"
