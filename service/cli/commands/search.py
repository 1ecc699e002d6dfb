"""Search every game's story and notebook."""

from typing import Annotated

from typer import Argument, Option

from service.analysis.questions import SearchQuestion
from service.cli.asking import give, installation, question
from service.cli.terminal import say, wants_json


def command(
    words: Annotated[list[str] | None, Argument()] = None,
    seat: str | None = None,
    tag: str | None = None,
    outcome: str | None = None,
    scenario: str | None = None,
    after: Annotated[str | None, Option(metavar="GAME", help="Where a search stopped.")] = None,
    limit: Annotated[int | None, Option(help="Stop at about so many hits.")] = None,
) -> None:
    wanted = {"text": " ".join(words or ()), "seat": seat, "tag": tag, "outcome": outcome}
    asked = question(SearchQuestion, **wanted, scenario=scenario, after=after, limit=limit)
    with installation() as app:
        told = app.reports.search_all(asked)
        give(told)
    if told.found.next and not wants_json.get():
        say(f"To go on, add: --after {told.found.next}")
