"""A scenario: everything about a game that is data."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, TypeVar, cast

from pydantic import Field, StringConstraints, ValidationError

from domain.attachments import Attachments, Sha256
from domain.board import Board
from domain.errors import Malformed, no_such, problems, shortened
from domain.exercise import USUAL_CHANNELS, USUAL_SHEET, Channel, FormSetUp, Inject, ResultsTable
from domain.game_time import ClockSetUp
from domain.objectives import Objective, Stated, share_met
from domain.patches import patched
from domain.seats import ALL, STAFF, Audience, audience_of
from domain.sensors import Detection
from domain.table import Table
from domain.values import Data, Id, Kind, Model, Name, Prose

M = TypeVar("M", bound=Model)
Problem = tuple[tuple[str | int, ...], str]
"""Where in the scenario something is wrong, and what."""


class _ReadByRules(Model):
    """It holds plain data, which a ruleset reads with a model of its own: once, however often."""

    def _read(self, model: type[M], data: Data) -> M:
        if model not in self._readings:
            self._readings[model] = model.model_validate(data)
        return cast(M, self._readings[model])

    @cached_property
    def _readings(self) -> dict[type[Model], Model]:
        return {}


class Role(Model):
    """A place within a cell. Only its holders and the white cell see its brief."""

    id: Id
    name: Name
    may: Literal["release", "draft", "read", "record"] = Field(
        default="draft", description="Who may `record` is the cell's rapporteur"
    )
    brief: Prose = ""
    channels: tuple[Id, ...] | None = Field(
        default=None, description="The only ones that it reads. A drafter may write on these"
    )


class Seat(_ReadByRules):
    """A playing seat. Only it and the white cell see its brief, objectives and secrets."""

    PUBLIC: ClassVar = ("id", "name", "colour", "optional")

    id: Id
    name: Name
    colour: Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")] = "#666666"
    optional: bool = Field(default=False, description="Left out unless a new game asks for it")
    brief: Prose = ""
    roles: tuple[Role, ...] = Field(default=(), description="With none, any member may release")
    objectives: tuple[Stated, ...] = ()
    attachments: Attachments = ()
    secrets: Data = {}

    @cached_property
    def scored(self) -> tuple[Objective, ...]:
        """Those of its objectives that are stated as data."""
        return tuple(each for each in self.objectives if isinstance(each, Objective))

    def secrets_as(self, model: type[M]) -> M:
        return self._read(model, self.secrets)


class _Possession(Model):
    owner: Id | None = None
    seen_by: Literal["all"] | tuple[Id, ...] = ALL

    @property
    def audience(self) -> Audience:
        return audience_of(self.seen_by)


class PieceSetUp(_Possession):
    id: Id
    kind: Kind
    name: Name = ""
    place: Name | None = None
    status: Name = ""
    traits: Data = {}
    secrets: Data = Field(default={}, description="Traits that only the white cell sees")


class TrackSetUp(_Possession):
    id: Id
    name: Name
    start: int = 0
    min: int | None = None
    max: int | None = None
    labels: dict[str, Name] = Field(default={}, description="Names for some of its values")
    bookkeeping: bool = Field(default=False, description="Shown as a bare figure, and not drawn")

    def clamp(self, value: int) -> int:
        if self.min is not None:
            value = max(value, self.min)
        return value if self.max is None else min(value, self.max)

    def problems(self) -> Iterator[tuple[str, str]]:
        """Each key that is out of range, and why."""
        if self.min is not None and self.max is not None and self.min > self.max:
            yield "min", f"The range is empty: {self.min} is above {self.max}. Swap them."
            return
        if (nearest := self.clamp(self.start)) != self.start:
            advice = f"Start it at {nearest}, or widen the range."
            yield "start", f"The track starts at {self.start}, outside its own range. {advice}"
        for value in self.labels:
            if not re.fullmatch(r"0|-?[1-9][0-9]{0,14}", value):
                yield "labels", f"Label a whole number, such as 3 or -1, not '{shortened(value)}'."
            elif self.clamp(int(value)) != int(value):
                yield "labels", f"{value} is outside the track's range. Remove its label."


class CardFace(_ReadByRules):
    id: Id
    name: Name
    text: Prose = ""
    copies: int = Field(default=1, ge=1, le=100)
    traits: Data = {}
    notes: dict[Name, Prose] = Field(default={}, description="Shown with it. No rule reads them")

    def traits_as(self, model: type[M]) -> M:
        return self._read(model, self.traits)

    @property
    def full_text(self) -> str:
        notes = (f"{heading}: {note}" for heading, note in self.notes.items())
        return " · ".join(filter(None, (self.text, *notes)))

    @property
    def card_ids(self) -> list[str]:
        if self.copies == 1:
            return [self.id]
        return [f"{self.id}.{copy}" for copy in range(1, self.copies + 1)]


class Deck(Model):
    """What a deck holds is public, like the list on a game's box. Who draws what need not be."""

    id: Id
    name: Name
    cards: tuple[CardFace, ...] = ()


