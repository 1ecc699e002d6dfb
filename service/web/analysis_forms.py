"""The analyst's questions, as forms. Each answer is what the API's route takes."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from domain.engine.fields import Choice, Field, Flag, Number, Schema, Text
from domain.engine.forms import Many, Members, Omissible, OneOf
from domain.mechanics.ratings import SCORE_NEEDED
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.values import MAX_INTEGER, MAX_NAME
from projections.read_models.queries import GameSummary
from service.analysis import questions as q
from service.web.new_game import any_seats, folded, options_form, styles_form


def for_a_game(
    scenario: Scenario,
    options: BaseModel | None,
    version: int,
    relatives: Sequence[GameSummary],
) -> dict[str, Any]:
    """A game with no `relatives` can be compared with any whose link is shown."""
    seed = Number("Seed", 0, MAX_INTEGER)
    within = _optional(Number("Stop once sure to within so many points", 1, 50))
    seats = scenario.player_names | {UMPIRE: "The umpire"}
    simulation: dict[str, Field[Any]] = {
        "at": _optional(Number("Play on from event", 1, version)),
        "runs": Number("Games, at most", 1, q.MAX_RUNS),
        "within": within,
        "seed": seed,
        "at_random": any_seats("Seats that answer at random, as a baseline", seats),
        "styles": styles_form("How the bots play", scenario.player_names),
        "compare_styles": styles_form(
            "Try other styles too, on the same dice", scenario.player_names
        ),
    }
    usual: dict[str, Any] = {}
    if options:
        compare, usual = options_form("Try other rule options too, from the start", options)
        simulation |= {"compare": _optional(folded(compare))} if usual else {}
    forms = {
        "odds": Members(at=_optional(Number("Of event (or else of what is pending)", 1, version))),
        "calculator": _calculator(),
        "turning-points": Members(
            runs=Number("Games from each point", 1, q.MAX_RUNS_AT_A_POINT),
            points=Number("Points", 2, q.MAX_POINTS),
            within=within,
            seed=seed,
        ),
        "simulations": Members(**simulation),
        "alternatives": Members(
            at=Number("A player's answer, by its event", 1, version),
            runs=Number("Games for each answer", 1, q.MAX_RUNS_AT_A_POINT),
        ),
        "what-ifs": Members(at=Number("The event to change", 1, version)),
        "what-if-terms": Members(
            name=_optional(Text("Name of the branch", longest=MAX_NAME)),
            play=_optional(Flag("Let bots go on from where a person is needed")),
        ),
        "comparisons": _other_game(relatives),
    }
    return {"forms": {name: form.schema() for name, form in forms.items()}, "usualOptions": usual}


def search(scenarios: Sequence[str]) -> Schema:
    return Members(
        text=_optional(Text("Words", longest=MAX_NAME)),
        seat=_optional(Text("Seat", "israel", MAX_NAME)),
        tag=_optional(Text("Research question, or part of one", longest=MAX_NAME)),
        outcome=_optional(Text("Outcome", "failure", MAX_NAME)),
        scenario=_optional(Choice("Scenario", scenarios)),
    ).schema()


def _other_game(relatives: Sequence[GameSummary]) -> Field[Any]:
    if not relatives:
        return Members(link=Text("A join link of the other game"))
    names = {game.id: game.name or _unnamed(game) for game in relatives}
    link = Text("Or a join link of any other game")
    return Members(game=Choice("With", names), link=_optional(link))


def _unnamed(game: GameSummary) -> str:
    return f"Branch from event {game.branched_at}" if game.parent else "The original game"


def _calculator() -> Field[Any]:
    ratings = Many("Ratings", Choice("Rating", SCORE_NEEDED), least=2, most=12)
    pair = Many("Two arguments, by number", Number("Argument", 1, 12), least=2, most=2)
    unit, dice = Number("A unit's modifier", -20, 20), Number("Dice", 0, 100)
    kinds: dict[str, Field[Any]] = {
        "argument": Members("Argument on 2d6", modifier=Number("Modifier", -20, 20)),
        "roll-off": Members(
            "Roll-off", ratings=ratings, contradict=_optional(Many("Contradictions", pair))
        ),
        "conflict": Members("Conflict, strongest side first", ratings=ratings),
        "scrud": Members(
            "SCRUD",
            attackers=Many("Attackers", unit, least=1, most=30),
            defenders=Many("Defenders", unit, least=1, most=30),
        ),
        "strike": Members("Strike", dice=dice, density=Number("Density", 0, 20)),
        "effect": Members("Effect dice", dice=dice),
    }
    return OneOf("Throw", kinds)


def _optional(field: Field[Any]) -> Field[Any]:
    return Omissible(field, None)
