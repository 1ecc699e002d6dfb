"""Making an argument: an action, its intended result, and the reasons for it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from domain.engine.board_fields import PlaceChoice
from domain.engine.facts import FactChoice
from domain.engine.fields import Choice, Field, Lazy, Settled, Text
from domain.engine.forms import Many, Maybe, Members, Menu, Omissible
from domain.errors import Illegal
from domain.events import ArgumentMade
from domain.mechanics.arguing import hearing, tokens
from domain.mechanics.arguing.coalitions import is_agreed, partners_of
from domain.mechanics.arguing.members import one_if_any, some_if_any
from domain.mechanics.arguing.methods import decide
from domain.mechanics.arguing.options import Game
from domain.mechanics.arguing.results import carry_out
from domain.mechanics.arguing.unseen import Unseen, confide, unseen_form
from domain.mechanics.arguing.variant import CLOSING, Variant, Verdict, aim_of, target_of
from domain.seats import ALL, covers, includes, only
from domain.table import Argument, Table

MOST_REASONS = 12
SECRET_UNTIL = "secret_until"
DECIDED_IN_PRIVATE = "decided-in-private"
"""With a seat's id, it names the marker that holds that seat's successes until their triggers."""


class Proposal(NamedTuple):
    """One that waits for others `is_signed`, since it is put forward by another's command."""

    made: ArgumentMade
    bonuses: tuple[str, ...]
    unseen: Unseen | None = None
    is_signed: bool = False

    def signed(self, game: Game) -> "Proposal":
        person = self.made.person if self.is_signed else game.person
        return self._replace(made=self.made.model_copy(update={"person": person}), is_signed=True)


async def argue(
    game: Game,
    variant: Variant,
    seat: str,
    kind: str = "action",
    prompt: str = "argue",
    about: Mapping[str, Any] | None = None,
) -> Verdict | None:
    """Ask for an argument, and see it through. None if the player passes or keeps it secret."""
    proposal = await ask_for_argument(game, variant, seat, kind, prompt, about)
    return await put_forward(game, variant, proposal) if proposal else None


async def ask_for_argument(
    game: Game,
    variant: Variant,
    seat: str,
    kind: str,
    prompt: str,
    about: Mapping[str, Any] | None = None,
) -> Proposal | None:
    proposal = await propose(game, variant, seat, kind, prompt, about)
    if proposal is None:
        game.explain("pass", "passed", seat=seat)
    return proposal


async def propose(
    game: Game,
    variant: Variant,
    seat: str,
    kind: str,
    prompt: str,
    about: Mapping[str, Any] | None = None,
) -> Proposal | None:
    """A coalition's leader is asked again, in private, until its partners agree or it passes."""

    def form() -> Field[Proposal | None]:
        return Maybe(Lazy(lambda: proposal_form(game, variant, seat, kind)))

    about, partners = {**(about or {}), "kind": kind}, partners_of(game, seat)
    proposal = await game.ask(seat, prompt, form, about)
    while proposal and partners:
        proposal = proposal.signed(game)
        if await is_agreed(game, proposal.made, proposal.bonuses):
            break
        proposal = await game.ask(seat, prompt, form, about, audience=only(seat, *partners))
    return proposal


async def put_forward(game: Game, variant: Variant, proposal: Proposal) -> Verdict | None:
    seat, lodge = proposal.made.seat, game.emit if proposal.is_signed else game.argue
    if trigger := proposal.made.details.get(SECRET_UNTIL):
        game.explain("secret-argument", "announced", seat=seat)
        secret = lodge(proposal.made, only(seat))
        lodged = {"trigger": trigger}
        game.explain("secret-argument", "lodged", lodged, argument=secret, audience=only(seat))
        confide(game, secret, proposal.unseen)
        return None
    bonuses = proposal.bonuses
    if proposal.is_signed:  # One may have gone while it waited.
        bonuses = tuple(each for each in bonuses if each in bonus_choice(game, seat).options)
    argument = lodge(proposal.made, ALL)
    confide(game, argument, proposal.unseen)
    return await hear(game, variant, argument, bonuses)


def secret_arguments(table: Table) -> list[Argument]:
    return [argument for argument in table.arguments.values() if argument.audience != ALL]


def spend_bonus(game: Game, argument: int, seat: str, bonus: str, value: int) -> None:
    keyword = tokens.spend(game, bonus)
    spent = {"keyword": keyword, "value": value}
    audience = game.table.arguments[argument].audience
    game.explain("spend-bonus", "spent", spent, seat=seat, argument=argument, audience=audience)
    hearing.add_modifier(game, argument, tokens.BONUS, value, keyword, seat=seat)


