"""What many simulated games come to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from pydantic import Field

from domain.patches import settings
from domain.seats import UMPIRE
from domain.simulation.runs import MAX_ANSWERS, Run, Start
from domain.values import Data, Model
from projections.documents import blocks as b
from projections.documents.charts import histogram
from projections.reports.estimates import NOBODY, Estimate, lead, paired_change, side_of, wilson
from projections.reports.figures import counted, points
from projections.reports.styles import HOLDS, AcrossStyles, across_styles
from projections.views.phrases import Phrasebook, percent

CAVEAT = "These results describe the bots. People would play differently, and may do otherwise."

_MOST_RUNS_LISTED = 10


class Spread(Model):
    mean: float
    least: int
    p5: int
    median: int
    p95: int
    most: int
    counts: dict[int, int] = Field(description="How many games gave each value")


class RunSummary(Model):
    run: int
    seed: int = Field(description="A branch with this seed, played by bots, is this very game")
    ended: bool
    winner: str | None
    turns: int


class Results(Model):
    runs: int
    unfinished: int
    answers: int = Field(description="Given by bots, in all the runs")
    winners: dict[str, int] = Field(description="Of the finished games. A draw goes to `nobody`")
    shares: dict[str, Estimate] = Field(description="Of the finished games")
    turns: Spread | None
    length: Spread | None = Field(description="In answers")
    tracks: dict[str, Spread] = Field(description="At the end")
    games: list[RunSummary]


class Variant(Results):
    name: str = ""
    options: Data
    treatment: Data = Field(default={}, description="All its changes to the scenario")
    styles: dict[str, str] = {}
    changes: dict[str, Estimate] = Field(description="In each share, from runs with the same dice")
    other_winner: int = Field(description="How many runs the options gave to another side")


class Simulation(Results):
    at: int | None = Field(description="None for the scenario's start")
    seed: int
    policies: dict[str, str] = Field(description="How each seat was played")
    caveat: str = CAVEAT
    variant: Variant | None = None
    variants: list[Variant] = Field(default=[], description="In its place, if there are several")
    across_styles: AcrossStyles | None = Field(
        default=None, description="Of the commonest winner's lead, or else of the variant's change"
    )

    @property
    def every_variant(self) -> list[Variant]:
        return [self.variant] if self.variant else self.variants


def results_of(runs: Sequence[Run], players: Iterable[str]) -> Results:
    ended = [run for run in runs if run.ended]
    wins = Counter(map(side_of, ended))
    winners = {side: wins[side] for side in (*players, *wins)}
    tracks = dict.fromkeys(track for run in ended for track in run.tracks)
    return Results(
        runs=len(runs),
        unfinished=len(runs) - len(ended),
        answers=sum(run.answers for run in runs),
        winners=winners,
        shares={side: wilson(won, len(ended)) for side, won in winners.items()},
        turns=_spread([run.turns for run in ended]) if ended else None,
        length=_spread([run.answers for run in ended]) if ended else None,
        tracks={track: _spread([run.tracks.get(track, 0) for run in ended]) for track in tracks},
        games=[
            RunSummary(run=i, seed=run.seed, ended=run.ended, winner=run.winner, turns=run.turns)
            for i, run in enumerate(runs, 1)
        ],
    )


def variant_of(
    name: str,
    treatment: Data,
    styles: Mapping[str, str],
    usual: Sequence[Run],
    varied: Sequence[Run],
    players: Iterable[str],
) -> Variant:
    results = results_of(varied, players)
    pairs = zip(usual, varied, strict=True)
    return Variant(
        **dict(results),
        name=name,
        options=treatment.get("rules", {}),
        treatment=treatment,
        styles=dict(styles),
        changes={side: paired_change(usual, varied, side) for side in results.winners},
        other_winner=sum(x.ended and y.ended and x.winner != y.winner for x, y in pairs),
    )


def finding_across(
    by_style: Mapping[str, Sequence[Sequence[Run]]], players: Iterable[str]
) -> AcrossStyles:
    """Each style has its usual runs, and then the variant's if there is one."""
    usual, *varied = by_style["standard"]
    shares = results_of(usual, players).shares
    if varied:
        changes = {side: paired_change(usual, varied[0], side).value for side in shares}
        side = max(changes, key=lambda side: (abs(changes[side]), changes[side]))
        figures = {style: paired_change(one, two, side) for style, (one, two) in by_style.items()}
    else:
        side = max(players, key=lambda side: shares[side].value)
        rivals = [rival for rival in players if rival != side] or [NOBODY]
        figures = {
            style: min((lead(runs, side, each) for each in rivals), key=lambda each: each.value)
            for style, [runs] in by_style.items()
        }
    return across_styles(side, min(len(runs[0]) for runs in by_style.values()), figures)


def policies(start: Start) -> dict[str, str]:
    def policy(seat: str) -> str:
        if seat in start.at_random:
            return "legal answers at random"
        style = start.styles.get(seat, "standard")
        how = {"standard": "", "search": " playing ahead,"}.get(style, f" in a {style} style,")
        return f"the {start.scenario.ruleset} ruleset's own bot,{how} seeing only its seat's view"

    return {seat: policy(seat) for seat in (*start.scenario.players, UMPIRE)}


