"""Reading a scribe's spreadsheet of a game that was played on paper: a row for each argument."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from domain.errors import Malformed, shortened
from scenarios.formats.files import File
from scenarios.formats.nodes import listed
from scenarios.formats.spreadsheets import Row, Table, read_table
from scenarios.formats.track_changes import TrackChange, track_changes
from scenarios.paper.columns import COLUMNS, LISTS, as_meant, is_our_own
from scenarios.paper.layout import arguments_in
from scenarios.paper.odds import Odds, columns_of_chances, needing, score_needed, written_odds
from scenarios.paper.outcomes import UNOPPOSED, outcome_in, read_outcome
from scenarios.paper.reasons import read_reasons
from scenarios.paper.rolls import Roll, method_named, read_roll
from scenarios.paper.turns import in_turns

MAX_ROWS = 5_000

_LEFT_BLANK = ("none", "na", "no roll")


@dataclass(frozen=True)
class Entry:
    row: Row
    turn: int
    pros: list[str]
    cons: list[str]
    odds: Odds
    roll: Roll | None
    outcome: str | None
    narration: str
    changes: Sequence[TrackChange]
    is_secret: bool


class PaperLog(NamedTuple):
    name: str
    entries: list[Entry]
    turn_names: tuple[str, ...]
    remarks: list[str]


def read_log(file: File, mapped: Mapping[str, str], sheet: str | None = None) -> PaperLog:
    """Every row that can't be read is named at once."""
    table = read_table(
        file, COLUMNS, required=("actor", "action"), mapped=mapped, sheet=sheet, lists=LISTS
    )
    remarks: list[str] = []
    arguments = arguments_in(as_meant(table, remarks), remarks)
    rows = [row for row in arguments if not row["retracted"].yes_or_no()]
    if not 0 < len(rows) <= MAX_ROWS:
        raise Malformed(f"{table.where} should have from 1 to {MAX_ROWS:,} arguments.")

    reader, turns = _RowReader(table, remarks), in_turns(rows)
    entries, faults = [], []
    for turn, row in turns.rows:
        try:
            entries.append(reader.entry(row, turn))
        except Malformed as refusal:
            faults.append(str(refusal))
    if faults:
        raise Malformed(listed(faults))

    if is_our_own(table):
        remarks.append("A table of arguments lacks what else moved the tracks, so they may differ.")
    if turns.were_sorted:
        remarks.append("The rows were not in the order of their turns, and have been put in it.")
    if retracted := len(arguments) - len(rows):
        remarks.append(f"Rows that had been retracted are left out: {retracted}.")
    return PaperLog(file.name, entries, turns.names, remarks)


class _RowReader:
    """What a cell means can depend on the rest of its table."""

    def __init__(self, table: Table, remarks: list[str]) -> None:
        self._remarks = remarks
        self._is_our_own = is_our_own(table)
        self._chances = columns_of_chances(table)
        self._has_a_column_for_each_die = "second_die" in table.headers
        self._dice_header = "" if self._has_a_column_for_each_die else table.headers.get("dice", "")

    def entry(self, row: Row, turn: int) -> Entry:
        for needed in ("actor", "action"):
            if not row[needed]:
                raise row[needed].refusal("This is empty.")
        prose = ("actor", "action", "intent", "narration")
        blanks = [k for k, c in row.cells.items() if c.text.lower() in _LEFT_BLANK]
        unopposed = [key for key in ("dice", "needs") if outcome_in(row[key])[0] == UNOPPOSED]
        row = row.without({*blanks, *unopposed}.difference(prose))

        outcome, as_written = read_outcome(row["outcome"], row["succeeded"])
        if unopposed and outcome in (None, "success"):
            outcome = UNOPPOSED
        odds, roll = self._odds_and_roll(row)
        if roll and not outcome and odds.method == "percentage" and odds.rating is None:
            raise row["dice"].refusal("A roll of a d100 needs a chance, or an outcome.")
        return Entry(
            row=row,
            turn=turn,
            pros=self._reasons(row, "reasons"),
            cons=self._reasons(row, "against"),
            odds=odds,
            roll=roll,
            outcome=outcome,
            narration="\n".join(filter(None, (as_written, row["narration"].text))),
            changes=track_changes(row["tracks"]) if row["tracks"].says_something else [],
            is_secret=row.is_marked_secret("secret"),
        )

    def _reasons(self, row: Row, key: str) -> list[str]:
        return row[key].items("\n") if self._is_our_own else read_reasons(row[key]).texts

    def _odds_and_roll(self, row: Row) -> tuple[Odds, Roll | None]:
        dice, second = row["dice"], row["second_die"]
        if second.says_something:
            dice = replace(dice or second, text=f"{dice.text}, {second.text}")
        named = method_named(dice, self._dice_header) if dice.says_something else None
        # In our own table, a rating that is a number is only part of the modifier.
        is_repeated = self._is_our_own and row["modifier"] and row["rating"].text[:1] in "+-−"
        odds = written_odds(row.without(["rating"] if is_repeated else []), self._chances, named)
        roll = read_roll(dice, odds.method, odds.modifier) if dice.says_something else None
        if self._has_a_column_for_each_die and roll and not roll.faces and roll.total <= 6:
            raise dice.refusal("This could be a total, or one of two dice. Give the other die.")
        if roll and roll.modifier is not None:
            odds = odds._replace(modifier=roll.modifier)
        return self._completed(odds, row), roll

    def _completed(self, odds: Odds, row: Row) -> Odds:
        """With no modifier written, it is what the score needed implies, or pros less cons."""
        if needs := score_needed(row, odds):
            return needing(needs, odds)
        if odds.method == "rating" and odds.rating is None:
            return odds._replace(rating="average", why="The log gives no rating.")
        if odds.modifier is not None or odds.method != "weighted" or self._is_our_own:
            return odds
        pros, cons = (self._worth(row, key) for key in ("reasons", "against"))
        return odds._replace(modifier=pros - cons, counts_reasons=True)

    def _worth(self, row: Row, key: str) -> int:
        cell, reasons = row[key], read_reasons(row[key])
        if row["dice"] and reasons.worth == 1 and any(mark in cell.text for mark in (", ", " / ")):
            self._remarks.append(
                f"{cell.where}: '{shortened(cell.text)}' counts as one reason."
                " If it is several, put semicolons between them."
            )
        return reasons.worth
