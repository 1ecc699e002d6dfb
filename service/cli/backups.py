"""`backup` and `restore`."""

from argparse import Namespace
from pathlib import Path

from service.application import Whitecell
from service.cli.terminal import print_json, say
from service.errors import Damaged
from service.settings import Settings
from service.store import backups


def backup(arguments: Namespace) -> None:
    games = backups.back_up(Settings.from_environment(), Path(arguments.file))
    if arguments.json:
        print_json({"games": games, "file": arguments.file})
    else:
        say(f"Wrote {arguments.file}. Games: {games}.")
        say("It holds the server's key and every seat's secrets, so keep it private.")


def restore(arguments: Namespace) -> None:
    settings = Settings.from_environment()
    backups.restore(settings, Path(arguments.file), keep_links=arguments.keep_links)
    with Whitecell(settings) as app:
        try:
            games = len(app.rebuild())
        except Damaged as damage:
            raise Damaged(f"The whole backup was restored, and so was its key. {damage}") from None
    if arguments.json:
        print_json({"games": games, "key": str(app.key)})
    else:
        say(f"Restored to {app.store}, and checked against the signatures. Games: {games}.")
        say(f"The key is {settings.key_file}. Every node needs a copy of it.")
        if not arguments.keep_links:
            say("Every seat has a new link. Hand them out from each game's Seats page.")
