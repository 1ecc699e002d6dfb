"""An audit as a document, for its auditor to sign."""

from collections.abc import Iterator
from statistics import fmean

from domain.record.findings import Audit
from projections.documents import blocks as b


def describe_audit(audit: Audit) -> Iterator[b.Block]:
    yield b.Heading(f"Audit of game {audit.game}", 1)
    yield b.Paragraph(
        audit.shortfall or "Every check ran and passed.", "lead", f"{audit.verdict.capitalize()}."
    )
    yield b.Paragraph(f"Key: {audit.key}\nRoot: {audit.root}\nEvents: {audit.events}", "code")
    yield b.Heading("What was proved")
    yield b.Grid(
        ("Check", "Result", "Detail"), [(c.name, c.result, c.detail) for c in audit.checks]
    )
    yield b.Heading("What rests on somebody's word")
    yield b.Bullets(audit.not_proved)
    yield from senders_and_odds(audit)
    for seat, interventions in audit.seats.items():
        yield b.Heading(f"Where {seat} stepped in")
        rows = [
            (each.events[0], each.kind, each.detail, each.person or "") for each in interventions
        ]
        yield b.Grid(("Event", "What", "Detail", "Who"), rows)
    if audit.dice:
        yield b.Heading("How the dice fell")
        yield b.Grid(
            ("Dice", "Rolled", "Fit"), [(fit.name, fit.dice, fit.reading) for fit in audit.dice]
        )
    yield b.Heading("The auditor")
    for line in ("Name", "Date", "Signature"):
        yield b.Paragraph("_" * 40, lead_in=f"{line}:")


def senders_and_odds(audit: Audit) -> Iterator[b.Block]:
    if audit.senders:
        yield b.Heading("Who sent the commands")
        yield b.Grid(
            ("Seat", "Signed", "Unsigned", "By control", "By bots", "Keys"),
            [
                (
                    seat,
                    s.signed,
                    s.unsigned,
                    s.entered_by_control,
                    s.by_bots,
                    " ".join(k[:8] for k in s.keys),
                )
                for seat, s in audit.senders.items()
            ],
        )
    for seat in sorted({each.seat for each in audit.swings}):
        swings = [each for each in audit.swings if each.seat == seat]
        yield b.Heading(f"How the umpire moved the odds for {seat}")
        points = [each.points for each in swings if each.points is not None]
        if points:
            yield b.Paragraph(
                f"On average {_signed(round(fmean(points)))} points, over {len(points)} rolls."
            )
        rows = [(each.event, each.detail, _signed(each.points)) for each in swings]
        yield b.Grid(("Event", "Judgement", "Points"), rows)


def _signed(points: int | None) -> str:
    return "" if points is None else f"{points:+}" if points else "0"
