"""What Lebanon can do that others can't: raise Amal's militia, and commit the army."""

from domain.engine.board_fields import PlaceChoice
from domain.engine.fields import Settled
from domain.engine.forms import Members
from domain.mechanics.arguing.injects import cards_in_play
from domain.mechanics.arguing.variant import Aim, AimForm, Verdict, target_of
from domain.rulesets.israel_hizbullah.ground import MILITIA, ground
from domain.rulesets.israel_hizbullah.options import FACTIONS, HIZBULLAH, ISRAEL, LEBANON, Game
from domain.rulesets.israel_hizbullah.support import is_at_war
from domain.table import Argument, Piece

_ARMY_COMMITTED = "army-committed"


def is_army_committed(game: Game) -> bool:
    return game.rules.house.army_fights_unbidden or bool(game.table.marker(_ARMY_COMMITTED))


def _militia_form(game: Game, seat: str, kind: str) -> AimForm:
    has_militia = any(card.traits.get("militia") for card in cards_in_play(game, FACTIONS))
    if seat != LEBANON or not has_militia:
        return "Only Lebanon may mobilise a faction's militia, and only when it speaks for Amal."
    if not (zones := ground(game).free_shiite_zones()):
        return "Israel occupies every Shiite zone."
    zone = PlaceChoice("Shiite zone", game.board, zones, rule="amal")
    return Members("Mobilise Amal's militia", zone=zone)


async def _raise_militia(game: Game, made: Argument, verdict: Verdict) -> None:
    zone = target_of(made)["zone"]
    game.explain("amal", "mobilised", {"zone": zone}, argument=made.id)
    for _ in range(game.rules.house.amal_militia):
        unit = game.unused_id("amal")
        game.place(Piece(unit, MILITIA, HIZBULLAH, zone, f"Amal unit {unit.rpartition('-')[2]}"))


def _commitment_form(game: Game, seat: str, kind: str) -> AimForm:
    if seat != LEBANON or not is_at_war(game.table):
        return "Only Lebanon commands its army, and there must be a war."
    if is_army_committed(game):
        return "The army is already committed."
    return Settled({}, "Commit the army against Israel")


async def _commit_army(game: Game, made: Argument, verdict: Verdict) -> None:
    game.mark(_ARMY_COMMITTED, ISRAEL)


AIMS = {
    "mobilise-amal": Aim("amal", _militia_form, _raise_militia),
    "commit-army": Aim("lebanese-army", _commitment_form, _commit_army),
}
