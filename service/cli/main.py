"""The command line's arguments. Each command's module is imported only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

EXIT_REFUSED = 2


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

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
        print(f"whitecell: {error}", file=sys.stderr)
        return EXIT_REFUSED
    except KeyboardInterrupt:
        return 130
    return status or 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="whitecell",
        description="Adjudicate, record, replay, branch and verify wargames.",
        epilog="Games and the server's key are kept in the folder that WHITECELL_DATA names.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument("--json", action="store_true", help="print one JSON value")
        added.set_defaults(run=run)
        return added

    def game_command(name: str, run: str, summary: str) -> argparse.ArgumentParser:
        added = command(name, run, summary)
        added.add_argument("game", metavar="GAME", help="its id, or the start of it")
        return added

    serve = command("serve", "serve:serve", "run the server")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.add_argument("--demo", action="store_true", help="add games to look at and to try")

    command("scenarios", "lists:scenarios", "list the shipped scenarios")
    command("games", "lists:games", "list the stored games")

    play = command("play", "play:play", "play a script, let bots finish, and store the game")
    play.add_argument("scenario", metavar="SCENARIO", help="a shipped id, or a path")
    play.add_argument("--script", metavar="FILE", help="a path, or one of the scenario's own")
    play.add_argument("--seed", type=int, metavar="N", help="fixes the dice and the bots")
    play.add_argument("--out", metavar="FILE", help="write the record here")

    force = command("force", "force:force", "check a roster, and print its order of battle")
    force.add_argument("scenario", metavar="SCENARIO", help="a shipped id, or a path")
    force.add_argument("roster", metavar="ROSTER", help="a YAML file, or one of the scenario's own")

    show = game_command("show", "show:show", "show a game, now or at an earlier moment")
    when = show.add_mutually_exclusive_group()
    when.add_argument("--at", type=int, metavar="N", help="after N events")
    when.add_argument("--turn", type=int, metavar="N", help="as that turn began")
    when.add_argument("--time", help="at a clock time, such as 14:30 or 2026-05-01T14:30Z")
    show.add_argument("--phase", help="as that phase of the turn began")
    show.add_argument("--as", dest="seat", metavar="SEAT", help="as that seat saw it")
    show.add_argument("--log", action="store_true", help="tell the whole story up to there")

    branch = game_command("branch", "play:branch", "start a new game from a point of another")
    branch.add_argument("--at", type=int, metavar="N", required=True, help="after N events")
    branch.add_argument("--dice", choices=("fresh", "same"), default="fresh")
    branch.add_argument("--seed", type=int, metavar="N", help="fixes the new dice and the bots")
    branch.add_argument("--play", action="store_true", help="let bots finish it")

    export = game_command("export", "records:export", "write a game's record")
    export.add_argument("--as", dest="seat", metavar="SEAT", help="that seat's copy")
    export.add_argument("--out", metavar="FILE", required=True, help="such as game.jsonl")

    verify = command("verify", "audit:verify", "check a record, offline")
    verify.add_argument("file", metavar="FILE")
    verify.add_argument("--key", help="the host's verifier key, or a file that holds it")
    verify.add_argument(
        "--receipt", metavar="FILE", action="append", default=[], help="may be repeated"
    )

    command("key", "records:key", "print the key that auditors check records with")
    command("rebuild", "lists:rebuild", "make the read models again from the events")
    return parser
