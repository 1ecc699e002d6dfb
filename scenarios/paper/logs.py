"""Reading a scribe's spreadsheet of a game that was played on paper: a row for each argument."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from domain.errors import Malformed, shortened, suggestion
from domain.mechanics.argument_methods import BANDS
from domain.mechanics.ratings import SCORE_NEEDED
from scenarios.formats.cells import Cell
from scenarios.formats.files import File
from scenarios.formats.names import id_from
from scenarios.formats.nodes import listed
from scenarios.formats.spreadsheets import Columns, Row, Table, read_table
from scenarios.formats.track_changes import TrackChange, track_changes
from scenarios.paper.rolls import Method, Roll, read_roll
from scenarios.paper.turns import in_turns, under_their_headings

MAX_ROWS = 5_000
MOST_MODIFIER = 12
SUCCESS_ON_TWO_DICE = 7
FALLS_SHORT = "falls-short"
UNOPPOSED = "unopposed"

COLUMNS: Columns = {
    "turn": ("round", "move", "game turn", "turn no", "turn number"),
    "actor": ("seat", "team", "side", "faction", "player", "who", "role"),
    "action": ("argument", "proposal", "what", "description"),
    "intent": ("intended result", "so that", "intended effect", "desired outcome", "aim"),
    "reasons": ("reasons for", "pros", "for", "because", "rationale", "arguments for"),
    "against": ("reasons against", "cons", "counter arguments", "arguments against", "objections"),
    "modifier": ("mod", "modifiers", "drm", "net modifier", "total modifier", "dice modifier"),
    "rating": ("probability", "chance", "likelihood", "strength", "estimate"),
    "needs": ("needed", "need", "target", "target number", "score needed", "roll needed"),
    "dice": ("roll", "dice roll", "die roll", "rolled", "die", "2d6", "d6", "d100", "die 1", "d1"),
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
_WORKED_OUT_AGAIN = (
    *("event", "phase", "method", "modifiers", "odds", "dice_source", "facts"),
    *("details", "umpires_reasons", "revealed_at", "game", "time"),
)
"""Columns of our own table of arguments."""

_RUN_ON = ("reasons", "against", "tracks", "narration")
_CHANCE_HEADERS = re.compile(r"(?i)probab|chance|likel|estimate|%")
_A_TARGET = re.compile(r"(?i)(?:needs? |[>≥]=? ?)?(\d{1,2}) ?(?:\+|or (?:more|better|higher))?")

_SUCCESS = ("succeeded", "successful", "succeeds", "pass", "passed", "yes", "y", "s", "true")
_FAILURE = ("fail", "failed", "fails", "unsuccessful", "no", "n", "f", "false", FALLS_SHORT)
_UNOPPOSED = ("unopposed", "uncontested", "automatic", "auto", "auto-success", "automatic-success")
_OUTCOMES = (
    {band: band for band in BANDS}
    | dict.fromkeys((*_SUCCESS, "✓", "✔"), "success")
    | dict.fromkeys((*_FAILURE, "✗", "✘"), "failure")
    | dict.fromkeys(_UNOPPOSED, UNOPPOSED)
)
_QUALIFIED = re.compile(
    r"(?i)(?:(?:partial|partly|limited|marginal|narrow|minor|qualified|mixed|bare|costly|critical"
    r"|total|complete|full|clear|decisive|great|dismal|catastrophic|spectacular)(?:ly)? )?"
    r"(?P<outcome>[\w ]+?)(?: ?[-–—:,;(].*| with .*| but .*)?[.!]?",
    re.DOTALL,
)
_NOTHING = ("", "-", "–", "—", "n/a", "na", "none", "no roll")


class Odds(NamedTuple):
    """`rating` is a percentage, or one of Engle's ratings. `why` explains the modifier."""

    method: Method
    modifier: int | None = None
    rating: int | str | None = None
    why: str = ""
    counts_reasons: bool = False


@dataclass(frozen=True)
class Entry:
    row: Row
    turn: int
    intent: str
    reasons: Mapping[str, list[str]]
    """Those `for` and `against`."""

    odds: Odds
    roll: Roll | None
    outcome: str | None
    narration: str
    changes: Sequence[TrackChange]


class PaperLog(NamedTuple):
    name: str
    entries: list[Entry]
    turn_names: tuple[str, ...]
    remarks: list[str]


class _Habits(NamedTuple):
    """What a cell means can depend on the rest of its table."""

    result_is: str
    chances: Sequence[str]
    has_one_die: bool
    is_our_own: bool


