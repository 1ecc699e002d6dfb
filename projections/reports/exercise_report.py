"""The report's sections on briefs, written moves, matters, injects, requests and traffic."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import median

from domain import events as e
from domain.engine.fields import spoken
from domain.seats import ALL, UMPIRE, Audience
from projections.documents import blocks as b
from projections.reports import traffic
from projections.reports.chronicle import Chronicle
from projections.reports.figures import counted
from projections.reports.rows import dice_of, faces
from projections.reports.written_moves import Matter, matters_in, moves_in
from projections.views.phrases import listed, percent
from projections.views.sheets import in_lines, lead_in

RESPONSES = {
    "as-expected": "As expected",
    "in-part": "In part",
    "otherwise": "Something else",
    "none": "Nothing",
    None: "Not marked",
}


def briefs(chronicle: Chronicle) -> Iterator[b.Block]:
    scenario = chronicle.scenario
    for name, text, objectives, attachments in (
        ("Everybody", scenario.briefing, (), scenario.attachments),
        *((s.name, s.brief, s.objectives, s.attachments) for s in scenario.players.values()),
    ):
        if text or objectives:
            yield from (b.Heading(name, 3), b.Markdown(text))
        if objectives:
            yield from (b.Paragraph("", lead_in="Objectives"), b.Bullets([*map(str, objectives)]))
        if attachments:
            yield b.Paragraph(", ".join(each.name for each in attachments), "aside", "Attached:")


def moves(chronicle: Chronicle) -> Iterator[b.Block]:
    for turn, handed_in in groupby(moves_in(chronicle), lambda move: chronicle.turn_name(move.n)):
        yield b.Heading(turn, 3)
        for n, handed, answers, _, is_amended in handed_in:
            fate = " (amended later)" if is_amended else _retracted(chronicle, n)
            yield b.Heading(chronicle.words.seat(handed.seat) + fate, 4)
            for answer in answers:
                if answer.text:
                    yield b.Paragraph(answer.text, lead_in=lead_in(answer.label))
                for number, item in enumerate(answer.items, 1):
                    first, *rest = item or [answer]
                    yield b.Paragraph(first.text, lead_in=f"{answer.label} {number}:")
                    if details := [*in_lines(rest if first.text else item)]:
                        yield b.Paragraph(" · ".join(details), "aside")
            by = f"Handed in by {handed.person}. " if handed.person else ""
            yield b.Paragraph(f"{by}Event {n}.", "aside")


def matters(chronicle: Chronicle) -> Iterator[b.Block]:
    words = chronicle.words
    for turn, settled in groupby(matters_in(chronicle), lambda m: chronicle.turn_name(m.entry.id)):
        yield b.Heading(turn, 3)
        for matter in settled:
            yield b.Heading(matter.entry.action + _retracted(chronicle, matter.entry.id), 4)
            yield b.Bullets([f"{words.seat(each.seat)}: {each.action}" for each in matter.actions])
            if matter.reasoning:
                yield b.Paragraph("\n".join(matter.reasoning), lead_in="Control's reasoning:")
            told = f"{how_settled(chronicle, matter)} Event {matter.entry.id}.".strip()
            yield b.Paragraph(told, "aside", f"{outcome_of(matter)}.")
            for audience, text in matter.results:
                yield b.Paragraph(text, lead_in=f"Told to {named(chronicle, audience)}:")


def outcome_of(matter: Matter) -> str:
    return spoken((matter.decided or matter.entry).outcome or "not settled")


def how_settled(chronicle: Chronicle, matter: Matter) -> str:
    if (decided := matter.decided) is None:
        return ""
    if rolls := dice_of(chronicle, decided):
        thrown = " against ".join(faces([roll]) for roll in rolls)
        chance = decided.odds.get(decided.outcome)
        odds = f" That outcome had a chance of {percent(chance)}." if chance else ""
        return f"{decided.inputs.get('call', 'Dice')}: rolled {thrown}.{odds}"
    votes = Counter(str(cast.vote) for cast in matter.entry.votes)
    return f"A vote: {votes['for']} for, {votes['against']} against." if votes else "A ruling."


def injects(chronicle: Chronicle) -> Iterator[b.Block]:
    if not (found := list(traffic.inject_rows(chronicle))):
        return
    yield b.Paragraph(inject_tally([row for _, _, row in found]))
    rows = []
    for n, _, row in found:
        sent = chronicle.by_number[row.message].data if row.message else row
        aim = row.objective and f"Objective: {row.objective}"
        response = (
            RESPONSES[row.response] if row.fired_at else "",
            row.note,
            _minutes("First reply after", row.minutes_to_reply),
            _minutes("Marked after", row.minutes_to_mark),
        )
        rows.append(
            (
                b.Moment(chronicle.game, n),
                row.fired_at or f"Not fired. {row.cue}".strip(),
                f"{row.inject}: {getattr(sent, 'subject', '')}".strip(": "),
                _lines(row.expected, aim),
                _lines(*response),
            )
        )
    yield b.Grid(("Event", "Fired", "Inject", "Expected", "What the players did"), rows)


def inject_tally(rows: list[traffic.InjectRow]) -> str:
    fired = [row for row in rows if row.fired_at]
    planned = counted(len({row.inject for row in rows}), "inject")
    responses = Counter(row.response for row in fired)
    marks = [
        f"{RESPONSES[kind].lower()} {responses[kind]}" for kind in RESPONSES if responses[kind]
    ]
    tally = f"Of {planned}, {len({row.inject for row in fired})} fired."
    return f"{tally} Responses: {', '.join(marks)}." if marks else tally


def requests(chronicle: Chronicle) -> Iterator[b.Block]:
    if not (found := list(traffic.request_rows(chronicle))):
        return
    yield b.Paragraph(request_tally([row for _, _, row in found]))
    rows = []
    for _, seat, row in found:
        asked = chronicle.by_number[row.message].data
        real = None if row.real_minutes is None else f"{row.real_minutes:g} real minutes"
        rows.append(
            (
                b.Moment(chronicle.game, row.message),
                f"{chronicle.words.seat(seat or '')} {row.number}",
                getattr(asked, "subject", ""),
                row.asked_at,
                _lines(spoken(row.state) + (", late" if row.late == "yes" else ""), row.owner),
                _lines(_minutes("", row.game_minutes), real),
            )
        )
    yield b.Grid(("Event", "Request", "Subject", "Asked", "State", "Took"), rows)


def request_tally(rows: list[traffic.RequestRow]) -> str:
    took = [row.game_minutes or 0 for row in rows if row.state == "answered"]
    tally = f"Control answered {len(took)} of {counted(len(rows), 'request')}"
    tally += f", in a median of {median(took):g} game minutes." if took else "."
    late = sum(row.late == "yes" for row in rows)
    return f"{tally} {late} went past the time allowed." if late else tally


def messages(chronicle: Chronicle) -> Iterator[b.Block]:
    found = traffic.message_rows(chronicle)
    for turn, sent_then in groupby(found, lambda each: chronicle.turn_name(each[0])):
        yield b.Heading(turn, 3)
        for n, writer, row in sent_then:
            yield from _message(chronicle, n, writer, row)


def _message(
    chronicle: Chronicle, n: int, writer: str | None, row: traffic.MessageRow
) -> Iterator[b.Block]:
    sent, words = chronicle.by_number[n].data, chronicle.words
    assert isinstance(sent, e.MessageSent)
    subject = row.subject or (sent.subject and f"Re: {sent.subject}")
    heading = f"{words.sender(row.sender)} to {named(chronicle, sent.to)}"
    yield b.Heading(f"{heading}: {subject}" if subject else heading, 4)
    yield from [b.Markdown(row.text)] if row.text else ()
    yield from [b.Paragraph(row.answers)] if row.answers else ()
    if edited := _lines(row.edited_subject, row.edited_text):
        yield b.Paragraph(edited, lead_in="As control edited it:")
    is_in_character = writer == UMPIRE and row.sender != UMPIRE and not (row.inject or sent.of)
    about: Iterable[str | None] = (
        row.game_time,
        chronicle.scenario.channel_by_id[row.channel].name,
        row.method,
        row.inject and f"Inject {row.inject}",
        "Written by control" if is_in_character else "",
        row.person,
        row.review and f"{spoken(row.review)} by control. {row.review_reason}".strip(),
        row.edited_to and f"Readdressed to {row.edited_to}",
        *(f"Attached: {each.name}" for each in sent.attachments),
        f"Event {n}",
    )
    yield b.Paragraph(" · ".join(filter(None, about)), "aside")


def named(chronicle: Chronicle, audience: Audience) -> str:
    if audience == ALL:
        return "everybody"
    return listed([*map(chronicle.words.seat, audience)]) or "control"


def _retracted(chronicle: Chronicle, n: int) -> str:
    return "" if chronicle.stands(n) else " (retracted)"


def _minutes(words: str, minutes: int | None) -> str:
    return "" if minutes is None else f"{words} {counted(minutes, 'game minute')}".strip()


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
