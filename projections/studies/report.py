"""A study's findings as a document, and its report."""

from collections.abc import Iterator

from domain.engine.fields import spoken
from domain.patches import settings
from domain.studies.ledger import Ledger
from domain.studies.plan import Outcome, Plan
from projections.documents import blocks as b
from projections.reports.figures import counted
from projections.studies.figures import figure, outcome_chart, span, track_chart
from projections.studies.findings import Contrast, Findings, OutcomeFound, Pool
from projections.studies.history import describe_history, told_of
from projections.studies.partings import Parting

_POOLS = {
    "people": "Played by people",
    "people-and-bots": "Begun by people, and played in part by bots",
    "bots": "Played by bots",
}
_MOST_WAYS = 6
_Row = tuple[str | int | b.Moment, ...]

_ON_SCORES = (
    "0 is perfect, and always saying 50% scores 0.25. A forecast that came after its event was"
    " known is not scored."
)
METHOD = (
    "The play is the unit. Each treatment is compared with the first by a two-sided randomisation"
    " test on the difference in means, and p is adjusted for the number of tests by Benjamini and"
    " Hochberg's method. Intervals are at 95%: Student's and Welch's for numbers, and Wilson's and"
    " Newcombe's for yes or no."
)


def report(found: Findings, ledger: Ledger) -> Iterator[b.Block]:
    plan = ledger.plan
    yield b.Heading(plan.name, 1)
    yield b.Paragraph(f"Study {ledger.study}, of {ledger.scenario.name}.", "aside")
    if questions := list(_questions(ledger)):
        yield from (b.Heading("Questions"), b.Bullets(questions))
    yield from _design(ledger)
    yield from describe(found, ledger)
    if plan.codebook:
        yield b.Heading("Codebook")
        yield b.Grid(("Code", "Definition"), [(c.name, c.definition) for c in plan.codebook])
    yield b.Heading("Every play")
    rows = [
        (
            p.name,
            p.game,
            plan.treatment_by_id[p.treatment].name,
            p.left_out.reason if p.left_out else "",
        )
        for p in ledger.plays.values()
    ]
    yield b.Grid(("Play", "Game", "Treatment", "Left out, because"), rows)
    yield from describe_history(told_of(ledger))


def describe(found: Findings, ledger: Ledger) -> Iterator[b.Block]:
    apart = [f"{found.unfinished:,} still in play"] * bool(found.unfinished)
    apart += [f"{found.left_out:,} left out"] * bool(found.left_out)
    apart += [f"{found.unplayed:,} in which no player did anything"] * bool(found.unplayed)
    if not found.pools:
        yield b.Paragraph(
            "No play has been played out yet, so there is nothing to compare.", "lead"
        )
    if apart:
        yield b.Paragraph(f"Not counted here: {' and '.join(apart)}.")
    if found.carried_on:
        yield b.Paragraph(f"In {counted(found.carried_on, 'play')}, an ending was taken back.")
    for pool in found.pools:
        yield from _pool(pool, ledger)
    if found.agreement and found.agreement[-1].texts:
        yield from describe_agreement(found, ledger.plan)
    if found.pools:
        yield b.Paragraph(METHOD, "aside", "Method.")


def describe_agreement(found: Findings, plan: Plan) -> Iterator[b.Block]:
    yield b.Heading("Agreement between coders" + ", on bots' texts" * found.agreement_is_on_bots)
    rows = [
        (
            plan.code_by_id[each.code].name if each.code else "All codes",
            "–" if each.alpha is None else f"{each.alpha:.3f}".replace("-", "−"),
            each.texts,
            each.disputed,
        )
        for each in found.agreement
    ]
    yield b.Grid(("Code", "Krippendorff's alpha", "Texts read twice", "They differ on"), rows)
    yield b.Paragraph(
        "Alpha is for what the coders said apart. Krippendorff advises relying on 0.8 and above,"
        f" and on nothing below 0.667. Left to reconcile: {counted(found.to_reconcile, 'text')}.",
        "aside",
    )


def _questions(ledger: Ledger) -> Iterator[str]:
    first, now = ledger.as_first_played(by_bots=False).questions, ledger.plan.questions
    for question in dict.fromkeys((*first, *now)):
        change = "added" if question not in first else "dropped" if question not in now else ""
        yield f"{question} ({change} after play began)" if change else question


def _design(ledger: Ledger) -> Iterator[b.Block]:
    plan, planned = ledger.plan, ledger.as_first_played(by_bots=False).plays
    start = f"event {plan.branch.at} of game {plan.branch.game}" if plan.branch else "the beginning"
    yield b.Heading("Design")
    yield b.Paragraph(
        f"The plan was for {counted(planned, 'play')}, each starting from {start}. They are"
        f" assigned at random in blocks of {len(plan.treatments) * plan.each_in_a_block}."
    )
    rows = [(each.name, "\n".join(settings(each.changes)) or "Nothing") for each in plan.treatments]
    yield b.Grid(("Treatment", "What it changes"), rows)


