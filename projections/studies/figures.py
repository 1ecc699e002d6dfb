"""A study's numbers as they are written, and its charts."""

from collections import Counter, defaultdict
from math import ceil, floor
from statistics import fmean

from markupsafe import Markup

from domain.studies.plan import Outcome, Plan
from projections.documents.charts import Chart, Series
from projections.studies.findings import OutcomeFound, TrackFound
from projections.studies.statistics import Interval

# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes go with them.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_DASHES = ("", "7 3", "2 3", "9 3 2 3")
_LETTERS_ACROSS = 96


def figure(value: float, outcome: Outcome, *, is_a_change: bool = False) -> str:
    sign = "+" if is_a_change else ""
    if outcome.is_a_share:
        written = f"{round(100 * value):{sign}d}{' points' if is_a_change else '%'}"
    else:
        written = f"{round(value, 2) + 0:{sign},.2f}"
    return written.replace("-", "−")


def span(interval: Interval | None, outcome: Outcome, *, is_a_change: bool = False) -> str:
    if interval is None or interval.low is None or interval.high is None:
        return "–"
    low, high = (
        figure(end, outcome, is_a_change=is_a_change) for end in (interval.low, interval.high)
    )
    return f"{low.removesuffix(' points')} to {high}"


def outcome_chart(found: OutcomeFound, plan: Plan) -> Markup:
    """A dot for each play, and beside them their mean and its interval."""
    outcome = plan.outcome_by_id[found.outcome]
    scale = 100 if outcome.is_a_share else 1
    values = [value for group in found.groups for value in group.values.values()]
    values += [end or 0 for g in found.groups if g.mean for end in _ends(g.mean)]
    low, high = (0, 100) if outcome.is_a_share else (floor(min(values)), ceil(max(values)))
    chart = Chart((-0.5, len(found.groups) - 0.5), (low, high + (low == high)), wide=True)
    chart.scale_up("%" if outcome.is_a_share else "")
    alike = [Counter(group.values.values()) for group in found.groups]
    # Plays that are alike make a row, which is as long as they are many, even if they overlap.
    gap = min(0.009 * len(alike), 0.45 / max(max(each.values(), default=1) for each in alike))
    for place, group in enumerate(found.groups):
        for value, plays in alike[place].items():
            for before in range(plays):
                chart.dot(
                    place - 0.03 - gap * before, value * scale, _COLOURS[place % len(_COLOURS)]
                )
        if group.mean:
            least, most = (end * scale for end in _ends(group.mean))
            chart.whisker(place + 0.1, group.mean.value * scale, least, most)
    chart.scale_across("", dict(enumerate(_labels(plan, beside=1).values())))
    return chart.drawn(f"{outcome.name}, in each play of each treatment")


def track_chart(found: TrackFound, name: str, plan: Plan) -> Markup:
    """A faint line for each play, moved a little so that none hides another, and their means."""
    lines = [line for by_game in found.lines.values() for line in by_game.values()]
    turns, values = zip(*(point for line in lines for point in line), strict=True)
    nudge = max(max(values) - min(values), 4) / 40
    chart = Chart((min(turns), max(turns)), (min(values) - nudge, max(values) + nudge), wide=True)
    chart.scale_up()
    means, drawn = [], 0
    for place, (treatment, by_game) in enumerate(found.lines.items()):
        colour, by_turn = _COLOURS[place % len(_COLOURS)], defaultdict(list)
        for line in by_game.values():
            offset, drawn = nudge * ((drawn * 0.618 % 1) * 2 - 1), drawn + 1
            chart.line(Series("", colour, [(x, y + offset) for x, y in line]), is_faint=True)
            # A play that has ended keeps its last value.
            for turn in range(line[0][0], max(turns) + 1):
                by_turn[turn].append(line[min(turn - line[0][0], len(line) - 1)][1])
        points = [(turn, fmean(by_turn[turn])) for turn in sorted(by_turn)]
        label, dashes = _labels(plan, beside=5)[treatment], _DASHES[place % len(_DASHES)]
        means += [Series(label, colour, points, dashes=dashes)] if points else []
    for mean in means:
        chart.line(mean)
    chart.legend(means)
    chart.scale_across("As each turn ended")
    return chart.drawn(f"{name} turn by turn, with a line for each play")


def _labels(plan: Plan, beside: int) -> dict[str, str]:
    """The treatments' names, cut to fit in a line, with room for some letters `beside` each."""
    room = max(_LETTERS_ACROSS // len(plan.treatments) - beside, 3)

    def cut(name: str) -> str:
        """In the middle, since names that begin alike often differ at the end."""
        return name if len(name) <= room else f"{name[: (room - 1) // 2]}…{name[-(room // 2) :]}"

    return {each.id: cut(each.name) for each in plan.treatments}


def _ends(interval: Interval) -> tuple[float, float]:
    low, high = interval.low, interval.high
    return (interval.value, interval.value) if low is None or high is None else (low, high)
