"""Make the read models again from the events."""

from service.cli.asking import installation
from service.cli.terminal import reply


def command() -> None:
    with installation() as app:
        games = len(app.rebuild())
    done = f"Rebuilt the read models and snapshots from the events. Games: {games}."
    reply({"games": games}, done)
