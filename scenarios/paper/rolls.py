"""A roll as a scribe writes it. The cell is understood whole, or it is refused."""

import re
from typing import Literal, NamedTuple

from domain.errors import Malformed, shortened
from scenarios.formats.cells import Cell

Method = Literal["weighted", "percentage", "rating"]

_FACES = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NICKNAMES = {"snake eyes": "1, 1", "boxcars": "6, 6"}
_DOUBLE = re.compile(rf"double[- ]?([1-6]|{'|'.join(_FACES)})(?:'?e?s)?")
_WHICH_DICE = re.compile(r"^(rolled )?(\d?d(6|100|%) ?[:=]? ?)?(rolled )?| ?(on |\()\d?d(6|100)\)?")
_AND = r" ?(?:[+,/;&]|and| ) ?"
_MODIFIER = r"(?: ?\(?(?P<modifier>[-+] ?\d{1,2})\)?)?"
_SCORE = r"(?: ?(?:=|->|→) ?(?P<score>-?\d{1,3}))?"
_ONE_NUMBER = rf"(?P<total>\d{{1,3}})%?{_MODIFIER}{_SCORE}"
_TWO_FACES = rf"(?P<one>[1-6]){_AND}(?P<other>[1-6])"
_FORMS: dict[Method, tuple[str, ...]] = {
    "weighted": (
        rf"\(?{_TWO_FACES}\)?(?: ?\((?P<total>\d+)\))?{_MODIFIER}{_SCORE}",
        rf"(?P<total>\d+) ?[(\[]{_TWO_FACES}[)\]]{_MODIFIER}{_SCORE}",
        _ONE_NUMBER,
    ),
    "percentage": (rf"(?P<one>\d0){_AND}(?P<other>\d){_SCORE}", r"(?P<total>\d{1,3})%?"),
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


def read_roll(cell: Cell, method: Method, logged_modifier: int | None) -> Roll:
    if re.match(r"\d{4}-\d\d-\d\d", cell.text):
        raise cell.refusal("The spreadsheet has made a date of these dice. Write them as 3 + 4.")
    text = _in_figures(cell.text)
    found = next(filter(None, (re.fullmatch(form, text) for form in _FORMS[method])), None)
    if found is None:
        raise _no_roll(cell, method)
    given = {name: int(each.replace(" ", "")) for name, each in found.groupdict().items() if each}
    pair = (given["one"], given["other"]) if "one" in given else ()
    total, modifier = given.get("total", sum(pair)), given.get("modifier")
    if pair and total != sum(pair):
        raise _does_not_add_up(cell)
    total = total or (100 if method == "percentage" else 0)
    if total not in _TOTALS[method]:
        raise _no_roll(cell, method)
    if modifier is not None and logged_modifier not in (None, modifier):
        raise cell.refusal(f"This has a modifier of {modifier:+}, and the row has another.")
    if method == "weighted" and re.fullmatch(r"[1-6] ?- ?[1-6]", text) and logged_modifier is None:
        raise cell.refusal(f"'{text}' could be two dice, or a total and a modifier. Add its sum.")
    if "score" in given:
        scores = (
            (total, total + (logged_modifier or 0)) if modifier is None else (total + modifier,)
        )
        if given["score"] not in scores:
            raise _does_not_add_up(cell)
        if pair and "+" in text and (logged_modifier, given["score"]) == (pair[1], total):
            raise cell.refusal("This could be two dice, or a total and its modifier. Use a comma.")
    return Roll(total, pair if method == "weighted" else (total,), modifier)


def _in_figures(text: str) -> str:
    text = " ".join(text[:100].lower().replace("−", "-").replace("–", "-").split())
    for nickname, faces in _NICKNAMES.items():
        text = text.replace(nickname, faces)
    text = _DOUBLE.sub(lambda found: "{0}, {0}".format(_FACES.get(found[1], found[1])), text)
    return re.sub(r"(?<=\d)\.0\b", "", _WHICH_DICE.sub("", text))


def _no_roll(cell: Cell, method: Method) -> Malformed:
    return cell.refusal(f"'{shortened(cell.text)}' is not a roll of {_EXAMPLES[method]}.")


def _does_not_add_up(cell: Cell) -> Malformed:
    return cell.refusal(f"'{shortened(cell.text)}' does not add up.")
