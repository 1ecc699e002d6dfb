"""Coding a play's texts."""

from typing import Annotated

from typer import Argument, Option

from domain.errors import NotFound, shortened, suggestion
from service.application import Whitecell
from service.cli.asking import question
from service.cli.options import Game
from service.cli.studies.choosing import StudyId, at_the_study, play_in
from service.cli.terminal import print_table, printed_json, reply
from service.studies.coding import NewTags, Text

Coder = Annotated[str, Option("--as", help="coder-1 and so on, or analyst to reconcile.")]


def texts(study: StudyId, game: Game, coder: Coder) -> None:
    """List a play's arguments, reasons, moves and messages, with your own tags."""
    with at_the_study(study) as (app, study):
        found = app.coders.texts(study, _known(app, study, coder), play_in(app, study, game))
    if not printed_json(found):
        rows = [(each.event, each.seat, each.text, _tags_of(each)) for each in found]
        print_table(("Event", "Seat", "Text", "Codes"), rows)


def code(
    study: StudyId,
    game: Game,
    event: int,
    coder: Coder,
    codes: Annotated[list[str] | None, Argument(metavar="[CODE[=PASSAGE]]...")] = None,
) -> None:
    """Give a text its codes, in place of any that you gave it before. Give none if none applies."""
    given = (each.partition("=") for each in codes or ())
    tags = question(NewTags, tags=[{"code": name, "quote": quote} for name, _, quote in given])
    with at_the_study(study) as (app, study):
        app.coders.tag(study, _known(app, study, coder), play_in(app, study, game), event, tags)
    reply({"event": event}, f"Event {event} is coded.")


def _known(app: Whitecell, study: str, coder: str) -> str:
    if coder not in (holders := app.study_links.of(study)):
        hint = f"{suggestion(coder, holders)} `whitecell study links --add-coder` adds one."
        raise NotFound(f"The study has no '{shortened(coder)}'. {hint}")
    return coder


def _tags_of(text: Text) -> str:
    by = {"": text.tags} if text.tags is not None else {}
    by |= {f"{coder}: ": tags for coder, tags in text.coders.items()}
    return "\n".join(who + (", ".join(tag.code for tag in by[who]) or "none") for who in by)
