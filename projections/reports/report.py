"""The after-action report."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from domain import events as e
from domain.engine.fields import spoken
from domain.seats import ALL
from projections.documents import blocks as b
from projections.documents.charts import Chart, Series
from projections.drawing.board import draw_view
from projections.drawing.svg import INK
from projections.reports import beliefs, datasets, exercise_report, luck, notes
from projections.reports.chronicle import Chronicle
from projections.reports.datasets import deciding
from projections.reports.figures import counted, turn_axis
from projections.reports.rows import dice_of, faces
from projections.reports.written_moves import arguments_aloud
from projections.views.arguments import ArgumentEntry
from projections.views.game_view import GameView
from projections.views.phrases import DICE_AGAIN, listed, percent
from projections.views.story import Line

_MOST_MAPS = 24
_UNNAMED = "No name recorded"


class Sources(NamedTuple):
    """`views` are from each of `moments`, and `at_decisions` from `beliefs.decisions`."""

    chronicle: Chronicle
    name: str
    views: Sequence[GameView]
    notebook: notes.Notebook | None
    checkpoint: str
    key: str
    at_decisions: Sequence[GameView] = ()


def moments(chronicle: Chronicle, version: int) -> list[int]:
    """The end of each turn, set-up included."""
    _, ticks = turn_axis(chronicle)
    return [n - 1 for n in ticks] + [version]


def report(sources: Sources) -> Iterator[b.Block]:
    chronicle = sources.chronicle
    yield b.Heading(sources.name or chronicle.scenario.name, 1)
    yield b.Paragraph(f"After-action report · {dateline(chronicle)}", "aside")
    dice = luck.luck_in(chronicle)
    sections = {
        "Summary": summary(chronicle, sources.views[-1]),
        "Objectives": _objectives(chronicle, sources.views[-1]),
        "Assumptions and house rules": _assumptions(chronicle),
        "The story": _story(chronicle, sources.views),
        "Tracks": tracks(chronicle),
        "What each side believed": beliefs.describe(chronicle, sources.views, sources.at_decisions),
        "The arguments": _arguments(chronicle),
        "The written moves": exercise_report.moves(chronicle),
        "How control settled them": exercise_report.matters(chronicle),
        "Injects": exercise_report.injects(chronicle),
        "Requests for information": exercise_report.requests(chronicle),
        "Luck": luck.describe(dice, chronicle) if dice.seats else (),
        "Rulings and retractions": _rulings(chronicle),
        "Traffic": exercise_report.messages(chronicle),
        "Messages and the umpire's notes": _said(chronicle, datasets.notes_made(chronicle)),
        "Injects and other facts": _said(chronicle, datasets.other_facts(chronicle)),
        "Everything else that was typed": _said(chronicle, datasets.other_text(chronicle)),
        "Notes by research question": (
            notes.by_question(sources.notebook, chronicle) if sources.notebook else ()
        ),
        "The briefs": exercise_report.briefs(chronicle),
        "The record": _record(sources),
    }
    for title, section in sections.items():
        if blocks := list(section):
            yield b.Heading(title)
            yield from blocks


def dateline(chronicle: Chronicle) -> str:
    days = [day for event in chronicle.events if (day := getattr(event.data, "time", "")[:10])]
    return f"{' to '.join(dict.fromkeys((days[0], days[-1])))} · Game {chronicle.game}"


def summary(chronicle: Chronicle, last: GameView) -> Iterator[b.Block]:
    scenario, words = chronicle.scenario, chronicle.words
    yield b.Paragraph(last.verdict or f"The game is not over. It stands at {last.heading}.", "lead")
    if scenario.summary:
        yield b.Paragraph(scenario.summary, lead_in=f"{scenario.name}.")
    arguments = [entry for entry in arguments_aloud(chronicle) if not entry.retracted]
    tally = [
        counted(last.turn, "turn"),
        *([counted(len(arguments), "argument")] if arguments else []),
        *(
            counted(len(list(chronicle.standing(kind))), name)
            for kind, name in ((e.DiceRolled, "roll"), (e.RulingMade, "ruling"))
        ),
    ]
    retractions = counted(len(list(chronicle.every(e.Retracted))), "retraction")
    yield b.Paragraph(f"The game had {', '.join(tally)} and {retractions}.")
    for n, branched in chronicle.every(e.GameBranched):
        left = (
            f"It leaves game {branched.parent} at event {n - 1}, with {DICE_AGAIN[branched.dice]}."
        )
        yield b.Paragraph(left, lead_in="A branch.")

    seats = filter(chronicle.viewer.sees_choices_of, (*scenario.players, "umpire"))
    rows = [(words.seat(seat), _played_by(chronicle, seat)) for seat in seats]
    if any(who != _UNNAMED for _, who in rows):
        yield b.Grid(("Seat", "Played by"), rows)
    if moved := list(_tracks_that_moved(chronicle, last)):
        yield b.Grid(("Track", "At the start", "At the end"), moved)
    if not chronicle.viewer.sees_everything:
        copy = f"This report holds only what {words.seat(chronicle.viewer.seat)} could see."
        yield b.Paragraph(copy, "aside")


def _objectives(chronicle: Chronicle, last: GameView) -> Iterator[b.Block]:
    judged = {True: "Met", False: "Not met", None: "For people to judge"}
    for seat in last.scores:
        yield b.Heading(f"{chronicle.words.seat(seat.seat)}: {seat.score} of {seat.out_of}", 3)
        rows = [(each.text, each.weight or "", judged[each.met]) for each in seat.objectives]
        yield b.Grid(("Objective", "Weight", "At the end"), rows)


def _tracks_that_moved(chronicle: Chronicle, last: GameView) -> Iterator[tuple[str, int, int]]:
    for track in chronicle.scenario.tracks:
        if last.tracks.get(track.id, track.start) != track.start:
            yield track.name, track.start, last.tracks[track.id]


def _played_by(chronicle: Chronicle, seat: str) -> str:
    given = [each for _, each in chronicle.standing(e.CommandGiven) if each.seat == seat]
    answers = [each for each in given if each.input["type"] in ("answer", "act")]
    by_bots = sum(each.bot for each in answers)
    people = dict.fromkeys(each.person for each in given if each.person)
    bots = f"a bot gave {by_bots:,} of {counted(len(answers), 'answer')}" if by_bots else ""
    if by_bots and by_bots == len(answers):
        return "A bot"
    return "; ".join(filter(None, (", ".join(people) or _UNNAMED, bots)))


def _assumptions(chronicle: Chronicle) -> Iterator[b.Block]:
    scenario = chronicle.scenario
    if scenario.credits:
        yield b.Paragraph(scenario.credits)
    if scenario.assumptions:
        yield b.Bullets([assumption.text for assumption in scenario.assumptions])


def _story(chronicle: Chronicle, views: Sequence[GameView]) -> Iterator[b.Block]:
    for _, name, blocks in turns(chronicle, views):
        if blocks:
            yield b.Heading(name, 3)
            yield from blocks


def turns(
    chronicle: Chronicle, views: Sequence[GameView]
) -> Iterator[tuple[int, str, list[b.Block]]]:
    """Each one's number, name and story."""
    maps = dict(_maps(views))
    told = (line for n, line in chronicle.lines.items() if chronicle.stands(n))
    for turn, grouped in groupby(told, lambda line: chronicle.turn_of(line.n)):
        lines = list(grouped)
        name = chronicle.turn_name(lines[-1].n)
        blocks = list(_turn(chronicle, lines))
        if turn in maps and (svg := draw_view(chronicle.scenario, maps.pop(turn))):
            blocks.append(b.Figure(svg, f"At the end of {name}" if turn else "At the start"))
        yield turn, name, blocks


