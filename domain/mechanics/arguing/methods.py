"""The ways to decide an argument."""

from collections.abc import Callable, Sequence
from typing import Any

from domain.engine.fields import Chances, Choice, Confirm, Field, Flag, Number, Settled, Text
from domain.engine.forms import Members
from domain.engine.waits import Odds, Procedure
from domain.events import Modifier, VoteCast
from domain.mechanics import argument_methods as arithmetic
from domain.mechanics import ratings
from domain.mechanics.arguing import hearing, tokens
from domain.mechanics.arguing.coalitions import actors
from domain.mechanics.arguing.options import Game
from domain.mechanics.arguing.variant import Variant, Verdict
from domain.mechanics.arguing.weighing import Weighing, weigh
from domain.mechanics.argument_methods import BANDS, ESTIMATES, is_success
from domain.seats import ALL, UMPIRE, only

Modifiers = Sequence[Modifier]
Thrown = tuple[Verdict, dict[str, Any]]


async def decide(game: Game, variant: Variant, argument: int) -> Verdict:
    """Until the dice are called for, the umpire may reopen the debate."""
    while True:
        weighing = await weigh(game, variant, argument)
        if verdict := await _METHODS[weighing.method](game, argument, weighing):
            return verdict._replace(stages=weighing.stages)


async def poll(
    game: Game, argument: int, kind: str, seats: Sequence[str], ballot: Field[Any]
) -> list[Any]:
    """Everybody answers unseen, and then all the answers are shown together."""

    async def sealed(seat: str) -> VoteCast:
        vote = await game.ask(seat, kind, ballot, {"argument": argument})
        return VoteCast(seat=seat, vote=vote, argument=argument, person=game.person)

    votes = await game.together(map(sealed, seats))
    for vote in votes:
        game.emit(vote)
    return [vote.vote for vote in votes]


def give_back(game: Game, modifier: Modifier) -> None:
    if modifier.source == tokens.BONUS:
        tokens.gain_bonuses(game, modifier.about["seat"], modifier.about["name"])


async def _weighted(game: Game, argument: int, weighing: Weighing) -> Verdict | None:
    bands, seat = game.rules.house.bands, game.table.arguments[argument].seat
    weighed = (*weighing.reasons, *weighing.circumstances)
    game.rate(argument, f"{_total(weighed):+}".replace("-", "−"), weighing.why, weighed)

    def chances(modifiers: Modifiers) -> Chances:
        return arithmetic.weighted_chances(_total(modifiers), bands)

    async def throw(odds: Odds) -> Thrown:
        modifiers = odds.modifiers
        summed = not weighing.reads_faces
        roll = await game.roll(f"{seat}/argument", 2, seat=seat, odds=odds, summed=summed)
        score = roll.total + _total(modifiers)
        told = {"rolled": roll.total, "modifier": _total(modifiers), "score": score}
        return Verdict(bands.of_score(score), roll.faces, roll.events), told

    return await _to_the_dice(game, argument, weighing, chances, throw)


async def _estimative(game: Game, argument: int, weighing: Weighing) -> Verdict | None:
    hearing.move_on(game, argument, "estimates")
    picks = await poll(game, argument, "estimate", actors(game), _ESTIMATE)
    estimate = arithmetic.pooled([pick["percent"] for pick in picks], game.rules.average)
    pooled = {"average": game.rules.average, "estimate": estimate}
    game.explain("estimative", "pooled", pooled, argument=argument)
    return await _on_d100(game, argument, weighing, estimate)


async def _percentage(game: Game, argument: int, weighing: Weighing) -> Verdict | None:
    hearing.move_on(game, argument, "estimates")
    chance = Number("Chance of success, in per cent", 0, 100).if_skipped(50)
    estimate = await game.ask(UMPIRE, "set-percentage", chance, {"argument": argument})
    return await _on_d100(game, argument, weighing, estimate)


async def _on_d100(game: Game, argument: int, weighing: Weighing, estimate: int) -> Verdict | None:
    bands, seat = game.rules.house.bands, game.table.arguments[argument].seat
    game.rate(argument, f"{estimate}%", weighing.why, weighing.circumstances)

    def target(modifiers: Modifiers) -> int:
        return arithmetic.percentile_target(estimate, _total(modifiers))

    def chances(modifiers: Modifiers) -> Chances:
        return arithmetic.estimative_chances(target(modifiers), bands)

    async def throw(odds: Odds) -> Thrown:
        modifiers = odds.modifiers
        roll = await game.roll(f"{seat}/estimate", 1, 100, seat=seat, odds=odds)
        verdict = Verdict(bands.of_percentile(roll.total, target(modifiers)), rolls=roll.events)
        return verdict, {"rolled": roll.total, "target": target(modifiers)}

    return await _to_the_dice(game, argument, weighing, chances, throw)


async def _rating(game: Game, argument: int, weighing: Weighing) -> Verdict | None:
    """One die has no room for major results."""
    seat = game.table.arguments[argument].seat
    hearing.move_on(game, argument, "estimates")
    choice = Choice("Rating", list(ratings.SCORE_NEEDED)).if_skipped("average")
    rating = await game.ask(UMPIRE, "rate", choice, {"argument": argument})
    game.rate(argument, rating, weighing.why, weighing.circumstances)

    def needs(modifiers: Modifiers) -> int:
        return ratings.SCORE_NEEDED[rating] - _total(modifiers)

    def chances(modifiers: Modifiers) -> Chances:
        return arithmetic.single_die_chances(needs(modifiers))

    async def throw(odds: Odds) -> Thrown:
        modifiers = odds.modifiers
        roll = await game.roll(f"{seat}/rating", seat=seat, odds=odds)
        band = "success" if roll.total >= needs(modifiers) else "failure"
        told = {"rolled": roll.total, "needs": needs(modifiers)}
        return Verdict(band, roll.faces, roll.events), told

    return await _to_the_dice(game, argument, weighing, chances, throw)


