"""Messages on the scenario's channels, control's review of them, and requests for information."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, StrictBool

from domain import events as e
from domain.attachments import Attachments
from domain.engine import fields
from domain.engine.commands.declaration import PLAYERS, Command, EventNumber, Minutes, Seats, Tool
from domain.engine.declared_forms import Files, declared_form
from domain.engine.fields import Text
from domain.engine.forms import Members, Omissible, readers
from domain.errors import Forbidden, Malformed, NotFound, Stale, suggestion, within
from domain.exercise import Channel
from domain.game_time import MINUTE
from domain.scenario import Scenario
from domain.seats import ALL, UMPIRE, WHITE_CELL_ONLY, Audience, either_of, includes, only
from domain.values import MAX_NAME, Json, Name, Prose

if TYPE_CHECKING:
    from domain.engine.game import Game

MAX_WAITING = 2_000


class Message(Command):
    """Send a message on a channel, or reply to one."""

    given_by = (PLAYERS, UMPIRE)
    lasts = True

    type: Literal["message"]
    channel: Name | None = None
    reply_to: EventNumber | None = None
    to: Seats | None = Field(default=None, description="A reply goes to the others in it")
    subject: Name = ""
    text: Prose = Field(default="", description="In Markdown")
    answers: Json = Field(default=None, description="To the channel's form")
    attachments: Attachments = ()
    character: Name = Field(default="", description="Whom control is writing as")
    keeps_open: StrictBool = Field(default=False, description="It doesn't answer the request")

    def completed(self, game: "Game") -> Self:
        """A reply names its channel, so that only that channel's roles can read the command."""
        with suppress(NotFound):
            earlier = message_in(game, self.reply_to or 0, UMPIRE)
            return self.model_copy(update={"channel": earlier.channel})
        return self

    def carry_out(self, game: "Game", seat: str) -> None:
        earlier = None if self.reply_to is None else message_in(game, self.reply_to, seat)
        channel = self._channel(game.scenario, seat, earlier)
        if self.character and seat != UMPIRE:
            raise Forbidden("Only control may write as a character.")
        sent = e.MessageSent(
            channel=channel.id,
            sender=self.character or seat,
            to=self._recipients(game.scenario, channel, seat, earlier),
            subject=self.subject or (earlier.subject if earlier else ""),
            text=self.text.strip(),
            thread=(earlier.thread or self.reply_to) if earlier else None,
            attachments=self.attachments,
            game_time=game.state.session.clock.game,
            person=None if self.character else self.person,
            **self._filled_in(game, channel, seat),
        )
        if not (sent.text or sent.answers or sent.attachments or self.subject.strip()):
            raise Malformed("Write something, or attach a file.")
        mail = game.state.session.mail
        if seat != UMPIRE and len(mail.held) + len(mail.requests) >= MAX_WAITING:
            raise Stale(f"{MAX_WAITING:,} messages are waiting for control. Send this later.")
        if channel.through_control and seat != UMPIRE and sent.to:
            game.journal.emit(sent.model_copy(update={"held": True}), only(seat))
            return
        n = game.journal.emit(sent, either_of(game.scenario.audience(sent.to), only(seat)))
        if channel.kind == "requests":
            self._track_the_request(game, channel, seat, sent, n)

    def _channel(self, scenario: Scenario, seat: str, earlier: e.MessageSent | None) -> Channel:
        name, known = earlier.channel if earlier else self.channel or "", scenario.channel_by_id
        if name not in known:
            raise Malformed(
                f"Name a 'channel', or a message to reply to. {suggestion(name, known)}"
            )
        channel = known[name]
        may_reply = earlier is not None and channel.kind != "news"
        if not (seat == UMPIRE or may_reply or channel.is_open_to(seat)):
            raise Forbidden(f"You may not write on {channel.name}.")
        return channel

    def _recipients(
        self, scenario: Scenario, channel: Channel, seat: str, earlier: e.MessageSent | None
    ) -> Audience:
        if channel.kind == "news" or (seat != UMPIRE and channel.kind != "cells"):
            fixed = ALL if channel.kind == "news" else WHITE_CELL_ONLY
            if self.to is not None and scenario.audience(self.to) != fixed:
                whom = "everybody" if fixed else "control"
                raise Malformed(f"What is written on {channel.name} goes to {whom}.")
            return fixed
        if self.to is None and earlier is None:
            raise Malformed("Say whom it is 'to'.")
        members = [each for each in scenario.players if channel.is_open_to(each)]
        if self.to is None and earlier:
            # A character is control, so an answer to one goes to control alone.
            if seat != UMPIRE and earlier.sender not in scenario.players:
                return WHITE_CELL_ONLY
            others = (earlier.sender, *(members if earlier.to == ALL else earlier.to))
            return only(*(each for each in others if each in scenario.players and each != seat))
        to = members if self.to == ALL else scenario.audience(self.to or ())
        if seat != UMPIRE and (outside := [each for each in to if each not in members]):
            raise Malformed(f"{scenario.player_names[outside[0]]} is not on {channel.name}.")
        return only(*(each for each in to if each != seat))

    def _filled_in(self, game: "Game", channel: Channel, seat: str) -> dict[str, Any]:
        if not (channel.form and seat != UMPIRE and self.reply_to is None):
            if self.answers is not None:
                raise Malformed("This message has no form to answer.")
            return {}
        with within("answers"):
            answers = _form_of(game, channel, seat).read(self.answers)
        return {"form": channel.form, "answers": answers}

    def _track_the_request(
        self, game: "Game", channel: Channel, seat: str, sent: e.MessageSent, n: int
    ) -> None:
        emit, (_, clock, mail, *_) = game.journal.emit, game.state.session
        if seat != UMPIRE and sent.thread is None:
            due = clock.room + channel.answer_within * MINUTE
            number = mail.requests_made.get(seat, 0) + 1
            emit(e.RequestOpened(request=n, seat=seat, number=number, due=due), only(seat))
        elif (
            seat == UMPIRE and sent.thread and sent.thread in mail.requests and not self.keeps_open
        ):
            asker = message_in(game, sent.thread, UMPIRE).sender
            if includes(sent.to, asker):
                emit(e.RequestChanged(request=sent.thread, state="answered"), only(asker))

    @classmethod
    def tools(cls, game: "Game", seat: str) -> Iterator[Tool]:
        for channel in game.scenario.channels:
            if seat == UMPIRE or channel.is_open_to(seat):
                form = Members(**_members(game, channel, seat))
                title, given = f"Write: {channel.name}", {"channel": channel.id}
                yield Tool(f"message-{channel.id}", title, form, given=given)


