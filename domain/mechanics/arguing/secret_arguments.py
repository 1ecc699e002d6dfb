"""A secret argument is heard in private, or else in the open when its trigger is met."""

from typing import Any, NamedTuple

from domain.engine.fields import Choice, Field
from domain.engine.ruleset import Action
from domain.errors import shortened
from domain.events import ArgumentMade
from domain.fixes import OWN_SPEAKER
from domain.mechanics.arguing import hearing
from domain.mechanics.arguing.options import Game
from domain.mechanics.arguing.proposals import (
    DECIDED_IN_PRIVATE,
    SECRET_UNTIL,
    hear,
    secret_arguments,
)
from domain.mechanics.arguing.results import as_a_fact
from domain.mechanics.arguing.variant import Variant
from domain.seats import UMPIRE, only
from domain.table import Argument


class Secret(NamedTuple):
    """`made` is as it will be revealed. It has an `outcome` once it has succeeded in private."""

    id: int
    made: ArgumentMade
    outcome: str | None = None
    fact: int | None = None


def hear_in_private_action(variant: Variant) -> Action[Any]:
    def form(game: Game, seat: str) -> Field[Secret] | None:
        return _choice(game, "Whose argument?", _unheard(game)) if seat == UMPIRE else None

    async def run(game: Game, seat: str, secret: Secret) -> None:
        owner = secret.made.seat
        with game.in_private(only(owner)):
            game.explain("secret-argument", "heard", seat=owner, argument=secret.id)
            await hear(game, variant, secret.id, ())
        if (heard := game.table.argument(secret.id)) and heard.succeeded:
            fact = next((f.id for f in game.table.facts[::-1] if f.text == as_a_fact(heard)), None)
            decided = secret._replace(outcome=heard.outcome, fact=fact)
            _keep(game, owner, [*_decided(game, owner), decided])

    return Action(form, run)


def reveal_action(variant: Variant) -> Action[Any]:
    def form(game: Game, seat: str) -> Field[Secret] | None:
        if seat != UMPIRE:
            return None
        decided = [secret for player in game.players for secret in _decided(game, player)]
        return _choice(game, "Whose has been triggered?", [*_unheard(game), *decided])

    async def run(game: Game, seat: str, secret: Secret) -> None:
        made, owner = secret.made, secret.made.seat
        triggered = {"trigger": made.details[SECRET_UNTIL]}
        game.explain("secret-argument", "triggered", triggered, seat=owner)
        argument = game.argue(made)
        if secret.outcome is None:
            await hear(game, variant, argument, ())
            return
        _keep(game, owner, [each for each in _decided(game, owner) if each.id != secret.id])
        game.explain("secret-argument", "decided", {"band": secret.outcome}, argument=argument)
        settled = game.settle(argument, secret.outcome, succeeded=True)
        if secret.fact and game.table.who_knows(secret.fact) is not None:
            game.establish(as_a_fact(settled), argument, reverses=secret.fact)

    return Action(form, run)


def _choice(game: Game, label: str, secrets: list[Secret]) -> Field[Secret] | None:
    labels, by_option = {}, {}
    for secret in secrets:
        made, name = secret.made, game.scenario.players[secret.made.seat].name
        option = f"{made.seat}-{secret.id}" if made.seat in labels else made.seat
        trigger = shortened(made.details[SECRET_UNTIL])
        labels[option] = f"{name}: {shortened(made.action)} ({trigger})"
        by_option[option] = secret
    return Choice(label, labels).to(by_option.__getitem__) if secrets else None


def _unheard(game: Game) -> list[Secret]:
    table = game.table
    waiting = (each for each in secret_arguments(table) if not hearing.is_under_way(table, each.id))
    return [Secret(secret.id, _as_revealed(game, secret)) for secret in waiting]


def _as_revealed(game: Game, secret: Argument) -> ArgumentMade:
    return ArgumentMade(
        seat=secret.seat,
        action=secret.action,
        result=secret.result,
        reasons=tuple(reason.text for reason in secret.reasons),
        kind=secret.kind,
        cites=secret.cites,
        reveals=secret.id,
        details=dict(secret.details),
        person=secret.person if game.has(OWN_SPEAKER) else game.person,
    )


def _decided(game: Game, seat: str) -> list[Secret]:
    kept = game.table.marker(f"{DECIDED_IN_PRIVATE}-{seat}", [])
    return [Secret(**each | {"made": ArgumentMade(**each["made"])}) for each in kept]


def _keep(game: Game, seat: str, secrets: list[Secret]) -> None:
    kept = [secret._asdict() | {"made": secret.made.as_data()} for secret in secrets]
    game.mark(f"{DECIDED_IN_PRIVATE}-{seat}", kept or None, only(seat))
