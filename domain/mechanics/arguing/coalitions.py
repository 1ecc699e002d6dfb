"""A seat that a coalition shares. Its leader speaks for it, once every partner has agreed."""

from domain.engine.fields import Settled, Text
from domain.engine.forms import OneOf
from domain.events import ArgumentMade
from domain.mechanics.arguing.options import Game
from domain.seats import only

_ANSWER: OneOf[str] = OneOf(
    "Do you agree?",
    {"agree": Settled("", "Agree"), "object": Text("Object", "Not without our ships")},
)


def actors(game: Game) -> list[str]:
    """The players who have a turn and a vote. A coalition has one of each."""
    partners = {partner for seat in game.players for partner in game.rules.partners_of(seat)}
    return [seat for seat in game.players if seat not in partners]


def partners_of(game: Game, seat: str) -> list[str]:
    return [partner for partner in game.rules.partners_of(seat) if partner in game.players]


async def is_agreed(game: Game, made: ArgumentMade, bonuses: tuple[str, ...]) -> bool:
    """Nobody outside the coalition learns what was proposed, or who stood in its way."""
    partners = partners_of(game, made.seat)
    within = only(made.seat, *partners)
    draft = {"action": made.action, "result": made.result, "reasons": "; ".join(made.reasons)}
    terms = {**draft, **made.details, "bonuses": list(bonuses), "leader": made.seat}
    about = {name: value for name, value in terms.items() if value and name != "target"}

    async def consult(partner: str) -> bool:
        objection = await game.ask(partner, "agree", _ANSWER, about, audience=within)
        outcome, why = ("objected", {"reason": objection}) if objection else ("agreed", {})
        game.explain("coalition", outcome, why, seat=partner, audience=within)
        return not objection

    game.explain("coalition", "proposed", {"action": made.action}, seat=made.seat, audience=within)
    if aim := made.details.get("aim"):
        game.explain("aim", aim, made.details.get("target"), seat=made.seat, audience=within)
    return all(await game.together(map(consult, partners)))
