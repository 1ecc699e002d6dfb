"""How this game's arguments differ from those of a plain matrix game."""

from typing import Any

from domain.engine.board_fields import PieceChoice, PlaceChoice
from domain.engine.fields import Field, Flag
from domain.engine.forms import Maybe, Members, Omissible
from domain.fixes import Fix
from domain.mechanics.arguing import aims, hearing
from domain.mechanics.arguing.injects import cards_in_play
from domain.mechanics.arguing.members import some_if_any
from domain.mechanics.arguing.methods import poll
from domain.mechanics.arguing.variant import Aim, AimForm, Variant, Verdict, target_of
from domain.rulesets.israel_hizbullah import (
    air,
    civilians,
    collateral,
    council,
    event_cards,
    factions,
)
from domain.rulesets.israel_hizbullah.checks import vocabulary
from domain.rulesets.israel_hizbullah.combat import take_hit
from domain.rulesets.israel_hizbullah.ground import ground
from domain.rulesets.israel_hizbullah.kinetic import KINETIC_ONLY, NO_ATTACK, is_kinetic
from domain.rulesets.israel_hizbullah.options import (
    ISRAEL,
    LEBANON,
    MILITARY,
    NARRATIVES,
    NON_MILITARY,
    WAR_TURN,
    Game,
)
from domain.rulesets.israel_hizbullah.support import is_at_war, note_attack
from domain.seats import ALL, UMPIRE
from domain.table import Argument

LEBANON_MAY_DEPLOY = Fix("Lebanon's prewar action may be a military one, such as moving its army.")

NARRATIVE_CLAIMED = "narrative-claimed"
"""The turn in which a narrative card's bonus was last granted."""

_NARRATIVE = "narrative"


def _kinds_for_sale(game: Game, seat: str) -> dict[str, str]:
    if game.table.phase in ("victory", "result"):
        return {}
    return {NON_MILITARY: "Non-military", MILITARY: "Military"}


def _members(game: Game, seat: str, kind: str) -> dict[str, Field[Any]]:
    members: dict[str, Field[Any]] = {}
    if seat == ISRAEL and event_cards.event_card(game).favours == "special-operation":
        members[event_cards.SPECIAL_OPERATION] = Omissible(Flag("A special operation"), False)
    if seat == ISRAEL and kind == MILITARY and is_at_war(game.table):
        aircraft = PieceChoice("Aircraft", air.ready_aircraft(ground(game)), rule="air-strike")
        members["aircraft"] = some_if_any("Aircraft that fly it", aircraft)
    if kind == MILITARY and game.has(KINETIC_ONLY):
        members[NO_ATTACK] = Omissible(Flag("It attacks nobody, so it is not kinetic"), False)
    if image := _unclaimed_image(game):
        members[_NARRATIVE] = Omissible(Flag(f"It draws on the narrative card: {image}"), False)
    return members


async def _on_made(game: Game, made: Argument) -> None:
    event_cards.apply_modifier(game, made)
    council.apply_backing(game, made)
    air.send_up(game, made.details.get("aircraft", ()))
    if is_kinetic(game, made):
        council.punish_defiance(game, made.seat)
        note_attack(game, made.seat)
    # The room votes on a narrative, so an argument that is heard in private can't claim one.
    if made.audience == ALL and _NARRATIVE in made.details and (image := _unclaimed_image(game)):
        await _vote_on_the_image(game, made, image)


def _unclaimed_image(game: Game) -> str | None:
    if game.table.marker(NARRATIVE_CLAIMED) == game.table.turn:
        return None
    return next((card.name for card in cards_in_play(game, NARRATIVES)), None)


async def _vote_on_the_image(game: Game, made: Argument, image: str) -> None:
    """The player who claims the link is counted as agreeing with it."""
    others = [seat for seat in game.players if seat != made.seat]
    ayes = 1 + sum(await poll(game, made.id, "narrative-vote", others, Flag("It makes sense")))
    granted = 2 * ayes > len(game.players) and _unclaimed_image(game)
    told = {"image": image, "ayes": ayes, "players": len(game.players)}
    game.explain("narrative", "granted" if granted else "refused", told, argument=made.id)
    if granted:
        game.mark(NARRATIVE_CLAIMED, game.table.turn)
        hearing.add_modifier(game, made.id, "narrative", +1, image)


async def _on_verdict(game: Game, made: Argument, verdict: Verdict) -> None:
    if made.kind != MILITARY or not (ones := verdict.d6.count(1)):
        return
    zone = made.details.get("where") or target_of(made).get("zone")
    if zone is None:
        anywhere = Maybe(PlaceChoice("In", game.board, ground(game).zones()), "Off the map")
        zone = await game.ask(UMPIRE, "where", anywhere, {"argument": made.id})
    if ground(game).is_land(zone):
        collateral.count_the_cost(game, str(zone), ones, verdict.rolls, argument=made.id)


def _may_be_military(game: Game, seat: str, kind: str) -> bool:
    """Before the war, Lebanon's one action is anything that has broad support."""
    is_lebanons_one_action = seat == LEBANON and not is_at_war(game.table)
    return kind == MILITARY or (is_lebanons_one_action and game.has(LEBANON_MAY_DEPLOY))


def _destruction_form(game: Game, seat: str, kind: str) -> AimForm:
    if not _may_be_military(game, seat, kind):
        return "Deliberate destruction is a military action."
    zone = PlaceChoice("Zone", game.board, ground(game).zones())
    return Members("Cause destruction", zone=zone)


async def _destroy(game: Game, made: Argument, verdict: Verdict) -> None:
    """House rule: a marker for a success, and another for each band above it."""
    collateral.lay_waste(game, target_of(made)["zone"], verdict.degree)


def _move_form(game: Game, seat: str, kind: str) -> AimForm:
    """For the unusual move, such as a landing from the sea, which is not automatic."""
    if not _may_be_military(game, seat, kind):
        return "Moving units is a military action."
    return aims.move_form(game, seat, lambda piece: not _is_in_a_box(game, piece.place))


def _is_in_a_box(game: Game, place: str | None) -> bool:
    return place not in game.board.named or game.board.named[place].box


_AIMS = {
    **aims.AIMS,
    "raise": aims.track_aim("Raise a track", +1, off_limits=(WAR_TURN,)),
    "lower": aims.track_aim("Lower a track", -1, off_limits=(WAR_TURN,)),
    "move": Aim("movement-by-action", _move_form, aims.move_pieces),
    "destroy": Aim("collateral", _destruction_form, _destroy),
    **event_cards.AIMS,
    **council.AIMS,
    **factions.AIMS,
    **civilians.AIMS,
}

VARIANT = Variant(
    aims=_AIMS,
    kinds=_kinds_for_sale,
    take_hit=take_hit,
    vocabulary=vocabulary,
    members=_members,
    on_made=_on_made,
    on_verdict=_on_verdict,
    reads_faces=lambda argument: argument.kind == MILITARY,
    effects=lambda game: {"destruction": collateral.destruction_effect(game)},
)
