"""The headers that scribes use, and what to make of those that could mean two things."""

import re
from dataclasses import replace

from scenarios.formats.spreadsheets import Columns, Row, Table
from scenarios.paper.outcomes import outcome_in

COLUMNS: Columns = {
    "turn": ("round", "move", "game turn", "turn no", "turn number", "turn #"),
    "actor": ("seat", "team", "side", "faction", "player", "who", "role"),
    "action": ("argument", "proposal", "what", "description"),
    "intent": ("intended result", "so that", "intended effect", "desired outcome", "aim"),
    "reasons": (
        *("reasons for", "pros", "for", "because", "rationale", "arguments for", "reason", "pro"),
        *("justification", "argument", "arguments", "# pros", "no. of pros", "number of pros"),
    ),
    "against": (
        *("reasons against", "cons", "counter arguments", "arguments against", "objections"),
        *("con", "counter argument", "objection", "# cons", "no. of cons", "number of cons"),
    ),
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
    "person": ("speaker", "player"),
    "kind": (),
    "retracted": (),
    "secret": ("private", "hidden"),
}
LISTS = ("reasons", "against", "tracks")
"""These may be spread over numbered columns, as in `Pro 1` and `Pro 2`."""

_WORKED_OUT_AGAIN = (
    *("event", "phase", "method", "modifiers", "odds", "dice_source", "facts"),
    *("details", "umpires_reasons", "revealed_at", "game", "time"),
)
"""Columns of our own table of arguments."""


def is_our_own(table: Table) -> bool:
    return "dice_source" in table.other_headers


def as_meant(table: Table, remarks: list[str]) -> list[Row]:
    """Its rows, with each column under the key that its contents call for."""
    keys = {"result": _meaning_of_result(table)}
    if not any(re.search(r"\d", cell.text) for cell in table.column("tracks")):
        keys["tracks"] = "narration"
    for key, meant in keys.items():
        is_usual = key == "result" and (meant == "outcome" or _has_outcomes(table))
        if not is_usual and any(cell.says_something for cell in table.column(key)):
            remarks.append(f"The column '{table.headers[key]}' is prose, and is read as {meant}.")
    unread = [h for h in table.other_headers if not (is_our_own(table) and h in _WORKED_OUT_AGAIN)]
    has_other_kinds = "kind" in table.headers and not is_our_own(table)
    unread += [table.headers["kind"]] if has_other_kinds else []
    if unread:
        remarks.append(f"These columns are kept as notes for the white cell: {', '.join(unread)}.")

    def rearranged(row: Row) -> Row:
        cells = dict(row.without(keys).cells)
        for key, meant in keys.items():
            if row[key].says_something:
                both = filter(None, (row[key].text, cells.get(meant, row[meant]).text))
                cells[meant] = replace(row[key], text="\n".join(both))
        others = {table.headers.get("kind", ""): row["kind"], **row.others}
        kept = {header: others[header] for header in unread if others.get(header)}
        merged = [keys.get(key, key) for key in row.merged]
        return replace(row, cells=cells, others=kept, merged=merged)

    return list(map(rearranged, table.rows))


def _has_outcomes(table: Table) -> bool:
    return bool(table.headers.keys() & {"outcome", "succeeded"})


def _meaning_of_result(table: Table) -> str:
    results = [cell for cell in table.column("result") if cell.says_something]
    is_prose = all(" " in cell.text and not outcome_in(cell)[0] for cell in results)
    if not (_has_outcomes(table) or is_prose):
        return "outcome"
    return "narration" if "intent" in table.headers else "intent"
