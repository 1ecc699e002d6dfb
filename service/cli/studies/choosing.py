"""Finding a study, or one of its plays, by the start of its id."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument

from service.application import Whitecell, one_of
from service.cli.asking import installation

StudyId = Annotated[str, Argument(metavar="STUDY", help="Its id, or the start of it.")]


@contextmanager
def at_the_study(prefix: str) -> Iterator[tuple[Whitecell, str]]:
    with installation() as app:
        studies = app.register.studies()
        yield app, one_of(studies, prefix, "study", "`whitecell study list` lists them.")


def play_in(app: Whitecell, study: str, prefix: str) -> str:
    plays = app.studies.ledger(study).plays
    return one_of(plays, prefix, "play", "`whitecell study show` lists them.")