def read_log(file: File, mapped: Mapping[str, str], sheet: str | None = None) -> PaperLog:
    """Every row that can't be read is named at once."""
    table = read_table(file, COLUMNS, required=("actor", "action"), mapped=mapped, sheet=sheet)
    habits, remarks = _habits_of(table), list[str]()
    unread = [h for h in table.other_headers if not (habits.is_our_own and h in _WORKED_OUT_AGAIN)]
    kept = [
        replace(r, others={h: r.others[h] for h in unread if h in r.others}) for r in table.rows
    ]
    whole = _joined(under_their_headings(kept, remarks))
    rows = [row for row in whole if not row["retracted"].yes_or_no()]
    if not 0 < len(rows) <= MAX_ROWS:
        raise Malformed(f"{table.where} should have from 1 to {MAX_ROWS:,} arguments.")
    turns, entries, faults = in_turns(rows), [], []
    for turn, row in turns.rows:
        try:
            entries.append(_entry(row, turn, habits))
        except Malformed as refusal:
            faults.append(str(refusal))
    if faults:
        raise Malformed(listed(faults))
    if unread:
        remarks.append(f"These columns are kept as notes for the white cell: {', '.join(unread)}.")
    if habits.is_our_own:
        remarks.append("A table of arguments lacks what else moved the tracks, so they may differ.")
    if turns.were_sorted:
        remarks.append("The rows were not in the order of their turns, and have been put in it.")
    if retracted := len(whole) - len(rows):
        remarks.append(f"Rows that had been retracted are left out: {retracted}.")
    return PaperLog(file.name, entries, turns.names, remarks)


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
        others = dict(joined[-1].others)
        for header, cell in row.others.items():
            texts = dict.fromkeys((others.get(header, cell).text, cell.text))
            others[header] = replace(cell, text="\n".join(texts))
        joined[-1] = replace(joined[-1], cells=cells, others=others)
    return joined


def _holds_chances(table: Table, key: str) -> bool:
    """Then a bare 10 is 10%, and not a modifier."""
    bare = (cell for cell in table.column(key) if cell.text.isdecimal() and cell.is_number)
    is_so_headed = _CHANCE_HEADERS.search(table.headers.get(key, ""))
    return bool(is_so_headed) or any(cell.number() > MOST_MODIFIER for cell in bare)


def _habits_of(table: Table) -> _Habits:
    result_is = "outcome"
    if table.headers.keys() & {"outcome", "succeeded"}:
        result_is = "narration" if "intent" in table.headers else "intent"
    chances = [key for key in ("rating", "modifier") if _holds_chances(table, key)]
    has_one_die = bool(re.search(r"(?i)\b1?d6\b", table.headers.get("dice", "")))
    return _Habits(result_is, chances, has_one_die, "dice_source" in table.other_headers)


def _entry(row: Row, turn: int, habits: _Habits) -> Entry:
    for needed in ("actor", "action"):
        if not row[needed]:
            raise row[needed].refusal("This is empty.")
    read = {key: row[key] for key in ("intent", "outcome", "narration")}
    if row["result"]:
        texts = filter(None, (row["result"].text, read[habits.result_is].text))
        read[habits.result_is] = replace(row["result"], text="\n".join(texts))
    reasons = {"for": _reasons(row["reasons"]), "against": _reasons(row["against"])}

    odds, dice = _odds(row, habits), row["dice"]
    if _is_filled(row["second_die"]):
        dice = replace(dice, text=f"{dice.text}, {row['second_die'].text}")
    is_unopposed = id_from(dice.text) in _UNOPPOSED
    is_rolled = _is_filled(dice) and not is_unopposed
    roll = read_roll(dice, odds.method, odds.modifier) if is_rolled else None
    odds = _with_its_modifier(odds, roll, row, habits)

    outcome, as_written = _outcome(read["outcome"], row["succeeded"])
    if is_unopposed and outcome in (None, "success"):
        outcome = UNOPPOSED
    narration = "\n".join(filter(None, (as_written, read["narration"].text)))
    changes = track_changes(row["tracks"]) if _is_filled(row["tracks"]) else []
    return Entry(row, turn, read["intent"].text, reasons, odds, roll, outcome, narration, changes)


