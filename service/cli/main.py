"""The `whitecell` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from service.cli.arguments import Commands, analysing, auditing, authoring, operating, playing
from service.runtime.garbage_collection import collect_less_often

EXIT_REFUSED = 2


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

    collect_less_often()

    from eventsourcing.persistence import PersistenceError

    from domain.errors import Refusal, RulesFault

    module, function = arguments.run.split(":")
    try:
        status: int | None = getattr(import_module(f"service.cli.{module}"), function)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (Refusal, RulesFault, OSError, PersistenceError) as error:
        print(f"whitecell: {_in_words(error)}", file=sys.stderr)
        return EXIT_REFUSED
    except KeyboardInterrupt:
        return 130
    return status or 0


def _in_words(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"Can't use {error.filename}: {error.strerror}."
    return str(error)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="whitecell",
        description="Adjudicate, record, replay, branch and verify wargames.",
        epilog="Games and the server's key are kept in the folder that WHITECELL_DATA names.",
    )
    commands = Commands(parser)
    for group in (operating, playing, analysing, auditing, authoring):
        group.add(commands)
    return parser
