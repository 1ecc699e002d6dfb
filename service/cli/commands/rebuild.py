"""Make the read models again from the events."""

from service.cli.asking import installation
from service.cli.options import AsJson
from service.cli.terminal import reply


def command(as_json: AsJson = False) -> None:
    with installation() as app:
        games = len(app.rebuild())
    done = f"Rebuilt the read models and snapshots from the events. Games: {games}."
    reply(as_json, {"games": games}, done)
