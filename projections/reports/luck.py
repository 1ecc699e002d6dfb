"""Was it the dice? What each seat's rolls should have given, against what they did."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from pydantic import Field

from domain import events as e
from domain.values import Model
from projections.documents import blocks as b
from projections.reports.chronicle import Chronicle
from projections.views.phrases import percent

LEAST_LIKELY = 10


class SeatLuck(Model):
    seat: str
    rolls: int
    expected: float = Field(description="Successes, from each roll's odds")
    rolled: int
    luckier_than: float = Field(
        description="The share of games with the same odds that do worse, and half of the ties"
    )


class Upset(Model):
    event: int
    turn: int
    seat: str | None
    chance: str = Field(description="Of this outcome, as a fraction")
    text: str


class Luck(Model):
    seats: list[SeatLuck]
    least_likely: list[Upset]


def luck_in(chronicle: Chronicle) -> Luck:
    """Counts the rolls that stand, and whose odds the rules stated."""
    rolled = [(n, each) for n, each in chronicle.standing(e.Resolved) if each.rolls and each.odds]
    trials: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for _, resolved in rolled:
        good = chronicle.words.wording.successes.get(resolved.rule, ("success",))
        chance = sum(Fraction(resolved.odds.get(outcome, 0)) for outcome in good)
        if resolved.seat and 0 < chance < 1:
            trials[resolved.seat].append((float(chance), resolved.outcome in good))

    upsets = [
        Upset(
            event=n,
            turn=chronicle.turn_of(n),
            seat=resolved.seat,
            chance=resolved.odds[resolved.outcome],
            text=_with_its_argument(chronicle, n, resolved),
        )
        for n, resolved in rolled
        if Fraction(resolved.odds.get(resolved.outcome, 1)) < Fraction(1, 2)
    ]
    upsets.sort(key=lambda upset: Fraction(upset.chance))
    seats = [seat for seat in (*chronicle.scenario.players, "umpire") if seat in trials]
    return Luck(
        seats=[_seat_luck(seat, trials[seat]) for seat in seats], least_likely=upsets[:LEAST_LIKELY]
    )


def describe(luck: Luck, chronicle: Chronicle) -> Iterator[b.Block]:
    if not luck.seats:
        yield b.Paragraph("Nobody has rolled against stated odds.")
        return
    rows = [
        (
            chronicle.words.seat(seat.seat),
            seat.rolls,
            f"{seat.expected:.1f}",
            seat.rolled,
            f"{percent(seat.luckier_than)} of games",
            _verdict(seat.luckier_than),
        )
        for seat in luck.seats
    ]
    yield b.Grid(("Seat", "Rolls", "Successes expected", "Rolled", "Luckier than", "Dice"), rows)
    method = "Each roll counts alike, whatever was at stake, against the odds that it had then."
    yield b.Paragraph(f"{method} Retracted rolls are left out.", "aside")
    if luck.least_likely:
        yield b.Heading("The least likely outcomes", 3)
        upsets = [
            (
                b.Moment(chronicle.game, u.event),
                chronicle.turn_name(u.event),
                percent(u.chance),
                u.text,
            )
            for u in luck.least_likely
        ]
        yield b.Grid(("Event", "Turn", "Chance", "Outcome"), upsets)


def _with_its_argument(chronicle: Chronicle, n: int, resolved: e.Resolved) -> str:
    told = chronicle.sentence(n)
    argued = chronicle.words.argument(resolved.argument) if resolved.argument else ""
    return told if argued in told else f"{argued}: {told}"


def _seat_luck(seat: str, trials: Sequence[tuple[float, bool]]) -> SeatLuck:
    rolled = sum(succeeded for _, succeeded in trials)
    spread = [1.0]  # The chance of each number of successes.
    for chance, _ in trials:
        shifted = zip([*spread, 0.0], [0.0, *spread], strict=True)
        spread = [same * (1 - chance) + fewer * chance for same, fewer in shifted]
    return SeatLuck(
        seat=seat,
        rolls=len(trials),
        expected=round(sum(chance for chance, _ in trials), 4),
        rolled=rolled,
        luckier_than=round(sum(spread[:rolled]) + spread[rolled] / 2, 6),
    )


def _verdict(luckier_than: float) -> str:
    if 0.2 <= luckier_than <= 0.8:
        return "Ordinary"
    word = "lucky" if luckier_than > 0.5 else "unlucky"
    return word.capitalize() if 0.05 <= luckier_than <= 0.95 else f"Very {word}"
