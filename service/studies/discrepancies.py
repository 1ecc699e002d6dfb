"""Where a bundle's dataset or findings differ from those that an auditor works out again."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import zip_longest
from math import isclose
from typing import Any

_PSEUDONYM = re.compile(r"P-[0-9a-f]{8}|a participant|erased")


def first_wrong_row(due: bytes, given: bytes) -> int | None:
    rows = zip_longest(_rows_in(due), _rows_in(given), fillvalue=dict[str, str]())
    for n, (ours, theirs) in enumerate(rows, 1):
        if ours.keys() != theirs.keys() or not all(_agrees(each, ours, theirs) for each in ours):
            return n
    return None


def first_wrong_finding(due: Any, given: Any, path: str = "findings") -> str | None:
    """Another version of SciPy may shuffle otherwise, so p has some leeway."""
    if isinstance(due, list) and isinstance(given, list):
        due, given = dict(enumerate(due)), dict(enumerate(given))
    if isinstance(due, dict) and isinstance(given, dict):
        # Stories hold pseudonyms, and are reworded from one version to the next.
        keys = [key for key in {**due, **given} if key != "partings"]
        found = (first_wrong_finding(due.get(k), given.get(k), f"{path}.{k}") for k in keys)
        return next(filter(None, found), None)
    if isinstance(due, float) and isinstance(given, float):
        leeway = 0.02 if path.endswith((".p", ".adjusted_p")) else 1e-9
        return None if isclose(due, given, rel_tol=1e-6, abs_tol=leeway) else path
    return None if due == given else path


def _rows_in(content: bytes) -> Iterator[dict[str, str]]:
    csv.field_size_limit(2**24)
    return csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))


def _agrees(column: str, ours: dict[str, str], theirs: dict[str, str]) -> bool:
    """A bundle's records hold no names to make pseudonyms from, so any words may stand for one."""
    if ours[column] == theirs[column] or column == "person":
        return True
    if column != "text" or ours["kind"] == "coding":
        return column == "text"
    first, *others = map(re.escape, _PSEUDONYM.split(theirs[column]))
    # Atomic groups, so that a forged text can't make the search go on for ever.
    middle = "".join(f"(?>.+?{part})" for part in others[:-1])
    return bool(others and re.fullmatch(f"{first}{middle}.+{others[-1]}", ours[column], re.DOTALL))
