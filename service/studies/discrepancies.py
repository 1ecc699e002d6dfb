"""Where a bundle's dataset or findings differ from those that an auditor works out again."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import zip_longest
from math import isclose, sqrt
from typing import Any
from unicodedata import normalize

_PSEUDONYM = re.compile(r"P-[0-9a-f]{8}|a participant|erased")
_NO_NAME = re.compile(r"P-[0-9a-f]{8}|erased|all|bot|unnamed|agreed|coder-\d+")
_GATHERED = ("play", "answer", "note", "coding")
"""These come with their pseudonyms in them already."""


def first_wrong_row(due: bytes, given: bytes) -> int | None:
    rows = zip_longest(_rows_in(due), _rows_in(given), fillvalue=dict[str, str]())
    pseudonyms: dict[str, str] = {}
    for n, (ours, theirs) in enumerate(rows, 1):
        if ours.keys() != theirs.keys():
            return n
        if not _NO_NAME.fullmatch(ours["person"]):
            ours["person"] = pseudonyms.setdefault(ours["person"], theirs["person"])
        if ours["kind"] not in _GATHERED and _could_be(ours["text"], theirs["text"]):
            ours["text"] = theirs["text"]
        if ours != theirs:
            return n
    return None


def definitions_in(dictionary: bytes) -> list[dict[str, str]]:
    """Without whitecell's own, which may be reworded from one version to the next."""
    return [row for row in _rows_in(dictionary) if row["about"] not in ("column", "kind")]


def first_wrong_finding(due: Any, given: Any, path: str = "findings") -> str | None:
    """Another version of SciPy may shuffle otherwise, so p has three standard errors of leeway."""
    if isinstance(due, list) and isinstance(given, list):
        due, given = dict(enumerate(due)), dict(enumerate(given))
    if isinstance(due, dict) and isinstance(given, dict):
        # Stories hold pseudonyms, and are reworded from one version to the next.
        keys = [key for key in {**due, **given} if key != "partings"]
        found = (first_wrong_finding(due.get(k), given.get(k), f"{path}.{k}") for k in keys)
        return next(filter(None, found), None)
    if isinstance(due, float) and isinstance(given, float):
        leeway = 0.06 * sqrt(due) if path.endswith((".p", ".adjusted_p")) else 1e-9
        return None if isclose(due, given, rel_tol=1e-6, abs_tol=leeway) else path
    return None if due == given else path


def _rows_in(content: bytes) -> Iterator[dict[str, str]]:
    csv.field_size_limit(2**24)
    return csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))


def _could_be(typed: str, shown: str) -> bool:
    """A bundle's records list no names to make pseudonyms from, so any words may stand for one."""
    first, *others = map(re.escape, _PSEUDONYM.split(shown.lstrip("'")))
    # Atomic groups, so that a forged text can't make the search go on for ever.
    middle = "".join(f"(?>.{{1,200}}?{part})" for part in others[:-1])
    whole = normalize("NFC", typed).lstrip("'")
    return bool(others and re.fullmatch(f"{first}{middle}.{{1,200}}{others[-1]}", whole))
