"""A game as tables. Between them they hold all that anybody typed, once."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from domain import events as e
from domain.engine.fields import spoken
from domain.seats import ALL
from domain.values import words_in
from projections.reports import beliefs, traffic, written_moves
from projections.reports.chronicle import Chronicle
from projections.reports.notes import Notebook
from projections.reports.rows import (
    Cell,
    Rows,
    Sheet,
    chance_of,
    dice_of,
    faces,
    seats_in,
    yes_or_no,
)
from projections.reports.typed_text import passages
from projections.views.arguments import ArgumentEntry

TableName = Literal[
    "arguments",
    "rolls",
    "moves",
    "tracks",
    "rulings",
    "messages",
    "facts",
    "other-text",
    "notebook",
    "written-moves",
    "matters",
    "traffic",
    "requests",
    "injects",
    "contacts",
]

_OF_AN_EXERCISE = ("written-moves", "matters", "traffic", "requests", "injects", "contacts")
_FIRST_COLUMNS = ("event", "turn", "phase", "seat")
_LAST_COLUMNS = ("retracted", "secret", "game", "time")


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
    details: str
    umpires_reasons: str
    revealed_at: int | None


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


class _Words(NamedTuple):
    person: str | None
    kind: str
    text: str
    seen_by: str
    argument: int | None


Said = Iterator[tuple[int, str | None, _Words]]


def sheet(chronicle: Chronicle, notebook: Notebook, name: TableName) -> Sheet:
    if name == "notebook":
        return _notebook(chronicle, notebook)
    own_columns, own_rows = _TABLES[name]
    rows: list[tuple[Cell, ...]] = []
    for n, seat, cells in own_rows(chronicle):
        phase, told = chronicle.phase_of(n), getattr(cells, "revealed_at", None) or n
        is_secret = chronicle.by_number[told].audience != ALL
        flags = yes_or_no(not chronicle.stands(n)), yes_or_no(is_secret)
        when = chronicle.game, chronicle.time_of(n)
        rows.append((n, phase.turn, phase.phase, seat, *cells, *flags, *when))
    return Sheet(name, (*_FIRST_COLUMNS, *own_columns, *_LAST_COLUMNS), rows)


def every_sheet(chronicle: Chronicle, notebook: Notebook) -> list[Sheet]:
    """Less those of an exercise, where the game had no use for them."""
    sheets = (sheet(chronicle, notebook, name) for name in get_args(TableName))
    return [each for each in sheets if each.rows or each.name not in _OF_AN_EXERCISE]


def umpires_reasons(entry: ArgumentEntry) -> list[str]:
    given = [each.reason for each in entry.ratings]
    given += [str(each.inputs.get("reason", "")) for each in entry.resolutions]
    return list(filter(None, dict.fromkeys(given)))


def further_facts(entry: ArgumentEntry) -> list[str]:
    """Not the one that only says the argument again."""
    return [fact for fact in entry.facts if not fact.startswith(entry.action.rstrip("."))]


def details_of(entry: ArgumentEntry) -> list[str]:
    """Its aim, its place, its trigger and the like."""
    return [f"{spoken(name)}: {_plainly(value)}" for name, value in entry.details.items()]


def deciding(entry: ArgumentEntry) -> e.Resolved | None:
    """The last word on whether it succeeded."""
    verdicts = (each for each in entry.resolutions if each.outcome in ("success", "failure"))
    return next(reversed(list(verdicts)), None)


def _arguments(chronicle: Chronicle) -> Rows:
    changes: dict[tuple[int | None, bool], list[str]] = defaultdict(list)
    for n, changed in chronicle.every(e.TrackChanged):
        if changed.was is not None:
            told = f"{changed.track} {changed.value - changed.was:+}"
            changes[chronicle.argument_behind.get(n), chronicle.stands(n)].append(told)

    for entry in written_moves.arguments_aloud(chronicle):
        resolved = deciding(entry)
        rolls, modifiers = dice_of(chronicle, resolved), resolved.modifiers if resolved else ()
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
            modifiers="\n".join(_modifier(chronicle, entry, each) for each in modifiers),
            odds=chance_of(resolved, "success"),
            dice=faces(rolls),
            dice_source=_source(rolls[0]) if rolls else "",
            outcome=entry.outcome,
            succeeded=None if entry.succeeded is None else yes_or_no(entry.succeeded),
            track_changes="\n".join(changes[entry.id, not entry.retracted]),
            facts="\n".join(further_facts(entry)),
            narration="\n".join(entry.narration),
            details="\n".join(details_of(entry)),
            umpires_reasons="\n".join(umpires_reasons(entry)),
            revealed_at=entry.revealed_at,
        )
        yield entry.id, entry.seat, row


def _modifier(chronicle: Chronicle, entry: ArgumentEntry, modifier: e.Modifier) -> str:
    """One that quotes a reason or a fact points to it instead."""
    if quote := modifier.about.get("text", "").removesuffix("…"):
        said = next((each for each in entry.reasons if each.text.startswith(quote)), None)
        alike = [each for each in entry.reasons if said and each.side == said.side]
        name = spoken(modifier.source) + (f" {alike.index(said) + 1}" if said else "")
    else:
        name = chronicle.words.modifier(modifier)
    return f"{name} ({modifier.value:+})"


def _rolls(chronicle: Chronicle) -> Rows:
    explained = {n: each for _, each in chronicle.every(e.Resolved) for n in each.rolls}
    for n, drawn, _, _ in chronicle.events:
        if not isinstance(drawn, e.DiceRolled | e.CardDrawn):
            continue
        resolved, dice = explained.get(n), drawn if isinstance(drawn, e.DiceRolled) else None
        row = _Roll(
            purpose=drawn.stream.partition("/")[2],
            sides=dice.sides if dice else None,
            dice=dice.dice if dice else 1,
            faces=faces([dice]) if dice and dice.faces else None,
            total=dice.sum if dice else None,
            card=drawn.card if isinstance(drawn, e.CardDrawn) else None,
            source=_source(drawn),
            rule=resolved.rule if resolved else None,
            outcome=resolved.outcome if resolved else None,
            argument=chronicle.first_number_of(resolved.argument if resolved else None),
        )
        yield n, drawn.seat, row


def _moves(chronicle: Chronicle) -> Rows:
    words, owners = chronicle.words, {}
    for n, data, _, _ in chronicle.events:
        if isinstance(data, e.PiecePlaced | e.PieceChanged) and data.owner:
            owners[data.piece] = data.owner
        elif isinstance(data, e.PieceMoved):
            places = words.exact_place(data.origin), words.exact_place(data.to)
            argument = chronicle.argument_behind.get(n)
            row = _Move(data.piece, words.piece(data.piece), *places, argument)
            yield n, owners.get(data.piece), row


def _tracks(chronicle: Chronicle) -> Rows:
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


def _rulings(chronicle: Chronicle) -> Rows:
    for n, data, _, _ in chronicle.events:
        if isinstance(data, e.RulingMade):
            kind = "skip" if data.skips else "ruling"
            yield n, "umpire", _Ruling(data.person, kind, data.reason, data.text, None)
        elif isinstance(data, e.Retracted):
            yield n, data.seat, _Ruling(data.person, "retraction", data.reason, "", data.to)


def notes_made(chronicle: Chronicle) -> Said:
    matters = {entry.id for entry in filter(written_moves.is_a_matter, chronicle.arguments)}
    for n, note in chronicle.every(e.NoteMade):
        if note.argument in matters:
            continue
        kind = "reasoning" if note.argument else "message"
        argument = chronicle.first_number_of(note.argument)
        yield n, note.seat, _Words(note.person, kind, note.text, _seen_by(chronicle, n), argument)


def other_facts(chronicle: Chronicle) -> Said:
    """Those of injects, rulings, cards and triggers. An argument's are in its own row."""
    for n, fact in chronicle.every(e.FactEstablished):
        if fact.argument not in chronicle.by_number:
            person = getattr(chronicle.cause_of(n), "person", None)
            row = _Words(person, "fact", fact.text, _seen_by(chronicle, n), None)
            yield n, chronicle.seat_behind(n), row


