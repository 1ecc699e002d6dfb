"""Odds, put into words."""

from collections.abc import Iterator
from fractions import Fraction

from pydantic import Field

from domain.engine.fields import spoken
from domain.simulation.adjudications import CARD, Forecast
from domain.simulation.calculator import Calculation, Chances
from domain.values import Model
from projections.documents import blocks as b
from projections.views.phrases import Phrasebook, percent

_WHAT_IS_COUNTED = {
    "roll-off": "Argument that stands",
    "conflict": "Side that wins",
    "argument": "Outcome",
    "scrud": "Hits on the attacker, and on the defender",
    "strike": "Destruction markers",
    "effect": "Total",
}
_LONGEST_FRACTION = 40


class MatterOdds(Chances):
    rule: str
    seat: str | None
    argument: int | None
    text: str


class Odds(Model):
    at: int = Field(description="The point from which they are seen")
    assuming: str = Field(description="What was taken as answered first, if anything")
    matters: list[MatterOdds] = Field(description="Each thing that chance decides next")


def matter_odds(forecast: Forecast, words: Phrasebook) -> MatterOdds:
    rule, seat, argument, _ = forecast.matter
    text = "The card drawn" if rule == CARD else spoken(rule)
    if argument:
        text = f"{words.argument(argument)} ({text.lower()})"
    if seat in words.scenario.players:
        text = f"{words.seat(seat)}: {text}"
    chances = Chances.of(forecast.chances, forecast.samples).model_dump()
    return MatterOdds(rule=rule, seat=seat, argument=argument, text=text, **chances)


def describe(odds: Odds, words: Phrasebook) -> Iterator[b.Block]:
    yield b.Paragraph(f"As things stood after event {odds.at}. {odds.assuming}".strip(), "aside")
    for matter in odds.matters:
        yield b.Heading(matter.text, 3)
        named = {_named(label, matter, words): p for label, p in matter.outcomes.items()}
        yield from _chances("Outcome", matter.model_copy(update={"outcomes": named}))


def _named(label: str, matter: MatterOdds, words: Phrasebook) -> str:
    return f"{words.card(label)} ({label})" if matter.rule == CARD else spoken(label)


def describe_calculation(asked: Calculation, chances: Chances) -> Iterator[b.Block]:
    named = {spoken(label): chance for label, chance in chances.outcomes.items()}
    return _chances(_WHAT_IS_COUNTED[asked.kind], chances.model_copy(update={"outcomes": named}))


def _chances(heading: str, chances: Chances) -> Iterator[b.Block]:
    if chances.exact:
        rows = [(label, percent(p), _readable(p)) for label, p in chances.outcomes.items()]
        yield b.Grid((heading, "Chance", "Exactly"), rows)
        return
    yield b.Grid(
        (heading, "Chance"), [(label, percent(p)) for label, p in chances.outcomes.items()]
    )
    sampled = (
        f"The dice can fall too many ways to try them all, so {chances.samples:,} were sampled."
    )
    yield b.Paragraph(f"Not exact. {sampled}", "aside")


def _readable(fraction: str) -> str:
    return fraction if len(fraction) <= _LONGEST_FRACTION else f"{float(Fraction(fraction)):.6g}…"
