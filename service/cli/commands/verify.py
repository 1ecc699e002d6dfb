"""Check a record, a study's replication bundle, or a stored game.

Given a file, it opens no store and needs no network.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, BinaryIO, TypedDict

from typer import Argument, Option

from domain.errors import Malformed
from domain.record import verify as verifier
from domain.record.checkpoints import VerifierKey
from domain.record.cosignatures import WitnessKey
from domain.record.findings import Audit, Verdict
from domain.record.receipts import Receipt, read_receipts
from domain.record.register import WholeRegister
from domain.rulesets import find_ruleset
from projections.documents.blocks import Block
from projections.documents.html import as_html_file
from projections.reports.audit_summary import describe_audit
from scenarios.formats.files import read_text
from service.cli.audit_summary import print_summary, styled
from service.cli.files import given_key, opened, read_register, replacing
from service.cli.options import Key, Witnesses, could_be_an_id
from service.cli.terminal import print_document, print_table, printed_json, say
from service.games.bundles import STUDY_IN_A_BUNDLE, holds, unbundled
from service.settings import Settings
from service.store.keyring import Keyring

_EXIT_STATUS: dict[Verdict, int] = {"failed": 1, "incomplete": 3, "verified": 0}
"""Worst first."""


class _Trusted(TypedDict):
    """What the auditor has from elsewhere than the file."""

    key: VerifierKey | None
    own_key: VerifierKey | None
    register: WholeRegister | None
    witnesses: list[WitnessKey]


def command(
    name: Annotated[str | None, Argument(metavar="FILE|GAME", help="A record, or an id.")] = None,
    every: Annotated[bool, Option("--all", help="Check every stored game.")] = False,
    key: Key = None,
    receipt: Annotated[list[str] | None, Option(metavar="FILE", help="May be repeated.")] = None,
    register: Annotated[str | None, Option(metavar="FILE", help="The host's register.")] = None,
    witness: Witnesses = None,
    out: Annotated[
        str | None, Option(metavar="FILE", help="A summary to sign: .html or .docx.")
    ] = None,
) -> int:
    if every == (name is not None):
        raise Malformed("Give a record's file, a game's id, or --all.")
    is_stored = name is None or (could_be_an_id(name) and not Path(name).exists())
    if is_stored and (register or witness):
        raise Malformed("--register and --witness go with a record's file.")
    if name is None:
        if key or receipt or out:
            raise Malformed("--key, --receipt and --out are for one game, and not for --all.")
        return _verify_all()
    signer = given_key(key)
    receipts = [r for file in receipt or () for r in read_receipts(read_text(Path(file)), file)]
    if is_stored:
        audit = _verify_stored(name.lower(), signer, receipts)
    else:
        own = None if key else Keyring.read(Settings.from_environment().key_file)
        own_key = own.signer.verifier if own else None
        trusted = _Trusted(
            key=signer,
            own_key=own_key,
            register=read_register(register) if register else None,
            witnesses=[WitnessKey.parse(each.partition("@")[0]) for each in witness or ()],
        )
        with opened(name) as bundle:
            if holds(bundle, STUDY_IN_A_BUNDLE):
                return _verify_study(bundle, trusted, receipts, out)
            with unbundled(bundle) as (file, _):
                audit = verifier.verify(file, find_ruleset, receipts=receipts, **trusted)
    if out:
        _save(f"Audit of game {audit.game}", describe_audit(audit), out)
    if not printed_json(audit):
        print_summary(audit)
    return _EXIT_STATUS[audit.verdict]


def _verify_study(
    bundle: BinaryIO, trusted: _Trusted, receipts: Sequence[Receipt], out: str | None
) -> int:
    from service.studies.verifying import describe, verify_study  # It is slow to import.

    if receipts:
        raise Malformed("A receipt is of one game. Take its record out of the bundle to check it.")
    audit = verify_study(bundle, **trusted)
    if out:
        _save(f"Audit of study {audit.study}", describe(audit), out)
    if not printed_json(audit):
        print_document(describe(audit))
    return _EXIT_STATUS[audit.verdict]


def _save(title: str, document: Iterable[Block], out: str) -> None:
    from projections.documents.word import as_docx  # It is slow to import.

    write = as_docx if out.lower().endswith(".docx") else as_html_file
    with replacing(out, ".html", ".htm", ".docx") as file:
        file.write(write(title, list(document)))


def _verify_stored(prefix: str, key: VerifierKey | None, receipts: Sequence[Receipt]) -> Audit:
    from service.application import Whitecell, one_of  # Slow to import, and of no use for a file.

    with Whitecell(Settings.from_environment()) as app:
        game = one_of(app.auditing.stored_games(), prefix, "file or stored game")
        return app.auditing.stored(game, key, receipts)


def _verify_all() -> int:
    from service.application import Whitecell

    with Whitecell(Settings.from_environment()) as app:
        games = [
            audit.model_dump(include={"game", "verdict", "events", "first_bad_event"})
            | {"detail": audit.shortfall}
            for audit in app.auditing.every_stored()
        ]
    verdicts = [game["verdict"] for game in games]
    worst: Verdict = next((each for each in _EXIT_STATUS if each in verdicts), "verified")
    if printed_json({"verdict": worst, "games": games}):
        return _EXIT_STATUS[worst]
    if games:
        rows = ((game["game"], styled(game["verdict"]), game["detail"]) for game in games)
        print_table(("Game", "Verdict", ""), rows)
        counts = (f"{verdicts.count(each):,} {each}" for each in _EXIT_STATUS if each in verdicts)
        say(f"\n{', '.join(counts)}. `whitecell verify GAME` gives one in full.")
    else:
        say("There are no stored games.")
    return _EXIT_STATUS[worst]
