"""Store a record's game, or one that was played on paper."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from domain.errors import Malformed
from domain.record.checkpoints import VerifierKey
from domain.record.reading import RecordFile
from scenarios.formats.files import File
from scenarios.loading.loader import read_scenario, scenario_file
from service.cli.asking import installation
from service.cli.files import copied, given_key, opened
from service.cli.options import Key
from service.cli.terminal import reply
from service.games.bundles import unbundled
from service.games.paper_games import import_paper

_SPREADSHEETS = (".csv", ".tsv", ".txt", ".xls", ".xlsx")


def command(
    file: Annotated[str, Argument(help="A record, or a paper game's log as CSV or .xlsx.")],
    key: Key = None,
    scenario: Annotated[
        str | None, Option(help="By default, made from what the log names.")
    ] = None,
    column: Annotated[list[str] | None, Option(metavar="KEY=HEADER", help="Of the log.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="That holds the log.")] = None,
    winner: Annotated[str | None, Option(metavar="SEAT", help="Of the paper game.")] = None,
) -> None:
    if not (scenario or column or sheet or winner or file.lower().endswith(_SPREADSHEETS)):
        _import_a_record(file, given_key(key))
        return
    if key:
        raise Malformed("--key is for a record. A spreadsheet has no signature.")
    log = File.at(Path(file))
    played = read_scenario(scenario_file(scenario)) if scenario else None
    with installation() as app:
        arrival = import_paper(app.new_games, log, played, column or [], sheet, winner)
    done = f"Imported {arrival.rows:,} rows as game {arrival.id}."
    reply(arrival, *arrival.remarks, done)


def _import_a_record(name: str, key: VerifierKey | None) -> None:
    with opened(name) as file:
        with unbundled(file) as (record, _):
            RecordFile(record)  # Refuses a file that is no record, before all of it is copied.
        file.seek(0)
        with copied(file) as unchanging, installation() as app:
            arrival = app.importing.record(unchanging, key)
    new = f"Verified and imported game {arrival.id}, with {arrival.events:,} events."
    known = f"The record is verified, and game {arrival.id} is already here."
    reply(arrival, new if arrival.is_new else known)
