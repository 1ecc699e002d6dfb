"""`odds`."""

from argparse import Namespace
from typing import Any

from domain.errors import Malformed, NotFound, shortened, suggestion
from domain.simulation.calculator import CALCULATIONS
from projections.reports.odds import describe_calculation
from service.analysis.questions import OddsQuestion
from service.analysis.reports import Told
from service.cli.asking import at_the_game, give, numbers_in, question, value_in

_OF_A_THROW = ("ratings", "contradict", "modifier", "attackers", "defenders", "dice", "density")
_OF_A_GAME = ("at", "prompt", "answer", "seat")


def odds(arguments: Namespace) -> None:
    if arguments.what in CALCULATIONS:
        _calculate(arguments)
        return
    if arguments.what.lower().strip("0123456789abcdef"):
        hint = suggestion(arguments.what, CALCULATIONS)
        raise NotFound(f"'{shortened(arguments.what)}' is no kind of throw, and no game. {hint}")
    _refuse_others(arguments, _OF_A_GAME, "a game")
    arguments.game = arguments.what
    asked = question(OddsQuestion, arguments, answer=value_in(arguments.answer, "--answer"))
    with at_the_game(arguments) as (app, caller):
        give(app.odds.odds(caller.game, caller.viewer, asked), arguments)


def _calculate(arguments: Namespace) -> None:
    model = CALCULATIONS[arguments.what]
    _refuse_others(arguments, tuple(model.model_fields), arguments.what)
    read: dict[str, Any] = {"kind": arguments.what}
    for side in ("attackers", "defenders"):
        if (modifiers := vars(arguments)[side]) is not None:
            read[side] = numbers_in(modifiers, f"--{side}")
    if arguments.contradict:
        read["contradict"] = [numbers_in(pair, "--contradict") for pair in arguments.contradict]
    asked = question(model, arguments, **read)
    chances = asked.chances()
    give(Told(chances, describe_calculation(asked, chances)), arguments)


def _refuse_others(arguments: Namespace, wanted: tuple[str, ...], what: str) -> None:
    """An option that was quietly ignored would give odds for the wrong question."""
    for name in (*_OF_A_THROW, *_OF_A_GAME):
        if name not in wanted and vars(arguments)[name] not in (None, []):
            option = {"ratings": "A rating", "seat": "--as"}.get(name, f"--{name}")
            raise Malformed(f"{option} has no bearing on the odds of {what}.")
