"""Reading a scribe's spreadsheet of a game that was played on paper: a row for each argument."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from domain.errors import Malformed, shortened, suggestion
from domain.mechanics.argument_methods import BANDS
from domain.mechanics.ratings import SCORE_NEEDED
from scenarios.cells import Cell
from scenarios.files import File
from scenarios.names import id_from
from scenarios.nodes import listed
from scenarios.spreadsheets import Columns, Row, Table, read_table

MAX_ROWS = 5_000
MOST_MODIFIER = 12
FALLS_SHORT = "falls-short"

COLUMNS: Columns = {
    "turn": ("round", "move", "game turn", "turn no", "turn number"),
    "actor": ("seat", "team", "side", "faction", "player", "who", "role"),
    "action": ("argument", "proposal", "what", "description"),
    "intent": ("intended result", "so that", "intended effect", "desired outcome", "aim"),
    "reasons": ("reasons for", "pros", "for", "because", "rationale", "arguments for"),
    "against": ("reasons against", "cons", "counter arguments", "arguments against", "objections"),
    "modifier": ("mod", "modifiers", "drm", "net modifier", "total modifier", "dice modifier"),
    "rating": ("probability", "chance", "likelihood", "strength", "estimate"),
    "dice": ("roll", "dice roll", "die roll", "rolled", "die", "2d6", "d100", "die 1", "d1"),
    "second_die": ("die 2", "dice 2", "d2"),
    "outcome": ("success", "success/failure", "adjudication", "verdict"),
    "result": (),
    "succeeded": (),
    "tracks": ("track changes", "track change", "changes", "effects", "effect"),
    "narration": ("narrative", "consequences", "notes", "comments"),
    "person": ("speaker",),
    "kind": (),
    "retracted": (),
    "secret": (),
}
_WORKED_OUT_AGAIN = ("event", "phase", "method", "modifiers", "odds", "dice_source", "facts")

_RUN_ON = ("reasons", "against", "tracks", "narration")
_CHANCE_HEADERS = re.compile(r"(?i)probab|chance|likel|estimate|%")

_SUCCESS = ("succeeded", "successful", "succeeds", "pass", "passed", "yes", "y", "s", "true")
_FAILURE = ("fail", "failed", "fails", "unsuccessful", "no", "n", "f", "false", FALLS_SHORT)
_OUTCOMES = (
    {band: band for band in BANDS}
    | dict.fromkeys((*_SUCCESS, "✓", "✔"), "success")
    | dict.fromkeys((*_FAILURE, "✗", "✘"), "failure")
)
_NOTHING = ("", "-", "–", "—", "n/a", "na", "none")
_NUMBER = r"[-+−–] ?\d{1,9}"
_TRACK_CHANGES = (
    re.compile(r"(?P<track>.+?)[:\s]+[-−]?\d+ ?(?:->|→|to) ?(?P<to>[-−]?\d{1,9})"),
    re.compile(r"(?P<track>.+?) ?= ?(?P<to>[-−]?\d{1,9})"),
    re.compile(rf"(?P<track>.+?)[:\s]*\(?(?P<by>{_NUMBER})\)?"),
    re.compile(rf"(?P<by>{_NUMBER}) (?:to )?(?P<track>.+)"),
)
_MORE_THAN_ONE_CHANGE = re.compile(rf"(^|\s){_NUMBER}|=|->|→")
_A_RANGE = re.compile(r"\s\d+[-−–]\d+$")


class Odds(NamedTuple):
    """`rating` is a percentage, or one of Engle's ratings."""

    method: Literal["weighted", "percentage", "rating"]
    modifier: int = 0
    rating: int | str | None = None


class TrackChange(NamedTuple):
    track: Cell
    by: int | None
    to: int | None


@dataclass(frozen=True)
class Entry:
    row: Row
    turn: int
    intent: str
    odds: Odds
    faces: tuple[int, ...]
    is_only_a_total: bool
    outcome: str | None
    changes: Sequence[TrackChange]


class PaperLog(NamedTuple):
    name: str
    entries: list[Entry]
    turn_names: dict[int, str]
    """Where the log calls its turns something other than numbers."""

    remarks: list[str]


