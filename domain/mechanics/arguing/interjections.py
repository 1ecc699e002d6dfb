"""What may be done out of turn, so that nobody has to be asked whether they want to."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from domain.engine.fields import Choice, Field, Settled, Text
from domain.engine.forms import Members, Omissible
from domain.engine.ruleset import Action
from domain.errors import shortened
from domain.events import ReasonGiven
from domain.mechanics.arguing import hearing, proposals
from domain.mechanics.arguing.buying import buy_action
from domain.mechanics.arguing.injects import inject_action
from domain.mechanics.arguing.methods import give_back
from domain.mechanics.arguing.options import Game
from domain.mechanics.arguing.secret_arguments import hear_in_private_action, reveal_action
from domain.mechanics.arguing.variant import Variant
from domain.seats import UMPIRE
from domain.table import Argument

_MOST_REASONS_HEARD = 40
_BEFORE_THE_ROLL: tuple[hearing.Stage, ...] = ("debate", "estimates", "odds")

Given = dict[str, Any]


def actions_for(variant: Variant) -> dict[str, Action[Any]]:
    return {
        "speak-for": _speak("for", "Why will it work?", "It has been done before"),
        "speak-against": _speak("against", "Why won't it work?", "There is not enough time"),
        "spend-bonus": Action(_spend_form, _spend, _latest(*_BEFORE_THE_ROLL)),
        "buy-argument": buy_action(variant),
        "disallow": Action(_disallow_form, _disallow, _latest(*_BEFORE_THE_ROLL)),
        "reopen": Action(_reopen_form, _reopen, _latest("odds")),
        "reveal": reveal_action(variant),
        "hear-in-private": hear_in_private_action(variant),
        "inject": inject_action(variant),
    }


def _latest(*stages: hearing.Stage) -> Callable[[Game, str], int | None]:
    def about(game: Game, seat: str) -> int | None:
        return next((made.id for made in hearing.being_heard(game.table, seat, *stages)), None)

    return about


def _as_private_as(game: Game, argument: int) -> AbstractContextManager[None]:
    return game.in_private(game.table.arguments[argument].audience)


def _which(arguments: list[Argument]) -> Field[int]:
    """The first, unless another is named."""
    if len(arguments) == 1:
        return Settled(arguments[0].id)
    return Omissible(_choice_of(arguments), arguments[0].id)


def _choice_of(arguments: list[Argument]) -> Field[int]:
    return Choice("Which argument?", {str(a.id): shortened(a.action) for a in arguments}).to(int)


def _speak(side: str, question: str, example: str) -> Action[Any]:
    def form(game: Game, seat: str) -> Field[Given] | None:
        debated = hearing.being_heard(game.table, seat, "debate")
        debated = [argument for argument in debated if len(argument.reasons) < _MOST_REASONS_HEARD]
        if not debated:
            return None
        reason, cites = Text(question, example), proposals.cited_facts(game)
        return Members(f"Speak {side}", reason=reason, cites=cites, argument=_which(debated))

    async def run(game: Game, seat: str, given: Given) -> None:
        reason = {"argument": given["argument"], "seat": seat, "side": side, "person": game.person}
        cites = tuple(map(int, given["cites"]))
        with _as_private_as(game, given["argument"]):
            game.emit(ReasonGiven(text=given["reason"], cites=cites, **reason))

    return Action(form, run, _latest("debate"))


def _spend_form(game: Game, seat: str) -> Field[Given] | None:
    waiting = hearing.being_heard(game.table, seat, *_BEFORE_THE_ROLL)
    if not waiting or not (bonus := proposals.bonus_choice(game, seat)).options:
        return None
    sides = {"for": "For it (+1)", "against": "Against it (−1)"}
    side = Omissible(Choice("Which way, if not for your own or against another's", sides), None)
    return Members("Spend a bonus", bonus=bonus, side=side, argument=_which(waiting))


async def _spend(game: Game, seat: str, given: Given) -> None:
    argument = game.table.arguments[given["argument"]]
    helps = given["side"] == "for" if given["side"] else argument.seat == seat
    proposals.spend_bonus(game, argument.id, seat, given["bonus"], +1 if helps else -1)


def _disallow_form(game: Game, seat: str) -> Field[tuple[int, int]] | None:
    """A bonus must suit its keyword, and a card or a standing modifier must bear on the case."""
    if seat != UMPIRE:
        return None
    labels: dict[str, str] = {}
    places = {}
    for argument in hearing.being_heard(game.table, seat, *_BEFORE_THE_ROLL):
        for index, modifier in enumerate(hearing.hearing_of(game.table, argument.id).added):
            option = f"modifier-{len(labels) + 1}"
            labels[option] = f"{modifier.value:+} {modifier.about['name']}"
            places[option] = (argument.id, index)
    return Choice("Which doesn't apply?", labels).to(places.__getitem__) if labels else None


async def _disallow(game: Game, seat: str, chosen: tuple[int, int]) -> None:
    argument, index = chosen
    stage, added = hearing.hearing_of(game.table, argument)
    hearing.hold(game, argument, hearing.Hearing(stage, added[:index] + added[index + 1 :]))
    with _as_private_as(game, argument):
        disallowed = {"name": added[index].about["name"]}
        game.explain("disallow", "disallowed", disallowed, argument=argument)
        give_back(game, added[index])


def _reopen_form(game: Game, seat: str) -> Field[Given] | None:
    weighed = hearing.being_heard(game.table, seat, "odds")
    if seat != UMPIRE or not weighed:
        return None
    why = Text("Why?", "There is more to be said")
    return Members("Reopen the debate", reason=why, argument=_which(weighed))


async def _reopen(game: Game, seat: str, given: Given) -> None:
    argument = given["argument"]
    with _as_private_as(game, argument):
        game.explain("reopen", "reopened", {"reason": given["reason"]}, argument=argument)
    hearing.move_on(game, argument, "debate")
