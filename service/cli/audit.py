"""`verify`. It opens no store, and needs no network."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from domain.errors import Malformed, NotFound
from domain.record import verify as verifier
from domain.record.checkpoints import KEY_NAME, VerifierKey
from domain.record.receipts import Receipt
from domain.rulesets import find_ruleset
from scenarios.files import read_text
from service.cli.terminal import print_json, print_table, say, text
from service.keyring import Keyring
from service.settings import Settings

_EXIT_STATUS = {"verified": 0, "failed": 1, "incomplete": 3}
_STYLES = {"verified": "green", "passed": "green", "failed": "red", "incomplete": "yellow"}


def verify(arguments: Namespace) -> int:
    key = _key(arguments.key) if arguments.key else None
    own = None if key else Keyring.read(Settings.from_environment().key_file)
    receipts = [receipt for name in arguments.receipt for receipt in _receipts(Path(name))]
    try:
        file = Path(arguments.file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise NotFound(f"Can't read {arguments.file}: {error.strerror}.") from None
    with file:
        own_key = own.signer.verifier if own else None
        audit = verifier.verify(file, find_ruleset, key=key, own_key=own_key, receipts=receipts)
    if arguments.json:
        print_json(audit)
    else:
        rows = ((c.name, text(c.result, _STYLES[c.result]), c.detail) for c in audit.checks)
        print_table(("Check", "Result", ""), rows)
        bad = f" The first bad event is {audit.first_bad_event}." if audit.first_bad_event else ""
        say(f"\nGame {audit.game}: {audit.verdict}.{bad}", f"bold {_STYLES[audit.verdict]}")
    return _EXIT_STATUS[audit.verdict]


def _key(given: str) -> VerifierKey:
    is_a_file = not given.startswith(f"{KEY_NAME}+") and Path(given).is_file()
    return VerifierKey.parse(read_text(Path(given)) if is_a_file else given)


def _receipts(path: Path) -> Iterator[Receipt]:
    """A file of receipts, lists of them, or whole replies to commands, one after another."""
    rest, decoder = read_text(path).strip(), json.JSONDecoder()
    try:
        while True:
            value, end = decoder.raw_decode(rest)
            for each in value if isinstance(value, list) else [value]:
                is_a_reply = isinstance(each, dict) and "receipt" in each
                yield Receipt.model_validate(each["receipt"] if is_a_reply else each)
            if not (rest := rest[end:].lstrip()):
                return
    except ValidationError as error:
        raise Malformed(f"{path} does not hold receipts. {Malformed.because(error)}") from None
    except (ValueError, RecursionError):
        raise Malformed(f"{path} does not hold receipts: it is not JSON.") from None
