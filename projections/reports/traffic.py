"""A game's messages, requests and injects, with the time that each took to be answered."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from domain import events as e
from domain.engine.commands.declaration import THE_CLOCK
from domain.game_time import MINUTE
from domain.seats import UMPIRE
from domain.session.clock import Clock, fold_clock, milliseconds_of
from domain.session.injects import Injects, fold_injects
from projections.reports.chronicle import Chronicle
from projections.reports.rows import seats_in, yes_or_no
from projections.views.inject_list import inject_list
from projections.views.sheets import answers_to, in_lines

_CLOSED = ("answered", "declined")


class MessageRow(NamedTuple):
    """A subject is given once in a thread. The `edited_` cells are what control passed on."""

    person: str | None
    game_time: str
    channel: str
    thread: int
    sender: str
    to: str
    method: str
    subject: str
    text: str
    answers: str
    attachments: str
    inject: str | None
    review: str | None
    review_reason: str
    edited_subject: str | None
    edited_text: str | None
    edited_to: str | None
    passed_on_as: int | None


class RequestRow(NamedTuple):
    number: int
    message: int
    owner: str | None
    state: str
    asked_at: str
    closed_at: str | None
    game_minutes: int | None
    real_minutes: float | None
    late: str | None


class InjectRow(NamedTuple):
    """Its `subject` is the scenario's. The message that was sent is in the traffic."""

    inject: str
    subject: str
    to: str
    cue: str
    state: str
    fired_at: str | None
    fired_by: str | None
    message: int | None
    expected: str
    objective: str
    response: str | None
    note: str
    minutes_to_reply: int | None
    minutes_to_mark: int | None


def message_rows(chronicle: Chronicle) -> Iterator[tuple[int, str | None, MessageRow]]:
    """A row's seat is whoever really wrote it, if the reader may know."""
    reviews, subjects = defaultdict(list), set()
    for _, reviewed in chronicle.every(e.MessageReviewed):
        reviews[reviewed.message].append(reviewed)
    copies = {sent.of: n for n, sent in chronicle.every(e.MessageSent)}
    injects = {fired.message: fired.inject for _, fired in chronicle.every(e.InjectFired)}
    for n, sent in chronicle.every(e.MessageSent):
        thread, words = sent.thread or n, chronicle.words
        is_a_repeat = (thread, sent.subject) in subjects
        subjects.add((thread, sent.subject))
        if sent.of in chronicle.by_number:
            continue
        edits = reviews[n][-1].changes if reviews[n] else {}
        answers = answers_to(sent.form, sent.answers, words) if sent.form else []
        row = MessageRow(
            person=sent.person or getattr(chronicle.cause_of(n), "person", None),
            game_time=chronicle.scenario.calendar.label(sent.game_time),
            channel=sent.channel,
            thread=thread,
            sender=sent.sender,
            to=seats_in(sent.to),
            method=sent.method,
            subject="" if is_a_repeat else sent.subject,
            text=sent.text,
            answers="\n".join(in_lines(answers)),
            attachments="\n".join(each.name for each in sent.attachments),
            inject=injects.get(n),
            review=reviews[n][-1].decision if reviews[n] else "held" if sent.held else None,
            review_reason="\n".join(each.reason for each in reviews[n] if each.reason),
            edited_subject=edits.get("subject"),
            edited_text=edits.get("text"),
            edited_to=seats_in(edits["to"]) if "to" in edits else None,
            passed_on_as=copies.get(n),
        )
        is_a_cell = sent.sender in chronicle.scenario.players
        yield n, chronicle.seat_behind(n) or (sent.sender if is_a_cell else None), row


