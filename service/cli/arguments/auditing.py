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

    bring = commands.add("import", "importing:bring_in", "verify a record, and store its game")
    bring.add_argument("file", metavar="FILE")
    bring.add_argument("--key", help=_KEY)

    commands.add("key", "exports:key", "print the key that auditors check records with")
