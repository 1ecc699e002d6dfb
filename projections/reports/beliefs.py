"""What each side believed: what it had found, how stale and how wrong, and when it decided."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import mean
from typing import NamedTuple

from domain import events as e
from domain.board import Board
from domain.engine.pictures import OFFERS
from domain.seats import includes
from projections.documents import blocks as b
from projections.documents.charts import Chart, Series
from projections.drawing.board import draw_view
from projections.reports.chronicle import Chronicle
from projections.reports.figures import turn_axis
from projections.reports.rows import Rows, yes_or_no
from projections.views.contacts import ContactView
from projections.views.game_view import GameView, PieceView

_MOST_MAPS_A_SIDE = 12

_KEY = (
    "A round counter is a contact. Its rim is dotted if it is possible, dashed if probable and"
    " whole if certain, and −2 means that it was seen two turns before."
)
_KEY_TO_THE_TRUTH = (
    "Found counts the hidden pieces that the side held a contact on. Error is how far a contact lay"
    " from its piece. A false contact had nothing behind it, a mistaken one had the wrong kind,"
    " name or owner, and a double was a second of one piece. On each map, a line joins a contact"
    " to its piece, and the pieces that the side knew nothing of are faint."
)


class ContactRow(NamedTuple):
    """Only a reader who sees everything is given the last four."""

    contact: str
    place: str
    seen_in_turn: int
    confidence: str
    kind: str
    name: str
    owner: str | None
    source: str
    passed_by: str | None
    is_false: str | None
    truth: str | None
    true_place: str | None
    error: float | None


class _Picture(NamedTuple):
    """How good a side's picture was at one moment."""

    hidden: int
    found: int
    ages: list[int]
    errors: list[float]
    false: int
    mistaken: int
    doubles: int


def decisions(chronicle: Chronicle) -> dict[int, str]:
    """The seat behind each, by event, in a double-blind game.

    A seat's run of decisions is one, until the phase or any side's contacts or marks change.
    """
    if not (chronicle.scenario.detection or any(chronicle.standing(e.ContactReported))):
        return {}
    found: dict[int, str] = {}
    decided: set[str] = set()
    for n, data, _, _ in (event for event in chronicle.events if chronicle.stands(event.n)):
        match data:
            case e.PhaseStarted():
                decided.clear()
            case e.ContactReported() | e.ContactDropped() | e.MapMarked():
                decided.discard(data.seat)
            case e.CommandGiven() if _is_a_decision(data) and data.seat not in decided:
                decided.add(data.seat)
                found[n] = data.seat
    return {n: seat for n, seat in found.items() if seat in _sides(chronicle)}


def describe(
    chronicle: Chronicle, at_turns: Sequence[GameView], at_decisions: Sequence[GameView]
) -> Iterator[b.Block]:
    """`at_decisions` are the views at each of `decisions`."""
    if not at_decisions:
        return
    deciders, knows = decisions(chronicle), chronicle.viewer.sees_everything
    views = sorted((*at_turns, *at_decisions), key=lambda view: view.version)
    yield b.Paragraph(f"{_KEY} {_KEY_TO_THE_TRUTH}" if knows else _KEY, "aside")
    if knows:
        yield b.Figures([_found_over_time(chronicle, views)])
    for seat in _sides(chronicle):
        own = [view for view in at_decisions if deciders[view.version] == seat]
        yield b.Heading(chronicle.words.seat(seat), 3)
        yield _over_time(chronicle, seat, own, [view for view in at_turns if view.turn])
        yield from _maps(chronicle, seat, own)


def contact_rows(chronicle: Chronicle) -> Rows:
    board, words = chronicle.scenario.map, chronicle.words
    moves: defaultdict[str, list[tuple[int, str | None]]] = defaultdict(list)
    for n, data, _, _ in chronicle.events:
        match data:
            case e.PiecePlaced(place=place) | e.PieceMoved(to=place):
                moves[data.piece].append((n, place))
            case e.Retracted():
                for made in moves.values():
                    made[:] = [move for move in made if move[0] <= data.to]
            case e.ContactReported():
                # It comes next, for those who may see it.
                after = chronicle.by_number.get(n + 1)
                told = after.data if after and isinstance(after.data, e.ContactExplained) else None
                truth = told.piece if told else None
                really = moves[truth][-1][1] if truth and moves[truth] else None
                error = _error(board, data.place, really)
                as_reported = {"confidence", "kind", "name", "owner", "source", "passed_by"}
                row = ContactRow(
                    contact=data.contact,
                    place=words.place(data.place),
                    seen_in_turn=data.turn,
                    **data.model_dump(include=as_reported),
                    is_false=yes_or_no(truth is None) if told else None,
                    truth=truth,
                    true_place=really and words.place(really),
                    error=None if error is None else round(error, 1),
                )
                yield n, data.seat, row