def request_rows(chronicle: Chronicle) -> Iterator[tuple[int, str | None, RequestRow]]:
    """Real times are in control's commands, so only a reader who sees those is given them."""
    changes, clocks = defaultdict(list), _clocks(chronicle)
    for n, changed in chronicle.every(e.RequestChanged):
        changes[changed.request].append((n, changed))
    label = chronicle.scenario.calendar.label
    for n, opened in chronicle.every(e.RequestOpened):
        owner, state, due, closed = None, "open", opened.due, None
        for at, changed in changes[opened.request]:
            owner, state, due = changed.owner or owner, changed.state or state, changed.due or due
            closed = (closed or at) if state in _CLOSED else None
        if closed and chronicle.by_number[closed].cause not in clocks:
            closed = None  # It was closed without a message, so this reader can't tell when.
        real = late = None
        if chronicle.viewer.sees_everything:
            late = yes_or_no(clocks[closed or chronicle.events[-1].n].room > due)
            real = _real_minutes(chronicle, n, closed) if closed else None
        row = RequestRow(
            number=opened.number,
            message=opened.request,
            owner=owner,
            state=state,
            asked_at=label(clocks[n].game),
            closed_at=label(clocks[closed].game) if closed else None,
            game_minutes=_game_minutes(clocks, n, closed),
            real_minutes=real,
            late=late,
        )
        yield n, opened.seat, row


def inject_rows(chronicle: Chronicle) -> Iterator[tuple[int, str | None, InjectRow]]:
    """One for each firing. An inject that never fired has the event that laid the plan."""
    progress: Injects = {}
    firings: dict[str, list[tuple[int, e.InjectFired | None]]] = defaultdict(list)
    marks, plans = {}, {}
    for n, data, _, _ in chronicle.events:
        progress = fold_injects(progress, data)
        if isinstance(data, e.InjectFired):
            firings[data.inject].append((n, data))
        elif isinstance(data, e.InjectMarked):
            marks[firings[data.inject][-1][0]] = n, data
        elif isinstance(data, e.InjectPlanned | e.ScenarioPart):
            plans[getattr(data, "inject", None)] = n
    scenario, clocks, replies = chronicle.scenario, _clocks(chronicle), _first_replies(chronicle)
    for view in inject_list(scenario, progress):
        inject = view.inject
        for n, fired in firings[inject.id] or [(plans.get(inject.id, plans[None]), None)]:
            marked_at, marked = marks.get(n, (None, None))
            is_timed = getattr(chronicle.cause_of(n), "entered_by", None) == THE_CLOCK
            row = InjectRow(
                inject=inject.id,
                subject=getattr(scenario.inject_by_id.get(inject.id), "subject", ""),
                to=seats_in(inject.to),
                cue=view.cue,
                state="fired" if fired else view.state,
                fired_at=scenario.calendar.label(fired.game_time) if fired else None,
                fired_by=("clock" if is_timed else "control") if fired else None,
                message=fired.message if fired else None,
                expected=inject.expected,
                objective=inject.objective,
                response=marked.response if marked else None,
                note=marked.note if marked else "",
                minutes_to_reply=_game_minutes(
                    clocks, n, replies.get(fired.message) if fired else None
                ),
                minutes_to_mark=_game_minutes(clocks, n, marked_at),
            )
            yield n, UMPIRE, row


def _first_replies(chronicle: Chronicle) -> dict[int | None, int]:
    """By thread: the first that a cell wrote."""
    replies: dict[int | None, int] = {}
    for n, sent in chronicle.every(e.MessageSent):
        if sent.thread and chronicle.seat_behind(n) in chronicle.scenario.players:
            replies.setdefault(sent.thread, n)
    return replies


def _clocks(chronicle: Chronicle) -> dict[int, Clock]:
    """At each event. A message tells the time even to a reader who can't see its command."""
    clocks, clock = {}, Clock()
    for n, data, _, cause in chronicle.events:
        clocks[n] = clock = fold_clock(clock, data)
        if isinstance(data, e.MessageSent):
            clocks[cause] = clock._replace(game=data.game_time)
        elif isinstance(data, e.RequestChanged):
            clocks[n] = clocks.get(cause, clock)
    return clocks


def _game_minutes(clocks: dict[int, Clock], first: int, last: int | None) -> int | None:
    return round((clocks[last].game - clocks[first].game) / MINUTE) if last else None


def _real_minutes(chronicle: Chronicle, first: int, last: int) -> float:
    began, ended = (milliseconds_of(chronicle.time_of(n)) for n in (first, last))
    return round((ended - began) / MINUTE, 1)
