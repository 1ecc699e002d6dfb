"""`export` and `key`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from domain.errors import Malformed
from domain.seats import UMPIRE
from service.application import Whitecell
from service.cli.terminal import print_json, say
from service.settings import Settings


def export(arguments: Namespace) -> None:
    with Whitecell(Settings.from_environment()) as app:
        caller = app.seating.seated_as(app.find_game(arguments.game), arguments.seat or UMPIRE)
        with replacing(arguments.out) as out:
            out.writelines(app.reading.record(caller.game, caller.viewer))
    if arguments.json:
        print_json({"id": caller.game, "seat": caller.seat, "out": arguments.out})
    else:
        say(f"Wrote the {caller.seat} copy of game {caller.game} to {arguments.out}.")


def key(arguments: Namespace) -> None:
    with Whitecell(Settings.from_environment()) as app:
        if arguments.json:
            print_json({"key": str(app.key)})
        else:
            say(str(app.key))


@contextmanager
def replacing(name: str) -> Iterator[BinaryIO]:
    """A record file, which appears whole or not at all."""
    path = Path(name)
    if path.suffix.lower() in (".csv", ".xlsx"):
        raise Malformed(f"A record is JSON Lines, not a table. Name it {path.stem}.jsonl.")
    if path.exists() and not path.is_file():
        raise Malformed(f"Can't write {path}: it is not a file.")
    draft = path.with_name(f".{path.name}.part")
    try:
        out = draft.open("wb")
    except OSError as error:
        raise Malformed(f"Can't write {path}: {error.strerror}.") from None
    try:
        with out:
            yield out
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