class Assumption(Model):
    """A house rule or a simplification, which the pages and the report show."""

    id: Id
    text: Prose


class Scenario(Model):
    PUBLIC: ClassVar = (
        *("format", "id", "name", "ruleset", "summary", "credits", "briefing", "seats", "map"),
        *("decks", "rules", "assumptions", "turn_names"),
        *("attachments", "marking", "banner", "clock", "channels", "forms"),
    )
    """Any other section is for the white cell, except that each track names its own audience."""

    format: Literal[1] = 1
    id: Id
    name: Name
    ruleset: Id
    summary: Prose = ""
    credits: Prose = ""
    briefing: Prose = Field(default="", description="What everybody is told")
    umpire_notes: Prose = ""
    seats: tuple[Seat, ...] = Field(min_length=1, description="In turn order")
    map: Board = Board()
    pieces: tuple[PieceSetUp, ...] = ()
    tracks: tuple[TrackSetUp, ...] = ()
    decks: tuple[Deck, ...] = ()
    rules: Data = Field(default={}, description="The ruleset's options and tables. Public")
    secrets: Data = Field(default={}, description="The ruleset's data for the white cell alone")
    assumptions: tuple[Assumption, ...] = ()
    turn_names: tuple[Name, ...] = Field(default=(), description="What turns 1, 2, 3… are called")
    attachments: Attachments = Field(default=(), description="They go with the briefing")
    marking: Name = Field(default="", description="A protective marking, for every page and export")
    banner: Name = Field(default="", description="Likewise, such as EXERCISE EXERCISE EXERCISE")
    clock: ClockSetUp | None = None
    channels: tuple[Channel, ...] = Field(default=USUAL_CHANNELS, min_length=1)
    forms: tuple[FormSetUp, ...] = ()
    injects: tuple[Inject, ...] = ()
    tables: tuple[ResultsTable, ...] = ()
    detection: Detection | None = None
    files: dict[Sha256, str] = Field(
        default={}, description="The attachments in base64, until a game puts them in its store"
    )

    @cached_property
    def players(self) -> dict[str, Seat]:
        return {seat.id: seat for seat in self.seats if not seat.optional}

    @cached_property
    def player_names(self) -> dict[str, str]:
        return {seat.id: seat.name for seat in self.players.values()}

    @property
    def markings(self) -> str:
        """Its marking and its banner, as one line for the head and foot of a page."""
        return " · ".join(filter(None, (self.marking, self.banner)))

    @cached_property
    def calendar(self) -> ClockSetUp:
        return self.clock or ClockSetUp()

    @cached_property
    def channel_by_id(self) -> dict[str, Channel]:
        return {channel.id: channel for channel in self.channels}

    @cached_property
    def form_by_id(self) -> dict[str, FormSetUp]:
        return {form.id: form for form in (USUAL_SHEET, *self.forms)}

    @cached_property
    def inject_by_id(self) -> dict[str, Inject]:
        return {inject.id: inject for inject in self.injects}

    @cached_property
    def track_by_id(self) -> dict[str, TrackSetUp]:
        return {track.id: track for track in self.tracks}

    @cached_property
    def face_by_id(self) -> dict[str, CardFace]:
        return {face.id: face for deck in self.decks for face in deck.cards}

    def changed(self, changes: Data) -> Data:
        """As data that has yet to be checked. Defaults are spelt out, so they can be changed."""
        data: Data = patched(self.model_dump(mode="json"), changes)
        return data

    def require_seats(self, seats: Iterable[str]) -> None:
        for seat in seats:
            if seat not in self.players and seat not in STAFF:
                raise Malformed(no_such("seat", seat, (*self.players, *STAFF)))

    def audience(self, seats: Literal["all"] | tuple[str, ...]) -> Audience:
        """Of seats that somebody has named."""
        self.require_seats(() if seats == ALL else seats)
        return audience_of(seats)

    def scores(self, table: Table) -> dict[str, float]:
        """The share of its objectives that each seat has met, if it has any that can be scored."""
        seats = (seat for seat in self.players.values() if seat.scored)
        return {seat.id: share_met(seat.scored, seat.id, table) for seat in seats}

    def card_label(self, face: str) -> str:
        """For picking a card out of its deck, where two faces may share a name."""
        if face not in self.face_by_id:
            return face
        name = self.face_by_id[face].name
        is_shared = sum(other.name == name for other in self.face_by_id.values()) > 1
        return f"{name} ({face.replace('-', ' ')})" if is_shared else name

    def is_drawn(self, track: str) -> bool:
        return track not in self.track_by_id or not self.track_by_id[track].bookkeeping

    def problems(self) -> Iterator[Problem]:
        """Clashing ids and references to what isn't there."""
        yield from repeats(("seats",), (seat.id for seat in self.seats))
        yield from repeats(("map", "places"), (place.id for place in self.map.places))
        yield from repeats(("pieces",), (piece.id for piece in self.pieces))
        yield from repeats(("tracks",), (track.id for track in self.tracks))
        yield from repeats(("decks",), (deck.id for deck in self.decks))
        cards = (card for deck in self.decks for face in deck.cards for card in face.card_ids)
        yield from repeats(("decks",), cards, are_items=False)
        for index, seat in enumerate(self.seats):
            if seat.id in (*STAFF, ALL):
                yield ("seats", index, "id"), f"The id '{seat.id}' is reserved. Give it another."
        yield from self._unknown_seats()
        yield from self._unknown_places()
        yield from self._problems_of_objectives()
        yield from self._problems_of_control()
        yield from self._problems_of_sensors()
        for index, track in enumerate(self.tracks):
            yield from ((("tracks", index, key), why) for key, why in track.problems())

    def inject_problems(self, inject: Inject) -> Iterator[Problem]:
        seats = () if inject.to == ALL else inject.to
        yield from unknown(("to",), "seat", seats, [seat.id for seat in self.seats])
        yield from unknown(
            ("channel",), "channel", filter(None, [inject.channel]), self.channel_by_id
        )
        if inject.when:
            yield from unknown(("when", "track"), "track", [inject.when.track], self.track_by_id)
        channel = self.channel_by_id.get(inject.channel or "")
        if channel and channel.kind == "news" and inject.to != ALL:
            yield ("to",), f"Everybody reads {channel.name}. Send it to all, or by another channel."
        if not (inject.subject or inject.text or inject.effects):
            yield ("text",), "Give it a subject, some text or an effect."
        try:
            self.calendar.read(inject.at or "+0")
        except Malformed as refusal:
            yield ("at",), refusal.message

    def _problems_of_control(self) -> Iterator[Problem]:
        for section in ("channels", "forms", "injects", "tables"):
            yield from repeats((section,), (each.id for each in getattr(self, section)))
        seats = [seat.id for seat in self.seats]
        for index, channel in enumerate(self.channels):
            named = channel.seats if isinstance(channel.seats, tuple) else ()
            yield from unknown(("channels", index, "seats"), "seat", named, seats)
            forms = filter(None, [channel.form])
            yield from unknown(("channels", index, "form"), "form", forms, self.form_by_id)
        for index, seat in enumerate(self.seats):
            yield from self._problems_of_roles(("seats", index, "roles"), seat.roles)
        for index, inject in enumerate(self.injects):
            yield from ((("injects", index, *at), why) for at, why in self.inject_problems(inject))

    def _problems_of_sensors(self) -> Iterator[Problem]:
        if self.detection is None:
            return
        names = {name for piece in self.pieces for name in (piece.id, piece.kind)}
        own = {piece.traits.get("signature") or piece.kind for piece in self.pieces}
        signatures = [*self.detection.signatures, *sorted(map(str, own))]
        for signature, bearers in self.detection.signatures.items():
            yield from unknown(
                ("detection", "signatures", signature), "piece or kind", bearers, sorted(names)
            )
        for index, sensor in enumerate(self.detection.sensors):
            where = ("detection", "sensors", index)
            yield from unknown(
                (*where, "carried_by"), "piece or kind", sensor.carried_by, sorted(names)
            )
            yield from unknown((*where, "chances"), "signature", sensor.chances, signatures)

    def _problems_of_roles(
        self, where: tuple[str | int, ...], roles: tuple[Role, ...]
    ) -> Iterator[Problem]:
        yield from repeats(where, (role.id for role in roles))
        if roles and all(role.may != "release" for role in roles):
            yield where, "Nobody could send this cell's moves. Give one role 'may: release'."
        for index, role in enumerate(roles):
            named = role.channels or ()
            yield from unknown((*where, index, "channels"), "channel", named, self.channel_by_id)

    def _problems_of_objectives(self) -> Iterator[Problem]:
        pieces = [piece.id for piece in self.pieces]
        for index, seat in enumerate(self.seats):
            for number, aim in enumerate(seat.objectives):
                if isinstance(aim, Objective):
                    path = ("seats", index, "objectives", number)
                    tracks = filter(None, (aim.track, *aim.above))
                    places = (place for place in (*aim.hold, *aim.at) if not self.map.has(place))
                    yield from unknown(path, "track", tracks, self.track_by_id)
                    yield from unknown(path, "place", places, self.map.spaces)
                    yield from unknown(path, "piece", filter(None, [aim.piece]), pieces)

    def _unknown_seats(self) -> Iterator[Problem]:
        seats = [seat.id for seat in self.seats]
        for section, things in (("pieces", self.pieces), ("tracks", self.tracks)):
            for index, thing in enumerate(things):
                if thing.owner:
                    yield from unknown((section, index, "owner"), "seat", [thing.owner], seats)
                if thing.seen_by != ALL:
                    yield from unknown((section, index, "seen_by"), "seat", thing.seen_by, seats)

    def _unknown_places(self) -> Iterator[Problem]:
        spaces = self.map.spaces
        for index, place in enumerate(self.map.places):
            yield from unknown(
                ("map", "places", index, "adjacent"), "place", place.adjacent, spaces
            )
        for index, piece in enumerate(self.pieces):
            if piece.place is not None and not self.map.has(piece.place):
                yield from unknown(("pieces", index, "place"), "place", [piece.place], spaces)


def unknown(
    path: tuple[str | int, ...], what: str, named: Iterable[str], known: Iterable[str]
) -> Iterator[Problem]:
    for name in named:
        if name not in known:
            yield path, no_such(what, name, known)


def read_as(
    model: type[M], data: Any, path: tuple[str | int, ...]
) -> tuple[M | None, list[Problem]]:
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        return None, [((*path, *within), message) for within, message in problems(error)]


def repeats(
    path: tuple[str | int, ...], ids: Iterable[str], are_items: bool = True
) -> Iterator[Problem]:
    seen = set()
    for index, each in enumerate(ids):
        if each in seen:
            within: tuple[str | int, ...] = (index, "id") if are_items else ()
            yield (*path, *within), f"The id '{each}' is used twice. Give each its own."
        seen.add(each)
