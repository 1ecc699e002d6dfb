"""What the analyst's commands share: reading a question from options, and giving its answer."""

from argparse import Namespace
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
from service.cli.documents import print_document
from service.cli.files import replacing
from service.cli.terminal import print_json
from service.settings import Settings

M = TypeVar("M", bound=BaseModel)


@contextmanager
def at_the_game(arguments: Namespace) -> Iterator[tuple[Whitecell, Caller]]:
    with Whitecell(Settings.from_environment()) as app:
        yield app, seated(app, arguments.game, arguments)


def seated(app: Whitecell, game: str, arguments: Namespace) -> Caller:
    """As the analyst, or else with just what the seat that `--as` names could see."""
    analyst = app.seating.seated_as(app.find_game(game), ANALYST)
    return analyst._replace(viewer=app.seating.looking_as(analyst, vars(arguments).get("seat")))


def question(model: type[M], arguments: Namespace, **read: Any) -> M:
    """From the options that have its members' names, and others that have been `read` already."""
    given = {name: vars(arguments).get(name) for name in model.model_fields} | read
    try:
        return model.model_validate({name: v for name, v in given.items() if v is not None})
    except ValidationError as error:
        refusal = Malformed.because(error)
        is_an_option = refusal.path and refusal.path[0] != "ratings"
        refusal.path = (f"--{refusal.path[0]}".replace("_", "-"),) if is_an_option else ()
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


def give(told: Told[Any], arguments: Namespace, title: str = "") -> None:
    document = list(told.document)
    if title and arguments.out:
        with replacing(arguments.out, ".html", ".htm") as out:
            out.write(as_html_file(title, document))
    if arguments.json:
        print_json(told.found)
    else:
        print_document(document)
