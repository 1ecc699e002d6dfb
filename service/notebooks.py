"""A game's notebook: research questions and bookmarks. It is no part of the record."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from eventsourcing.persistence import IntegrityError
from pydantic import Field

from domain.engine.commands import EventNumber
from domain.errors import Forbidden, NotFound
from domain.seats import WHITE_CELL
from domain.values import Model, Name, Prose, Sentence
from service.playing import now
from service.seating import Caller
from service.store.database import Database
from service.store.games import Games
from service.store.rows import Bookmarked, BookmarkRemoved, QuestionsSet, Row

Questions = Annotated[tuple[Sentence, ...], Field(max_length=50)]


class NewQuestions(Model):
    questions: Questions = ()


class NewBookmark(Model):
    event: EventNumber
    text: Prose = ""
    tags: Questions = Field(default=(), description="The research questions that it bears on")
    person: Name | None = None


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
    bookmarks: list[Bookmark]


class Notebooks:
    """For the white cell alone: a note may be about any secret, and no debrief opens it."""

    def __init__(self, database: Database, games: Games) -> None:
        self._database = database
        self._games = games

    def read(self, caller: Caller) -> Notebook:
        questions: tuple[str, ...] = ()
        bookmarks: dict[int, Bookmark] = {}
        for row in self._database.events.get(_stream_for(caller)):
            match row:
                case QuestionsSet():
                    questions = row.questions
                case Bookmarked():
                    details = row.model_dump(include=set(Bookmark.model_fields))
                    bookmarks[row.originator_version] = Bookmark(
                        id=row.originator_version, **details
                    )
                case BookmarkRemoved():
                    bookmarks.pop(row.bookmark, None)
        in_order = sorted(bookmarks.values(), key=lambda bookmark: bookmark.event)
        return Notebook(questions=questions, bookmarks=in_order)

    def set_questions(self, caller: Caller, questions: Sequence[str]) -> None:
        self._append(caller, QuestionsSet, questions=questions)

    def bookmark(self, caller: Caller, new: NewBookmark) -> int:
        version = self._games.version(caller.game)
        if not 0 < new.event <= version:
            raise NotFound(f"There is no event {new.event}. The last one is {version}.")
        return self._append(caller, Bookmarked, **dict(new), seat=caller.seat, time=now())

    def remove(self, caller: Caller, bookmark: int) -> None:
        if all(each.id != bookmark for each in self.read(caller).bookmarks):
            raise NotFound(f"There is no bookmark {bookmark}.")
        self._append(caller, BookmarkRemoved, bookmark=bookmark)

    def _append(self, caller: Caller, kind: type[Row], **members: Any) -> int:
        stream = _stream_for(caller)
        while True:
            last = next(self._database.events.get(stream, desc=True, limit=1), None)
            version = last.originator_version + 1 if last else 1
            with suppress(IntegrityError):  # Somebody else wrote first.
                self._database.put(
                    kind(originator_id=stream, originator_version=version, **members)
                )
                return version


def _stream_for(caller: Caller) -> str:
    if caller.seat not in WHITE_CELL:
        raise Forbidden("The notebook is for the umpire, the scribe, the analyst and the auditor.")
    return f"notebook/{caller.game}"