async def _vote(game: Game, argument: int, weighing: Weighing) -> Verdict:
    _do_without_dice(game, argument)
    proposer, house = game.table.arguments[argument].seat, game.rules.house
    voters = [seat for seat in actors(game) if seat != proposer or game.rules.proposer_votes]
    ballot = Choice("Your vote", ("for", "against", "abstain")).if_skipped("abstain")
    votes = await poll(game, argument, "vote", voters, ballot)
    ayes, noes = votes.count("for"), votes.count("against")

    band = "success" if ayes > noes else "failure"
    if ayes == noes and house.tied_vote == "umpire":
        casting = Choice("Casting vote", ("for", "against")).if_skipped("against")
        [vote] = await poll(game, argument, "break-tie", [UMPIRE], casting)
        band = "success" if vote == "for" else "failure"
    elif house.unanimous_vote_is_major and voters and len(voters) in (ayes, noes):
        band = f"major-{band}"
    return _announce(game, argument, weighing, Verdict(band), {"ayes": ayes, "noes": noes})


async def _ruling(game: Game, argument: int, weighing: Weighing) -> Verdict:
    _do_without_dice(game, argument)
    form = Members(
        "Rule",
        outcome=Choice("Outcome", list(BANDS)).if_skipped("failure"),
        reason=Text("Why?", "It follows from what is already established"),
    )
    ruled = await game.ask(UMPIRE, "rule", form, {"argument": argument})
    told = {"reason": ruled["reason"]}
    return _announce(game, argument, weighing, Verdict(ruled["outcome"]), told)


async def _unopposed(game: Game, argument: int, weighing: Weighing) -> Verdict:
    _do_without_dice(game, argument)
    return _announce(game, argument, weighing, Verdict("success"), {})


async def _to_the_dice(
    game: Game,
    argument: int,
    weighing: Weighing,
    chances: Callable[[Modifiers], Chances],
    throw: Callable[[Odds], Procedure[Thrown]],
) -> Verdict | None:
    """Show the odds, lock the modifiers and roll. None if the debate is reopened instead."""

    def odds() -> Odds:
        added = hearing.hearing_of(game.table, argument).added
        modifiers = (*game.table.arguments[argument].modifiers, *added)
        shown = chances(modifiers)
        return Odds(arithmetic.needing_major(shown) if weighing.needs_major else shown, modifiers)

    def form() -> Field[bool]:
        is_reopened = hearing.stage_of(game.table, argument) == "debate"
        return Settled(False) if is_reopened else Confirm("Roll")

    async def announced(odds: Odds) -> Verdict:
        return _announce(game, argument, weighing, *await throw(odds), odds)

    hearing.move_on(game, argument, "odds")
    if not await game.ask(UMPIRE, "throw", form, {"argument": argument}, odds=odds):
        return None
    hearing.move_on(game, argument, "locked")
    verdict = await announced(odds())
    if is_success(verdict.band) or not await _spends_a_fail_chit(game, argument, odds):
        return verdict
    return (await announced(odds()))._replace(rerolled=True)


async def _spends_a_fail_chit(game: Game, argument: int, odds: Callable[[], Odds]) -> bool:
    seat = game.table.arguments[argument].seat

    def form() -> Field[bool]:
        has_one = tokens.held(game.table, seat, tokens.FAIL_CHIT)
        return Flag("Spend a fail chit and roll again") if has_one else Settled(False)

    about = {"argument": argument}
    knows = [game.who_sees(chit.id) for chit in tokens.held(game.table, seat, tokens.FAIL_CHIT)]
    audience = ALL if ALL in knows else only(seat)
    if not await game.ask(seat, "reroll", form, about, odds=odds, audience=audience):
        return False
    game.explain("fail-chit", "spent", seat=seat, argument=argument)
    tokens.spend(game, tokens.held(game.table, seat, tokens.FAIL_CHIT)[0].id)
    return True


def _do_without_dice(game: Game, argument: int) -> None:
    """There is no roll for a bonus to modify, so it isn't spent."""
    for modifier in hearing.hearing_of(game.table, argument).added:
        give_back(game, modifier)
    hearing.hold(game, argument, hearing.Hearing("locked"))


def _announce(
    game: Game,
    argument: int,
    weighing: Weighing,
    verdict: Verdict,
    told: dict[str, Any],
    odds: Odds | None = None,
) -> Verdict:
    game.explain(
        weighing.method,
        "success" if is_success(verdict.band, weighing.needs_major) else "failure",
        told | {"band": verdict.band},
        seat=game.table.arguments[argument].seat,
        argument=argument,
        modifiers=odds.modifiers if odds else (),
        rolls=verdict.rolls,
        odds={name: odds.chances[name] for name in ("success", "failure")} if odds else None,
    )
    return verdict


def _total(modifiers: Modifiers) -> int:
    return sum(modifier.value for modifier in modifiers)


_ESTIMATE = (
    Choice("How likely is it?", [f"{percent}%" for percent in ESTIMATES])
    .to(lambda pick: {"percent": int(pick.removesuffix("%"))})
    .if_skipped("50%")
)

_METHODS: dict[str, Callable[[Game, int, Weighing], Procedure[Verdict | None]]] = {
    "weighted": _weighted,
    "estimative": _estimative,
    "percentage": _percentage,
    "rating": _rating,
    "vote": _vote,
    "ruling": _ruling,
    "unopposed": _unopposed,
}
