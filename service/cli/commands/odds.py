"""Work out the exact odds of a throw, or of what a game is waiting for.

\b
whitecell odds roll-off strong weak average --contradict 1,2
whitecell odds conflict weak strong
whitecell odds argument --modifier=-1
whitecell odds scrud --attackers=2,2 --defenders=0,-1
whitecell odds strike --dice 3 --density 4
whitecell odds effect --dice 2
whitecell odds GAME --at 120
"""

from collections.abc import Mapping
from typing import Annotated

from typer import Argument, Option

from domain.errors import Malformed, NotFound, shortened, suggestion
from domain.simulation.calculator import CALCULATIONS
from projections.reports.odds import describe_calculation
from service.analysis.questions import OddsQuestion
from service.analysis.reports import Told
from service.cli.asking import at_the_game, give, numbers_in, question, value_in
from service.cli.options import AsSeat, could_be_an_id

Modifiers = Annotated[str | None, Option(metavar="N,N", help="Each unit's modifier.")]


def command(
    what: Annotated[str, Argument(metavar="KIND|GAME", help="A kind of throw, or a game.")],
    ratings: Annotated[list[str] | None, Argument(help="From absurd to very-strong.")] = None,
    contradict: Annotated[list[str] | None, Option(metavar="N,N", help="May be repeated.")] = None,
    modifier: int | None = None,
    attackers: Modifiers = None,
    defenders: Modifiers = None,
    dice: int | None = None,
    density: int | None = None,
    at: Annotated[int | None, Option(help="An event. By default, what is pending.")] = None,
    prompt: Annotated[int | None, Option(help="By default, the oldest one open.")] = None,
    answer: Annotated[str | None, Option(metavar="YAML", help="Were it answered so.")] = None,
    seat: AsSeat = None,
) -> None:
    pairs = [numbers_in(pair, "--contradict") for pair in contradict or ()]
    of_a_throw = {
        "ratings": ratings,
        "contradict": pairs or None,
        "modifier": modifier,
        "attackers": None if attackers is None else numbers_in(attackers, "--attackers"),
        "defenders": None if defenders is None else numbers_in(defenders, "--defenders"),
        "dice": dice,
        "density": density,
    }
    if model := CALCULATIONS.get(what):
        others = {name: v for name, v in of_a_throw.items() if name not in model.model_fields}
        _refuse(others | {"at": at, "prompt": prompt, "answer": answer, "as": seat}, what)
        throw = question(model, kind=what, **of_a_throw)
        chances = throw.chances()
        give(Told(chances, describe_calculation(throw, chances)))
    elif could_be_an_id(what):
        _refuse(of_a_throw, "a game")
        asked = question(OddsQuestion, at=at, prompt=prompt, answer=value_in(answer, "--answer"))
        with at_the_game(what, seat) as (app, caller):
            give(app.odds.odds(caller.game, caller.viewer, asked))
    else:
        hint = suggestion(what, CALCULATIONS)
        raise NotFound(f"'{shortened(what)}' is no kind of throw, and no game. {hint}")


def _refuse(options: Mapping[str, object], what: str) -> None:
    """An option that was quietly ignored would give odds for the wrong question."""
    for name, value in options.items():
        if value is not None:
            option = "A rating" if name == "ratings" else f"--{name}"
            raise Malformed(f"{option} has no bearing on the odds of {what}.")
