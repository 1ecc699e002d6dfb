"""Commands for the auditor."""

from service.cli.arguments import Commands


def add(commands: Commands) -> None:
    verify = commands.add("verify", "audit:verify", "check a record, offline")
    verify.add_argument("file", metavar="FILE")
    verify.add_argument("--key", help="the host's verifier key, or a file that holds it")
    verify.add_argument(
        "--receipt", metavar="FILE", action="append", default=[], help="may be repeated"
    )

    commands.add("key", "records:key", "print the key that auditors check records with")