def read_log(file: File, mapped: Mapping[str, str], sheet: str | None = None) -> PaperLog:
    """Every row that can't be read is named at once."""
    table = read_table(file, COLUMNS, required=("actor", "action"), mapped=mapped, sheet=sheet)
    whole = _joined(table.rows)
    rows = [row for row in whole if not row["retracted"].yes_or_no()]
    if not 0 < len(rows) <= MAX_ROWS:
        raise Malformed(f"{table.where} should have from 1 to {MAX_ROWS:,} arguments.")
    turns, turn_names = _turns(rows)
    # "Result" is what was intended if there is an outcome too, and otherwise what came of it.
    result_is_intent = bool(table.headers.keys() & {"outcome", "succeeded"})
    chances = [key for key in ("rating", "modifier") if _holds_chances(table, key)]
    entries, faults = [], []
    for row, turn in zip(rows, turns, strict=True):
        try:
            entries.append(_entry(row, turn, result_is_intent, chances))
        except Malformed as refusal:
            faults.append(str(refusal))
    if faults:
        raise Malformed(listed(faults))
    unread = [header for header in table.other_headers if header not in _WORKED_OUT_AGAIN]
    remarks = [f"These columns were not read: {', '.join(unread)}."] if unread else []
    if "dice_source" in table.other_headers:
        remarks.append("A table of arguments lacks what else moved the tracks, so they may differ.")
    if turn_names:
        named = (f"{turn} is {shortened(name)}" for turn, name in turn_names.items())
        remarks.append(f"Not every turn has a number, so they are counted: {', '.join(named)}.")
    if retracted := len(whole) - len(rows):
        remarks.append(f"Rows that had been retracted are left out: {retracted}.")
    return PaperLog(file.name, entries, turn_names, remarks)


def _joined(rows: Sequence[Row]) -> list[Row]:
    """An argument may run on down the sheet, with a reason or a track change on each row."""
    joined: list[Row] = []
    for row in rows:
        # A track that is moved in a cell merged over several rows is moved once.
        own = {key: cell for key, cell in row.cells.items() if key not in row.merged}
        runs_on = "action" in row.merged or not (row["actor"] or row["action"])
        if not joined or not runs_on:
            shared = {key: cell for key, cell in row.cells.items() if key != "tracks"}
            joined.append(replace(row, cells=shared | own))
            continue
        cells = dict(joined[-1].cells)
        for key, cell in own.items():
            if key in _RUN_ON:
                cells[key] = replace(cell, text=f"{joined[-1][key].text}\n{cell.text}".strip())
            elif cell.text != joined[-1][key].text:
                raise cell.refusal("This row has no action of its own, so what is this for?")
        joined[-1] = replace(joined[-1], cells=cells)
    return joined


def _holds_chances(table: Table, key: str) -> bool:
    """Then a bare 10 is 10%, and not a modifier."""
    bare = (cell for cell in table.column(key) if cell.text.isdecimal() and cell.is_number)
    is_so_headed = _CHANCE_HEADERS.search(table.headers.get(key, ""))
    return bool(is_so_headed) or any(cell.number() > MOST_MODIFIER for cell in bare)


def _turns(rows: Sequence[Row]) -> tuple[list[int], dict[int, str]]:
    """A blank means the same turn as above."""
    cells = [Cell("1")]
    for row in rows:
        cells.append(row["turn"] if _is_filled(row["turn"]) else cells[-1])
    del cells[0]
    turns, labels = [_turn_number(cell) for cell in cells], {}
    if -1 in turns:
        labels = {label: n for n, label in enumerate(dict.fromkeys(c.text for c in cells), 1)}
        turns = [labels[cell.text] for cell in cells]
    for cell, turn, before in zip(cells, turns, [1, *turns], strict=False):
        if turn < before:
            raise cell.refusal("Turns start at 1, and the rows must be in the order of play.")
    return turns, {turn: label for label, turn in labels.items()}


def _turn_number(cell: Cell) -> int:
    """-1 for a name, such as `Spring` or `2027`."""
    number = Cell(re.sub(r"(?i)^(turn|round|move|t)?[ #]*(0+(?=\d))?", "", cell.text), cell.where)
    return number.whole() if number.is_number and 0 <= number.number() < 1000 else -1


