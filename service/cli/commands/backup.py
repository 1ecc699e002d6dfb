"""Write every game, and the server's key, to a file."""

from pathlib import Path

from service.cli.terminal import reply
from service.settings import Settings
from service.store.backups import back_up


def command(file: str) -> None:
    games = back_up(Settings.from_environment(), Path(file))
    warning = "It holds the server's key and every seat's secrets, so keep it private."
    reply({"games": games, "file": file}, f"Wrote {file}. Games: {games}.", warning)