def other_text(chronicle: Chronicle) -> Said:
    """Whatever else was typed: the game's name, a verdict, a new piece, a reason taken back."""
    # The table of contacts shows only those that stood at a decision.
    tables = {"arguments", "rulings", "messages", "facts", *_OF_AN_EXERCISE} - {"contacts"}
    others = (table for name, (_, table) in _TABLES.items() if name in tables)
    rows = (row for table in others for *_, row in table(chronicle))
    texts = [cell for row in rows for cell in row if isinstance(cell, str)]
    texts += words_in([sent.answers for _, sent in chronicle.every(e.MessageSent)])
    texts += words_in([handed.answers for _, handed in chronicle.every(e.FormHandedIn)])
    elsewhere = {line for text in texts for line in (*text.split("\n"), *text.strip().split("\n"))}
    elsewhere |= {word for each in chronicle.arguments for word in words_in(each.details)}
    elsewhere |= set(words_in(chronicle.scenario.as_data()))
    for cause, caused in groupby(chronicle.events, lambda event: event.cause):
        if (event := chronicle.by_number.get(cause)) is None:
            continue
        sent = set(words_in(getattr(event.data, "input", ())))
        named = (text for each in caused for text in passages(each) if text in sent)
        kind = getattr(event.data, "input", {}).get("type", "name")
        # An inject's effects were typed when it was planned.
        for text in () if kind == "fire-inject" else dict.fromkeys((*passages(event), *named)):
            if not elsewhere.issuperset(text.split("\n")):
                person, seen_by = getattr(event.data, "person", None), _seen_by(chronicle, cause)
                row = _Words(person, kind, text, seen_by, chronicle.argument_behind.get(cause))
                yield cause, getattr(event.data, "seat", None), row


