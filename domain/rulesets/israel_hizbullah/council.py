"""Section 6.6: the United Nations Security Council."""

from domain.engine.fields import Settled
from domain.fixes import Fix
from domain.mechanics.arguing import hearing
from domain.mechanics.arguing.members import track_name
from domain.mechanics.arguing.variant import Aim, AimForm, Verdict, aim_of
from domain.rulesets.israel_hizbullah.options import ACTORS, ISRAEL, MILITARY, Game
from domain.rulesets.israel_hizbullah.support import is_at_war, pay
from domain.table import Argument

VETO_COMES_FIRST = Fix("A resolution can't pass until Israel has had its chance of a veto.")

AWAITS_ISRAEL = "resolution-awaits-israel"
RESOLUTION = "resolution"
PROPOSED, PASSED = "proposed", "passed"

_BACKING = ("us-support", "international-support", "arab-support")


def apply_backing(game: Game, made: Argument) -> None:
    """Whatever modifiers the player has for American, Arab or international support."""
    if aim_of(made) not in AIMS:
        return
    for track in game.scenario.tracks:
        value = game.table.track(track.id)
        if track.id in _BACKING and track.owner == made.seat and value:
            hearing.add_modifier(game, made.id, "track", value, track_name(game, track.id))


def punish_defiance(game: Game, seat: str) -> None:
    """For a kinetic ACTION, whether or not it succeeds."""
    if game.table.marker(RESOLUTION) == PASSED and seat in ACTORS:
        game.explain("security-council", "defied", seat=seat)
        pay(game, seat, 1, "security-council")


def _step(label: str, needs: str | None, leaves: str | None, only: str | None = None) -> Aim:
    def form(game: Game, seat: str, kind: str) -> AimForm:
        stands = game.table.marker(RESOLUTION)
        if not is_at_war(game.table):
            return "There is no war yet for the Security Council to stop."
        if only not in (None, seat):
            return "Only Israel can ask for an American veto."
        if kind == MILITARY:
            return "Diplomacy is not a military action."
        if stands != needs:
            return f"A resolution is already {stands}." if stands else "None has been proposed."
        if leaves == PASSED and seat != ISRAEL and game.table.marker(AWAITS_ISRAEL):
            return "Israel may first try for a veto, with its next non-military action."
        return Settled({}, label)

    async def achieve(game: Game, made: Argument, verdict: Verdict) -> None:
        if game.table.marker(RESOLUTION) == needs:
            game.explain("security-council", leaves or "vetoed", argument=made.id)
            game.mark(RESOLUTION, leaves)
            if game.has(VETO_COMES_FIRST):
                game.mark(AWAITS_ISRAEL, (leaves == PROPOSED and made.seat != ISRAEL) or None)

    return Aim("security-council", form, achieve)


AIMS = {
    "propose-resolution": _step("Propose a ceasefire resolution", None, PROPOSED),
    "veto": _step("Have the United States veto the resolution", PROPOSED, None, only=ISRAEL),
    "pass-resolution": _step("Pass the ceasefire resolution", PROPOSED, PASSED),
}
