"""What follows from a verdict: the bookkeeping first, and then the umpire's judgement."""

from typing import Any

from domain.engine.board_fields import AnyPiece
from domain.engine.effects import Effect, Effects, apply_effects, effects_field
from domain.engine.fields import Choice, Field, Flag, Lazy, Number, Text
from domain.engine.forms import Form, Members, Omissible
from domain.events import Narrated
from domain.mechanics.arguing import hearing, tokens
from domain.mechanics.arguing.options import Game
from domain.mechanics.arguing.unseen import move_unseen
from domain.mechanics.arguing.variant import CLOSING, Variant, Verdict, aim_of
from domain.mechanics.argument_methods import is_success
from domain.seats import UMPIRE
from domain.table import Argument

_MAJOR = 2


async def carry_out(game: Game, variant: Variant, argument: int, verdict: Verdict) -> None:
    made = game.table.arguments[argument]
    succeeded = is_success(verdict.band, variant.needs_major(game, made))
    falls_short = is_success(verdict.band) and not succeeded
    hearing.move_on(game, argument, "results")
    game.settle(argument, "falls-short" if falls_short else verdict.band, succeeded=succeeded)
    if made.kind == CLOSING:
        hearing.close(game, argument)
        return

    await variant.on_verdict(game, made, verdict)
    move_unseen(game, made, succeeded=succeeded)
    if succeeded:
        game.establish(as_a_fact(made), argument)
        if aim := variant.aims.get(aim_of(made)):
            await aim.achieve(game, made, verdict)
    elif falls_short:
        game.explain("modifier-track", "falls-short", argument=argument)
    elif game.rules.fail_chits and not verdict.rerolled:
        tokens.gain(game, made.seat, tokens.FAIL_CHIT, "Re-roll")

    # A plain failure seldom changes anything, so by default it keeps nobody waiting.
    if succeeded or verdict.degree <= -_MAJOR or game.rules.results_of_failures:
        await _ask_for_results(game, variant, argument, verdict)
    hearing.close(game, argument)


def effects_member(game: Game, variant: Variant, argument: int | None) -> Field[tuple[Effect, ...]]:
    def form() -> Field[tuple[Effect, ...]]:
        kinds = Effects(game, variant.vocabulary(game), argument).kinds()
        kinds["bonus"] = Lazy(lambda: _bonus(game))
        kinds["standing-modifier"] = Lazy(lambda: _standing_modifier(game))
        if game.table.pieces:
            kinds["hit"] = Lazy(lambda: _hit(game, variant))
        return effects_field({**kinds, **variant.effects(game)})

    return Omissible(Lazy(form), ())


def as_a_fact(made: Argument) -> str:
    sentences = (text for text in (made.action, made.result) if text)
    return " ".join(text if text[-1] in ".!?" else f"{text}." for text in sentences)


async def _ask_for_results(game: Game, variant: Variant, argument: int, verdict: Verdict) -> None:
    def form() -> Field[dict[str, Any]]:
        narration = Omissible(Text("Narration", "The news is round the world by evening"), "")
        effects = effects_member(game, variant, argument)
        return Members("Carry on", narration=narration, effects=effects)

    about = {"argument": argument, "band": verdict.band}
    results = await game.ask(UMPIRE, "results", form, about)
    if results["narration"]:
        game.emit(Narrated(text=results["narration"], argument=argument))
    apply_effects(results["effects"])


def _bonus(game: Game) -> Field[Effect]:
    def build(seat: str, keyword: str, count: int) -> Effect:
        return Effect("bonus", lambda: tokens.gain_bonuses(game, seat, keyword, count))

    return Form(
        build,
        "Give a spendable bonus",
        seat=Choice("To", game.scenario.player_names),
        keyword=Text("Keyword", "Intelligence", 40),
        count=Omissible(Number("How many?", 1, 3), 1),
    )


def _standing_modifier(game: Game) -> Field[Effect]:
    def build(seat: str, name: str, value: int, once: bool) -> Effect:
        traits = {"value": value} | ({"once": True} if once else {})
        kind = tokens.STANDING_MODIFIER
        return Effect(kind, lambda: tokens.gain(game, seat, kind, name, **traits))

    return Form(
        build,
        "Give a standing modifier",
        seat=Choice("To", game.scenario.player_names),
        name=Text("Name", "Divided cabinet", 80),
        value=Number("Value", -3, 3),
        once=Omissible(Flag("For the next argument only"), False),
    )


def _hit(game: Game, variant: Variant) -> Field[Effect]:
    def build(piece: str) -> Effect:
        return Effect("hit", lambda: variant.take_hit(game, piece), piece)

    return Form(build, "Hit a unit", piece=AnyPiece("Unit", game.table))
