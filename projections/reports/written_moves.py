"""The moves that cells handed in, and the matters that control made of them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from domain import events as e
from domain.seats import Audience
from projections.reports.chronicle import Chronicle
from projections.reports.rows import Rows, chance_of, dice_of, faces, seats_in, yes_or_no
from projections.views.arguments import ArgumentEntry
from projections.views.sheets import AnswerView, answers_to


class Move(NamedTuple):
    """`actions` holds the argument that each item of its list became, by the item's place."""

    n: int
    handed: e.FormHandedIn
    answers: list[AnswerView]
    actions: dict[int | None, int]
    is_amended: bool


class Matter(NamedTuple):
    """An action that was settled by itself has no `title`."""

    entry: ArgumentEntry
    title: str
    actions: list[ArgumentEntry]
    reasoning: list[str]
    decided: e.Resolved | None
    results: list[tuple[Audience, str]]


class MoveRow(NamedTuple):
    person: str | None
    form: str
    item: int | None
    question: str
    answer: str
    action: int | None
    amended: str


class MatterRow(NamedTuple):
    title: str
    actions: str
    cells: str
    reasoning: str
    method: str | None
    call: str | None
    odds: float | None
    dice: str
    votes: str
    outcome: str | None
    results: str
    told_to: str


def is_an_action(entry: ArgumentEntry) -> bool:
    return "sheet" in entry.details


def is_a_matter(entry: ArgumentEntry) -> bool:
    return "actions" in entry.details


def arguments_aloud(chronicle: Chronicle) -> list[ArgumentEntry]:
    return [each for each in chronicle.arguments if not (is_an_action(each) or is_a_matter(each))]


def moves_in(chronicle: Chronicle) -> Iterator[Move]:
    actions: dict[int, dict[int | None, int]] = defaultdict(dict)
    for entry in filter(is_an_action, chronicle.arguments):
        actions[entry.details["sheet"]][entry.details["item"]] = entry.id
    last = {(chronicle.turn_of(n), each.seat): n for n, each in chronicle.standing(e.FormHandedIn)}
    for n, handed in chronicle.every(e.FormHandedIn):
        is_amended = chronicle.stands(n) and last[chronicle.turn_of(n), handed.seat] != n
        answers = answers_to(handed.form, handed.answers, chronicle.words)
        yield Move(n, handed, answers, actions[n], is_amended)


def matters_in(chronicle: Chronicle) -> Iterator[Matter]:
    entries = {entry.id: entry for entry in chronicle.arguments}
    reasoning, results = defaultdict(list), defaultdict(list)
    for _, note in chronicle.every(e.NoteMade):
        reasoning[note.argument].append(note.text)
    for n, fact in chronicle.every(e.FactEstablished):
        results[fact.argument, chronicle.stands(n)].append(
            (chronicle.by_number[n].audience, fact.text)
        )
    for entry in filter(is_a_matter, chronicle.arguments):
        actions = [entries[action] for action in entry.details["actions"]]
        decisions = [each for each in entry.resolutions if each.outcome != "held-back"]
        yield Matter(
            entry=entry,
            title=entry.action if len(actions) > 1 else "",
            actions=actions,
            reasoning=reasoning[entry.id],
            decided=decisions[-1] if decisions else None,
            results=list(dict.fromkeys(results[entry.id, not entry.retracted])),
        )


def move_rows(chronicle: Chronicle) -> Rows:
    """One for each answer."""
    for n, handed, answers, actions, is_amended in moves_in(chronicle):
        for item, question, answer in _flattened(answers):
            action = actions.get(None if item is None else item - 1)
            cells = item, question, answer, action, yes_or_no(is_amended)
            yield n, handed.seat, MoveRow(handed.person, handed.form, *cells)


def matter_rows(chronicle: Chronicle) -> Rows:
    for entry, title, actions, reasoning, decided, results in matters_in(chronicle):
        row = MatterRow(
            title=title,
            actions="; ".join(str(action.id) for action in actions),
            cells="; ".join(dict.fromkeys(action.seat for action in actions)),
            reasoning="\n".join(reasoning),
            method=("roll" if decided.rolls else decided.rule) if decided else None,
            call=decided.inputs.get("call") if decided else None,
            odds=chance_of(decided, decided.outcome if decided else ""),
            dice=faces(dice_of(chronicle, decided)),
            votes="; ".join(str(cast.vote) for cast in entry.votes),
            outcome=decided.outcome if decided else entry.outcome,
            results="\n".join(text for _, text in results),
            told_to="\n".join(seats_in(audience) for audience, _ in results),
        )
        yield entry.id, entry.seat, row


def _flattened(
    answers: list[AnswerView], item: int | None = None
) -> Iterator[tuple[int | None, str, str]]:
    for answer in answers:
        if answer.text:
            yield item, answer.label, answer.text
        for number, inner in enumerate(answer.items, 1):
            yield from _flattened(inner, item or number)
