"""Fill an empty installation from a backup."""

from pathlib import Path
from typing import Annotated

from typer import Option

from service.cli.asking import installation
from service.cli.terminal import reply
from service.errors import Damaged
from service.settings import Settings
from service.store.backups import restore


def command(
    file: str,
    keep_links: Annotated[bool, Option("--keep-links", help="If none was revoked since.")] = False,
) -> None:
    settings = Settings.from_environment()
    restore(settings, Path(file), keep_links=keep_links)
    with installation() as app:
        app.register.note_restore()
        try:
            games = len(app.rebuild())
        except Damaged as damage:
            raise Damaged(f"The whole backup was restored, and so was its key. {damage}") from None
    reply(
        {"games": games, "key": str(app.key)},
        f"Restored to {app.store}, and checked against the signatures. Games: {games}.",
        f"The key is {settings.key_file}. Every node needs a copy of it.",
        ""
        if keep_links
        else "Every seat has a new link. Hand them out from each game's Seats page.",
    )
