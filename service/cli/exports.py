"""`export`, `report` and `key`."""

from argparse import Namespace
from pathlib import Path

from domain.errors import Malformed
from projections.reports import datasets, spreadsheets
from service.access.caller import Caller
from service.analysis.reports import ReportFormat
from service.application import Whitecell
from service.cli.asking import at_the_game
from service.cli.files import replacing
from service.cli.terminal import print_json, say
from service.settings import Settings


def export(arguments: Namespace) -> None:
    suffix = Path(arguments.out).suffix.lower()
    if arguments.table and suffix not in (".csv", ".xlsx"):
        raise Malformed("--table goes with a file that ends in .csv or .xlsx.")
    if arguments.pseudonyms and suffix not in (".csv", ".xlsx"):
        raise Malformed("--pseudonyms is for tables. A record is signed, so it can't be altered.")
    with at_the_game(arguments) as (app, caller), replacing(arguments.out) as out:
        if suffix == ".csv":
            [sheet, *_] = _sheets(app, caller, arguments)
            out.write(spreadsheets.as_csv(sheet))
            what = f"the table of {sheet.name}"
        elif suffix == ".xlsx":
            out.write(spreadsheets.as_xlsx(_sheets(app, caller, arguments)))
            what = "the tables"
        else:
            out.writelines(app.reading.record(caller.game, caller.viewer))
            what = "the record"
    _say_written(what, caller, arguments)


def report(arguments: Namespace) -> None:
    is_for_word = arguments.out.lower().endswith(".docx")
    with (
        at_the_game(arguments) as (app, caller),
        replacing(arguments.out, ".html", ".htm", ".docx") as out,
    ):
        form: ReportFormat = "docx" if is_for_word else "html"
        out.write(app.reports.report(caller, form, anonymous=arguments.pseudonyms))
    _say_written("the report", caller, arguments)


def key(arguments: Namespace) -> None:
    with Whitecell(Settings.from_environment()) as app:
        if arguments.json:
            print_json({"key": str(app.key)})
        else:
            say(str(app.key))


def _sheets(app: Whitecell, caller: Caller, arguments: Namespace) -> list[datasets.Sheet]:
    """In a game without arguments, the rolls come first."""
    sheets = app.reports.sheets(caller, arguments.table, anonymous=arguments.pseudonyms)
    return sorted(sheets, key=lambda sheet: not sheet.rows)


def _say_written(what: str, caller: Caller, arguments: Namespace) -> None:
    if arguments.json:
        print_json({"id": caller.game, "seat": caller.seat, "out": arguments.out})
    else:
        whose = f", as {caller.seat} saw it," if arguments.seat else ""
        say(f"Wrote {what} of game {caller.game}{whose} to {arguments.out}.")
