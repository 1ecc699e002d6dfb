"""Asking the installation a question, from a command's options, and giving its answer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from domain.errors import Malformed, shortened
from domain.seats import ANALYST
from projections.documents.html import as_html_file
from scenarios.formats.yaml_text import parse_yaml
from service.access.caller import Caller
from service.analysis.reports import Told
from service.application import Whitecell
from service.cli.files import replacing
from service.cli.terminal import print_document, printed_json, reply
from service.settings import Settings

M = TypeVar("M", bound=BaseModel)


def installation() -> Whitecell:
    return Whitecell(Settings.from_environment())


@contextmanager
def at_the_game(game: str, seat: str | None = None) -> Iterator[tuple[Whitecell, Caller]]:
    with installation() as app:
        yield app, seated(app, game, seat)


def seated(app: Whitecell, game: str, seat: str | None) -> Caller:
    """As the analyst, or else with just what `seat` could see."""
    analyst = app.seating.seated_as(app.find_game(game), ANALYST)
    return analyst._replace(viewer=app.seating.looking_as(analyst, seat))


def question(model: type[M], **given: Any) -> M:
    """What is not given takes the model's default. A refusal names the option at fault."""
    try:
        return model.model_validate({name: v for name, v in given.items() if v is not None})
    except ValidationError as error:
        refusal = Malformed.because(error)
        option = f"--{next(iter(refusal.path), '')}".replace("_", "-").replace("styles", "style")
        is_an_option = refusal.path and refusal.path[0] != "ratings"
        refusal.path = (option,) if is_an_option else ()
        raise refusal from None


def value_in(text: str | None, option: str) -> Any:
    """YAML, and so JSON too. A script's steps are written the same way."""
    return None if text in (None, "null") else parse_yaml(str(text), option).data


def numbers_in(text: str, option: str) -> list[int]:
    try:
        return [int(each) for each in text.replace(",", " ").split()]
    except ValueError:
        raise Malformed(f"{option} takes numbers, as in 2,1, not '{shortened(text)}'.") from None


def options_in(settings: Iterable[str], option: str) -> dict[str, Any]:
    """`house.bands=false` is `{"house": {"bands": False}}`."""
    options: dict[str, Any] = {}
    for setting in settings:
        path, equals, value = setting.partition("=")
        *groups, key = path.strip().split(".")
        holder = options
        for group in groups:
            holder = holder.setdefault(group, {}) if isinstance(holder, dict) else holder
        if not equals or not isinstance(holder, dict):
            raise Malformed(f"{option} takes KEY=VALUE, as in turns=4, not '{shortened(setting)}'.")
        holder[key] = value_in(value, option)
    return options


def give(told: Told[Any], out: str | None = None, title: str = "", marking: str = "") -> None:
    document = list(told.document)
    if out:
        with replacing(out, ".html", ".htm") as file:
            file.write(as_html_file(title, document, marking))
    if not printed_json(told.found):
        print_document(document)


def markings_of(app: Whitecell, *callers: Caller) -> str:
    each = (app.reading.scenario(caller.game, caller.viewer).markings for caller in callers)
    return " / ".join(filter(None, dict.fromkeys(each)))


def say_written(what: str, caller: Caller, seat: str | None, out: str) -> None:
    whose = f", as {caller.seat} saw it," if seat else ""
    written = {"id": caller.game, "seat": caller.seat, "out": out}
    reply(written, f"Wrote {what} of game {caller.game}{whose} to {out}.")
