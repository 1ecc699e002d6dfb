"""Changes to tracks as people write them, such as `Tension +1; Support = 4`."""

import re
from typing import NamedTuple

from domain.errors import shortened
from scenarios.formats.cells import Cell, in_figures

_NUMBER = r"[-+−–] ?\d{1,9}"
_VALUE = r"[-−]?\d{1,9}"
_FORMS = (
    re.compile(rf"(?P<track>.+?)[:\s]+{_VALUE} ?(?:->|→|to) ?(?P<to>{_VALUE})"),
    re.compile(rf"(?P<track>.+?) ?= ?(?P<to>{_VALUE})"),
    re.compile(rf"(?P<track>.+?)[:\s]*\(?(?P<by>{_NUMBER})\)?"),
    re.compile(rf"(?P<by>{_NUMBER}) (?:to |on )?(?P<track>.+)"),
)
_IN_WORDS = {
    re.compile(rf"(?i)(?:^(?:{verbs}) (.+) by |(.+) (?:{adverbs})(?: by)? ?)(\d+)$"): sign
    for sign, verbs, adverbs in (
        ("+", "raise|increase", "up|rises|increases|↑"),
        ("-", "lower|reduce|decrease", "down|falls|drops|decreases|↓"),
    )
}
_BETWEEN = re.compile(r"[,;\n]| / |(?<=\d)\. |(?<=\d) (?:and|&) ")
_MORE_THAN_ONE = re.compile(rf"(^|\s){_NUMBER}|=|->|→")
_A_RANGE = re.compile(r"\s\d+[-−–]\d+$")


class TrackChange(NamedTuple):
    track: Cell
    by: int | None
    to: int | None


def track_changes(cell: Cell) -> list[TrackChange]:
    clauses = (clause.strip(" .") for clause in _BETWEEN.split(cell.text))
    return [_change(clause, cell) for clause in clauses if clause]


def _change(clause: str, cell: Cell) -> TrackChange:
    text = clause if len(clause) <= 300 else ""
    if not re.search("[0-9]", text):  # Otherwise a word such as One is part of the track's name.
        text = in_figures(text)
    text = re.sub(r"(?i)^add (?=\d)|plus (?=\d)", "+", re.sub(r"(?i)minus (?=\d)", "-", text))
    for words, sign in _IN_WORDS.items():
        text = words.sub(rf"\1\2 {sign}\3", text)
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if found is None or _MORE_THAN_ONE.search(found["track"]) or _A_RANGE.search(text):
        raise cell.refusal(f"Write '{shortened(clause)}' as in: Tension +1; Support = 4.")
    by, to = (found.groupdict().get(name) for name in ("by", "to"))
    return TrackChange(
        Cell(found["track"].strip(), cell.where),
        Cell(by).whole() if by else None,
        Cell(to).whole() if to else None,
    )
