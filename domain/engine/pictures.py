"""What a side may do to its own picture in any game: pass contacts on, drop them, and draw."""

from collections.abc import Callable
from functools import partial
from typing import Any

from domain import events as e
from domain.board import point_of
from domain.engine.board_fields import Spot
from domain.engine.contact_forms import ContactForms, Deed
from domain.engine.fields import Choice, Field, Flag, Text
from domain.engine.forms import Hinted, Many, Members, Omissible
from domain.engine.play import Play
from domain.errors import Illegal, Malformed
from domain.seats import ALL, UMPIRE, only
from domain.values import MAX_NAME

Game = Play[Any]
Given = dict[str, Any]
Offer = Callable[[Game, str], Field[Deed] | None]

MOST_MARKS = 200
_FEWEST_POINTS = {"guess": 1, "arrow": 2, "area": 3}


async def carry_out(game: Game, seat: str, deed: Deed) -> None:
    deed()


def _of_control(kind: str, game: Game, seat: str) -> Field[Deed] | None:
    if seat != UMPIRE or not _has_fog(game):
        return None
    form = ContactForms(game).of_control().get(kind)
    return form() if form else None


def _has_fog(game: Game) -> bool:
    """In any other game, control has the same powers as the effects of a ruling."""
    hides_a_piece = any(piece.audience != ALL for piece in game.table.pieces.values())
    return bool(game.scenario.detection or game.table.contacts or hides_a_piece)


def _drop(game: Game, seat: str) -> Field[Deed] | None:
    held = game.table.contacts_of(seat)
    return ContactForms(game).drop(held) if held else _of_control("drop-contacts", game, seat)


def _pass_on(game: Game, seat: str) -> Field[Deed] | None:
    others = {each: name for each, name in game.scenario.player_names.items() if each != seat}
    if not (others and (held := game.table.contacts_of(seat))):
        return None
    forms = ContactForms(game)

    def passing(given: Given) -> None:
        game.explain("pass-contacts", "passed", given, seat=seat, audience=only(seat))
        game.report(
            contact._replace(
                id="", seat=ally, passed_by=seat, source=contact.source * given["with_source"]
            )
            for contact in forms.still_held(given["contacts"])
            for ally in given["to"]
        )

    form = Members(
        "Pass them on",
        contacts=forms.some_of(held),
        to=Many("To", Choice("Seat", others), least=1, distinct=True),
        with_source=Omissible(Flag("Say how we know"), False),
    )
    return form.to(lambda given: partial(passing, given))


def _mark(game: Game, seat: str) -> Field[Deed] | None:
    if seat == UMPIRE or game.board.kind == "none":
        return None

    def read(given: Given) -> Deed:
        if len(given["points"]) < (fewest := _FEWEST_POINTS[given["shape"]]):
            raise Malformed(f"An {given['shape']} needs at least {fewest} points.")
        if len(_marks_of(game, seat)) >= MOST_MARKS:
            raise Illegal("mark-map", f"A side's map holds {MOST_MARKS} marks. Erase some first.")
        return partial(marking, given | {"points": [*map(point_of, given["points"])]})

    def marking(given: Given) -> None:
        mark = game.table.next_id(f"{seat}-mark")
        game.emit(e.MapMarked(seat=seat, mark=mark, person=game.person, **given), only(seat))

    return Members(
        "Draw it",
        shape=Choice("What", list(_FEWEST_POINTS)),
        points=Hinted(Many("Where", Spot("Point", game.board), least=1), {"x-route": True}),
        text=Omissible(Text("Note", "Their carrier?", MAX_NAME), ""),
    ).to(read)


def _erase(game: Game, seat: str) -> Field[Deed] | None:
    def erasing(marks: tuple[str, ...]) -> None:
        for mark in marks:
            game.emit(e.MarkErased(seat=seat, mark=mark), only(seat))

    labels = {each.mark: each.text or each.shape.capitalize() for each in _marks_of(game, seat)}
    marks = Many("Marks", Choice("Mark", labels), 1, MOST_MARKS, distinct=True)
    return marks.to(lambda chosen: partial(erasing, chosen)) if labels else None


def _marks_of(game: Game, seat: str) -> list[e.MapMarked]:
    return [mark for mark in game.table.marks.values() if mark.seat == seat]


OFFERS: dict[str, Offer] = {
    **{
        kind: partial(_of_control, kind)
        for kind in ("grant-contacts", "plant-contact", "degrade-contacts")
    },
    "drop-contacts": _drop,
    "pass-contacts": _pass_on,
    "mark-map": _mark,
    "erase-marks": _erase,
}
