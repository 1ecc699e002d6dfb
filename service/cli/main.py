"""The `whitecell` command. Each of its commands is a module of `service.cli.commands`."""

import ast
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from service.runtime.garbage_collection import collect_less_often

EXIT_REFUSED = 2

_FILES = {
    file.stem.rstrip("_").replace("_", "-"): file
    for file in sorted(Path(__file__).with_name("commands").glob("[a-z]*.py"))
}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    collect_less_often()
    whitecell = _Commands(
        help="Adjudicate, record, replay, branch and verify wargames.",
        epilog="Games and the server's key are kept in the folder that WHITECELL_DATA names.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        no_args_is_help=True,
        rich_markup_mode=None,
    )
    try:
        whitecell.main(argv, "whitecell")
    except SystemExit as finished:
        return int(finished.code or 0)
    return 0


class _Commands(TyperGroup):
    """Imports only the command that is given, so that `--help` and `verify` start quickly."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _FILES:
            from domain.errors import suggestion  # It is slow to import.

            ctx.fail(f"There is no command '{cmd_name}'. {suggestion(cmd_name, _FILES)}")
        module = import_module(f"service.cli.commands.{_FILES[cmd_name].stem}")
        app = typer.Typer(
            name=cmd_name, help=module.__doc__, add_completion=False, rich_markup_mode=None
        )
        if subcommands := getattr(module, "SUBCOMMANDS", ()):
            for each in subcommands:
                app.command(each.__name__.rstrip("_").replace("_", "-"))(_with_json(each))
        else:
            app.command(cmd_name, help=module.__doc__)(_with_json(module.command))
        return typer.main.get_command(app)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, _summary(file)) for name, file in _FILES.items()])

    def invoke(self, ctx: Any) -> None:
        from eventsourcing.persistence import PersistenceError

        from domain.errors import Refusal, RulesFault

        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader has gone, as `head` does. Python would complain again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 0
        except (Refusal, RulesFault, OSError, PersistenceError) as error:
            print(f"whitecell: {_in_words(error)}", file=sys.stderr)
            status = EXIT_REFUSED
        raise typer.Exit(status or 0)


def _with_json(command: Callable[..., Any]) -> Callable[..., Any]:
    """Every command takes `--json`, so none has to declare it."""
    from service.cli.terminal import wants_json

    @wraps(command)
    def run(as_json: bool, **options: Any) -> Any:
        wants_json.set(as_json)
        return command(**options)

    flag = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
    as_json = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=flag)
    vars(run)["__signature__"] = Signature([*signature(command).parameters.values(), as_json])
    return run


def _summary(file: Path) -> str:
    return str(ast.get_docstring(ast.parse(file.read_bytes()))).partition("\n")[0]


def _in_words(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"Can't use {error.filename}: {error.strerror}."
    return str(error)
