"""What else a seat could have answered, and how each answer would have gone."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from domain.engine.fields import spoken
from domain.simulation.runs import Run
from domain.values import Json, Model
from projections.documents import blocks as b
from projections.reports import simulation
from projections.reports.chronicle import Chronicle
from projections.reports.estimates import Estimate, paired_change
from projections.reports.figures import counted, points
from projections.views.phrases import Phrasebook, percent


class Alternative(Model):
    value: Json = Field(description="Give it to a what-if, to play it out")
    share: Estimate = Field(description="Of the games that the seat then won")
    change: Estimate = Field(description="From the answer that was given, on the same dice")


class Alternatives(Model):
    event: int = Field(description="The answer that was given")
    seat: str
    runs: int = Field(description="For each answer")
    seed: int
    given: Alternative
    others: list[Alternative] = Field(description="In the search bot's order, the best first")
    caveat: str = simulation.CAVEAT


def alternative(value: Any, runs: Sequence[Run], given: Sequence[Run], seat: str) -> Alternative:
    share = simulation.results_of(runs, [seat]).shares[seat]
    return Alternative(value=value, share=share, change=paired_change(given, runs, seat))


def describe(found: Alternatives, chronicle: Chronicle) -> Iterator[b.Block]:
    words = chronicle.words
    better = sum(each.change.low > 0 for each in found.others)
    if not found.others:
        lead = "The search bot found nothing else to try."
    elif better:
        lead = f"{counted(better, 'other answer')} did clearly better."
    else:
        lead = "No other answer did clearly better."
    yield b.Paragraph(lead, "lead", f"{words.seat(found.seat)}, at event {found.event}.")
    rows = [(_chance(found.given), f"As played. {_in_words(found.given.value, words)}")]
    for number, each in enumerate(found.others, 1):
        change = f"Change: {points(each.change.value)} points ({each.change.as_points()})"
        rows.append((f"{_chance(each)}\n{change}", f"{number}. {_in_words(each.value, words)}"))
    yield b.Grid(("Chance of winning", "Answer"), rows)
    method = (
        "The search bot chose these from what the seat knew. Standard bots then played"
        f" {counted(found.runs, 'game')} on from each, on the real table and the same dice."
    )
    yield b.Paragraph(f"{method} Ranges are 95% intervals. {found.caveat}", "aside")


def _chance(answer: Alternative) -> str:
    return f"{percent(answer.share.value)} ({answer.share.as_shares()})"


def _in_words(value: Any, words: Phrasebook) -> str:
    match value:
        case None | [] | False:
            return "No" if value is False else "Nothing"
        case True:
            return "Yes"
        case dict():
            said = (f"{spoken(key)}: {_in_words(each, words)}" for key, each in value.items())
            return "; ".join(said) or "Nothing"
        case list():
            return ", ".join(_in_words(each, words) for each in value)
        case str() if value in words.pieces:
            return words.piece(value)
        case str() if words.scenario.map.has(value):
            return words.exact_place(value)
        case str() if value in words.faces:
            return words.card(value)
    return str(value)
