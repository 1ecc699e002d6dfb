"""Carrying out a successful argument, with all the Conflict and Trouble that it leads to."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.engine.effects import apply_effects
from domain.events import Narrated
from domain.mechanics import ratings
from domain.rulesets.engle.arguing import argue, is_identical
from domain.rulesets.engle.clock import CLOCK
from domain.rulesets.engle.judgements import (
    Blocked,
    Conflict,
    Results,
    Trouble,
    judgement_form,
    results_form,
)
from domain.rulesets.engle.options import Game
from domain.rulesets.engle.rating import call_for_the_die, close_ratings, rate, throw
from domain.seats import UMPIRE
from domain.table import Argument


class Sequel(NamedTuple):
    """Conflict or Trouble that has yet to be argued out, and the argument that caused it."""

    cause: int
    matter: Conflict | Trouble


async def carry_out(game: Game, argument: int, earlier: dict[str, str]) -> None:
    """Everything that follows from this argument comes before the next argument's turn."""
    # A stack and not recursion, so that there is no limit to how deep the sequels go.
    pending = list(reversed(await _judge(game, argument, earlier)))
    while pending:
        cause, matter = pending.pop()
        if isinstance(matter, Conflict):
            pending += reversed(await _conflict(game, cause, matter))
        else:
            pending += reversed(await _trouble(game, cause, matter))


async def _judge(game: Game, argument: int, earlier: dict[str, str]) -> list[Sequel]:
    about = {"argument": argument}
    match await game.ask(UMPIRE, "judge", lambda: judgement_form(game, argument, earlier), about):
        case Results() as results:
            _comes_true(game, argument)
            return _implement(game, argument, results)
        case Conflict() as conflict:
            # Whatever outcome the player specified is ignored.
            game.settle(argument, "conflict", succeeded=True)
            return [Sequel(argument, conflict)]
        case Blocked(by, matter):
            game.explain("blocked-argument", "blocked", {"by": by}, argument=argument)
            game.settle(argument, "blocked", succeeded=True)
            return [Sequel(argument, matter)]


async def _conflict(game: Game, cause: int, conflict: Conflict) -> list[Sequel]:
    strongest, *others = conflict.sides
    ranking = {"stronger": strongest, "weaker": others, "why": conflict.why}
    about = {"argument": cause} | ({"over": conflict.over} if conflict.over else {})
    game.explain("conflict", "declared", ranking | about, argument=cause)

    tried: list[Argument] = []

    async def attempt(side: str) -> ratings.Attempt:
        argument = await argue(game, side, "conflict", cause, about)
        if argument is None:
            return "no-chance"
        if await _succeeds(game, argument, "conflict", tried):
            tried.append(_comes_true(game, argument))
            return "success"
        tried.append(game.settle(argument, "failure", succeeded=False))
        return "no-chance" if ratings.is_hopeless(tried[-1].rating or "absurd") else "failure"

    if await ratings.conflict(conflict.sides, attempt):
        return await _ask_for_results(game, tried[-1].id, "results")
    game.explain("hopeless-conflict", "umpire-rules", argument=cause)
    return await _ask_for_results(game, cause, "rule-on-conflict")


async def _trouble(game: Game, cause: int, trouble: Trouble) -> list[Sequel]:
    """The impact happens unless the player's argument prevents it."""
    seat, about = trouble.seat, {"impact": trouble.impact}
    game.explain("trouble", "threatened", about, seat=seat, argument=cause)
    argument = await argue(game, seat, "trouble", cause, about)
    if argument is not None:
        if await _succeeds(game, argument, "trouble"):
            _comes_true(game, argument)
            game.explain("trouble", "averted", about, seat=seat, argument=argument)
            return []
        game.settle(argument, "failure", succeeded=False)
    game.explain("trouble", "struck", about, seat=seat, argument=argument or cause)
    game.establish(trouble.impact, argument or cause)
    return await _ask_for_results(game, argument or cause, "impact", seat=seat, **about)


async def _succeeds(
    game: Game, argument: int, purpose: str, rated_before: Iterable[Argument] = ()
) -> bool:
    made = game.table.arguments[argument]
    same = next((earlier for earlier in rated_before if is_identical(made, earlier)), None)
    if same and same.rating:
        game.explain("identical-argument", "kept", {"rating": same.rating}, argument=argument)
        game.rate(argument, same.rating)
    else:
        await rate(game, argument)
        await call_for_the_die(game, argument)
        await close_ratings(game)
    return bool(await throw(game, [argument], purpose))


def _comes_true(game: Game, argument: int) -> Argument:
    made = game.settle(argument, "success", succeeded=True)
    told = f"{made.action.rstrip('.')}. {made.result}" if made.result else made.action
    game.establish(told, argument)
    if "time" in made.details:
        game.mark(CLOCK, max(made.details["time"], game.table.marker(CLOCK)))
    return made


async def _ask_for_results(game: Game, argument: int, prompt: str, **about: str) -> list[Sequel]:
    results = await game.ask(
        UMPIRE, prompt, lambda: results_form(game, argument), {"argument": argument, **about}
    )
    return _implement(game, argument, results)


def _implement(game: Game, argument: int, results: Results) -> list[Sequel]:
    if results.waive:
        game.explain("qualitative-results", "waived", argument=argument)
    if results.narration:
        game.emit(Narrated(text=results.narration, argument=argument))
    apply_effects(results.effects)
    return [Sequel(argument, matter) for matter in results.then]