def _odds(row: Row, habits: _Habits) -> Odds:
    """Either column may hold a modifier, a percentage or a rating."""
    modifier, rating = None, None
    for key in ("rating", "modifier"):
        if not _is_filled(cell := row[key]) or _is_a_target(cell):
            continue
        if id_from(cell.text) in SCORE_NEEDED:
            rating = id_from(cell.text)
        elif not cell.is_number:
            hint = suggestion(cell.text.lower(), SCORE_NEEDED)
            raise cell.refusal(f"'{shortened(cell.text)}' is no modifier, chance or rating. {hint}")
        elif _is_a_chance(cell) or (key in habits.chances and cell.text.isdecimal()):
            if not 0 <= cell.percent() <= 100:
                raise cell.refusal("A chance is from 0% to 100%.")
            return Odds("percentage", _modifier_beside(cell, row), int(cell.percent()))
        elif modifier in (None, _modifier(cell)) or habits.is_our_own:
            modifier = _modifier(cell)
        else:
            raise cell.refusal("This row has two modifiers, which differ.")
    return Odds("rating" if rating or habits.has_one_die else "weighted", modifier, rating)


def _with_its_modifier(odds: Odds, roll: Roll | None, row: Row, habits: _Habits) -> Odds:
    """The one that is written, or else what the score needed implies, or else pros less cons."""
    written = odds.modifier if roll is None or roll.modifier is None else roll.modifier
    targets = (row[key] for key in ("rating", "modifier") if _is_a_target(row[key]))
    needs = row["needs"] if _is_filled(row["needs"]) else next(targets, None)
    if needs:
        return _needing(needs, odds._replace(modifier=written))
    if odds.method == "rating" and odds.rating is None:
        return odds._replace(modifier=written, rating="average", why="The log gives no rating.")
    if written is not None or odds.method != "weighted" or habits.is_our_own:
        return odds._replace(modifier=written)
    pros, cons = (_count(row[key]) for key in ("reasons", "against"))
    return odds._replace(modifier=pros - cons, counts_reasons=True)


def _needing(needs: Cell, odds: Odds) -> Odds:
    found = _A_TARGET.fullmatch(needs.text)
    if found is None or odds.method == "percentage":
        raise needs.refusal(f"'{shortened(needs.text)}' is no score on six-sided dice, such as 9+.")
    score, modifier = int(found[1]), odds.modifier or 0
    why = f"The log says that it needed {score} or more."
    if odds.method == "rating":
        rating = str(odds.rating or "average")
        return Odds("rating", modifier + SCORE_NEEDED[rating] - score, rating, why)
    # Where the modifier would lead to just that score, the scribe has counted it already.
    easier = SUCCESS_ON_TWO_DICE - score
    return Odds("weighted", easier if easier == modifier else easier + modifier, why=why)


def _is_a_target(cell: Cell) -> bool:
    return not cell.is_number and bool(_A_TARGET.fullmatch(cell.text)) and not cell.text.isdecimal()


def _is_a_chance(cell: Cell) -> bool:
    return cell.text.endswith("%") or cell.number() > MOST_MODIFIER or 0 < cell.number() < 1


def _modifier_beside(chance: Cell, row: Row) -> int | None:
    other = row["modifier"]
    return _modifier(other) if other != chance and _is_filled(other) else None


def _modifier(cell: Cell) -> int:
    if abs(cell.whole()) > MOST_MODIFIER:
        raise cell.refusal(f"A modifier is from −{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    return cell.whole()


def _reasons(cell: Cell) -> list[str]:
    """One to a line or else between semicolons. A number only counts them."""
    if cell.is_number or not _is_filled(cell):
        return []
    return cell.items("\n" if "\n" in cell.text else ";")


def _count(reasons: Cell) -> int:
    return abs(_modifier(reasons)) if reasons.is_number else len(_reasons(reasons))


def _outcome(cell: Cell, succeeded: Cell) -> tuple[str | None, str]:
    """With the scribe's own words, if they say more than it does."""
    if found := _OUTCOMES.get(id_from(cell.text) or cell.text):
        return found, ""
    words = "partial success" if id_from(cell.text) == "partial" else cell.text[:300]
    qualified = _QUALIFIED.fullmatch(words)
    if found := qualified and _OUTCOMES.get(id_from(qualified["outcome"])):
        return found, cell.text
    if succeeded:
        return "success" if succeeded.yes_or_no() else "failure", cell.text
    if _is_filled(cell):
        hint = f"Choose from {', '.join(BANDS).replace('-', ' ')}."
        raise cell.refusal(f"'{shortened(cell.text)}' is not an outcome. {hint}")
    return None, ""


def _is_filled(cell: Cell) -> bool:
    return cell.text.lower() not in _NOTHING
