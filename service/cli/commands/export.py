"""Write a game's record, its tables, or a seat's picture of the map."""

from pathlib import Path
from typing import Annotated

from typer import Option

from domain.errors import Malformed
from projections.reports import datasets, spreadsheets
from service.cli.asking import at_the_game, say_written
from service.cli.files import replacing
from service.cli.options import AsSeat, Game, Pseudonyms

_ENDINGS = "Ending in .jsonl, .zip, .csv, .xlsx, .geojson or .kml."


def command(
    game: Game,
    out: Annotated[str, Option(metavar="FILE", help=_ENDINGS)],
    table: datasets.TableName | None = None,
    seat: AsSeat = None,
    pseudonyms: Pseudonyms = False,
) -> None:
    suffix = Path(out).suffix.lower()
    is_for_tables = suffix in (".csv", ".xlsx")
    if table and not is_for_tables:
        raise Malformed("--table goes with a file that ends in .csv or .xlsx.")
    if pseudonyms and not is_for_tables:
        raise Malformed("--pseudonyms is for tables. A record is signed, so it can't be altered.")
    with at_the_game(game, seat) as (app, caller), replacing(out) as file:
        sheets = app.reports.sheets(caller, table, anonymous=pseudonyms) if is_for_tables else []
        # In a game without arguments, the rolls come first.
        sheets = sorted(sheets, key=lambda sheet: not sheet.rows)
        if suffix == ".csv":
            file.write(spreadsheets.as_csv(sheets[0]))
            what = f"the table of {sheets[0].name}"
        elif suffix == ".xlsx":
            file.write(spreadsheets.as_xlsx(sheets))
            what = "the tables"
        elif suffix in (".geojson", ".kml"):
            file.write(app.reports.picture(caller, "kml" if suffix == ".kml" else "geojson"))
            what = "the picture"
        elif suffix == ".zip":
            app.attachments.write_bundle(caller.game, caller.viewer, file)
            what = "the record and attachments"
        else:
            file.writelines(app.reading.record(caller.game, caller.viewer))
            what = "the record"
    say_written(what, caller, seat, out)
