"""A game as tables: a row for each argument, roll, move, track change and ruling."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from domain import events as e
from domain.seats import ALL
from projections.analysis.chronicle import Chronicle
from projections.arguments import ArgumentEntry

TableName = Literal["arguments", "rolls", "moves", "tracks", "rulings"]
Cell = str | int | float | None


class Sheet(NamedTuple):
    name: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


class _Argument(NamedTuple):
    person: str | None
    kind: str
    action: str
    result: str
    reasons_for: str
    reasons_against: str
    rating: str | None
    method: str | None
    modifier: int | None
    modifiers: str
    odds: float | None
    dice: str
    dice_source: str
    outcome: str | None
    succeeded: str | None
    track_changes: str
    facts: str
    narration: str


class _Roll(NamedTuple):
    purpose: str
    sides: int | None
    dice: int
    faces: str | None
    total: int | None
    card: str | None
    source: str
    rule: str | None
    outcome: str | None
    argument: int | None


class _Move(NamedTuple):
    piece: str
    name: str
    origin: str
    destination: str
    argument: int | None


class _TrackChange(NamedTuple):
    track: str
    name: str
    was: int | None
    value: int
    change: int | None
    rule: str | None
    argument: int | None


class _Ruling(NamedTuple):
    person: str | None
    kind: str
    reason: str
    text: str
    back_to: int | None


_Rows = Iterator[tuple[int, str | None, tuple[Cell, ...]]]
"""Each row's event, seat, and own cells."""


def sheet(chronicle: Chronicle, name: TableName) -> Sheet:
    own_columns, own_rows = _TABLES[name]
    rows: list[tuple[Cell, ...]] = []
    for n, seat, cells in own_rows(chronicle):
        phase, is_secret = chronicle.phase_of(n), chronicle.by_number[n].audience != ALL
        flags = _yes_or_no(not chronicle.stands(n)), _yes_or_no(is_secret)
        rows.append((n, phase.turn, phase.phase, seat, *cells, *flags))
    columns = ("event", "turn", "phase", "seat", *own_columns, "retracted", "secret")
    return Sheet(name, columns, rows)


def every_sheet(chronicle: Chronicle) -> list[Sheet]:
    return [sheet(chronicle, name) for name in _TABLES]


def deciding(entry: ArgumentEntry) -> e.Resolved | None:
    """The last word on whether it succeeded."""
    verdicts = (each for each in entry.resolutions if each.outcome in ("success", "failure"))
    return next(reversed(list(verdicts)), None)


def dice_of(chronicle: Chronicle, resolved: e.Resolved | None) -> list[e.DiceRolled]:
    seen = (chronicle.by_number.get(n) for n in (resolved.rolls if resolved else ()))
    return [event.data for event in seen if event and isinstance(event.data, e.DiceRolled)]


def faces(rolls: Iterable[e.DiceRolled]) -> str:
    """With signs between, so that a spreadsheet takes them for neither a date nor a decimal."""
    return " + ".join(str(face) for roll in rolls for face in roll.faces)


def _arguments(chronicle: Chronicle) -> _Rows:
    words = chronicle.words
    changes: dict[tuple[int | None, bool], list[str]] = defaultdict(list)
    for n, changed in chronicle.every(e.TrackChanged):
        if changed.was is not None:
            told = f"{changed.track} {changed.value - changed.was:+}"
            changes[chronicle.argument_behind.get(n), chronicle.stands(n)].append(told)

    for entry in chronicle.arguments:
        resolved = deciding(entry)
        rolls, modifiers = dice_of(chronicle, resolved), resolved.modifiers if resolved else ()
        odds = resolved.odds.get("success") if resolved else None
        row = _Argument(
            person=entry.person,
            kind=entry.kind,
            action=entry.action,
            result=entry.result,
            reasons_for="\n".join(each.text for each in entry.reasons if each.side == "for"),
            reasons_against="\n".join(each.text for each in entry.reasons if each.side != "for"),
            rating=entry.ratings[-1].rating if entry.ratings else None,
            method=resolved.rule if resolved else None,
            modifier=sum(each.value for each in modifiers) if resolved else None,
            modifiers="\n".join(f"{words.modifier(each)} ({each.value:+})" for each in modifiers),
            odds=round(float(Fraction(odds)), 4) if odds else None,
            dice=faces(rolls),
            dice_source=_source(rolls[0]) if rolls else "",
            outcome=entry.outcome,
            succeeded=None if entry.succeeded is None else _yes_or_no(entry.succeeded),
            track_changes="\n".join(changes[entry.id, not entry.retracted]),
            facts="\n".join(entry.facts),
            narration="\n".join(entry.narration),
        )
        yield entry.id, entry.seat, row


def _rolls(chronicle: Chronicle) -> _Rows:
    explained = {n: each for _, each in chronicle.every(e.Resolved) for n in each.rolls}
    for n, drawn, _, _ in chronicle.events:
        if not isinstance(drawn, e.DiceRolled | e.CardDrawn):
            continue
        resolved, dice = explained.get(n), drawn if isinstance(drawn, e.DiceRolled) else None
        row = _Roll(
            purpose=drawn.stream.partition("/")[2],
            sides=dice.sides if dice else None,
            dice=len(dice.faces) if dice else 1,
            faces=faces([dice]) if dice else None,
            total=sum(dice.faces) if dice else None,
            card=drawn.card if isinstance(drawn, e.CardDrawn) else None,
            source=_source(drawn),
            rule=resolved.rule if resolved else None,
            outcome=resolved.outcome if resolved else None,
            argument=resolved.argument if resolved else None,
        )
        yield n, drawn.seat, row


def _moves(chronicle: Chronicle) -> _Rows:
    words, owners = chronicle.words, {}
    for n, data, _, _ in chronicle.events:
        if isinstance(data, e.PiecePlaced | e.PieceChanged) and data.owner:
            owners[data.piece] = data.owner
        elif isinstance(data, e.PieceMoved):
            places = words.place(data.origin), words.place(data.to)
            argument = chronicle.argument_behind.get(n)
            yield (
                n,
                owners.get(data.piece),
                _Move(data.piece, words.piece(data.piece), *places, argument),
            )


def _tracks(chronicle: Chronicle) -> _Rows:
    for n, changed in chronicle.every(e.TrackChanged):
        set_up = chronicle.scenario.track_by_id.get(changed.track)
        row = _TrackChange(
            track=changed.track,
            name=chronicle.words.track(changed.track),
            was=changed.was,
            value=changed.value,
            change=None if changed.was is None else changed.value - changed.was,
            rule=changed.rule,
            argument=chronicle.argument_behind.get(n),
        )
        yield n, (set_up and set_up.owner) or chronicle.seat_behind(n), row


def _rulings(chronicle: Chronicle) -> _Rows:
    for n, data, _, _ in chronicle.events:
        if isinstance(data, e.RulingMade):
            kind = "skip" if data.skips else "ruling"
            yield n, "umpire", _Ruling(data.person, kind, data.reason, data.text, None)
        elif isinstance(data, e.Retracted):
            yield n, data.seat, _Ruling(data.person, "retraction", data.reason, "", data.to)


def _source(drawn: e.DiceRolled | e.CardDrawn) -> str:
    return "entered" if drawn.seed is None else "seed"


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


_TABLES: dict[TableName, tuple[tuple[str, ...], Callable[[Chronicle], _Rows]]] = {
    "arguments": (_Argument._fields, _arguments),
    "rolls": (_Roll._fields, _rolls),
    "moves": (_Move._fields, _moves),
    "tracks": (_TrackChange._fields, _tracks),
    "rulings": (_Ruling._fields, _rulings),
}