def _entry(row: Row, turn: int, result_is_intent: bool, chances: Sequence[str]) -> Entry:
    for needed in ("actor", "action"):
        if not row[needed]:
            raise row[needed].refusal("This is empty.")
    odds = _odds(row, chances)
    faces, is_only_a_total = _faces(row, odds)
    intent = row["intent"].text or (row["result"].text if result_is_intent else "")
    outcome = _outcome(row["outcome" if result_is_intent else "result"], row["succeeded"])
    changes = list(_changes(row["tracks"]))
    return Entry(row, turn, intent, odds, faces, is_only_a_total, outcome, changes)


def _odds(row: Row, chances: Sequence[str]) -> Odds:
    """Either column may hold a modifier, a percentage or a rating."""
    modifier, rating = 0, None
    for key in ("rating", "modifier"):
        if not _is_filled(cell := row[key]):
            continue
        if id_from(cell.text) in SCORE_NEEDED:
            rating = id_from(cell.text)
        elif not cell.is_number:
            hint = suggestion(cell.text.lower(), SCORE_NEEDED)
            raise cell.refusal(f"'{shortened(cell.text)}' is no modifier, chance or rating. {hint}")
        elif _is_a_chance(cell) or (key in chances and cell.text.isdecimal()):
            if not 0 <= cell.percent() <= 100:
                raise cell.refusal("A chance is from 0% to 100%.")
            return Odds("percentage", _modifier_beside(cell, row), int(cell.percent()))
        else:
            modifier = _modifier(cell)
    return Odds("rating" if rating else "weighted", modifier, rating)


def _is_a_chance(cell: Cell) -> bool:
    return cell.text.endswith("%") or cell.number() > MOST_MODIFIER or 0 < cell.number() < 1


def _modifier_beside(chance: Cell, row: Row) -> int:
    other = row["modifier"]
    return _modifier(other) if other != chance and _is_filled(other) else 0


def _modifier(cell: Cell) -> int:
    if abs(cell.whole()) > MOST_MODIFIER:
        raise cell.refusal(f"A modifier is from −{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    return cell.whole()


def _faces(row: Row, odds: Odds) -> tuple[tuple[int, ...], bool]:
    cell = row["dice"]
    if not _is_filled(cell):
        return (), False
    if re.match(r"\d{4}-\d\d-\d\d", cell.text):
        raise cell.refusal("The spreadsheet has made a date of these dice. Write them as 3 + 4.")
    written = re.sub(
        r"\d*d\d+|=.*|(?<=\d)\.0\b", " ", f"{cell.text} {row['second_die'].text}".lower()
    )
    faces = [int(digits) for digits in re.findall(r"\d{1,9}", written)]
    match odds.method, faces:
        case "weighted", [total] if 2 <= total <= 12:
            return (total // 2, total - total // 2), True
        case "weighted", [one, other] if min(faces) >= 1 and max(faces) <= 6:
            return (one, other), False
        case "rating", [face] if 1 <= face <= 6:
            return (face,), False
        case "percentage", [face] if face <= 100:
            return (face or 100,), False
    dice = {"weighted": "two dice, such as 3 + 4", "rating": "one die", "percentage": "a d100"}
    raise cell.refusal(f"'{shortened(cell.text)}' is not a roll of {dice[odds.method]}.")


def _outcome(cell: Cell, succeeded: Cell) -> str | None:
    if found := _OUTCOMES.get(id_from(cell.text) or cell.text):
        return found
    if succeeded:
        return "success" if succeeded.yes_or_no() else "failure"
    if _is_filled(cell):
        hint = f"Choose from {', '.join(BANDS).replace('-', ' ')}."
        raise cell.refusal(f"'{shortened(cell.text)}' is not an outcome. {hint}")
    return None


def _changes(cell: Cell) -> Iterator[TrackChange]:
    several = replace(cell, text=cell.text.replace(" / ", ";"))
    for text in several.items(",;\n") if _is_filled(cell) else ():
        found = next(filter(None, (form.fullmatch(text[:300]) for form in _TRACK_CHANGES)), None)
        if found is None or _MORE_THAN_ONE_CHANGE.search(found["track"]) or _A_RANGE.search(text):
            raise cell.refusal(f"Write '{shortened(text)}' as in: Tension +1; Support = 4.")
        by, to = (found.groupdict().get(name) for name in ("by", "to"))
        yield TrackChange(
            Cell(found["track"].strip(), cell.where),
            Cell(by).whole() if by else None,
            Cell(to).whole() if to else None,
        )


def _is_filled(cell: Cell) -> bool:
    return cell.text.lower() not in _NOTHING
