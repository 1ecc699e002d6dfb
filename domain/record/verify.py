"""Checks a record without trusting whoever made it."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

from domain.errors import Malformed, shortened
from domain.people import name_of
from domain.record.checkpoints import VerifierKey
from domain.record.cosignatures import WitnessKey
from domain.record.device_check import check_commands
from domain.record.dice_check import check_draws, open_seeds
from domain.record.findings import Audit, Check
from domain.record.reading import CannotRun, Flaw, RecordFile, Trailer
from domain.record.receipt_check import check_promises, marks_for
from domain.record.receipts import Promise, Receipt
from domain.record.register import WholeRegister
from domain.record.register_check import check_registered, check_witnessed
from domain.record.replay_check import FindRuleset, Replay, UnknownRules
from domain.record.survey import Survey


def verify(
    file: BinaryIO,
    find_ruleset: FindRuleset,
    *,
    key: VerifierKey | None = None,
    own_key: VerifierKey | None = None,
    receipts: Sequence[Receipt] = (),
    register: WholeRegister | None = None,
    witnesses: Sequence[WitnessKey] = (),
) -> Audit:
    """The record must be signed with `key`, if one is given. Otherwise `own_key` will do."""
    record = RecordFile(file)
    auditor = _Auditor(record, receipts)
    is_registered = record.version > 1 or bool(register or witnesses)
    wanted: dict[str, Callable[[], str] | None] = {
        "format": auditor.format,
        "leaves": auditor.leaves,
        "signature": auditor.signature,
        "key": partial(auditor.key, key, own_key),
        "receipts": auditor.receipts,
        "commands": auditor.commands if auditor.has_devices else None,
        "dice": auditor.dice,
        "replay": partial(auditor.replay, find_ruleset),
        "register": partial(auditor.register, register) if is_registered else None,
        "witnesses": partial(check_witnessed, record, witnesses) if witnesses else None,
        "completeness": auditor.completeness,
    }
    checks = tuple(run_check(name, check) for name, check in wanted.items() if check)
    return Audit.of(checks, game=record.game, key=str(record.key), **auditor.summary(checks))


def run_check(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name=name, result="passed", detail=check())
    except Flaw as flaw:
        return Check(
            name=name,
            result="failed",
            detail=str(flaw),
            event=flaw.event,
            expected=flaw.expected,
            found=flaw.found,
        )
    except CannotRun as reason:
        return Check(name=name, result="incomplete", detail=str(reason))


class _Auditor:
    """Each check gives a sentence if it passes, and raises if it doesn't."""

    def __init__(self, record: RecordFile, receipts: Sequence[Receipt]) -> None:
        self._record = record
        self._promises: list[Promise] = []
        self._void_receipt: Flaw | None = None
        for number, receipt in enumerate(receipts, start=1):
            try:
                self._promises.append(receipt.open(record.key, record.game))
            except Malformed as refusal:
                self._void_receipt = Flaw(f"Receipt {number} does not hold. {refusal}")
        self._survey = Survey(record, marks_for(self._promises))
        self._draw_keys: dict[int, bytes] = {}

    def summary(self, checks: Sequence[Check]) -> dict[str, Any]:
        record, survey = self._record, self._survey
        seats = survey.interventions.by_seat(lambda n: (record.event(n) or {})["data"])
        passed = [check.name for check in checks if check.result == "passed"]
        people = record.trailer.people if record.trailer else {}
        for each in chain.from_iterable(seats.values()):
            each.person = each.person and name_of(each.person, people)
        return {
            "events": record.size,
            "root": record.trailer and b64encode(record.trailer.checkpoint.root).decode(),
            "seats": seats,
            "dice": survey.tally.fits(),
            "senders": survey.reliance.senders(),
            "swings": survey.swings.found,
            "not_proved": [*survey.reliance.on_somebodys_word(passed)],
        }

    @property
    def _trailer(self) -> Trailer:
        if self._record.trailer is None:
            raise CannotRun("The file could not be read as far as its checkpoint.")
        return self._record.trailer

    def format(self) -> str:
        if self._survey.format_flaw:
            raise self._survey.format_flaw
        return f"{self._record.size:,} events, in order."

    def leaves(self) -> str:
        if self._survey.leaf_flaw:
            raise self._survey.leaf_flaw
        return "Every event shown matches its leaf."

    def signature(self) -> str:
        checkpoint, tree = self._trailer.checkpoint, self._survey.tree
        if not self._record.key.has_signed(self._trailer.note):
            raise Flaw("The checkpoint was not signed with the key in the header.")
        named = [checkpoint.game, *list(self._survey.games.values())[-1:]]
        if any(game != self._record.game for game in named):
            raise Flaw("The header, the events and the checkpoint do not name the same game.")
        if checkpoint.size != tree.size:
            raise Flaw(
                f"The checkpoint covers {checkpoint.size} events. The file has {tree.size}.",
                min(checkpoint.size, tree.size) + 1,
                expected=f"{checkpoint.size} events",
                found=f"{tree.size} events",
            )
        if checkpoint.root != tree.root:
            raise Flaw("The leaves do not give the root that was signed.")
        return "The checkpoint is signed, and covers exactly these events."

    def key(self, given: VerifierKey | None, own: VerifierKey | None) -> str:
        signer = self._record.key
        if given and given != signer:
            raise Flaw(f"The record was signed with another key: {shortened(str(signer), 200)}")
        if given:
            return "Signed with the key that you gave."
        if own == signer:
            return "Signed with this installation's own key."
        raise CannotRun("Nothing says who signed this. Give the host's verifier key (--key).")

    def receipts(self) -> str:
        check_promises(self._promises, self._survey)
        if self._void_receipt:
            raise self._void_receipt
        if not self._promises:
            return "None were given."
        covered = min(max(promise.checkpoint.size for promise in self._promises), self._record.size)
        honoured = f"{len(self._promises):,} honoured, covering the first {covered:,} events."
        if unsigned := sum(not promise.is_signed for promise in self._promises):
            honoured += f" {unsigned:,} of them are an ancestor's, under a key that is not known."
        return honoured

    @property
    def has_devices(self) -> bool:
        return bool(self._survey.enrolments or self._survey.signed)

    def commands(self) -> str:
        signed, keys = check_commands(self._record, self._survey), len(self._survey.enrolments)
        return (
            f"{signed:,} are signed, with {keys:,} devices' keys, on the history that came before."
        )

    def register(self, whole: WholeRegister | None) -> str:
        return check_registered(self._record, self._survey, whole)

    def dice(self) -> str:
        keys = self._draw_keys = open_seeds(self._survey, self._trailer.seeds)
        tally = check_draws(self._record, self._survey, keys)
        if len(keys) < len(self._survey.commitments):
            raise CannotRun(
                f"A seed is sealed, so {tally['sealed']} rolls and draws are unchecked."
            )
        entered = f" {tally['attested']} were entered by a person: attested, not verified."
        shared = f" {tally['shared']} follow from shared secrets and numbers."
        seeded = f"{tally['verified']} rolls and draws follow from the seed."
        return seeded + shared * bool(tally["shared"]) + entered * bool(tally["attested"])

    def replay(self, find_ruleset: FindRuleset) -> str:
        if self._survey.redacted or self._record.trailer is None:
            raise CannotRun("The rules can only be replayed over a whole record.")
        replay = Replay(self._record, self._survey.retraction_targets, self._draw_keys)
        try:
            replay.run(find_ruleset)
        except UnknownRules as rules:
            raise CannotRun(f"This installation lacks the rules {rules}.") from None
        except Flaw as flaw:
            if self._survey.leaf_flaw and not replay.commands:
                # The set-up reads ahead, so the leaves know better which event is to blame.
                flaw.event = None
            raise
        return f"The rules give every event again from the {replay.commands:,} commands."

    def completeness(self) -> str:
        if self._survey.redacted:
            raise CannotRun(f"{self._survey.redacted:,} events are hidden from this copy.")
        if not self._survey.ended:
            raise CannotRun("The game has not ended.")
        return "The game has ended, and no event is hidden."
