"""Arguments and options that several commands take."""

from typing import Annotated

from typer import Argument, Option

from domain.errors import Malformed

Game = Annotated[str, Argument(metavar="GAME", help="Its id, or the start of it.")]
ScenarioName = Annotated[str, Argument(metavar="SCENARIO", help="A shipped id, or a path.")]

AsSeat = Annotated[str | None, Option("--as", metavar="SEAT", help="What that seat could see.")]
Key = Annotated[str | None, Option(help="The host's verifier key, or a file that holds it.")]
Seed = Annotated[int | None, Option(help="Fixes new dice and the bots.")]
Finish = Annotated[bool, Option("--play", help="Let bots finish it.")]
Person = Annotated[str | None, Option(help="Your name.")]
Pseudonyms = Annotated[bool, Option("--pseudonyms", help="In place of people's names.")]
Page = Annotated[str | None, Option(metavar="FILE", help="Also write it as HTML, with figures.")]
Workers = Annotated[int | None, Option(help="By default, one for each core.")]
Within = Annotated[
    int | None, Option(metavar="POINTS", help="Stop early once the intervals are this tight.")
]
AcrossStyles = Annotated[bool, Option(help="Check findings with cautious and with bold bots.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Of a Dask cluster.")]


def at_most_one(**options: object) -> None:
    given = [f"--{name}" for name, value in options.items() if value is not None]
    if len(given) > 1:
        raise Malformed(f"{' and '.join(given)} don't go together.")


def could_be_an_id(given: str) -> bool:
    return not given.lower().strip("0123456789abcdef")


Witnesses = Annotated[
    list[str] | None, Option(metavar="KEY[@URL]", help="A witness whom you trust. May be repeated.")
]
