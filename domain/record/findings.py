"""What an audit says."""

from collections.abc import Iterable
from typing import Literal

from domain.record.fairness import Fit
from domain.record.interventions import Intervention
from domain.record.reliance import Sender
from domain.record.swings import Swing
from domain.values import Model

Verdict = Literal["verified", "failed", "incomplete"]


class Check(Model):
    name: str
    result: Literal["passed", "failed", "incomplete"]
    detail: str
    event: int | None = None
    expected: str | None = None
    found: str | None = None


def verdict_of(checks: Iterable[Check]) -> Verdict:
    results = {check.result for check in checks}
    return (
        "failed" if "failed" in results else "incomplete" if "incomplete" in results else "verified"
    )


class Audit(Model):
    """`expected` and `found` are about the first bad event.

    `key` and `root` are the record's own. Every seat's copy of a game has the same root.
    """

    verdict: Verdict
    first_bad_event: int | None
    expected: str | None
    found: str | None
    game: str
    key: str
    root: str | None = None
    events: int
    checks: tuple[Check, ...]
    seats: dict[str, tuple[Intervention, ...]] = {}
    dice: tuple[Fit, ...] = ()
    senders: dict[str, Sender] = {}
    swings: tuple[Swing, ...] = ()
    not_proved: tuple[str, ...] = ()

    @classmethod
    def of(cls, checks: tuple[Check, ...], **about: object) -> "Audit":
        # Of two checks that name one event, the later says more about it.
        naming = (check for check in reversed(checks) if check.event)
        first = min(naming, key=lambda check: check.event or 0, default=None)
        fault = {
            "first_bad_event": first and first.event,
            "expected": first and first.expected,
            "found": first and first.found,
        }
        return cls.model_validate(about | fault | {"verdict": verdict_of(checks), "checks": checks})

    @property
    def shortfall(self) -> str:
        """What stands in the way of `verified`."""
        worst = "failed" if self.verdict == "failed" else "incomplete"
        return " ".join(check.detail for check in self.checks if check.result == worst)
