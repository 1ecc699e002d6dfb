"""Write the after-action report, or slides for the outbrief."""

from pathlib import Path
from typing import Annotated

from typer import Option

from service.analysis.reports import ReportFormat
from service.cli.asking import at_the_game, say_written
from service.cli.files import replacing
from service.cli.options import AsSeat, Game, Pseudonyms

_FORMATS: dict[str, ReportFormat] = {
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
    ".pptx": "pptx",
}


def command(
    game: Game,
    out: Annotated[str, Option(metavar="FILE", help="Ending in .html, .docx or .pptx.")],
    seat: AsSeat = None,
    pseudonyms: Pseudonyms = False,
) -> None:
    form = _FORMATS.get(Path(out).suffix.lower(), "html")
    with at_the_game(game, seat) as (app, caller), replacing(out, *_FORMATS) as file:
        file.write(app.reports.report(caller, form, anonymous=pseudonyms))
    say_written("the slides" if form == "pptx" else "the report", caller, seat, out)
