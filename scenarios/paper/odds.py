"""What a row of a log was rolled against: a modifier, a chance, a rating or a score needed."""

import re
from collections.abc import Collection
from typing import NamedTuple

from domain.errors import shortened, suggestion
from domain.mechanics import argument_methods as arithmetic
from domain.mechanics.ratings import SCORE_NEEDED
from scenarios.formats.cells import Cell, in_figures
from scenarios.formats.names import id_from
from scenarios.formats.spreadsheets import Row, Table
from scenarios.paper.rolls import Method

MOST_MODIFIER = 12

_KEYS = ("rating", "modifier")
_CHANCE_HEADERS = re.compile(r"(?i)probab|chance|likel|estimate|%")
_A_TARGET = re.compile(
    r"(?i)(?:needs? |>= ?|≥ ?|(?P<above>> ?))?(?P<score>\d{1,2})(?:\.0)?"
    r" ?(?:\+|or (?:more|better|higher))?"
)
_A_TERM = re.compile(r"[-+] ?\d{1,2}(?![\d%]|[.,]\d)")


class Odds(NamedTuple):
    """`rating` is a percentage, or one of Engle's ratings. `why` explains the modifier."""

    method: Method
    modifier: int | None = None
    rating: int | str | None = None
    why: str = ""
    counts_reasons: bool = False


def columns_of_chances(table: Table) -> list[str]:
    """In these, a bare 10 is 10%, and not a modifier."""

    def holds_chances(key: str) -> bool:
        bare = (cell for cell in table.column(key) if cell.text.isdecimal() and cell.is_number)
        is_so_headed = _CHANCE_HEADERS.search(table.headers.get(key, ""))
        return bool(is_so_headed) or any(cell.number() > MOST_MODIFIER for cell in bare)

    return list(filter(holds_chances, _KEYS))


def written_odds(row: Row, chances: Collection[str], dice: Method | None) -> Odds:
    """Either column may hold any of them. `dice` is the method of any dice that the log names."""
    rating: int | str | None = None
    modifier, why = None, ""
    for key in _KEYS:
        if not (cell := row[key]).says_something or _is_a_target(cell):
            continue
        if id_from(cell.text) in SCORE_NEEDED:
            rating = id_from(cell.text)
        elif _is_a_chance(cell, key in chances):
            if rating is not None:
                raise cell.refusal("This row has two chances or ratings.")
            rating = _chance(cell)
        elif modifier in (None, its_own := _modifier(cell, isinstance(rating, int))):
            modifier, why = its_own, "" if cell.is_number else cell.text
        else:
            raise cell.refusal("This row has two modifiers, which differ.")

    needs = row["needs"]
    if rating is None and needs.says_something and (dice == "percentage" or "%" in needs.text):
        rating = _chance(Cell(needs.text.lstrip("≤").removeprefix("<="), needs.where))
    method: Method = "percentage" if isinstance(rating, int) else "rating"
    if rating is None or dice in (None, method):
        return Odds(dice or ("weighted" if rating is None else method), modifier, rating, why)
    if dice == "weighted" and method == "percentage":
        return Odds(dice, modifier, why=f"{why} The log puts its chance at {rating}%.".strip())
    raise row["dice"].refusal(f"These are not the dice that a {method} is rolled on.")


def score_needed(row: Row, odds: Odds) -> Cell | None:
    """The cell that gives one, as `9+` does."""
    if odds.method == "percentage":
        return None
    if row["needs"].says_something:
        return row["needs"]
    return next((row[key] for key in _KEYS if _is_a_target(row[key])), None)


def needing(needs: Cell, odds: Odds) -> Odds:
    """With the modifier that makes just that score a success."""
    found = _A_TARGET.fullmatch(needs.text)
    score = int(found["score"]) + bool(found["above"]) if found else 0
    if not 0 < score <= arithmetic.SCORE_NEEDED + MOST_MODIFIER:
        raise needs.refusal(f"'{shortened(needs.text)}' is no score on six-sided dice, such as 9+.")
    modifier = odds.modifier or 0
    why = f"{odds.why} The log says that it needed {score} or more.".strip()
    if odds.method == "rating":
        rating = str(odds.rating or "average")
        return Odds("rating", modifier + SCORE_NEEDED[rating] - score, rating, why)
    # Where the modifier would lead to just that score, the scribe has counted it already.
    easier = arithmetic.SCORE_NEEDED - score
    return Odds("weighted", easier if easier == modifier else easier + modifier, why=why)


def _is_a_target(cell: Cell) -> bool:
    return not cell.is_number and not cell.text.isdecimal() and bool(_A_TARGET.fullmatch(cell.text))


def _is_a_chance(cell: Cell, is_among_chances: bool) -> bool:
    if not cell.is_number or not (cell.text[0].isdecimal() or cell.text[0] in ".,"):
        return False
    if cell.text.endswith("%") or (is_among_chances and cell.text.isdecimal()):
        return True
    return cell.number() > MOST_MODIFIER or 0 < cell.number() < 1


def _chance(cell: Cell) -> int:
    if not 0 <= cell.percent() <= 100:
        raise cell.refusal("A chance is from 0% to 100%.")
    return int(cell.percent())


def _modifier(cell: Cell, has_a_chance: bool) -> int:
    """`+2`, `+1 (surprise), -2 (mud)`, or `+10%` on a chance."""
    text = in_figures(cell.text)
    if cell.is_number and text.endswith("%"):
        value, left_over = divmod(cell.percent(), arithmetic.POINTS_PER_MODIFIER)
        if left_over or not has_a_chance:
            raise cell.refusal("A modifier in per cent goes with a chance, and is in steps of 10%.")
    elif cell.is_number:
        value = cell.whole()
    elif _A_TERM.match(text) and not re.search(r"[\d=]", _A_TERM.sub("", text)):
        value = sum(Cell(term).whole() for term in _A_TERM.findall(text))
    else:
        hint = suggestion(cell.text.lower(), SCORE_NEEDED)
        raise cell.refusal(f"'{shortened(cell.text)}' is no modifier, chance or rating. {hint}")
    if abs(value) > MOST_MODIFIER:
        raise cell.refusal(f"A modifier is from −{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    return value
