"""Write the after-action report."""

from typing import Annotated

from typer import Option

from service.analysis.reports import ReportFormat
from service.cli.asking import at_the_game, say_written
from service.cli.files import replacing
from service.cli.options import AsJson, AsSeat, Game, Pseudonyms


def command(
    game: Game,
    out: Annotated[str, Option(metavar="FILE", help="Ending in .html or .docx.")],
    seat: AsSeat = None,
    pseudonyms: Pseudonyms = False,
    as_json: AsJson = False,
) -> None:
    form: ReportFormat = "docx" if out.lower().endswith(".docx") else "html"
    with at_the_game(game, seat) as (app, caller), replacing(out, ".html", ".htm", ".docx") as file:
        file.write(app.reports.report(caller, form, anonymous=pseudonyms))
    say_written("the report", caller, seat, out, as_json)
