"""Slides for the outbrief: the report's headlines, turn by turn."""

from collections.abc import Iterator

from projections.documents import blocks as b
from projections.reports import exercise_report, report, traffic
from projections.reports.chronicle import Chronicle
from projections.reports.exercise_report import RESPONSES
from projections.reports.written_moves import Matter, is_an_action, matters_in
from projections.views.markdown import without_markup

_MOST_POINTS_A_TURN = 21


def slides(sources: report.Sources) -> Iterator[b.Slide]:
    chronicle = sources.chronicle
    summary = list(report.summary(chronicle, sources.views[-1]))
    yield b.Slide(
        "How it ended" if sources.views[-1].ended else "Where it stands", _points(summary)
    )
    for turn, name, blocks in report.turns(chronicle, sources.views):
        yield from _moves_and_matters(chronicle, turn, name)
        board = next((block for block in blocks if isinstance(block, b.Figure)), None)
        points = _points(blocks).items if turn else []
        if (more := len(points) - _MOST_POINTS_A_TURN) > 1:
            points = [*points[:_MOST_POINTS_A_TURN], f"The report has {more} more."]
        if points or board:
            yield b.Slide(f"{name}: what happened" if turn else name, b.Bullets(points), board)
    for block in report.tracks(chronicle):
        if isinstance(block, b.Figures):
            yield b.Slide("Tracks", block)
    yield from _control(chronicle)
    if notebook := sources.notebook:
        for question in notebook.questions:
            if noted := [note.text for note in notebook.bookmarks if question in note.tags]:
                yield b.Slide(question, b.Bullets(noted))


def _points(blocks: list[b.Block]) -> b.Bullets:
    points: list[str] = []
    for block in blocks:
        match block:
            case b.Paragraph(text, _, lead_in):
                points.append(f"{lead_in} {text}".strip())
            case b.Markdown(text):
                points.append(without_markup(text))
            case b.Bullets(items):
                points += items
    return b.Bullets(points)


def _moves_and_matters(chronicle: Chronicle, turn: int, name: str) -> Iterator[b.Slide]:
    actions: dict[str, list[str]] = {}
    for entry in filter(is_an_action, chronicle.arguments):
        if entry.turn == turn and not entry.retracted:
            actions.setdefault(chronicle.words.seat(entry.seat), []).append(entry.action)
    if actions:
        rows = [(cell, "\n".join(done)) for cell, done in actions.items()]
        yield b.Slide(f"{name}: the moves", b.Grid(("Cell", "What it did"), rows))
    matters = [m for m in matters_in(chronicle) if m.entry.turn == turn and not m.entry.retracted]
    if matters:
        headings = ("Matter", "Control's reasoning", "How it was settled", "Outcome")
        yield b.Slide(
            f"{name}: adjudication", b.Grid(headings, [_row(chronicle, m) for m in matters])
        )


def _row(chronicle: Chronicle, matter: Matter) -> tuple[str, ...]:
    how = exercise_report.how_settled(chronicle, matter)
    return matter.entry.action, " ".join(matter.reasoning), how, exercise_report.outcome_of(matter)


def _control(chronicle: Chronicle) -> Iterator[b.Slide]:
    injects = [row for _, _, row in traffic.inject_rows(chronicle)]
    requests = [row for _, _, row in traffic.request_rows(chronicle)]
    tallies = [exercise_report.inject_tally(injects)] if injects else []
    tallies += [exercise_report.request_tally(requests)] if requests else []
    if tallies:
        yield b.Slide("Injects and requests", b.Bullets(tallies))
    if marked := [row for row in injects if row.response]:
        rows = [
            (f"{row.inject} {row.subject}", row.expected, RESPONSES[row.response], row.note)
            for row in marked
        ]
        headings = ("Inject", "Expected", "Response", "Note")
        yield b.Slide("What the players did about the injects", b.Grid(headings, rows))
