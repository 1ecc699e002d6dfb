"""`verify`. Given a file, it opens no store and needs no network."""

import re
import shutil
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from domain.errors import Malformed, NotFound
from domain.record import verify as verifier
from domain.record.checkpoints import KEY_NAME, VerifierKey
from domain.record.findings import Audit, Verdict
from domain.record.receipts import Receipt, read_receipts
from domain.rulesets import find_ruleset
from scenarios.formats.files import read_text
from service.cli.audit_summary import print_summary, styled
from service.cli.terminal import print_json, print_table, say
from service.settings import Settings
from service.store.keyring import Keyring

_EXIT_STATUS: dict[Verdict, int] = {"failed": 1, "incomplete": 3, "verified": 0}
"""Worst first."""


def verify(arguments: Namespace) -> int:
    if arguments.all:
        return _verify_all(arguments)
    key = given_key(arguments.key)
    receipts = [r for name in arguments.receipt for r in read_receipts(read_text(Path(name)), name)]
    if re.fullmatch("[0-9a-fA-F]{1,16}", arguments.file) and not Path(arguments.file).exists():
        audit = _verify_stored(arguments.file.lower(), key, receipts)
    else:
        own = None if key else Keyring.read(Settings.from_environment().key_file)
        own_key = own.signer.verifier if own else None
        with opened(arguments.file) as file:
            audit = verifier.verify(file, find_ruleset, key=key, own_key=own_key, receipts=receipts)
    if arguments.json:
        print_json(audit)
    else:
        print_summary(audit)
    return _EXIT_STATUS[audit.verdict]


def _verify_stored(prefix: str, key: VerifierKey | None, receipts: Sequence[Receipt]) -> Audit:
    from service.application import Whitecell  # Slow to import, and of no use for a file.

    with Whitecell(Settings.from_environment()) as app:
        games = app.auditing.stored_games()
        found = [game for game in games if game.startswith(prefix)]
        if not found:
            raise NotFound(f"There is no file or stored game '{prefix}'.")
        if len(found) > 1:
            raise Malformed(f"'{prefix}' could be any of {', '.join(found[:5])}. Give more of it.")
        return app.auditing.stored(found[0], key, receipts)


def _verify_all(arguments: Namespace) -> int:
    from service.application import Whitecell

    if arguments.key or arguments.receipt:
        raise Malformed("--key and --receipt are for one game, so they don't go with --all.")
    with Whitecell(Settings.from_environment()) as app:
        games = [
            audit.model_dump(include={"game", "verdict", "events", "first_bad_event"})
            | {"detail": audit.shortfall}
            for audit in app.auditing.every_stored()
        ]
    verdicts = [game["verdict"] for game in games]
    worst: Verdict = next((each for each in _EXIT_STATUS if each in verdicts), "verified")
    if arguments.json:
        print_json({"verdict": worst, "games": games})
    elif games:
        rows = ((game["game"], styled(game["verdict"]), game["detail"]) for game in games)
        print_table(("Game", "Verdict", ""), rows)
        counts = (f"{verdicts.count(each):,} {each}" for each in _EXIT_STATUS if each in verdicts)
        say(f"\n{', '.join(counts)}. `whitecell verify GAME` gives one in full.")
    else:
        say("There are no stored games.")
    return _EXIT_STATUS[worst]


def given_key(given: str | None) -> VerifierKey | None:
    if given is None:
        return None
    is_a_file = not given.strip().startswith(f"{KEY_NAME}+") and Path(given).is_file()
    return VerifierKey.parse(read_text(Path(given)) if is_a_file else given)


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """A record is read twice, so one that comes down a pipe is kept."""
    try:
        file = Path(name).open("rb")  # noqa: SIM115
    except OSError as error:
        raise NotFound(f"Can't read {name}: {error.strerror}.") from None
    with file:
        if file.seekable():
            yield file
        else:
            with copied(file) as copy:
                yield copy


@contextmanager
def copied(file: BinaryIO) -> Iterator[BinaryIO]:
    with TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        yield copy
