"""A roll as a scribe writes it. The cell is understood whole, or it is refused."""

import re
from typing import Literal, NamedTuple

from domain.errors import Malformed, shortened
from scenarios.formats.cells import Cell, in_figures

Method = Literal["weighted", "percentage", "rating"]

_DICE = r"\b\d?d(?:\d{1,3}\b|%)"
_METHODS: dict[str, Method] = {
    "2d6": "weighted",
    "d6": "rating",
    "d100": "percentage",
    "d%": "percentage",
}
_SPELLINGS = {
    rf"^(rolled )?({_DICE} ?[:=]? ?)?(rolled |nat(ural)? )?| ?(on |\(){_DICE}\)?": "",
    r"snake eyes": "1, 1",
    r"boxcars": "6, 6",
    r"(?:double|(?:a )?pair of)[- ]?([1-6])(?:'?s)?|2 ([1-6])'?s": r"\1\2, \1\2",
    r"\[(\d)\] ?\[(\d)\]": r"\1, \2",
    r"(?<=\d)\.0\b": "",
    # A sign that is set off from the roll, and touches its number, begins a modifier.
    r"^(\d+) (?:\+ \(?(?=-))?([-+]\d+)\)?(?= ?=|$)": r"\1 (\2)",
}
_AND = r" ?(?:[+,/;&]|and| ) ?"
_MODIFIER = r"(?: ?\(?(?P<modifier>[-+] ?\d{1,2})\)?)?"
_SCORE = r"(?: ?(?:=|->|→) ?(?P<score>-?\d{1,3}))?"
_ONE_NUMBER = rf"(?P<total>\d{{1,3}}){_MODIFIER}{_SCORE}"
_TWO_FACES = rf"(?P<one>[1-6]){_AND}(?P<other>[1-6])"
_FORMS: dict[Method, tuple[str, ...]] = {
    "weighted": (
        rf"\(?{_TWO_FACES}\)?(?: ?\((?P<total>\d+)\))?{_MODIFIER}{_SCORE}",
        rf"(?P<total>\d+) ?[(\[]{_TWO_FACES}[)\]]{_MODIFIER}{_SCORE}",
        _ONE_NUMBER,
    ),
    "percentage": (rf"(?P<one>\d?0){_AND}(?P<other>\d){_SCORE}", r"(?P<total>\d{1,3})%?"),
    "rating": (_ONE_NUMBER,),
}
_TOTALS = {"weighted": range(2, 13), "percentage": range(1, 101), "rating": range(1, 7)}
_EXAMPLES = {
    "weighted": "two dice, such as 3 + 4, or 7 (+1)",
    "percentage": "a d100, such as 47, or 40 + 7",
    "rating": "one die",
}


class Roll(NamedTuple):
    """It has no `faces` if the scribe wrote only the total of two dice."""

    total: int
    faces: tuple[int, ...]
    modifier: int | None


def method_named(cell: Cell, header: str) -> Method | None:
    """The one for the dice that the cell names, as in `d6: 4`, or else its header."""
    for text in (cell.text.lower(), header.lower()):
        if named := re.search(_DICE, text):
            if method := _METHODS.get(named[0].removeprefix("1")):
                return method
            raise cell.refusal(f"A log's rolls are of 2d6, a d6 or a d100, and not {named[0]}.")
        if "%" in text:
            return "percentage"
    return None


def read_roll(cell: Cell, method: Method, logged_modifier: int | None) -> Roll:
    if re.match(r"\d{4}-\d\d-\d\d", cell.text):
        raise cell.refusal("The spreadsheet has made a date of these dice. Write them as 3 + 4.")
    text = in_figures(cell.text[:100]).lower()
    for spelling, plainly in _SPELLINGS.items():
        text = re.sub(spelling, plainly, text)
    found = next(filter(None, (re.fullmatch(form, text) for form in _FORMS[method])), None)
    if found is None:
        raise _no_roll(cell, method)

    given = {name: int(each.replace(" ", "")) for name, each in found.groupdict().items() if each}
    pair = (given["one"], given["other"]) if "one" in given else ()
    total, modifier = given.get("total", sum(pair)), given.get("modifier")
    if pair and total != sum(pair):
        raise _does_not_add_up(cell)
    if method == "percentage":
        total = total or 100
    if method == "weighted" and _could_be_either(text, logged_modifier):
        raise cell.refusal(
            f"'{shortened(cell.text)}' could be two dice, or a total and a modifier."
            " Put a comma between dice, or brackets round a modifier."
        )
    if total not in _TOTALS[method]:
        raise _no_roll(cell, method)
    if modifier is not None and logged_modifier not in (None, modifier):
        raise cell.refusal(f"This has a modifier of {modifier:+}, and the row has another.")
    scores = (total, total + (logged_modifier or 0)) if modifier is None else (total + modifier,)
    if "score" in given and given["score"] not in scores:
        raise _does_not_add_up(cell)
    return Roll(total, pair if method == "weighted" else (total,), modifier)


def _could_be_either(text: str, logged_modifier: int | None) -> bool:
    """`3-4`, unless the row's modifier is -4. Or `5 + 2 = 7`, if the row's modifier is +2."""
    if dashed := re.fullmatch(r"[1-6] ?- ?([1-6])", text):
        return logged_modifier != -int(dashed[1])
    summed = re.fullmatch(r"([1-6]) ?\+ ?([1-6]) ?(?:=|->|→) ?(\d+)", text)
    return bool(summed and int(summed[2]) == logged_modifier == int(summed[3]) - int(summed[1]))


def _no_roll(cell: Cell, method: Method) -> Malformed:
    return cell.refusal(f"'{shortened(cell.text)}' is not a roll of {_EXAMPLES[method]}.")


def _does_not_add_up(cell: Cell) -> Malformed:
    return cell.refusal(f"'{shortened(cell.text)}' does not add up.")
