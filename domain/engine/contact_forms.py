"""The forms by which control gives, plants and spoils a side's contacts."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, get_args

from domain.engine.board_fields import AnyPiece, PieceChoice, any_place
from domain.engine.fields import Choice, Field, Flag, Number, Text
from domain.engine.forms import Many, Members, Omissible
from domain.engine.hands import Hands
from domain.engine.revealing import sighting
from domain.events import Confidence
from domain.table import Contact
from domain.values import MAX_NAME

Deed = Callable[[], None]
Reports = Callable[[], Iterable[Contact]]
"""Asked only when they are sent, since an earlier effect may have moved or removed a piece."""

_CONFIDENCES: tuple[Confidence, ...] = get_args(Confidence)
_DETAILS = {"unknown": "Something unknown", "kind": "Its kind", "identified": "Just what it is"}
_MOST_AT_ONCE = 500

Given = dict[str, Any]


class ContactForms:
    def __init__(self, game: Hands) -> None:
        self._game = game
        self._seat = Choice("Seat", game.scenario.player_names)

    def of_control(self) -> dict[str, Callable[[], Field[Deed]]]:
        """Each is an effect of a ruling, and an action by itself."""
        forms: dict[str, Callable[[], Field[Deed]]] = {
            "plant-contact": lambda: self._sent(self.plant())
        }
        if self._game.table.pieces:
            forms["grant-contacts"] = lambda: self._sent(self.grant())
        if self._game.table.contacts:
            forms["degrade-contacts"] = lambda: self._sent(self._degrade())
            forms["drop-contacts"] = lambda: self.drop(self._game.table.contacts.values())
        return forms

    def grant(self) -> Field[Reports]:
        def reports(given: Given) -> Iterator[Contact]:
            table = self._game.table
            for piece in filter(None, map(table.pieces.get, given["pieces"])):
                for seat in given["to"]:
                    seen = _no_more_than(given["detail"], sighting(piece, seat, table.turn))
                    held = latest_contact(self._game, seat, piece.id) if given["follows"] else None
                    yield self._as_told(seen._replace(id=held.id if held else ""), given)

        pieces = AnyPiece("Piece", self._game.table)
        form = Members(
            "Give a side contacts",
            pieces=Many("What was seen", pieces, 1, _MOST_AT_ONCE, distinct=True),
            to=Many("Who saw it", self._seat, least=1, distinct=True),
            detail=Omissible(Choice("What they make out", _DETAILS), "kind"),
            follows=Omissible(Flag("It updates their last contact"), False),
            place=Omissible(any_place("They think it is at", self._game.board), None),
            **self._report("They take it for"),
        )
        return form.to(lambda given: lambda: reports(given))

    def plant(self) -> Field[Reports]:
        def reports(given: Given) -> Iterator[Contact]:
            for seat in given["to"]:
                yield self._as_told(Contact("", seat, None, self._game.table.turn), given)

        form = Members(
            "Plant a false contact",
            to=Many("Who is deceived", self._seat, least=1, distinct=True),
            place=any_place("Where", self._game.board),
            **self._report("It looks like"),
        )
        return form.to(lambda given: lambda: reports(given))

    def drop(self, among: Iterable[Contact]) -> Field[Deed]:
        def dropping(given: Given) -> None:
            for contact in self.still_held(given["contacts"]):
                self._game.drop_contact(contact)

        form = Members("Take contacts off the map", contacts=self.some_of(among))
        return form.to(lambda given: lambda: dropping(given))

    def some_of(self, contacts: Iterable[Contact]) -> Field[tuple[str, ...]]:
        choice = PieceChoice("Contact", (contact.as_piece() for contact in contacts))
        return Many("Contacts", choice, 1, _MOST_AT_ONCE, distinct=True)

    def still_held(self, contacts: Iterable[str]) -> list[Contact]:
        return list(filter(None, map(self._game.table.contacts.get, sorted(contacts))))

    def _degrade(self) -> Field[Reports]:
        """With nothing else said, each becomes one step less sure and less exact."""

        def reports(given: Given) -> Iterator[Contact]:
            changes = {key: value for key, value in given.items() if value and key != "contacts"}
            for contact in self.still_held(given["contacts"]):
                yield contact._replace(**changes) if changes else _one_step_worse(contact)

        changes = self._report("It now looks like")
        del changes["age"]
        form = Members(
            "Degrade or change contacts",
            contacts=self.some_of(self._game.table.contacts.values()),
            place=Omissible(any_place("They now think it is at", self._game.board), None),
            **changes,
        )
        return form.to(lambda given: lambda: reports(given))

    def _report(self, seems: str) -> dict[str, Field[Any]]:
        members: dict[str, Field[Any]] = {
            "kind": Text(f"{seems} this kind", "frigate", 80),
            "name": Text(f"{seems} this unit", "The Second Squadron", MAX_NAME),
            "owner": Choice(f"{seems} one of", self._game.scenario.player_names),
            "confidence": Choice("How surely", _CONFIDENCES),
            "source": Text("Source", "A fishing boat", MAX_NAME),
            "age": Number("Turns since it was seen", 0, 100),
        }
        return {name: Omissible(field, None) for name, field in members.items()}

    def _as_told(self, contact: Contact, given: Given) -> Contact:
        told = {
            key: given[key] for key in ("place", "kind", "name", "owner", "source") if given[key]
        }
        turn = max(contact.turn - (given["age"] or 0), 0)
        return contact._replace(turn=turn, confidence=given["confidence"] or "probable", **told)

    def _sent(self, form: Field[Reports]) -> Field[Deed]:
        return form.to(lambda reports: lambda: self._game.report(reports()))


def latest_contact(game: Hands, seat: str, piece: str) -> Contact | None:
    of_it = (each for each in game.table.contacts_of(seat) if each.truth == piece)
    return max(of_it, key=lambda contact: contact.turn, default=None)


def _no_more_than(detail: str, contact: Contact) -> Contact:
    if detail == "identified":
        return contact
    return contact._replace(name="", owner=None, kind=contact.kind if detail == "kind" else "")


def _one_step_worse(contact: Contact) -> Contact:
    less_sure = _CONFIDENCES[max(_CONFIDENCES.index(contact.confidence) - 1, 0)]
    vaguer = _no_more_than("kind" if contact.name else "unknown", contact)
    return vaguer._replace(confidence=less_sure)
