"""Write a checker in one HTML file, for an auditor who has no Python."""

from typing import Annotated

from typer import Option

from service.cli.files import replacing
from service.cli.terminal import reply
from service.web.offline_checker import checker_html


def command(out: Annotated[str, Option(metavar="FILE.html")] = "checker.html") -> None:
    with replacing(out, ".html", ".htm") as file:
        file.write(checker_html())
    reply({"out": out}, f"Wrote {out}. It opens in any browser, with no network.")