def _notebook(chronicle: Chronicle, notebook: Notebook) -> Sheet:
    """A bookmark's tags are the numbers of their questions."""
    tags = (tag for note in notebook.bookmarks for tag in note.tags)
    numbers = {
        question: n for n, question in enumerate(dict.fromkeys((*notebook.questions, *tags)), 1)
    }
    game, no_event = chronicle.game, (None, None, None, None)
    rows: list[tuple[Cell, ...]] = [
        (*no_event, "question", question, str(n), game, notebook.questions_set)
        for question, n in numbers.items()
    ]
    for note in notebook.bookmarks:
        questions = "; ".join(str(numbers[tag]) for tag in note.tags)
        whose = note.event, chronicle.turn_of(note.event), note.seat, note.person or ""
        rows.append((*whose, "bookmark", note.text, questions, game, note.time))
    columns = ("event", "turn", "seat", "person", "kind", "text", "questions", "game", "time")
    return Sheet("notebook", columns, rows)


def _seen_by(chronicle: Chronicle, n: int) -> str:
    return seats_in(chronicle.by_number[n].audience)


def _plainly(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_plainly(each)}" for name, each in value.items())
    return ", ".join(map(_plainly, value)) if isinstance(value, list) else str(value)


def _source(drawn: e.DiceRolled | e.CardDrawn) -> str:
    return "shared" if drawn.shared else "entered" if drawn.seed is None else "seed"


_TABLES: dict[TableName, tuple[tuple[str, ...], Callable[[Chronicle], Rows]]] = {
    "arguments": (_Argument._fields, _arguments),
    "rolls": (_Roll._fields, _rolls),
    "moves": (_Move._fields, _moves),
    "tracks": (_TrackChange._fields, _tracks),
    "rulings": (_Ruling._fields, _rulings),
    "messages": (_Words._fields, notes_made),
    "facts": (_Words._fields, other_facts),
    "other-text": (_Words._fields, other_text),
    "written-moves": (written_moves.MoveRow._fields, written_moves.move_rows),
    "matters": (written_moves.MatterRow._fields, written_moves.matter_rows),
    "traffic": (traffic.MessageRow._fields, traffic.message_rows),
    "requests": (traffic.RequestRow._fields, traffic.request_rows),
    "injects": (traffic.InjectRow._fields, traffic.inject_rows),
    "contacts": (beliefs.ContactRow._fields, beliefs.contact_rows),
}
