"""Finding a study, or one of its plays, by the start of its id."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument

from domain.errors import Malformed, NotFound, shortened
from service.application import Whitecell
from service.cli.asking import installation

StudyId = Annotated[str, Argument(metavar="STUDY", help="Its id, or the start of it.")]


@contextmanager
def at_the_study(prefix: str) -> Iterator[tuple[Whitecell, str]]:
    with installation() as app:
        yield app, _one_of(app.register.studies(), prefix, "study", "list")


def play_in(app: Whitecell, study: str, prefix: str) -> str:
    return _one_of(app.studies.ledger(study).plays, prefix, "play", "show")


def _one_of(ids: Iterable[str], prefix: str, what: str, lister: str) -> str:
    found = [each for each in ids if prefix and each.startswith(prefix.lower())]
    if not found:
        hint = f"`whitecell study {lister}` lists them."
        raise NotFound(f"There is no {what} '{shortened(prefix)}'. {hint}")
    if len(found) > 1:
        raise Malformed(f"'{prefix}' could be any of {', '.join(found[:5])}. Give more of it.")
    return found[0]