def _is_a_decision(command: e.CommandGiven) -> bool:
    """Keeping the map up to date is not one."""
    given = command.input
    return given["type"] in ("answer", "act") and given.get("action") not in OFFERS


def _sides(chronicle: Chronicle) -> list[str]:
    return [*filter(chronicle.viewer.sees_choices_of, chronicle.scenario.players)]


def _picture(view: GameView, seat: str, board: Board) -> _Picture:
    hidden = {piece.id for piece in view.pieces if not includes(piece.audience, seat)}
    pieces = {piece.id: piece for piece in view.pieces}
    contacts = [contact for contact in view.contacts if contact.seat == seat]
    real = [(contact, pieces[contact.truth]) for contact in contacts if contact.truth in pieces]
    behind = {piece.id for _, piece in real}
    errors = (_error(board, contact.place, piece.place) for contact, piece in real)
    return _Picture(
        hidden=len(hidden),
        found=len(hidden & behind),
        ages=[contact.age for contact in contacts],
        errors=[error for error in errors if error is not None],
        false=len(contacts) - len(real),
        mistaken=sum(_is_mistaken(contact, piece) for contact, piece in real),
        doubles=len(real) - len(behind),
    )


def _is_mistaken(contact: ContactView, piece: PieceView) -> bool:
    claims = (contact.kind, piece.kind), (contact.name, piece.name), (contact.owner, piece.owner)
    return any(said and said != true for said, true in claims)


def _error(board: Board, seen: str | None, really: str | None) -> float | None:
    """In the map's unit on an open table, and otherwise in zones or hexes."""
    if seen is None or really is None:
        return None
    if board.kind != "table":
        return board.steps_between(seen, really)
    here, there = board.locate(seen), board.locate(really)
    return board.distance(here, there) if here and there else None


def _over_time(
    chronicle: Chronicle, seat: str, decided: Sequence[GameView], ended: Sequence[GameView]
) -> b.Grid:
    board = chronicle.scenario.map
    moments = [(view, "deciding") for view in decided] + [(view, "at its end") for view in ended]
    rows = []
    for view, when in sorted(moments, key=lambda each: each[0].version):
        seen = _picture(view, seat, board)
        row: list[str | int | b.Moment] = [
            f"{chronicle.words.turn(view.turn, {})}, {when}",
            len(seen.ages),
            _mean_and_most(seen.ages, 1),
        ]
        if chronicle.viewer.sees_everything:
            row += [f"{seen.found} of {seen.hidden}", _mean_and_most(seen.errors, 0)]
            row += [seen.false, seen.mistaken, seen.doubles]
        rows.append(row)
    unit = (board.unit or "map units") if board.kind == "table" else "steps"
    headings = ("When", "Contacts", "Age in turns: mean (most)", "Found")
    headings_of_truth = (f"Error in {unit}: mean (most)", "False", "Mistaken", "Doubles")
    return b.Grid((*headings, *headings_of_truth)[: len(rows[0]) if rows else 3], rows)


def _mean_and_most(values: Sequence[float], decimals: int) -> str:
    return f"{mean(values):,.{decimals}f} ({max(values):,.0f})" if values else "–"


def _found_over_time(chronicle: Chronicle, views: Sequence[GameView]) -> b.Figure:
    chart = Chart((views[0].version, views[-1].version), (0, 100), wide=False)
    chart.scale_up("%")
    chart.scale_across(*turn_axis(chronicle))
    lines = []
    for seat in chronicle.scenario.players.values():
        seen = ((v.version, _picture(v, seat.id, chronicle.scenario.map)) for v in views)
        shares = [(n, 100 * each.found / each.hidden) for n, each in seen if each.hidden]
        lines.append(Series(seat.name, seat.colour, shares))
    for line in (each for each in lines if each.points):
        chart.line(line, in_steps=True)
    chart.legend(lines)
    caption = "Hidden pieces that each side had found"
    return b.Figure(chart.drawn(caption), caption)


def _maps(chronicle: Chronicle, seat: str, decided: Sequence[GameView]) -> Iterator[b.Block]:
    runs = groupby(decided, lambda view: (view.pieces, view.contacts, view.marks))
    changed = [next(same) for _, same in runs]
    shown = changed[:: -(-len(changed) // _MOST_MAPS_A_SIDE) or 1]
    overlay = seat if chronicle.viewer.sees_everything else None
    for view in shown:
        if svg := draw_view(chronicle.scenario, view, overlay):
            whose = chronicle.words.seat(seat)
            yield b.Figure(svg, f"{whose}, deciding at event {view.version}: {view.heading}")
    if len(shown) < len(changed):
        rest = "The game's page shows any other, with the slider."
        yield b.Paragraph(f"These are {len(shown)} of its {len(changed)} pictures. {rest}", "aside")