def bonus_choice(game: Game, seat: str, rule: str = "spend-bonus") -> Choice:
    held = tokens.held(game.table, seat, tokens.BONUS)
    bonuses = [bonus for bonus in held if includes(game.who_sees(bonus.id), seat)]
    return Choice("Bonus", {bonus.id: bonus.label for bonus in bonuses}, rule=rule)


def cited_facts(game: Game) -> Field[tuple[str, ...]]:
    return game.reckoned(_citations, game.table.facts)


def _citations(game: Game) -> Field[tuple[str, ...]]:
    """Only what everybody knows: a citation is public."""
    facts = FactChoice("Fact", game.table, public=True, rule="cite")
    return some_if_any("Established facts that it builds on", facts, most=MOST_REASONS)


def _zones(game: Game) -> Field[str | None]:
    zones = [place.id for place in game.board.places if not place.box]
    return one_if_any(PlaceChoice("Where?", game.board, zones))


def proposal_form(
    game: Game, variant: Variant, seat: str, kind: str, label: str = "Argue"
) -> Field[Proposal]:
    def build(given: dict[str, Any]) -> Proposal:
        told = {name: given.pop(name) for name in ("action", "result", "reasons")}
        cites, bonuses = tuple(map(int, given.pop("cites"))), given.pop("bonuses")
        unseen = given.pop("unseen", None)
        given |= given.pop("aim", None) or {}
        if given.get(SECRET_UNTIL):
            _check_secret(game, seat, bonuses)
        details = {name: value for name, value in given.items() if value}
        made = ArgumentMade(seat=seat, kind=kind, cites=cites, details=details, **told)
        return Proposal(made, bonuses, unseen)

    reason = Text("Reason", "We have the means at hand")
    members: dict[str, Field[Any]] = {
        "action": Text("What do you do?", "We send an envoy"),
        "result": Omissible(Text("With what result?", "Talks begin"), ""),
        "reasons": Omissible(Many("Why will it work?", reason, most=MOST_REASONS), ()),
        "cites": cited_facts(game),
        "bonuses": some_if_any("Bonuses to spend, at +1 each", bonus_choice(game, seat)),
    }
    if kind == CLOSING:
        members["action"] = Text("Why have you won?", "We have what we came for")
        members["result"] = Settled("")
    else:
        members["aim"] = Omissible(_aim_form(game, variant, seat, kind), None)
        members["where"] = game.reckoned(_zones, game.board)
        members["unseen"] = unseen_form(game, seat)
        members |= variant.members(game, seat, kind)
        if game.rules.secret_arguments:
            trigger = Text("Keep it secret until", "Somebody tries to board the ship")
            members[SECRET_UNTIL] = Omissible(trigger, "")
    return Members(label, **members).to(build)


def _check_secret(game: Game, seat: str, bonuses: tuple[str, ...]) -> None:
    most = game.rules.secret_arguments
    held = sum(secret.seat == seat for secret in secret_arguments(game.table))
    if held + len(game.table.marker(f"{DECIDED_IN_PRIVATE}-{seat}", ())) >= most:
        raise Illegal("secret-argument", f"You may hold only {most} secret at a time.")
    if bonuses:
        raise Illegal("secret-argument", "Spend bonuses on it when it is heard.")


def _aim_form(game: Game, variant: Variant, seat: str, kind: str) -> Field[dict[str, Any]]:
    def offer(name: str) -> Field[dict[str, Any]] | tuple[str, str]:
        aim = variant.aims[name]
        form = aim.form(game, seat, kind)
        if isinstance(form, str):
            return aim.rule, form
        if isinstance(form, Settled):
            return Settled({"aim": name}, form.label)
        return form.to(lambda target: {"aim": name, "target": target})

    return Menu("If it succeeds", {name: partial(offer, name) for name in variant.aims})


async def hear(game: Game, variant: Variant, argument: int, bonuses: tuple[str, ...]) -> Verdict:
    made = game.table.arguments[argument]
    hearing.move_on(game, argument, "debate")
    if aim := aim_of(made):
        game.explain("aim", aim, target_of(made), seat=made.seat, argument=argument)
    for bonus in bonuses:
        spend_bonus(game, argument, made.seat, bonus, +1)
    _apply_standing_modifiers(game, made)
    if made.kind != CLOSING:
        await variant.on_made(game, made)
    verdict = await decide(game, variant, argument)
    await carry_out(game, variant, argument, verdict)
    return verdict


def _apply_standing_modifiers(game: Game, made: Argument) -> None:
    for token in tokens.held(game.table, made.seat, tokens.STANDING_MODIFIER):
        name = token.label if covers(token.audience, made.audience) else "undisclosed"
        hearing.add_modifier(game, made.id, "standing", token.number("value"), name)
        if token.trait("once"):
            game.remove(token.id, "used-up")