class Review(Command):
    """Control passes a held message on, now or later and perhaps edited, or stops it."""

    given_by = (UMPIRE,)
    lasts = True

    type: Literal["review"]
    message: EventNumber
    decision: Literal["release", "delay", "stop"]
    minutes: Minutes | None = Field(default=None, description="Of a delay, while the clock runs")
    subject: Name | None = None
    text: Prose | None = None
    to: Seats | None = None
    reason: Prose = ""
    tell_sender: StrictBool = Field(default=False, description="That it was stopped, and why")

    def carry_out(self, game: "Game", seat: str) -> None:
        _, clock, mail, *_ = game.state.session
        if self.message not in mail.held:
            raise Stale(f"Message {self.message} is not waiting for control.")
        if (self.decision == "delay") != bool(self.minutes):
            raise Malformed("A delay is given in 'minutes', and no other decision is.")
        original, delay = message_in(game, self.message, seat), mail.held[self.message]
        changes = dict(delay.changes if delay else {})
        changes |= self.model_dump(include={"subject", "text"}, exclude_none=True)
        changes |= {} if self.to is None else {"to": game.scenario.audience(self.to)}
        is_stopped = self.decision == "stop"
        reviewed = e.MessageReviewed(
            message=self.message,
            decision="stopped" if is_stopped else "delayed" if self.minutes else "released",
            changes={} if is_stopped else changes,
            until=self.minutes and clock.room + self.minutes * MINUTE,
            reason=self.reason,
            person=self.person,
        )
        told = only(original.sender) if is_stopped and self.tell_sender else WHITE_CELL_ONLY
        game.journal.emit(reviewed, told)
        if self.decision == "release":
            passed_on = {"held": False, "of": self.message, "game_time": clock.game}
            passed_on["thread"] = original.thread or self.message
            copy = e.MessageSent.model_validate(original.as_data() | changes | passed_on)
            game.journal.emit(copy, game.scenario.audience(copy.to))


