"""Checks what the devices put their keys to: commands, and numbers for shared dice."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from domain import events as e
from domain.digests import key_id
from domain.engine.commands.trust import opens
from domain.errors import Malformed, Refusal
from domain.record import dice, signatures
from domain.record.reading import Flaw, RecordFile
from domain.record.signatures import Statement
from domain.record.survey import Survey
from domain.session.keys import Keys, fold_keys

H = TypeVar("H", bound=e.Payload)


def check_commands(record: RecordFile, survey: Survey) -> int:
    """Counts those that are signed. A copy with events hidden has gaps in its keys' chains."""
    statements = {}
    for n in survey.signed:
        with _blaming(n):
            signed = _read(record, n, e.CommandGiven).signed
            statements[n] = Statement.of(signed.statement if signed else "")
    roots = survey.roots_at({each.size for each in statements.values()})
    keys: Keys = {}
    for n in sorted([*survey.enrolments, *statements]):
        with _blaming(n):
            if n not in statements:
                keys = fold_keys(keys, _enrolment(record, n, keys))
                continue
            given, statement = _read(record, n, e.CommandGiven), statements[n]
            assert given.signed
            key = signatures.key_of(
                keys, given.signed.key, given.entered_by or given.seat, given.member
            )
            seen = b64encode(roots[statement.size]).decode() if statement.size < n else None
            signatures.check_signed(
                given.signed, statement, survey.game_at(n), key, {statement.size: seen}.get
            )
            signatures.check_recorded(statement.as_command({}), given.input)
            if not survey.redacted:
                signatures.check_chained(statement, key)
            keys = fold_keys(keys, given)
    return len(statements)


def shared_keys(record: RecordFile, survey: Survey) -> dict[int, bytes]:
    """The draw key of each `DiceRevealed`, by its number."""
    keys: Keys = {}
    draw_keys, shown = {}, Counter[str]()
    for n in sorted([*survey.enrolments, *survey.reveals]):
        with _blaming(n):
            if n in survey.enrolments:
                keys = fold_keys(keys, _enrolment(record, n, keys))
                continue
            revealed = _read(record, n, e.DiceRevealed)
            if not 0 < revealed.call < n or not opens(
                revealed, called := _read(record, revealed.call, e.DiceCalled)
            ):
                raise Malformed("These are not the secret and the numbers that were called.")
            if not all(
                signatures.is_pledged(each, survey.game_at(n), keys) for each in called.pledges
            ):
                raise Malformed("A number was not pledged by the device that it is put down to.")
            shown.update(numbers := list(filter(None, revealed.numbers)))
            if any(shown[number] > 1 for number in numbers):
                raise Malformed("A number that the host already knew was used again.")
            draw_keys[n] = dice.shared_key(revealed)
    return draw_keys


def _enrolment(record: RecordFile, n: int, keys: Keys) -> e.KeyEnrolled:
    enrolled = _read(record, n, e.KeyEnrolled)
    if enrolled.key != key_id(enrolled.public) or enrolled.key in keys:
        raise Malformed("It is not a new key under its own id.")
    return enrolled


def _read(record: RecordFile, n: int, kind: type[H]) -> H:
    event = record.event(n)
    if event is None or event["type"] != kind.__name__:
        raise Malformed(f"Event {n} should be {kind.__name__}.")
    return kind.model_validate(event["data"])


@contextmanager
def _blaming(n: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Flaw(f"Event {n} does not hold. {refusal}", n) from None
    except ValueError:
        raise Flaw(f"Event {n} is not well formed.", n) from None
