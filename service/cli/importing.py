"""`import`."""

from argparse import Namespace

from domain.record.reading import RecordFile
from service.application import Whitecell
from service.cli.audit import copied, given_key, opened
from service.cli.terminal import print_json, say
from service.settings import Settings


def bring_in(arguments: Namespace) -> None:
    key = given_key(arguments.key)
    with opened(arguments.file) as file:
        RecordFile(file)  # Refuses a file that is no record, before all of it is copied.
        file.seek(0)
        with copied(file) as unchanging, Whitecell(Settings.from_environment()) as app:
            arrival = app.importing.record(unchanging, key)
    if arguments.json:
        print_json(arrival)
    elif arrival.is_new:
        say(f"Verified and imported game {arrival.id}, with {arrival.events:,} events.")
    else:
        say(f"The record is verified, and game {arrival.id} is already here.")
