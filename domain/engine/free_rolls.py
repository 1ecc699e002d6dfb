"""The umpire's own dice: any roll, for a purpose that is stated first, with its exact odds."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from domain.dice_expressions import Throw
from domain.engine.fields import Chances, Choice, Confirm, Field, Number, Text
from domain.engine.forms import Form, Members, Omissible, OneOf, readers
from domain.engine.play import Play
from domain.engine.waits import Odds
from domain.errors import Malformed
from domain.exercise import ResultsTable
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.values import MAX_NAME

FREE_ROLL = "free-roll"

_MOST_TOTALS_LISTED = 40
_MOST_PAIRS = 20_000
_FAR = 2_500


class Reading(NamedTuple):
    outcome: str
    succeeded: bool | None = None


class Call(NamedTuple):
    """One throw or two, and how to read the first one's score less the second's."""

    throws: tuple[Throw, ...]
    read: Callable[[int], Reading]
    words: str

    def chances(self) -> Chances:
        first, *others = (throw.chances() for throw in self.throws)
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for against, its_chance in (others[0] if others else {0: Fraction(1)}).items():
            for score, chance in first.items():
                chances[self.read(score - against).outcome] += chance * its_chance
        return chances if len(chances) <= _MOST_TOTALS_LISTED else {}


def calls(scenario: Scenario) -> dict[str, Field[Call]]:
    """The form of each kind that has a winner or a table."""
    kinds: dict[str, Field[Call]] = {
        "target": Form(
            _to_reach, "Roll for a score", dice=_dice("Dice"), needs=Number("It needs", -_FAR, _FAR)
        ),
        "opposed": Form(_opposed, "An opposed roll", dice=_dice("Dice"), against=_dice("Against")),
    }
    if tables := {table.id: table for table in scenario.tables}:
        kinds["table"] = Form(
            _on_a_table,
            "Roll on a table",
            table=Choice("Table", {t.id: t.name for t in tables.values()}).to(tables.__getitem__),
            modifier=Omissible(Number("Modifier", -100, 100), 0),
        )
    return kinds


def by_percentage(percent: int) -> Call:
    return Call((Throw(1, 100),), lambda score: _verdict(score <= percent), f"{percent}% on a d100")


async def throw(
    game: Play[Any], call: Call, rule: str, told: dict[str, Any], argument: int | None = None
) -> Reading:
    """Show the odds, wait for the umpire's word, roll, and say what came of it."""
    told, odds = told | {"call": call.words}, Odds(call.chances())
    about = told | ({"argument": argument} if argument else {})
    await game.ask(UMPIRE, "throw-freely", Confirm("Roll"), about, odds=lambda: odds)
    # One stream, whatever the purpose, or a new purpose would be a new roll after a retraction.
    rolls = [
        await game.roll(f"{UMPIRE}/{rule}", each.dice, each.sides, odds=odds, summed=True)
        for each in call.throws
    ]
    scores = [roll.total + each.modifier for roll, each in zip(rolls, call.throws, strict=True)]
    reading = call.read(scores[0] - sum(scores[1:]))
    told |= dict(zip(("score", "against"), scores, strict=False))
    events = [n for roll in rolls for n in roll.events]
    game.explain(rule, reading.outcome, told, argument=argument, rolls=events, odds=odds.chances)
    return reading


def free_roll_form(game: Play[Any], seat: str) -> Field[dict[str, Any]] | None:
    if seat != UMPIRE:
        return None
    plain = Form(_for_its_score, "Just roll", dice=_dice("Dice"))
    return Members(
        "Roll",
        purpose=Text("What is it for?", "Does the bridge hold?", MAX_NAME),
        roll=OneOf("Roll", {"dice": plain, **calls(game.scenario)}),
        seen_by=readers("Who sees it?", game.scenario.player_names),
    )


async def free_roll(game: Play[Any], seat: str, given: dict[str, Any]) -> None:
    with game.in_private(given["seen_by"]):
        stated = {"purpose": given["purpose"]}
        game.explain(FREE_ROLL, "stated", stated | {"call": given["roll"].words})
        await throw(game, given["roll"], FREE_ROLL, stated)


def _dice(label: str) -> Field[Throw]:
    return Text(label, "2d6", 12).if_skipped("2d6").to(Throw.read)


def _verdict(succeeded: bool) -> Reading:
    return Reading("success" if succeeded else "failure", succeeded)


def _for_its_score(dice: Throw) -> Call:
    return Call((dice,), lambda score: Reading(str(score)), str(dice))


def _to_reach(dice: Throw, needs: int) -> Call:
    return Call((dice,), lambda score: _verdict(score >= needs), f"{dice}, needing {needs}")


def _opposed(dice: Throw, against: Throw) -> Call:
    if len(dice.chances()) * len(against.chances()) > _MOST_PAIRS:
        raise Malformed("That is too many dice to give exact odds for. Roll fewer on each side.")
    return Call(
        (dice, against),
        lambda margin: _verdict(margin > 0) if margin else Reading("tie", False),
        f"{dice} against {against}",
    )


def _on_a_table(table: ResultsTable, modifier: int) -> Call:
    def read(score: int) -> Reading:
        row = table.row_for(score)
        return Reading(row.result, row.success)

    usual = Throw.read(table.dice)
    dice = usual._replace(modifier=usual.modifier + modifier)
    return Call((dice,), read, f"{dice} on {table.name}")
