"""Checks that a game is in its installation's register, and who has witnessed that."""

from collections.abc import Sequence

from domain.errors import Malformed
from domain.record.cosignatures import WitnessKey
from domain.record.reading import CannotRun, Flaw, RecordFile
from domain.record.register import Attestation, WholeRegister, entries_in, holds
from domain.record.survey import Survey


def check_registered(record: RecordFile, survey: Survey, whole: WholeRegister | None) -> str:
    attestations = _attestations(record)
    try:
        checkpoints = [each.opened(record.key) for each in attestations]
        log = whole.opened(record.key) if whole else None
    except (Malformed, ValueError) as refusal:
        raise Flaw(str(refusal)) from None
    entries = entries_in(attestations, record.game)
    if "started" not in entries or (survey.ended and "ended" not in entries):
        raise CannotRun("Nothing shows that the game is in a register, so others may be missing.")
    roots = survey.roots_at({entry.size for entry in entries.values()})
    if not all(entry.covers(entry.size, roots.get(entry.size)) for entry in entries.values()):
        raise Flaw("The register has another history of this game.")
    late = " It was entered afterwards, when the register was made." * entries["started"].late
    if not (whole and log):
        return f"The game is in the host's register.{late}"
    if not all(holds(log, each) for each in checkpoints):
        raise Flaw("The register that you gave leaves out or changes what this record's held.")
    endings = {
        each.root for each in whole.entries if (each.game, each.kind) == (record.game, "ended")
    }
    if len(endings) > 1:
        raise Flaw("The register has more than one ending of this game.")
    plays = whole.plays(entries["started"].scenario)
    return f"It is one of {len(plays):,} plays and branches of its scenario in the register.{late}"


def check_witnessed(record: RecordFile, witnesses: Sequence[WitnessKey]) -> str:
    """`check_registered` has tried each proof."""
    attestations = _attestations(record)
    entries = entries_in(attestations, record.game)
    for witness in witnesses:
        cosigned = [each for each in attestations if witness.line_in(each.checkpoint)]
        if not cosigned or entries_in(cosigned, record.game) != entries:
            raise CannotRun(
                f"{witness.name} has not cosigned a register with all this game's entries."
            )
    return f"Cosigned by {', '.join(witness.name for witness in witnesses)}."


def _attestations(record: RecordFile) -> Sequence[Attestation]:
    return record.trailer.register if record.trailer else ()
