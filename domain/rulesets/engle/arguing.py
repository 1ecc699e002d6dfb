"""Making an argument: what happens next, and why."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from domain.engine.fields import Choice, Field, Text
from domain.engine.forms import Many, Maybe, Members, Omissible
from domain.errors import Illegal, within
from domain.events import ArgumentMade
from domain.rulesets.engle.clock import CLOCK, time_argued
from domain.rulesets.engle.options import Game
from domain.rulesets.engle.quantities import quantities
from domain.seats import UMPIRE
from domain.table import Argument, gist_of

_MOST_QUANTITIES_QUOTED = 10


class Proposal(NamedTuple):
    action: str
    result: str
    reasons: tuple[str, ...]
    time: str | None


async def argue(
    game: Game,
    seat: str,
    kind: str = "action",
    parent: int | None = None,
    about: Mapping[str, Any] | None = None,
) -> int | None:
    """Ask a player for an argument, and put it on the table. None if they pass."""
    prompt = "argue" if kind == "action" else f"argue-{kind}"
    form = game.reckoned(_proposal_form, game.scenario)
    while proposal := await game.ask(seat, prompt, form, about):
        made = ArgumentMade(
            seat=seat,
            action=proposal.action,
            result=proposal.result,
            reasons=proposal.reasons,
            kind=kind,
            parent=parent,
            details={"time": proposal.time} if proposal.time else {},
        )
        argument = game.argue(made)
        if proposal.time:
            game.explain("time", "proposed", made.details, argument=argument)
        if await _is_qualitative_enough(game, argument, proposal):
            return argument
        game.settle(argument, "reworded", succeeded=False)
    game.explain("pass", "passed", seat=seat)
    return None


def is_repeat(argument: Argument, earlier: Argument) -> bool:
    """The same player proposes the same thing, give or take case and punctuation."""
    return argument.seat == earlier.seat and gist_of(argument.action) == gist_of(earlier.action)


def is_identical(argument: Argument, earlier: Argument) -> bool:
    """With the same result and reasons too. New reasons deserve a new rating."""

    def case_for(made: Argument) -> list[str]:
        reasons = (reason.text for reason in made.reasons if reason.side == "for")
        return [gist_of(made.result), *sorted(map(gist_of, reasons))]

    return is_repeat(argument, earlier) and case_for(argument) == case_for(earlier)


def quantities_in(game: Game, *texts: str) -> list[str]:
    allowed = game.reckoned(_numbers_allowed, game.scenario)
    found = [quantity for text in texts if text for quantity in quantities(text, allowed)]
    return found[:_MOST_QUANTITIES_QUOTED]


def _numbers_allowed(game: Game) -> tuple[str, ...]:
    distance, unit = game.rules.critical_distance, game.board.unit
    names = [piece.name for piece in game.scenario.pieces if piece.seen_by == "all"]
    names += [place.name for place in game.board.places]
    return f"{distance} {unit}", f"{distance:,} {unit}", *filter(quantities, names)


def refuse_quantities(found: list[str], remedy: str = "") -> None:
    if found:
        message = f"Results are told in words, not numbers: {', '.join(found)}. {remedy}"
        raise Illegal("qualitative-results", message.strip())


def _proposal_form(game: Game) -> Field[Proposal | None]:
    def build(action: str, result: str, reasons: tuple[str, ...], time: str | None) -> Proposal:
        if not game.rules.house.umpire_may_waive_quantities:
            refuse_quantities(quantities_in(game, action, result))
        words = f"{action.rstrip('.')}. {result}"
        with within("time" if time else "action"):
            moment = time_argued(time, words, game.table.marker(CLOCK), game.rules.starts_at)
        return Proposal(action, result, reasons, moment)

    members = Members(
        "Argue",
        action=Text("What happens next?", "The skirmishers work forward"),
        result=Omissible(Text("With what result?", "The enemy gunners are driven off"), ""),
        reasons=Many("Why?", Text("Reason", "The standing corn hides them"), least=1, most=20),
        time=Omissible(Text("The time is now", "1230", longest=40), None),
    )
    return Maybe(members.to(lambda given: build(**given)))


async def _is_qualitative_enough(game: Game, argument: int, proposal: Proposal) -> bool:
    found = quantities_in(game, proposal.action, proposal.result)
    if not found:
        return True
    about = {"argument": argument, "quantities": found}
    game.explain("qualitative-results", "warned", about, argument=argument)
    options = {"waive": "Let it stand", "reword": "Have it put in words"}
    if await game.ask(UMPIRE, "quantities", Choice("Numbers", options), about) == "reword":
        return False
    game.explain("qualitative-results", "waived", argument=argument)
    return True
