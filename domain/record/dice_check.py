"""Checks each die and card against its seed. It needs no rules."""

from collections import Counter
from typing import Any

from domain.record import dice
from domain.record.device_check import shared_keys
from domain.record.reading import Flaw, RecordFile, quoted
from domain.record.survey import Survey


def open_seeds(survey: Survey, seeds: list[bytes]) -> dict[int, bytes]:
    """The draw key of each seed that has been opened, by the event that committed it."""
    by_commitment = {dice.commitment(seed): seed for seed in seeds}
    if not set(by_commitment).issubset(survey.commitments.values()):
        raise Flaw("The record opens a seed that it never committed to.")
    return {
        n: dice.draw_key(by_commitment[commitment], survey.entropy if n == 1 else [])
        for n, commitment in survey.commitments.items()
        if commitment in by_commitment
    }


def check_draws(record: RecordFile, survey: Survey, keys: dict[int, bytes]) -> Counter[str]:
    """Counts the rolls and draws that are `verified`, `shared`, `attested` and `sealed`."""
    tally, shared = Counter[str](), shared_keys(record, survey)
    for n in survey.draws:
        event = record.event(n) or {}
        seed = event["data"].get("seed", 0)
        if revealed := event["data"].get("shared"):
            # The secret was revealed by the command that rolled it, or the odds were not locked.
            if (
                type(revealed) is not int
                or revealed not in shared
                or revealed != event["cause"] + 1
            ):
                raise Flaw(f"Event {n} names shared dice that its command did not reveal.", n)
            _check_draw(event, shared[revealed], n)
            tally["shared"] += 1
        elif seed is None:
            tally["attested"] += 1
        elif type(seed) is not int or seed not in survey.commitments or seed > n:
            raise Flaw(
                f"Event {n} names a seed that had not been committed to.",
                n,
                expected=f"one of the seeds {[at for at in survey.commitments if at < n]}",
                found=quoted(seed),
            )
        elif seed in keys:
            _check_draw(event, keys[seed], n)
            tally["verified"] += 1
        else:
            tally["sealed"] += 1
    return tally


def _check_draw(event: dict[str, Any], key: bytes, n: int) -> None:
    match event["type"], event["data"]:
        case "DiceRolled", {
            "stream": str(stream),
            "first": int(first),
            "sides": int(sides),
            "faces": list(faces),
        } if sides > 0 and "total" not in event["data"]:
            due = [dice.draw(key, stream, first + i) % sides + 1 for i in range(len(faces))]
            _compare("dice", due, faces, n)
        case "CardDrawn", {
            "stream": str(stream),
            "first": int(first),
            "card": card,
            "remaining": [_, *_] as remaining,
        }:
            _compare("card", remaining[dice.draw(key, stream, first) % len(remaining)], card, n)
        case _:
            raise Flaw(
                f"Event {n} does not say what was drawn, or from which stream.",
                n,
                expected="a roll or a draw",
                found=quoted(event["data"]),
            )


def _compare(what: str, due: Any, shown: Any, n: int) -> None:
    if shown != due:
        expected, found = quoted(due), quoted(shown)
        message = f"Event {n} shows the {what} {found}, but the seed gives {expected}."
        raise Flaw(message, n, expected=expected, found=found)
