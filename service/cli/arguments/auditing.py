"""Commands for the auditor."""

from service.cli.arguments import Commands

_KEY = "the host's verifier key, or a file that holds it"


def add(commands: Commands) -> None:
    verify = commands.add("verify", "audit:verify", "check a record, offline, or a stored game")
    what = verify.add_mutually_exclusive_group(required=True)
    what.add_argument("file", metavar="FILE", nargs="?", help="a record, or a stored game's id")
    what.add_argument("--all", action="store_true", help="check every stored game")
    verify.add_argument("--key", help=_KEY)
    verify.add_argument(
        "--receipt", metavar="FILE", action="append", default=[], help="may be repeated"
    )

    bring = commands.add("import", "importing:bring_in", "store a record's game, or a paper one")
    bring.add_argument("file", metavar="FILE", help="a record, or a log as CSV or .xlsx")
    bring.add_argument("--key", help=_KEY)
    paper = bring.add_argument_group("for a game that was played on paper")
    paper.add_argument("--scenario", help="by default, the actors and tracks that the log names")
    paper.add_argument("--column", metavar="KEY=HEADER", action="append", default=[])
    paper.add_argument("--sheet", metavar="NAME")
    paper.add_argument("--winner", metavar="SEAT")

    commands.add("key", "exports:key", "print the key that auditors check records with")
