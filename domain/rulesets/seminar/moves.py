"""A move begins with its situation. Each cell then hands in a sealed sheet."""

from collections.abc import Iterator
from typing import Any

from domain.engine.declared_forms import declared_form
from domain.engine.fields import Confirm, Field, Number, Text
from domain.engine.forms import Hinted, Maybe, Members, Omissible
from domain.engine.ruleset import Action
from domain.engine.waits import Phase
from domain.events import ArgumentMade, FormHandedIn, Narrated
from domain.rulesets.seminar.options import Game, sheet_of, situation_of
from domain.seats import ALL, UMPIRE, only
from domain.table import Sheet

ACTION = "written"
"""The kind of argument that each action on a sheet becomes."""


async def situation(game: Game) -> Phase:
    prepared = situation_of(game)
    usual = prepared.planning_minutes or game.rules.planning_minutes
    form = Members(
        "Brief the cells, and start planning",
        text=_prefilled(Text("The situation, for everybody", has_paragraphs=True), prepared.text),
        **{
            f"for_{seat}": _prefilled(
                Text(f"For {name} alone", has_paragraphs=True), prepared.cells.get(seat, "")
            )
            for seat, name in game.scenario.player_names.items()
        },
        minutes=_prefilled(Number("Minutes to plan", 1, 1_000_000), usual),
    )
    given = await game.ask(UMPIRE, "brief", form)
    game.set_clock(running=True, game=game.scenario.calendar.read(prepared.at or "+0"))
    if given["text"]:
        game.emit(Narrated(text=given["text"]), ALL)
    for seat in game.players:
        if text := given[f"for_{seat}"]:
            game.emit(Narrated(text=text), only(seat))
    return Phase("planning", about={"minutes": given["minutes"]})


async def planning(game: Game) -> Phase:
    due = f"Move {game.table.turn} is due"
    game.set_deadline("hand-in", due, game.table.about["minutes"], ("hand-in", "close-hand-in"))
    await game.together(_ask_for_a_move(game, seat) for seat in game.players)
    await game.ask(UMPIRE, "close-hand-in", Confirm("Close the hand-in now"))
    for seat in game.players:
        if seat not in game.table.sheets:
            game.explain("hand-in", "missing", seat=seat, audience=only(seat))
            continue
        for action in _actions_on(game, seat, game.table.sheets[seat]):
            game.emit(action, only(seat))
    return Phase("adjudication")


async def _ask_for_a_move(game: Game, seat: str) -> None:
    def form() -> Field[dict[str, Any] | None]:
        return Maybe(_sheet(game, seat), "Make no move")

    # Even that a cell has finished is its own business.
    if (answers := await game.ask(seat, "hand-in", form, audience=only(seat))) is not None:
        await _hand_in(game, seat, answers)


async def _hand_in(game: Game, seat: str, answers: dict[str, Any]) -> None:
    form = sheet_of(game.scenario, game.rules).id
    game.emit(FormHandedIn(seat=seat, form=form, answers=answers, person=game.person), only(seat))


def _amendment(game: Game, seat: str) -> Field[dict[str, Any]] | None:
    if game.table.phase != "planning" or seat not in game.players or game.is_asking(seat):
        return None
    earlier = game.table.sheets.get(seat)
    return Hinted(_sheet(game, seat), {"default": earlier.answers} if earlier else {})


def _sheet(game: Game, seat: str) -> Field[dict[str, Any]]:
    return declared_form(sheet_of(game.scenario, game.rules), seat, game.scenario, game.table)


def _actions_on(game: Game, seat: str, sheet: Sheet) -> Iterator[ArgumentMade]:
    """Each item of the sheet's first list, or else the whole sheet. Its first text names it."""
    form = sheet_of(game.scenario, game.rules)
    listed = next((field for field in form.fields if field.kind == "list"), None)
    items = sheet.answers.get(listed.id, ()) if listed else [sheet.answers]
    texts = [f.id for f in (listed or form).fields if f.kind in ("text", "paragraphs")]
    for index, item in enumerate(items):
        words = next((item[name] for name in texts if name in item), f"Action {index + 1}")
        details = {"sheet": sheet.id, "item": index if listed else None}
        yield ArgumentMade(
            seat=seat, action=words, kind=ACTION, details=details, person=sheet.person
        )


def _prefilled(field: Field[Any], prepared: Any) -> Field[Any]:
    return Omissible(Hinted(field, {"default": prepared} if prepared else {}), prepared)


AMEND = Action(_amendment, _hand_in)
