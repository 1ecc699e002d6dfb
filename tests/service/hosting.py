"""Shorthand for using the application directly."""

from domain.engine.commands import read_command
from domain.secrecy import Viewer
from scenarios.loading.loader import customised, scenario_file, shipped_scenario
from scenarios.loading.scripts import read_script, scripts_beside
from service.games.new_games import Terms
from tests.tabletop import audit


def new_game(app, scenario="waterloo", seed=1, **terms):
    if isinstance(scenario, str):
        scenario = shipped_scenario(scenario)
    return app.new_games.create(scenario, "seed", Terms(seed=seed, **terms)).id


def umpire(app, game):
    return app.seating.seated_as(game, "umpire")


def send(app, game, key=None, **command):
    return app.playing.command(umpire(app, game), read_command(command), key)


def events_of(app, game):
    return app.reading.events(game, Viewer("umpire"), 0, app.reading.version(game), 10**6)


def audit_of(app, game):
    return audit(b"".join(app.reading.record(game, Viewer("auditor"))), key=app.key)


def prompts(app, game):
    return app.reading.view(game, Viewer("umpire")).prompts


def answer(app, game, value, **command):
    """For whichever seat has been waiting longest."""
    return send(app, game, type="answer", prompt=prompts(app, game)[0].id, value=value, **command)


def play_until(app, game, kind):
    for _ in range(1000):
        if prompts(app, game)[0].kind == kind:
            return
        send(app, game, type="autoplay", answers=1)
    raise AssertionError(f"Nobody was asked to {kind}")


def analyst(app, game):
    return app.seating.seated_as(game, "analyst")


def scripted_game(app, scenario="israel-hizbullah"):
    script = read_script(scripts_beside(scenario_file(scenario))["story"])
    played = customised(shipped_scenario(scenario), script.options, script.seats)
    return app.new_games.create(played, script.dice, Terms(seed=script.seed), script.steps).id
