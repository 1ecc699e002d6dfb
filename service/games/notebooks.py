"""A game's notebook: research questions and bookmarks. It is no part of the record."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from eventsourcing.persistence import IntegrityError
from pydantic import Field

from domain.engine.commands.declaration import EventNumber
from domain.errors import Forbidden, NotFound
from domain.seats import WHITE_CELL
from domain.values import Model, Name, Prose, Sentence
from projections.reports.notes import Bookmark, Notebook
from service.access.caller import Caller
from service.games.stores import Service
from service.runtime.wall_clock import now
from service.store.idempotency import Claim
from service.store.rows import Bookmarked, BookmarkRemoved, QuestionsSet, Row

Questions = Annotated[tuple[Sentence, ...], Field(max_length=50)]


class NewQuestions(Model):
    questions: Questions = ()


class NewBookmark(Model):
    event: EventNumber
    text: Prose = ""
    tags: Questions = Field(default=(), description="The research questions that it bears on")
    person: Name | None = None


class Notebooks(Service):
    """A note may be about any secret, so no debrief opens it. Rapporteurs see their own cell's."""

    def read(self, caller: Caller) -> Notebook:
        questions: tuple[str, ...] = ()
        questions_set = ""
        bookmarks: dict[int, Bookmark] = {}
        name, sees_all = self._live.namer(caller.game), caller.seat in WHITE_CELL
        for row in self._database.events.get(_stream_for(caller)):
            match row:
                case QuestionsSet() if sees_all:
                    questions, questions_set = row.questions, row.time
                case Bookmarked() if sees_all or row.seat == caller.seat:
                    details = row.model_dump(include=set(Bookmark.model_fields))
                    details["person"] = row.person and name(row.person)
                    bookmarks[row.originator_version] = Bookmark(
                        id=row.originator_version, **details
                    )
                case BookmarkRemoved():
                    bookmarks.pop(row.bookmark, None)
        in_order = sorted(bookmarks.values(), key=lambda bookmark: bookmark.event)
        return Notebook(questions=questions, questions_set=questions_set, bookmarks=in_order)

    def set_questions(self, caller: Caller, questions: Sequence[str]) -> None:
        self._append(caller, QuestionsSet, questions=questions, time=now())

    def bookmark(self, caller: Caller, new: NewBookmark, claim: Claim | None = None) -> int:
        version = self._games.version(caller.game)
        if not 0 < new.event <= version:
            raise NotFound(f"There is no event {new.event}. The last one is {version}.")
        person = self._live.people.reference(self._live.family(caller.game), new.person)
        noted = dict(new) | {"person": caller.member_id or person}
        return self._append(caller, Bookmarked, claim, **noted, seat=caller.seat, time=now())

    def remove(self, caller: Caller, bookmark: int) -> None:
        if all(each.id != bookmark for each in self.read(caller).bookmarks):
            raise NotFound(f"There is no bookmark {bookmark}.")
        self._append(caller, BookmarkRemoved, bookmark=bookmark)

    def carried_over(self, caller: Caller, game: str, at: int) -> list[Row]:
        """Rows for the notebook of a game that takes this one's place from event `at`."""
        stream, rows = _stream_for(caller._replace(game=game)), list[Row]()
        for row in self._database.events.get(_stream_for(caller)):
            assert isinstance(row, Row)
            moved = {"event": min(row.event, at + 1)} if isinstance(row, Bookmarked) else {}
            rows.append(row.model_copy(update={"originator_id": stream, **moved}))
        return rows

    def _append(
        self, caller: Caller, kind: type[Row], claim: Claim | None = None, **members: Any
    ) -> int:
        stream = _stream_for(caller)
        while not (used := claim and claim.earlier_use(self._database)):
            with suppress(IntegrityError):  # Somebody else wrote first.
                row = self._database.next_row(kind, stream, **members)
                self._database.put(row, *([claim.use(row.originator_version)] if claim else []))
                return row.originator_version
        return used.first


def _stream_for(caller: Caller) -> str:
    if caller.seat not in WHITE_CELL and caller.may != "record":
        raise Forbidden("The notebook is for the umpire, the scribe, the analyst and the auditor.")
    return f"notebook/{caller.game}"
