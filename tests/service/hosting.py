"""Shorthand for using the application directly."""

from domain.engine.commands import read_command
from domain.secrecy import Viewer
from scenarios.loader import shipped_scenario
from service.playing import Terms
from tests.tabletop import audit


def new_game(app, scenario="waterloo", seed=1, **terms):
    if isinstance(scenario, str):
        scenario = shipped_scenario(scenario)
    return app.playing.create(scenario, "seed", Terms(seed=seed, **terms)).id


def umpire(app, game):
    return app.seating.seated_as(game, "umpire")


def send(app, game, key=None, **command):
    return app.playing.command(umpire(app, game), read_command(command), key)


def events_of(app, game):
    return app.reading.events(game, Viewer("umpire"), 0, app.reading.version(game), 10**6)


def audit_of(app, game):
    return audit(b"".join(app.reading.record(game, Viewer("auditor"))), key=app.key)