class HandleRequest(Command):
    """Control gives a request for information an owner, a state or more time."""

    given_by = (UMPIRE,)
    lasts = True

    type: Literal["request"]
    request: EventNumber
    owner: Name | None = None
    state: e.RequestState | None = None
    minutes: Minutes | None = Field(default=None, description="To answer it, from now")

    def carry_out(self, game: "Game", seat: str) -> None:
        asked, (_, clock, mail, *_) = message_in(game, self.request, seat), game.state.session
        channel = game.scenario.channel_by_id[asked.channel]
        after = next(iter(game.journal.events(self.request, self.request + 1))).data
        if not isinstance(after, e.RequestOpened):
            raise Malformed(f"Message {self.request} is not a request for information.")
        if self.owner is None and not (self.state or self.minutes):
            raise Malformed("Give the request an 'owner', a 'state' or more 'minutes'.")
        is_waiting = self.request in mail.requests
        state = self.state or ("in-hand" if self.owner and is_waiting else None)
        state = state or ("open" if self.minutes and not is_waiting else None)
        is_reopened = state in ("open", "in-hand") and not is_waiting
        minutes = self.minutes or (channel.answer_within if is_reopened else None)
        changed = partial(e.RequestChanged, request=self.request)
        if self.owner is not None:
            game.journal.emit(changed(owner=self.owner), WHITE_CELL_ONLY)
        if state or minutes:
            due = minutes and clock.room + minutes * MINUTE
            game.journal.emit(changed(state=state, due=due), only(asked.sender))


class Read(Command):
    """Mark a thread, or a whole channel, as read."""

    given_by = (PLAYERS, UMPIRE)
    lasts = is_for_any_role = True

    type: Literal["read"]
    thread: EventNumber | None = None
    channel: Name | None = None
    upto: EventNumber | None = Field(default=None, description="Later messages stay unread")

    def carry_out(self, game: "Game", seat: str) -> None:
        if (self.thread is None) != (self.channel in game.scenario.channel_by_id):
            raise Malformed("Name either a 'thread' or one of the game's channels.")
        upto = min(game.state.version, self.upto or game.state.version)
        read = e.MessagesRead(seat=seat, upto=upto, thread=self.thread, channel=self.channel)
        game.journal.emit(read, only(seat))


def message_in(game: "Game", n: int, seat: str) -> e.MessageSent:
    """One that is hidden from the seat is refused exactly as one that doesn't exist."""
    for _, data, audience, _ in game.journal.events(max(n - 1, 0), min(n, game.state.version)):
        if isinstance(data, e.MessageSent) and includes(audience, seat):
            return data
    raise NotFound(f"There is no message {n}.")


def _form_of(game: "Game", channel: Channel, seat: str) -> fields.Field[dict[str, Any]]:
    form = game.scenario.form_by_id[channel.form or ""]
    return declared_form(form, seat, game.scenario, game.state.table)


def _members(game: "Game", channel: Channel, seat: str) -> dict[str, fields.Field[Any]]:
    members: dict[str, fields.Field[Any]] = {}
    names = game.scenario.player_names
    if seat == UMPIRE:
        members["character"] = Omissible(Text("Write as", "The harbour master", MAX_NAME), "")
    if channel.kind == "cells" or (seat == UMPIRE and channel.kind != "news"):
        others = {
            s: names[s] for s in names if s != seat and (seat == UMPIRE or channel.is_open_to(s))
        }
        members["to"] = readers("To", others)
    members["subject"] = Text("Subject", longest=MAX_NAME)
    if channel.form and seat != UMPIRE:
        members["answers"] = _form_of(game, channel, seat)
    members["text"] = Omissible(Text("Message", has_paragraphs=True), "")
    return members | {"attachments": Omissible(Files(), [])}
