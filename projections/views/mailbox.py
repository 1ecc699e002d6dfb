"""A game's messages and requests, as each seat sees them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from pydantic import Field

from domain import events as e
from domain.attachments import Attachment
from domain.seats import OBSERVER, UMPIRE, WHITE_CELL, Audience, includes
from domain.secrecy import Viewer
from domain.values import MAX_INTEGER, Model, Name
from projections.views.phrases import Phrasebook, folded
from projections.views.sheets import AnswerView, answers_to, in_lines

MAIL_EVENTS = (e.MessageSent, e.MessageReviewed, e.MessagesRead, e.RequestOpened, e.RequestChanged)


class RequestView(Model):
    number: str = Field(description="Such as 'Port 3'")
    state: e.RequestState
    owner: str = Field(description="In control. Only the white cell is told")
    due: int = Field(description="On the clock's `room` reading")


class ReviewView(Model):
    """A sender is told only that its message went to control, unless control says more."""

    state: Literal["held", "released", "delayed", "stopped"] = "held"
    changes: dict[str, Any] = {}
    until: int | None = None
    reason: str = ""


class MessageView(Model):
    id: int
    thread: int
    channel: str
    sender: str = Field(description="A seat's id, or a character's name")
    sender_name: str
    person: str | None
    to: Audience = Field(description="An empty list is control")
    subject: str
    text: str
    answers: list[AnswerView]
    attachments: tuple[Attachment, ...]
    method: str
    game_time: str
    of: int | None = Field(description="The message that control passed on as this one")
    is_unread: bool
    read_by: list[str] = Field(description="For the white cell: the players who have read it")
    waits: bool = Field(description="On control, to review it or to answer it")
    review: ReviewView | None
    request: RequestView | None


class Wanted(Model):
    channel: Name = ""
    thread: int | None = Field(default=None, ge=0, le=MAX_INTEGER)
    q: Name = Field(default="", description="Words, in any order")
    waiting: bool = Field(default=False, description="Only what waits on control")
    after: int = Field(default=0, ge=0, description="Only what is new or changed since this event")
    before: int | None = Field(default=None, ge=0, description="Only earlier messages")
    limit: int = Field(default=100, ge=1, le=1000)


class Mailbox:
    """One viewer's. Give it each new event, in order."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._reader = UMPIRE if viewer.seat in WHITE_CELL else viewer.seat
        self._messages: dict[int, e.MessageSent] = {}
        self._changes: list[tuple[int, int]] = []
        self._reviews: dict[int, ReviewView] = {}
        self._requests: dict[int, dict[str, Any]] = {}
        self._read: dict[tuple[str, int | str], int] = {}
        self._unread: dict[int, e.MessageSent] = {}
        self._texts: dict[int, str] = {}

    def take_in(self, events: Iterable[e.Event]) -> None:
        for n, data, _, _ in self._viewer.sift(events):
            self._changes += ((n, message) for message in self._changed_by(n, data))

    def unread(self) -> Counter[str]:
        """By channel."""
        return Counter(message.channel for message in self._unread.values())

    def waiting(self) -> int:
        """For control, to be reviewed or answered."""
        return sum(map(self._waits, self._reviews.keys() | self._requests.keys()))

    def find(self, wanted: Wanted, words: Phrasebook) -> Iterator[MessageView]:
        """The latest first."""
        since = self._changes[bisect_right(self._changes, wanted.after, key=lambda each: each[0]) :]
        among = sorted({n for _, n in since}) if wanted.after else self._messages
        terms = folded(wanted.q).split()
        for n in reversed(among):
            message = self._messages[n]
            if (
                n < (wanted.before or n + 1)
                and wanted.channel in ("", message.channel)
                and wanted.thread in (None, message.thread or n)
                and (not wanted.waiting or self._waits(n))
                and all(term in self._text_of(n, words) for term in terms)
            ):
                yield self._view(n, words)

    def _changed_by(self, n: int, data: e.Payload) -> Sequence[int]:
        match data:
            case e.MessageSent():
                self._messages[n] = data
                self._reviews |= {n: ReviewView()} if data.held else {}
                self._unread |= {n: data} if self._is_for_the_reader(data) else {}
                return [n]
            case e.MessageReviewed():
                told = data.model_dump(include={"changes", "until", "reason"})
                self._reviews[data.message] = ReviewView(state=data.decision, **told)
                self._unread.pop(data.message, None)
                return [data.message]
            case e.RequestOpened() | e.RequestChanged():
                request = self._requests.setdefault(data.request, {"state": "open", "owner": ""})
                request |= data.model_dump(exclude_none=True)
                return [data.request]
            case e.MessagesRead():
                self._read[data.seat, data.thread or data.channel or ""] = data.upto
                mine = self._unread if data.seat == self._reader else ()
                read = [each for each in mine if self._has_read(data.seat, each)]
                for each in read:
                    del self._unread[each]
                return read
        return []

    def _is_for_the_reader(self, message: e.MessageSent) -> bool:
        if self._reader == UMPIRE:
            return message.held or not message.to
        return self._reader not in (message.sender, OBSERVER)

    def _has_read(self, seat: str, n: int) -> bool:
        message = self._messages[n]
        return any(
            self._read.get((seat, key), 0) >= n for key in (message.thread or n, message.channel)
        )

    def _waits(self, n: int) -> bool:
        is_held = n in self._reviews and self._reviews[n].state in ("held", "delayed")
        return is_held or self._requests.get(n, {}).get("state") in ("open", "in-hand")

    def _text_of(self, n: int, words: Phrasebook) -> str:
        if n not in self._texts:
            shown = self._view(n, words)
            names = (each.name for each in shown.attachments)
            said = (shown.sender_name, shown.subject, shown.text, *in_lines(shown.answers), *names)
            self._texts[n] = folded(" ".join(said))
        return self._texts[n]

    def _view(self, n: int, words: Phrasebook) -> MessageView:
        message, request = self._messages[n], self._requests.get(n)
        players = words.scenario.players if self._viewer.sees_everything else ()
        return MessageView(
            id=n,
            thread=message.thread or n,
            sender_name=words.sender(message.sender),
            answers=answers_to(message.form, message.answers, words) if message.form else [],
            game_time=words.scenario.calendar.label(message.game_time),
            is_unread=n in self._unread,
            read_by=[
                seat
                for seat in players
                if seat != message.sender and self._has_read(seat, n) and includes(message.to, seat)
            ],
            waits=self._waits(n),
            review=self._reviews.get(n),
            request=_request_view(request, words) if request else None,
            **message.model_dump(exclude={"thread", "form", "answers", "held", "game_time"}),
        )


def _request_view(request: dict[str, Any], words: Phrasebook) -> RequestView:
    number = f"{words.seat(request['seat'])} {request['number']}"
    return RequestView(number=number, **{key: request[key] for key in ("state", "owner", "due")})
