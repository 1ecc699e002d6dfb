"""Rating an argument, contesting the rating, and throwing the die."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from domain.engine.fields import Choice, Confirm, Field, Text
from domain.engine.forms import Form, Members, Omissible
from domain.engine.ruleset import Action
from domain.engine.waits import Odds
from domain.events import NoteMade, ReasonGiven
from domain.fixes import LONG_MEMORY
from domain.mechanics.ratings import SCORE_NEEDED, chances, is_hopeless
from domain.rulesets.engle.arguing import is_repeat
from domain.rulesets.engle.options import Game
from domain.seats import UMPIRE, WHITE_CELL_ONLY
from domain.table import Argument, Precedent

OPEN_RATINGS = "open-ratings"
"""The arguments whose ratings may still change, because their dice have not been called for."""

_RATING = Choice("Rating", list(SCORE_NEEDED), odds=chances)


class Verdict(NamedTuple):
    rating: str
    reason: str
    private: str


def rating_of(game: Game, argument: int) -> str:
    return game.table.arguments[argument].rating or "absurd"


async def rate(game: Game, argument: int) -> None:
    about: dict[str, Any] = {"argument": argument, **game.table.arguments[argument].details}
    if earlier := _last_made_in_an_earlier_round(game, game.table.arguments[argument]):
        about |= {"last_rating": earlier.rating, "last_round": earlier.turn}
        game.explain("repeated-argument", "repeated", about, argument=argument)
    _record(game, argument, await game.ask(UMPIRE, "rate", _verdict_form("average"), about))
    game.mark(OPEN_RATINGS, [*game.table.marker(OPEN_RATINGS, []), argument])


async def call_for_the_die(game: Game, argument: int) -> None:
    """The pause between rating and rolling, when the players see the odds and may contest."""

    def odds() -> Odds:
        return Odds(chances(rating_of(game, argument)))

    await game.ask(UMPIRE, "throw", Confirm("Throw the die"), {"argument": argument}, odds=odds)


async def close_ratings(game: Game) -> None:
    await game.interruptions()
    game.mark(OPEN_RATINGS, None)


async def throw(game: Game, arguments: Sequence[int], purpose: str) -> list[int]:
    """The players roll together. Gives the arguments that made their scores."""

    async def succeeds(argument: int) -> bool:
        seat, rating = game.table.arguments[argument].seat, rating_of(game, argument)
        if is_hopeless(rating):
            return False
        roll = await game.roll(f"{seat}/{purpose}", seat=seat)
        success = roll.total >= SCORE_NEEDED[rating]
        game.explain(
            "throw",
            "success" if success else "failure",
            {"rating": rating, "needs": SCORE_NEEDED[rating], "rolled": roll.total},
            seat=seat,
            argument=argument,
            rolls=roll.events,
            odds=chances(rating),
        )
        return success

    results = await game.together(map(succeeds, arguments))
    return [argument for argument, success in zip(arguments, results, strict=True) if success]


def _last_made_in_an_earlier_round(game: Game, argument: Argument) -> Argument | Precedent | None:
    rated = (made for made in reversed(game.table.settled) if made.rating)
    earlier = (made for made in rated if made.turn < argument.turn)
    repeated: Argument | None = next((made for made in earlier if is_repeat(argument, made)), None)
    if repeated:
        return repeated
    older = game.table.precedents.get(argument.gist) if game.has(LONG_MEMORY) else None
    return older if older and older.turn < argument.turn else None


@cache
def _verdict_form(unless_told: str) -> Field[Verdict]:
    return Form(
        Verdict,
        "Rate",
        rating=_RATING.if_skipped(unless_told),
        reason=Omissible(Text("Why?", "It fits the briefing"), ""),
        private=Omissible(Text("Private reasoning", "The numbers are against it"), ""),
    )


def _record(game: Game, argument: int, verdict: Verdict) -> None:
    game.rate(argument, verdict.rating, verdict.reason)
    if verdict.private:
        note = NoteMade(seat=UMPIRE, text=verdict.private, argument=argument, person=game.person)
        game.emit(note, WHITE_CELL_ONLY)


def _open_ratings(game: Game) -> dict[str, Argument]:
    """By seat: a player never has two arguments waiting for the dice."""
    waiting = (game.table.arguments[argument] for argument in game.table.marker(OPEN_RATINGS, []))
    return {argument.seat: argument for argument in waiting}


def _whose(arguments: dict[str, Argument], rule: str) -> Field[int]:
    actions = {seat: made.action for seat, made in arguments.items()}
    whose = Choice("Whose argument?", actions, rule=rule)
    return whose.to(lambda seat: arguments[seat].id)


def _contest_form(game: Game, seat: str) -> Field[Any] | None:
    contestable = {
        whose: argument
        for whose, argument in _open_ratings(game).items()
        if not any(said.side == "contest" and said.seat == seat for said in argument.reasons)
    }
    if seat == UMPIRE or not contestable:
        return None
    reason = Text("Why is the rating wrong?", "The ground tells against it")
    return Members("Contest a rating", whose=_whose(contestable, "contest"), reason=reason)


async def _contest(game: Game, seat: str, contest: dict[str, Any]) -> None:
    """The umpire must think again, but need not change the verdict."""
    argument = contest["whose"]
    game.emit(
        ReasonGiven(
            argument=argument, seat=seat, side="contest", text=contest["reason"], person=game.person
        )
    )
    about = {"argument": argument, "seat": seat}
    verdict = await game.ask(
        UMPIRE, "reconsider", lambda: _verdict_form(rating_of(game, argument)), about
    )
    _record(game, argument, verdict)


def _rerate_form(game: Game, seat: str) -> Field[Any] | None:
    if seat != UMPIRE or not (waiting := _open_ratings(game)):
        return None
    return Members(
        "Change a rating",
        whose=_whose(waiting, "rerate"),
        rating=_RATING,
        reason=Text("Why?", "On reflection"),
    )


async def _rerate(game: Game, seat: str, change: dict[str, Any]) -> None:
    game.rate(change["whose"], change["rating"], change["reason"])


def _first_open_rating(game: Game, seat: str) -> int | None:
    """It stands for them all, since they close together."""
    return next(iter(game.table.marker(OPEN_RATINGS, [])), None)


CONTEST = Action(_contest_form, _contest, _first_open_rating)
RERATE = Action(_rerate_form, _rerate, _first_open_rating)