def describe(simulation: Simulation, words: Phrasebook) -> Iterator[b.Block]:
    start = "the start" if simulation.at is None else f"event {simulation.at}"
    played = f"{counted(simulation.runs, 'game')} from {start}, with seed {simulation.seed}."
    cut_off = f"{simulation.unfinished:,} did not finish in {MAX_ANSWERS:,} answers."
    yield b.Paragraph(f"{played} {cut_off if simulation.unfinished else 'All finished.'}")
    yield b.Paragraph(simulation.caveat, "lead")
    shares = [
        (side_name(side, words), simulation.winners[side], percent(won.value), won.as_shares())
        for side, won in simulation.shares.items()
    ]
    yield b.Grid(("Winner", "Games", "Share", "95% interval"), shares)
    for variant in simulation.every_variant:
        yield from _describe_variant(variant, words)
    if simulation.every_variant:
        yield from _describe_tracks_by_variant(simulation, words)
    if simulation.across_styles:
        yield from _describe_styles(simulation.across_styles, bool(simulation.variant), words)
    yield from _describe_spreads(simulation, words)

    yield b.Heading("Some of the runs", 3)
    one_of_each = {game.winner: game for game in reversed(simulation.games)}.values()
    listed = {game.run: game for game in (*one_of_each, *simulation.games)}
    rows = [
        (
            game.run,
            side_name(game.winner or NOBODY, words) if game.ended else "Unfinished",
            game.turns,
            game.seed,
        )
        for game in sorted(list(listed.values())[:_MOST_RUNS_LISTED], key=lambda game: game.run)
    ]
    yield b.Grid(("Run", "Winner", "Last turn", "Seed"), rows)
    yield describe_policies(simulation.policies, words)


def describe_policies(by_seat: dict[str, str], words: Phrasebook) -> b.Paragraph:
    told = (
        f"{', '.join(words.seat(seat) for seat in by_seat if by_seat[seat] == policy)}: {policy}."
        for policy in dict.fromkeys(by_seat.values())
    )
    return b.Paragraph(" ".join(told), "aside", "Policies.")


def side_name(side: str, words: Phrasebook) -> str:
    return "Nobody" if side == NOBODY else words.seat(side)


def _describe_variant(variant: Variant, words: Phrasebook) -> Iterator[b.Block]:
    styles = (f"the {style} bot as {words.seat(seat)}" for seat, style in variant.styles.items())
    changes = (each.removeprefix("rules.") for each in settings(variant.treatment))
    yield b.Heading(
        f"With {', '.join((*([variant.name] if variant.name else changes), *styles))}", 3
    )
    rows = [
        (
            side_name(side, words),
            variant.winners[side],
            percent(variant.shares[side].value),
            points(change.value),
            change.as_points(),
        )
        for side, change in variant.changes.items()
    ]
    yield b.Grid(("Winner", "Games", "Share", "Change, in points", "95% interval"), rows)
    changed = f"The winner changed in {counted(variant.other_winner, 'run')}"
    left = f", and {variant.unfinished:,} did not finish" if variant.unfinished else ""
    yield b.Paragraph(f"Each run met the same dice both ways. {changed}{left}.", "aside")


def _describe_tracks_by_variant(simulation: Simulation, words: Phrasebook) -> Iterator[b.Block]:
    named = {"As it is": simulation, **{v.name or "Changed": v for v in simulation.every_variant}}
    rows = [
        (
            words.track(track),
            *(f"{e.tracks[track].mean:.1f}" if track in e.tracks else "–" for e in named.values()),
        )
        for track in filter(words.scenario.is_drawn, simulation.tracks)
    ]
    yield from (b.Heading("Mean tracks at the end", 3), b.Grid(("", *named), rows)) if rows else ()


def _describe_styles(
    found: AcrossStyles, is_a_change: bool, words: Phrasebook
) -> Iterator[b.Block]:
    name = side_name(found.side, words)
    what = f"The change for {name}" if is_a_change else f"The lead of {name} over the next side"
    yield b.Heading("With other styles of play", 3)
    yield b.Paragraph(f"{what} {HOLDS[found.verdict]}.", "lead")
    rows = [
        (style.capitalize(), points(each.value), each.as_points())
        for style, each in found.figures.items()
    ]
    yield b.Grid(("Style", "In points", "95% interval"), rows)
    yield b.Paragraph(f"Each other style had {counted(found.runs, 'game')}.", "aside")


def _describe_spreads(simulation: Simulation, words: Phrasebook) -> Iterator[b.Block]:
    if simulation.turns is None or simulation.length is None:
        return
    spreads = [("Last turn", simulation.turns), ("Answers given", simulation.length)]
    tracks = sorted(simulation.tracks, key=words.scenario.is_drawn, reverse=True)
    drawn = len(spreads) + sum(map(words.scenario.is_drawn, tracks))
    spreads += [(words.track(track), simulation.tracks[track]) for track in tracks]
    yield b.Heading("At the end", 3)
    rows = [
        (name, f"{each.mean:.1f}", each.least, each.p5, each.median, each.p95, each.most)
        for name, each in spreads
    ]
    yield b.Grid(("", "Mean", "Least", "5%", "Median", "95%", "Most"), rows)
    varied = ((name, each) for name, each in spreads[:drawn] if each.least < each.most)
    yield b.Figures([b.Figure(histogram(each.counts), name) for name, each in varied])


def _spread(values: Sequence[int]) -> Spread:
    ranked = sorted(values)
    p5, median, p95 = (ranked[round(part * (len(ranked) - 1))] for part in (0.05, 0.5, 0.95))
    return Spread(
        mean=round(fmean(ranked), 4),
        least=ranked[0],
        p5=p5,
        median=median,
        p95=p95,
        most=ranked[-1],
        counts=Counter(ranked),
    )
