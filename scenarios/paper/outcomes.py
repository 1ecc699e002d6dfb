"""An outcome as a scribe writes it."""

import re

from domain.errors import shortened
from domain.mechanics.argument_methods import BANDS, is_success
from scenarios.formats.cells import Cell
from scenarios.formats.names import id_from

FALLS_SHORT = "falls-short"
UNOPPOSED = "unopposed"

_WORDS = {
    "success": "succeeded successful succeeds pass passed won yes y s true 1 ✓ ✔ ✅",
    "failure": f"fail failed fails unsuccessful lost no n f false 0 ✗ ✘ ❌ {FALLS_SHORT}",
    UNOPPOSED: (
        "unopposed uncontested automatic auto auto-success automatic-success unopposed-success"
        " success-unopposed no-objection no-objections no-roll-needed"
    ),
}
_OUTCOMES = {band: band for band in BANDS} | {
    word: outcome for outcome, words in _WORDS.items() for word in words.split()
}
_QUALIFIED = re.compile(
    r"(?i)(?:(?:partial|partly|limited|marginal|narrow|minor|qualified|mixed|bare|costly|critical"
    r"|total|complete|full|clear|decisive|great|dismal|catastrophic|spectacular|auto|automatic)"
    r"(?:ly)?[- ])?(?P<outcome>[^\W\d][\w ]*?)(?: ?[-–—:,;(].*| with .*| but .*)?[.!]?",
    re.DOTALL,
)


def outcome_in(cell: Cell) -> tuple[str | None, str]:
    """A band or `UNOPPOSED`, if it is one, with the scribe's own words if they say more."""
    plain = cell.text.removesuffix("\N{VARIATION SELECTOR-16}")
    word = plain if cell.is_number else id_from(plain) or plain
    if found := _OUTCOMES.get(word):
        return found, cell.text if "?" in cell.text else ""
    qualified = _QUALIFIED.fullmatch("partial success" if word == "partial" else cell.text[:300])
    return qualified and _OUTCOMES.get(id_from(qualified["outcome"])), cell.text


def read_outcome(cell: Cell, succeeded: Cell) -> tuple[str | None, str]:
    """`succeeded` is a column of yes and no, which some logs have as well."""
    outcome, as_written = outcome_in(cell) if cell.says_something else (None, "")
    if succeeded.says_something:
        if outcome and succeeded.yes_or_no() != (outcome == UNOPPOSED or is_success(outcome)):
            raise succeeded.refusal(f"This contradicts the outcome, '{shortened(cell.text)}'.")
        outcome = outcome or ("success" if succeeded.yes_or_no() else "failure")
    if as_written and not outcome:
        hint = f"Choose from {', '.join(BANDS).replace('-', ' ')}."
        raise cell.refusal(f"'{shortened(cell.text)}' is not an outcome. {hint}")
    return outcome, as_written
