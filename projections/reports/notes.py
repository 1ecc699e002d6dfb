"""The analyst's notes, beside what they are about, and searching among both."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Self

from pydantic import Field

from domain import events as e
from domain.scenario import Seat
from domain.values import Model, Name
from projections.documents import blocks as b
from projections.reports.chronicle import Chronicle
from projections.views.phrases import folded


class Bookmark(Model):
    id: int
    event: int
    text: str
    tags: tuple[str, ...]
    seat: str
    person: str | None
    time: str


class Notebook(Model):
    questions: tuple[str, ...]
    questions_set: str = Field(default="", description="When")
    bookmarks: list[Bookmark]


NO_NOTES = Notebook(questions=(), bookmarks=[])


class Hit(Model):
    game: str
    game_name: str
    event: int
    turn: int
    seat: str | None
    text: str
    details: tuple[str, ...]
    outcome: str | None
    succeeded: bool | None
    notes: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Wanted(Model):
    """A hit meets all that are given. Case and accents don't count."""

    text: Name = Field(default="", description="Words, in any order, in the story or a note")
    seat: Name = ""
    tag: Name = Field(default="", description="Part of a research question")
    outcome: Name = Field(default="", description="`success` and `failure` take in their bands")

    def among(self, seats: Iterable[Seat]) -> Self:
        """A seat may be asked for by its name."""
        ids = {folded(seat.name): seat.id for seat in seats}
        return self.model_copy(update={"seat": ids.get(folded(self.seat), self.seat)})

    def is_met_by(self, hit: Hit) -> bool:
        verdict = {True: "success", False: "failure", None: ""}[hit.succeeded]
        if self.seat and folded(self.seat) != hit.seat:
            return False
        if self.outcome and folded(self.outcome).replace(" ", "-") not in (hit.outcome, verdict):
            return False
        if self.tag and not any(folded(self.tag) in folded(tag) for tag in hit.tags):
            return False
        words = folded(self.text).split()
        said = folded(" ".join((hit.text, *hit.details, *hit.notes))) if words else ""
        return all(word in said for word in words)


class Found(Model):
    hits: list[Hit] = Field(description="The newest game first")
    next: str | None = Field(description="If there may be more, give this as `after`")
    damaged: list[str] = Field(default=[], description="Games that were altered, and not searched")


def candidates(chronicle: Chronicle, notes: Iterable[Bookmark], inherited: int) -> Iterator[Hit]:
    """Each line of the story that is the game's own and stands, and whatever has a note."""
    noted: dict[int, list[Bookmark]] = {}
    for note in notes:
        noted.setdefault(note.event, []).append(note)
    settled = {each.argument: each for _, each in chronicle.standing(e.ArgumentSettled)}
    own = {n for n in chronicle.lines if n > inherited and chronicle.stands(n)}
    name = chronicle.name
    for n in sorted(own.union(noted)):
        data, line = chronicle.by_number[n].data, chronicle.lines.get(n)
        yield Hit(
            game=chronicle.game,
            game_name=name,
            event=n,
            turn=chronicle.turn_of(n),
            seat=getattr(data, "seat", None) or chronicle.seat_behind(n),
            text=_subject(chronicle, n),
            details=line.details if line else (),
            outcome=getattr(settled.get(n, data), "outcome", None),
            succeeded=settled[n].succeeded if n in settled else None,
            notes=tuple(note.text for note in noted.get(n, ()) if note.text),
            tags=tuple(tag for note in noted.get(n, ()) for tag in note.tags),
        )


def describe_found(found: Found) -> Iterator[b.Block]:
    rows = [
        (
            f"{hit.game_name} ({hit.game[:8]})",
            b.Moment(hit.game, hit.event),
            hit.turn,
            "\n".join((hit.text, *(f"Note: {note}" for note in hit.notes))),
            hit.outcome or "",
        )
        for hit in found.hits
    ]
    headings = ("Game", "Event", "Turn", "What happened", "Outcome")
    yield b.Grid(headings, rows) if rows else b.Paragraph("Nothing matches.")
    if found.damaged:
        names = ", ".join(game[:8] for game in found.damaged)
        yield b.Paragraph(f"Not searched, since they are not as signed: {names}.", "aside")
    if found.next:
        yield b.Paragraph("Older games have not been searched yet.", "aside")


def by_question(notebook: Notebook, chronicle: Chronicle) -> Iterator[b.Block]:
    tags = (tag for note in notebook.bookmarks for tag in note.tags)
    groups = {
        question: [note for note in notebook.bookmarks if question in note.tags]
        for question in (*notebook.questions, *tags)
    }
    if untagged := [note for note in notebook.bookmarks if not note.tags]:
        groups["Other bookmarks"] = untagged
    if not groups:
        yield b.Paragraph("There are no research questions or notes.")
    for question, notes in groups.items():
        yield b.Heading(question, 3)
        rows = [_noted(chronicle, note) for note in notes]
        headings = ("Event", "What happened", "Note", "By")
        yield b.Grid(headings, rows) if rows else b.Paragraph("Nothing was noted on this.")


def _noted(chronicle: Chronicle, note: Bookmark) -> tuple[b.Moment, str, str, str]:
    by = note.person or f"The {note.seat}"
    return b.Moment(chronicle.game, note.event), _subject(chronicle, note.event), note.text, by


def _subject(chronicle: Chronicle, n: int) -> str:
    """An event with no sentence of its own, such as a command, is known by what came of it."""
    caused = takewhile(lambda event: event.cause <= n, chronicle.events_from(n))
    told = (chronicle.sentence(event.n) for event in caused)
    return next(filter(None, told), f"Event {n}, in {chronicle.turn_name(n)}.")