def _pool(pool: Pool, ledger: Ledger) -> Iterator[b.Block]:
    plan, planned = ledger.plan, ledger.as_first_played(by_bots=False).plays
    joined = ", with games that joined" * bool(pool.joined)
    yield b.Heading(f"{_POOLS[pool.played_by]}{joined}: {counted(pool.plays, 'play')}")
    if pool.played_by == "bots":
        yield b.Paragraph("These describe the bots, and are no evidence about people.", "lead")
    elif pool.played_by == "people" and pool.plays - pool.joined not in (0, planned):
        yield b.Paragraph(
            f"The plan was for {planned:,}. To stop early, or to go on until a difference shows,"
            " makes a false one likelier."
        )
    if pool.joined:
        yield b.Paragraph(
            f"{pool.joined:,} of these were not assigned at random, so a difference may have"
            " another cause than the treatment.",
            "lead",
        )
    for found in pool.outcomes:
        yield from _outcome(found, plan)
    yield from _tracks(pool, ledger)
    yield from _codes(pool, ledger)
    if pool.forecasts:
        rows = [
            (
                ledger.fields_asked[f.forecast].name,
                plan.treatment_by_id[f.treatment].name,
                f.forecasts,
                f"{f.score:.3f}",
            )
            for f in pool.forecasts
        ]
        yield b.Heading("Forecasts", 3)
        yield b.Grid(("Question", "Treatment", "Forecasts", "Brier score"), rows)
        yield b.Paragraph(_ON_SCORES, "aside")
    if pool.partings:
        yield b.Heading("Where the plays parted", 3)
    for parting in pool.partings:
        yield from _parting(parting, plan)


def _outcome(found: OutcomeFound, plan: Plan) -> Iterator[b.Block]:
    outcome = plan.outcome_by_id[found.outcome]
    yield b.Heading(outcome.name + ("" if found.was_planned else " (added after play began)"), 3)
    if not any(group.values for group in found.groups):
        yield b.Paragraph("No play has this measure yet.")
        return
    for contrast in found.contrasts:
        yield b.Paragraph(_verdict(contrast, outcome, plan))
    rows: list[_Row] = [
        (
            plan.treatment_by_id[group.treatment].name,
            len(group.values),
            figure(group.mean.value, outcome) if group.mean else "–",
            span(group.mean, outcome),
            *(_p(p) for p in ((contrast.p, contrast.adjusted_p) if contrast else (None, None))),
        )
        for group, contrast in zip(found.groups, (None, *found.contrasts), strict=True)
    ]
    yield b.Grid(("Treatment", "Plays", "Mean", "95% interval", "p", "Adjusted p"), rows)
    yield b.Figure(outcome_chart(found, plan), "Each dot is a play. The square is their mean.")


def _verdict(contrast: Contrast, outcome: Outcome, plan: Plan) -> str:
    name, first = plan.treatment_by_id[contrast.treatment].name, plan.treatments[0].name
    too_few = f"There are too few plays to tell '{name}' from '{first}'."
    if not contrast.difference:
        return too_few
    size = figure(contrast.difference.value, outcome, is_a_change=True)
    reach = span(contrast.difference, outcome, is_a_change=True)
    seen = size if reach == "–" else f"{size} ({reach})"
    if contrast.verdict == "found":
        return f"'{name}' differs from '{first}', by {seen}."
    if contrast.verdict == "too-few":
        return f"{too_few} So far they differ by {seen}."
    return (
        f"No difference was found between '{name}' and '{first}', which does not show that there"
        f" is none. These plays differ by {seen}, and chance could explain that."
    )


def _p(p: float | None) -> str:
    return "–" if p is None else "< 0.001" if p < 0.001 else f"{p:.3f}"


def _tracks(pool: Pool, ledger: Ledger) -> Iterator[b.Block]:
    if pool.tracks:
        yield b.Heading("Tracks over time", 3)
    for found in pool.tracks:
        set_up = ledger.scenario.track_by_id.get(found.track)
        name = set_up.name if set_up else spoken(found.track)
        since = f"turn {found.apart_from}" if found.apart_from else "the start"
        apart = f" From {since}, two treatments don't overlap." * (found.apart_from is not None)
        caption = f"Each faint line is a play, and each bold one a mean.{apart}"
        yield b.Heading(name, 4)
        yield b.Figure(track_chart(found, name, ledger.plan), caption)


def _codes(pool: Pool, ledger: Ledger) -> Iterator[b.Block]:
    if not pool.codes:
        return
    plan, seats = ledger.plan, ledger.scenario.player_names
    counts = {(c.code, c.seat, c.treatment): f"{c.texts:,} of {c.read:,}" for c in pool.codes}
    rows: list[_Row] = [
        (
            plan.code_by_id[code].name,
            seats.get(seat) or spoken(seat),
            *(counts.get((code, seat, treatment), "–") for treatment in plan.treatment_by_id),
        )
        for code, seat in sorted({key[:2] for key in counts})
    ]
    yield b.Heading("Texts with each code, of those read", 3)
    yield b.Grid(("Code", "Seat", *(each.name for each in plan.treatments)), rows)


def _parting(parting: Parting, plan: Plan) -> Iterator[b.Block]:
    plays, ways = sum(sum(way.plays.values()) for way in parting.ways), parting.ways
    shown = f" These are the first {_MOST_WAYS}." * (len(ways) > _MOST_WAYS)
    yield b.Paragraph(
        f"In turn {parting.turn}, {plays:,} plays that had been alike went {len(ways)} ways.{shown}"
    )
    rows: list[_Row] = [
        (
            way.text,
            *(way.plays.get(t, 0) for t in plan.treatment_by_id),
            b.Moment(way.game, way.event),
        )
        for way in ways[:_MOST_WAYS]
    ]
    yield b.Grid(("What came next", *(each.name for each in plan.treatments), "Event"), rows)
