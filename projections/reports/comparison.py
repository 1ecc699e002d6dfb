"""Two games side by side: where they part, and how they then differ."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby, islice, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from pydantic import Field

from domain import events as e
from domain.engine.fields import spoken
from domain.values import Model
from projections.documents import blocks as b
from projections.drawing.board import draw_view
from projections.reports.chronicle import Chronicle
from projections.views.game_view import GameView

_FIRST_LINES = 5


class Subject(NamedTuple):
    name: str
    chronicle: Chronicle
    view: GameView


class Side(Model):
    id: str
    name: str
    version: int
    heading: str
    ended: bool
    winner: str | None
    verdict: str
    goes_on: list[str] = Field(description="What happens first, once the games have parted")
    facts: list[str] = Field(description="Those that stand in this game alone")


class Difference(Model):
    name: str
    values: tuple[Any, Any] = Field(description="In each game, or null where it has none")


class Comparison(Model):
    diverged_at: int = Field(description="How many events they share")
    games: tuple[Side, Side]
    tracks: list[Difference]
    pieces: list[Difference]
    outcomes: list[Difference] = Field(description="Of arguments and rolls, since they parted")


def compare(one: Subject, other: Subject, shared: int) -> Comparison:
    def differences(of: Callable[[Subject], Mapping[Any, tuple[str, Any]]]) -> list[Difference]:
        here, there = of(one), of(other)
        found = []
        for key in _merged(list(here), list(there)):
            name, _ = here.get(key) or there[key]
            values = here.get(key, (name, None))[1], there.get(key, (name, None))[1]
            if values[0] != values[1]:
                found.append(Difference(name=name, values=values))
        return found

    return Comparison(
        diverged_at=shared,
        games=(_side(one, other, shared), _side(other, one, shared)),
        tracks=differences(_tracks),
        pieces=differences(_pieces),
        outcomes=differences(lambda subject: _outcomes(subject.chronicle, shared)),
    )


def describe(found: Comparison, *subjects: Subject) -> Iterator[b.Block]:
    names = [f"{each.chronicle.name} ({each.chronicle.game[:8]})" for each in subjects]
    parted = f"The games share their first {found.diverged_at:,} events."
    yield b.Paragraph(parted if found.diverged_at else "The games share no history.")
    results = [side.verdict or f"Not over: {side.heading}" for side in found.games]
    yield b.Grid(("", *names), [("Result", *results)])
    boards = (draw_view(each.chronicle.scenario, each.view) for each in subjects)
    yield b.Figures([b.Figure(svg, name) for svg, name in zip(boards, names, strict=True) if svg])

    def side_by_side(title: str, rows: list[Any], *first: str) -> Iterator[b.Block]:
        yield b.Heading(title, 3)
        shown = [["–" if cell is None else cell for cell in row] for row in rows]
        yield b.Grid((*first, *names), shown) if rows else b.Paragraph("No difference.")

    one, other = found.games
    yield from side_by_side("Where they part", list(zip_longest(one.goes_on, other.goes_on)))
    for title in ("tracks", "outcomes", "pieces"):
        rows = [(each.name, *each.values) for each in getattr(found, title)]
        yield from side_by_side(f"{title.capitalize()} that differ", rows, "")
    yield from side_by_side("Facts of one game alone", list(zip_longest(one.facts, other.facts)))


def _merged(one: list[Any], other: list[Any]) -> list[Any]:
    """Outcomes come turn by turn, and within a turn from each game alternately."""

    def by_turn(keys: list[Any]) -> Iterator[tuple[tuple[int, int], Any]]:
        for turn, run in groupby(keys, lambda key: key[0] if isinstance(key, tuple) else 0):
            yield from (((turn, place), key) for place, key in enumerate(run))

    placed = sorted((*by_turn(one), *by_turn(other)), key=itemgetter(0))
    return list(dict.fromkeys(key for _, key in placed))


def _side(subject: Subject, other: Subject, shared: int) -> Side:
    chronicle, view = subject.chronicle, subject.view
    later = (line for n, line in chronicle.lines.items() if n > shared and chronicle.stands(n))
    told = (line.text for line in later if line.kind != "phase")
    theirs = set(_facts(other.chronicle))
    return Side(
        name=subject.name,
        goes_on=list(islice(told, _FIRST_LINES)),
        facts=[fact for fact in _facts(chronicle) if fact not in theirs],
        **view.model_dump(include={"id", "version", "heading", "ended", "winner", "verdict"}),
    )


def _facts(chronicle: Chronicle) -> list[str]:
    established = dict(chronicle.standing(e.FactEstablished))
    reversed_since = {fact.reverses for fact in established.values()}
    reversed_since |= {withdrawn.fact for _, withdrawn in chronicle.standing(e.FactWithdrawn)}
    return [fact.text for n, fact in established.items() if n not in reversed_since]


def _tracks(subject: Subject) -> dict[str, tuple[str, int]]:
    name = subject.chronicle.words.track
    return {track: (name(track), value) for track, value in subject.view.tracks.items()}


def _pieces(subject: Subject) -> dict[str, tuple[str, str]]:
    words, states = subject.chronicle.words, {}
    for piece in subject.view.pieces:
        owner = piece.owner and words.seat(piece.owner)
        state = (
            words.exact_place(piece.place),
            owner,
            spoken(piece.kind),
            piece.status,
            *piece.notes,
        )
        states[piece.id] = piece.name, " · ".join(filter(None, state))
    return states


def _outcomes(chronicle: Chronicle, shared: int) -> dict[Any, tuple[str, str]]:
    """Keyed by turn, by what was at stake, and by how often that had come up before."""
    words, outcomes = chronicle.words, {}
    seen: Counter[tuple[int, str]] = Counter()
    settled = {each.argument for _, each in chronicle.standing(e.ArgumentSettled)}
    heard_before = {n for n, made in chronicle.every(e.ArgumentMade) if made.reveals in settled}
    for n, data, _, _ in chronicle.events:
        match data:
            case e.ArgumentSettled() if chronicle.stands(n) and data.argument not in heard_before:
                matter, outcome = words.argument(data.argument), spoken(data.outcome)
            case e.Resolved(argument=None) if data.odds and chronicle.stands(n):
                whose = f"{words.seat(data.seat)}: " if data.seat else ""
                matter, outcome = whose + spoken(data.rule).lower(), chronicle.sentence(n)
            case _:
                continue
        key = chronicle.turn_of(n), matter
        seen[key] += 1
        if n > shared:
            outcomes[*key, seen[key]] = f"{chronicle.turn_name(n)}. {matter}", outcome
    return outcomes
