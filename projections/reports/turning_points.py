"""Each side's chance of winning through a game, and the steps at which it swung."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from pydantic import Field

from domain import events as e
from domain.engine.history import is_free_draw
from domain.events import CHANCE_PROMPTS
from domain.simulation.runs import Run
from domain.values import Model
from projections.documents import blocks as b
from projections.documents.charts import Chart, Series
from projections.reports import simulation
from projections.reports.chronicle import Chronicle
from projections.reports.estimates import Estimate, paired_change
from projections.reports.figures import counted, turn_axis
from projections.reports.styles import HOLDS, AcrossStyles
from projections.views.phrases import percent

_SENTENCES_FOR_A_STEP = 2


class Point(Model):
    at: int
    turn: int
    runs: int
    shares: dict[str, Estimate]


class Swing(Model):
    at: int = Field(description="The point just before it, at which to branch")
    event: int = Field(description="The command or the roll")
    kind: Literal["decision", "roll"]
    seat: str | None
    text: str
    side: str = Field(description="Whose chance moved most")
    before: float
    after: float
    change: Estimate
    beyond_noise: bool = Field(description="Whether the change's interval leaves out zero")
    across_styles: AcrossStyles | None = None


class TurningPoints(Model):
    runs: int = Field(
        description="Asked for at each point. Those beside a swing have twice as many"
    )
    seed: int
    points: list[Point]
    swings: list[Swing] = Field(description="The largest first")
    policies: dict[str, str]
    caveat: str = simulation.CAVEAT


def swing_between(
    chronicle: Chronicle, step: int, upto: int, before: Sequence[Run], after: Sequence[Run]
) -> Swing:
    """`step` is the one command or roll that lies between two sets of runs."""
    players = chronicle.scenario.players
    was, now = (simulation.results_of(runs, players).shares for runs in (before, after))
    side = max(players, key=lambda side: (abs(now[side].value - was[side].value), now[side].value))
    change = paired_change(before, after, side)
    taken = chronicle.by_number[step].data
    lines = [
        line for n, line in chronicle.lines.items() if step <= n <= upto and chronicle.stands(n)
    ]
    said = (line.text for line in lines if line.kind != "phase")
    told = [f"{text.rstrip('.')}." for text in islice(said, _SENTENCES_FOR_A_STEP)]
    if argument := chronicle.argument_behind.get(min(step + 1, upto)):
        told = [f"On {chronicle.words.argument(argument)}:", *told]
    seat = getattr(taken, "seat", None)
    return Swing(
        at=step - 1,
        event=step,
        kind="roll" if _is_chance(chronicle, taken) else "decision",
        seat=seat,
        text=" ".join(told) or f"{chronicle.words.seat(seat or 'umpire')} answers.",
        side=side,
        before=was[side].value,
        after=now[side].value,
        change=change,
        beyond_noise=change.is_beyond_noise,
    )


def describe(found: TurningPoints, chronicle: Chronicle) -> Iterator[b.Block]:
    words = chronicle.words
    yield chart_of(found, chronicle)
    rows = [
        (
            f"{number}. {swing.kind.capitalize()}",
            b.Moment(chronicle.game, swing.event),
            f"{words.seat(swing.side)}: {percent(swing.before)} to {percent(swing.after)}\n"
            f"({swing.change.as_points()} points"
            f"{'' if swing.beyond_noise else ', so it may be noise'})"
            + (f"\nIt {HOLDS[swing.across_styles.verdict]}." if swing.across_styles else ""),
            f"{chronicle.turn_name(swing.event)}. {swing.text}",
        )
        for number, swing in enumerate(found.swings, 1)
    ]
    if rows:
        yield b.Grid(("Swing", "Event", "Chance of winning", "What happened"), rows)
    else:
        yield b.Paragraph("No single step moved anybody's chance.")
    games = counted(sum(point.runs for point in found.points), "game")
    method = f"Bots played {games} on from {len(found.points)} points."
    picked = "Swings are picked for being large, so confirm one with another seed."
    yield b.Paragraph(f"{method} {found.caveat} {picked}", "aside")
    yield simulation.describe_policies(found.policies, words)


def _is_chance(chronicle: Chronicle, taken: e.Payload) -> bool:
    if not isinstance(taken, e.CommandGiven):
        return is_free_draw(taken)
    asked = chronicle.by_number.get(taken.input.get("prompt", 0))
    return asked is not None and getattr(asked.data, "kind", "") in CHANCE_PROMPTS


def chart_of(found: TurningPoints, chronicle: Chronicle) -> b.Figure:
    chart = Chart((found.points[0].at, found.points[-1].at), (0, 100), wide=True)
    chart.scale_up("%")
    name, ticks = turn_axis(chronicle)
    chart.scale_across(name, {max(n, found.points[0].at): turn for n, turn in ticks.items()})
    lines = []
    for seat in chronicle.scenario.players.values():
        shares = [(point.at, point.shares[seat.id]) for point in found.points]
        band = [(100 * each.low, 100 * each.high) for _, each in shares]
        values = [(at, 100 * each.value) for at, each in shares]
        lines.append(Series(seat.name, seat.colour, values, band))
        chart.line(lines[-1])
    chart.legend(lines)
    for row, swing in enumerate(found.swings):
        chart.flag(swing.event, f"{row + 1}. {swing.kind}", row)
    caption = "Each side's chance of winning, were bots to play on. Bands are 95% intervals."
    return b.Figure(chart.drawn(caption), caption)
