"""`import`."""

from argparse import Namespace
from pathlib import Path

from domain.errors import Malformed
from domain.record.reading import RecordFile
from scenarios.formats.files import File
from scenarios.loading.loader import read_scenario, scenario_file
from service.application import Whitecell
from service.cli.audit import copied, given_key, opened
from service.cli.terminal import print_json, say
from service.games.paper_games import import_paper
from service.settings import Settings

_SPREADSHEETS = (".csv", ".tsv", ".txt", ".xls", ".xlsx")


def bring_in(arguments: Namespace) -> None:
    is_for_paper = arguments.scenario or arguments.column or arguments.sheet or arguments.winner
    if is_for_paper or arguments.file.lower().endswith(_SPREADSHEETS):
        _bring_in_a_log(arguments)
    else:
        _bring_in_a_record(arguments)


def _bring_in_a_record(arguments: Namespace) -> None:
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


def _bring_in_a_log(arguments: Namespace) -> None:
    if arguments.key:
        raise Malformed("--key is for a record. A spreadsheet has no signature.")
    file = File.at(Path(arguments.file))
    scenario = read_scenario(scenario_file(arguments.scenario)) if arguments.scenario else None
    with Whitecell(Settings.from_environment()) as app:
        choices = arguments.column, arguments.sheet, arguments.winner
        arrival = import_paper(app.playing, file, scenario, *choices)
    if arguments.json:
        print_json(arrival)
        return
    for remark in arrival.remarks:
        say(remark, "yellow")
    say(f"Imported {arrival.rows:,} rows as game {arrival.id}.")
