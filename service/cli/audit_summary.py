"""An audit, as the terminal shows it."""

from rich.text import Text

from domain.record.findings import Audit
from projections.reports.audit_summary import senders_and_odds
from service.cli.terminal import print_document, print_table, say, text

_STYLES = {"verified": "green", "passed": "green", "failed": "red", "incomplete": "yellow"}


def styled(result: str) -> Text:
    return text(result, _STYLES[result])


def print_summary(audit: Audit) -> None:
    """The verdict comes last, where the eye rests."""
    _print_interventions(audit)
    print_document(list(senders_and_odds(audit)))
    say("")
    _print_dice(audit)
    say("These rest on somebody's word", "bold")
    print_table(("", ""), (("-", limit) for limit in audit.not_proved))
    say("")
    print_table(
        ("Check", "Result", ""), ((c.name, styled(c.result), c.detail) for c in audit.checks)
    )
    say("")
    if audit.root:
        say(f"Key:  {audit.key}")
        say(f"Root: {audit.root}")
    say(f"Game {audit.game}: {audit.verdict}.", f"bold {_STYLES[audit.verdict]}")
    if audit.first_bad_event:
        say(f"The first bad event is {audit.first_bad_event}.", "bold red")
        say(f"  Expected: {audit.expected}")
        say(f"  Found:    {audit.found}")


def _print_interventions(audit: Audit) -> None:
    if not audit.seats:
        say("As far as this copy shows, no person or bot stepped in.")
        say("")
    for seat, interventions in audit.seats.items():
        say(f"Seat {seat}", "bold")
        rows = (
            (each.events[0], each.kind, each.detail + (f" ({each.person})" if each.person else ""))
            for each in interventions
        )
        print_table(("Event", "What", ""), rows)
        say("")


def _print_dice(audit: Audit) -> None:
    if audit.dice:
        rows = (
            (fit.name, f"{fit.dice:,}", " ".join(map(str, fit.counts)), fit.reading)
            for fit in audit.dice
        )
        print_table(("Dice", "Rolled", "Of each face", "Goodness of fit"), rows)
        say("")