def _maps(views: Sequence[GameView]) -> Iterator[tuple[int, GameView]]:
    """By turn, for those turns in which the map changed."""
    on_the_map = ([piece for piece in view.pieces if piece.place] for view in views)
    runs = groupby(zip(on_the_map, views, strict=True), lambda each: each[0])
    changed = [next(same)[1] for _, same in runs]
    for view in changed[:: -(-len(changed) // _MOST_MAPS)] + changed[-1:]:
        yield view.turn, view


def _turn(chronicle: Chronicle, lines: Iterable[Line]) -> Iterator[b.Block]:
    """An argument is told once, with its outcome. Its debate and dice have their own section."""
    entries = {entry.id: entry for entry in arguments_aloud(chronicle)}
    briefings = {n for n, told in chronicle.every(e.Narrated) if told.argument is None}
    highlights = _highlights(chronicle, lines, entries)
    for is_apart, run in groupby(highlights, lambda line: line.n in entries or line.n in briefings):
        if not is_apart:
            yield b.Bullets([line.text + _secrecy(line) for line in run])
            continue
        for line in run:
            if line.n in briefings:
                to = exercise_report.named(chronicle, line.audience)
                yield b.Markdown(line.text if line.audience == ALL else f"*To {to}:*\n{line.text}")
                continue
            entry = entries[line.n]
            outcome = f" ({spoken(entry.outcome).lower()})." if entry.outcome else "."
            seat = f"{chronicle.words.seat(entry.seat)}{_secrecy(line)}:"
            yield b.Paragraph(entry.action.rstrip(".") + outcome, lead_in=seat)


def _highlights(
    chronicle: Chronicle, lines: Iterable[Line], argued: Collection[int]
) -> Iterator[Line]:
    """Written moves and matters have their own sections, so only what came of them is told."""
    for line in lines:
        match data := chronicle.by_number[line.n].data:
            case e.Resolved() if not data.argument and (data.odds or not data.rolls):
                yield line
            case e.FactEstablished() if chronicle.first_number_of(data.argument) not in argued:
                yield line
            case e.ArgumentMade() if chronicle.first_number_of(line.n) in argued:
                yield line
            case e.CardDrawn() | e.Narrated() | e.RulingMade() | e.GameEnded():
                yield line
            case e.TrackChanged() if line.n in chronicle.argument_behind:
                yield line


def _secrecy(line: Line | ArgumentEntry) -> str:
    return "" if line.audience == ALL else " (in secret)"


def tracks(chronicle: Chronicle) -> Iterator[b.Block]:
    history: dict[str, list[tuple[int, float]]] = {}
    (axis, ticks), last = turn_axis(chronicle), chronicle.events[-1].n
    first = min(ticks, default=0)
    for n, changed in chronicle.standing(e.TrackChanged):
        if chronicle.scenario.is_drawn(changed.track):
            earlier = history.setdefault(changed.track, [])
            earlier[:] = [*(earlier if n > first else ()), (max(n, first), changed.value)]

    figures, steady = [], []
    for track, values in history.items():
        name, levels = chronicle.words.track(track), [value for _, value in values]
        if len(set(levels)) == 1:
            steady.append(f"{name} ({levels[0]})")
            continue
        set_up = chronicle.scenario.track_by_id.get(track)
        owner = chronicle.scenario.players.get(set_up.owner or "") if set_up else None
        chart = Chart((first, last), (min(0, *levels), max(levels) + 1), wide=False)
        chart.scale_up()
        chart.scale_across(axis, ticks)
        line = Series(name, owner.colour if owner else INK, [*values, (last, levels[-1])])
        chart.line(line, in_steps=True)
        caption = f"{name}: from {levels[0]} to {levels[-1]}".replace(" -", " −")
        figures.append(b.Figure(chart.drawn(caption), caption))
    if figures:
        yield b.Figures(figures)
    if steady:
        yield b.Paragraph(f"{', '.join(steady)}.", "aside", "Never moved:")


def _arguments(chronicle: Chronicle) -> Iterator[b.Block]:
    arguments = arguments_aloud(chronicle)
    for turn, entries in groupby(arguments, lambda entry: chronicle.turn_name(entry.id)):
        yield b.Heading(turn, 3)
        for entry in entries:
            yield from _argument(chronicle, entry)


def _argument(chronicle: Chronicle, entry: ArgumentEntry) -> Iterator[b.Block]:
    words = chronicle.words
    taken_back = " (retracted)" if entry.retracted else ""
    yield b.Heading(f"{words.seat(entry.seat)}{_secrecy(entry)}{taken_back}: {entry.action}", 4)
    if entry.result:
        yield b.Paragraph(entry.result, lead_in="So that:")
    if details := datasets.details_of(entry):
        yield b.Paragraph(" · ".join(details), "aside")
    if entry.reasons:
        yield b.Bullets([_reason(chronicle, entry, each) for each in entry.reasons])
    judged = [f"Rated {spoken(each.rating).lower()}" for each in entry.ratings]
    if resolved := deciding(entry):
        judged = [*(judged if not resolved.modifiers else ()), *_throw(chronicle, resolved)]
    judged += datasets.umpires_reasons(entry)
    judged += [f"Kept secret until event {entry.revealed_at}"] if entry.revealed_at else []
    judged += [f"Argued by {entry.person}"] if entry.person else []
    told = " ".join(f"{each.rstrip('.')}." for each in (*judged, f"Event {entry.id}"))
    yield b.Paragraph(told, "aside", f"{spoken(entry.outcome or 'not settled')}.")
    if results := [*entry.narration, *datasets.further_facts(entry)]:
        yield b.Paragraph("\n".join(results), lead_in="What came of it:")


def _reason(chronicle: Chronicle, entry: ArgumentEntry, reason: e.ReasonGiven) -> str:
    side = {"for": "For", "against": "Against", "contest": "Contesting the rating"}[reason.side]
    whose = "" if reason.seat == entry.seat else f" ({chronicle.words.seat(reason.seat)})"
    return f"{side}{whose}: {reason.text}"


def _throw(chronicle: Chronicle, resolved: e.Resolved) -> Iterator[str]:
    words = chronicle.words
    if resolved.modifiers:
        each = (
            f"{words.format_field(m.value, '+')} {words.modifier(m)}" for m in resolved.modifiers
        )
        yield f"Modifiers: {'; '.join(each)}"
    if chance := resolved.odds.get("success"):
        yield f"Chance of success {percent(chance)} ({chance})"
    if rolls := dice_of(chronicle, resolved):
        is_real = rolls[0].seed is None and not rolls[0].shared
        yield f"Rolled {faces(rolls)}{', on real dice' if is_real else ''}"
    else:
        yield f"Decided without dice: {spoken(resolved.rule).lower()}"


def _rulings(chronicle: Chronicle) -> Iterator[b.Block]:
    rows = []
    for n, data, _, _ in chronicle.events:
        is_a_change = isinstance(data, e.ArgumentRated) and data.was not in (None, data.rating)
        if is_a_change or isinstance(data, e.RulingMade | e.Retracted):
            line = chronicle.lines[n]
            told = (line.text, *line.details[:1], "" if chronicle.stands(n) else "(Retracted.)")
            where = b.Moment(chronicle.game, n), chronicle.turn_name(n)
            rows.append((*where, "\n".join(filter(None, told))))
    if rows:
        yield b.Grid(("Event", "Turn", "What, and why"), rows)


def _said(chronicle: Chronicle, said: datasets.Said) -> Iterator[b.Block]:
    words, rows = chronicle.words, []
    for n, seat, row in said:
        audience, time = chronicle.by_number[n].audience, chronicle.time_of(n)[11:16]
        seen_by = "Everybody"
        if audience != ALL:
            seen_by = listed([*map(words.seat, audience), "the white cell"])
        who = ", ".join(filter(None, (seat and words.seat(seat), row.person)))
        when = " ".join((chronicle.turn_name(n), time and f"({time} UTC)"))
        text = row.text + ("" if chronicle.stands(n) else "\n(Retracted.)")
        rows.append(
            (b.Moment(chronicle.game, n), when, who, seen_by[0].upper() + seen_by[1:], text)
        )
    if rows:
        yield b.Grid(("Event", "When", "From", "Seen by", "Words"), rows)


def _record(sources: Sources) -> Iterator[b.Block]:
    yield b.Paragraph(
        "This checkpoint signs every event that the report draws on. With the game's record and"
        " the key below, “whitecell verify” checks that no event has been altered, and that each"
        " outcome follows from the rules and the dice. It can't show that ratings were fair."
    )
    yield b.Paragraph(sources.checkpoint.strip(), "code")
    yield b.Paragraph(sources.key, "code")
