"""Section 6.3: ground combat by SCRUD."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from domain.engine.board_fields import PieceChoice, PlaceChoice
from domain.engine.fields import Chances, Field, Flag, Settled
from domain.engine.forms import Form, Many, Maybe, Omissible
from domain.engine.waits import Odds
from domain.errors import Illegal
from domain.events import Modifier
from domain.mechanics.arguing.combat import (
    Battle,
    Fighter,
    chances,
    fight,
    fighter,
    joined,
    scrud_action,
)
from domain.mechanics.arguing.members import seen_by
from domain.rulesets.israel_hizbullah import air
from domain.rulesets.israel_hizbullah.collateral import count_the_cost
from domain.rulesets.israel_hizbullah.combat_bonuses import BONUSES_IN_COMBAT, with_bonuses
from domain.rulesets.israel_hizbullah.factions import is_army_committed
from domain.rulesets.israel_hizbullah.ground import ARTILLERY, ground
from domain.rulesets.israel_hizbullah.options import HIZBULLAH, ISRAEL, LEBANON, WITHDRAWN, Game
from domain.rulesets.israel_hizbullah.support import note_attack
from domain.seats import OBSERVER, UMPIRE
from domain.table import Piece

INDIRECT_FIRE, CLOSE_AIR_SUPPORT = "indirect-fire", "close-air-support"


class Support(NamedTuple):
    by: str
    unit: str


class Attack(NamedTuple):
    """With no `support` named, all that there is goes to the strongest units."""

    zone: str
    support: tuple[Support, ...] = ()
    hold_fire: bool = False
    attack_army: bool = False


async def ground_combat(game: Game, seat: str) -> None:
    """Each zone may be fought over once, and each gun fires for one of them."""
    front = _Front(game, seat)
    while attack := await game.ask(seat, "attack", front.attack_form):
        # The second round has the same support as the first, and no more.
        attack = attack._replace(support=front.support_for(attack), hold_fire=True)
        game.explain("ground-combat", "attack", {"zone": attack.zone}, seat=seat)
        await front.fight_round(attack)
        second_round = partial(front.second_round_form, attack)
        about, odds = {"zone": attack.zone}, partial(front.odds, attack)
        if await game.ask(seat, "second-round", second_round, about, odds=odds):
            game.explain("ground-combat", "second-round", about, seat=seat)
            await front.fight_round(attack)
        front.fought.append(attack.zone)
        front.fired += [support.by for support in attack.support]


def take_hit(game: Game, unit: str) -> None:
    piece = game.table.pieces.get(unit)
    if piece is None:
        return
    hits = piece.number("hits") + 1
    game.change(unit, traits={"hits": hits})
    forces = game.rules.forces.get(piece.owner or "")
    if forces is None or hits < forces.hits:
        return
    fate = "withdrawn" if piece.owner == ISRAEL else "destroyed"
    game.explain("hits", fate, {"unit": unit, "hits": hits}, audience=piece.audience)
    if piece.owner == ISRAEL:
        game.move(unit, WITHDRAWN)
    else:
        game.remove(unit, fate)


class _Front:
    """One player's combat step. It reads the table afresh each time that it is asked."""

    def __init__(self, game: Game, seat: str) -> None:
        self.game = game
        self.seat = seat
        self.fought: list[str] = []
        self.fired: list[str] = []

    def attack_form(self) -> Field[Attack | None]:
        game, land = self.game, ground(self.game)
        contested = land.held_against(ISRAEL) & land.held_against(HIZBULLAH)
        fresh = (zone for zone in land.zones() if zone in contested and zone not in self.fought)
        zones = [zone for zone in fresh if self._can_attack(self._plan(zone))]
        if not zones:
            return Settled(None)

        def odds(zone: str) -> Chances:
            return chances(game, self._battle(self._plan(zone), self.seat))

        def why_not(zone: str) -> str:
            if zone in self.fought:
                return "That zone has been fought over already this turn."
            return "You need troops that can attack in the same zone as the enemy's."

        zone = PlaceChoice(
            "Attack in", game.board, zones, rule="ground-combat", why_not=why_not, odds=odds
        )
        members: dict[str, Field[object]] = {"zone": zone}
        if any(self._supporters(zone) for zone in zones):
            members["support"] = Omissible(Many("Who supports whom?", self._pairing(zones)), ())
            members["hold_fire"] = Omissible(Flag("Hold back guns and aircraft"), False)
        if self.seat == ISRAEL and any(land.troops(LEBANON, zone=zone) for zone in zones):
            members["attack_army"] = Omissible(Flag("Attack the Lebanese army too"), False)
        return Maybe(
            Form(self._plan, "Attack", **members).where(self._check_support), "No more attacks"
        )

    def second_round_form(self, attack: Attack) -> Field[bool]:
        ours, theirs = self._sides(attack)
        if len(ours) > len(theirs) and self._can_attack(attack):
            return Flag("Fight a second round")
        return Settled(False)

    def odds(self, attack: Attack) -> Odds:
        battle = self._battle(attack, OBSERVER)
        return Odds(chances(self.game, battle), battle.modifiers)

    def support_for(self, attack: Attack) -> tuple[Support, ...]:
        if attack.support or attack.hold_fire:
            return attack.support
        return self._shared_out(self._supporters(attack.zone), self._attackers(attack))

    async def fight_round(self, attack: Attack) -> None:
        game, battle = self.game, self._battle(attack, UMPIRE)
        defender = game.table.pieces[battle.defenders[0].unit].owner or UMPIRE
        await resolve(game, battle, attack.zone, (self.seat, defender))

    def _plan(self, zone: str, **choices: Any) -> Attack:
        """An Israeli attack where there is nobody else falls on the Lebanese army."""
        if self.seat == ISRAEL and not ground(self.game).troops(HIZBULLAH, zone=zone):
            choices["attack_army"] = True
        return Attack(zone, **choices)

    def _sides(self, attack: Attack) -> tuple[list[Piece], list[Piece]]:
        """House rule: the Lebanese army fights only if it is attacked or committed."""
        land = ground(self.game)
        israelis, hizbullah, army = (
            land.troops(owner, zone=attack.zone) for owner in (ISRAEL, HIZBULLAH, LEBANON)
        )
        is_committed = is_army_committed(self.game)
        if self.seat == ISRAEL:
            return israelis, hizbullah + (army if is_committed or attack.attack_army else [])
        if self.seat == LEBANON:
            return army if is_committed else [], israelis
        return hizbullah, israelis

    def _attackers(self, attack: Attack) -> list[Piece]:
        return [unit for unit in self._sides(attack)[0] if unit.kind != ARTILLERY]

    def _can_attack(self, attack: Attack) -> bool:
        return bool(self._attackers(attack) and self._sides(attack)[1])

    def _supporters(self, zone: str) -> list[Piece]:
        land = ground(self.game)
        in_range = (zone, *land.neighbours(zone))
        guns = [u for u in land.troops(self.seat) if u.kind == ARTILLERY and u.place in in_range]
        aircraft = air.overhead(land, zone) if self.seat == ISRAEL else []
        return [piece for piece in (*guns, *aircraft) if piece.id not in self.fired]

    def _pairing(self, zones: Sequence[str]) -> Field[Support]:
        supporters = (piece for zone in zones for piece in self._supporters(zone))
        units = (unit for zone in zones for unit in self._attackers(Attack(zone)))
        return Form(
            Support,
            "Support",
            by=PieceChoice("Guns or aircraft", supporters, rule="fire-support"),
            unit=PieceChoice("In support of", units, rule="fire-support"),
        )

    def _check_support(self, attack: Attack) -> None:
        supporters = {piece.id: piece for piece in self._supporters(attack.zone)}
        attackers = [unit.id for unit in self._attackers(attack)]
        used, helped = [], []
        for by, unit in attack.support:
            if by not in supporters or unit not in attackers:
                message = "Guns support their own or an adjacent zone, and aircraft only their own."
                raise Illegal("fire-support", message)
            if by in used:
                raise Illegal("fire-support", f"{supporters[by].label} can support only one unit.")
            if (unit, _arm_of(supporters[by])) in helped:
                raise Illegal("fire-support", "A unit gets one gun and one aircraft at most.")
            used.append(by)
            helped.append((unit, _arm_of(supporters[by])))

    def _shared_out(self, supporters: list[Piece], units: list[Piece]) -> tuple[Support, ...]:
        strongest = sorted(units, key=lambda unit: (-_fighter(self.game, unit).modifier, unit.id))
        return tuple(
            Support(by.id, unit.id)
            for arm in (INDIRECT_FIRE, CLOSE_AIR_SUPPORT)
            for by, unit in zip(
                [s for s in supporters if _arm_of(s) == arm], strongest, strict=False
            )
        )

    def _battle(self, attack: Attack, viewer: str) -> Battle:
        """Odds are worked out from what their viewer can see."""
        game, defenders = self.game, self._sides(attack)[1]
        supporters = {p.id: p for p in self._supporters(attack.zone)}
        support = self.support_for(attack)
        if self.seat != ISRAEL:
            cover = air.overhead(ground(game), attack.zone)
            supporters |= {aircraft.id: aircraft for aircraft in cover}
            support += self._shared_out(cover, defenders)
        visible = {piece.id: piece for piece in seen_by(viewer, supporters.values())}

        def supported(unit: Piece) -> Fighter:
            helped = _fighter(game, unit)
            for by, whom in support:
                if whom == unit.id and by in visible:
                    helped = helped.helped_by(_arm_of(visible[by]), +1, by=by)
            return helped

        attacking, defending = seen_by(viewer, self._attackers(attack)), seen_by(viewer, defenders)
        return Battle([*map(supported, attacking)], [*map(supported, defending)])


async def resolve(game: Game, battle: Battle, zone: str, seats: tuple[str, str]) -> None:
    with joined(game, battle):
        if game.has(BONUSES_IN_COMBAT):
            battle = await with_bonuses(game, battle)
        fought = await fight(game, battle, f"{seats[0]}/{zone}", seats)
        unlucky = (each for each in battle.everyone if fought.faces[each.unit] == 1)
        if ones := [one for each in unlucky for one in _ones_from(each)]:
            count_the_cost(game, zone, len(ones), fought.rolls, modifiers=ones)
        for unit in fought.defeated:
            await _suffer_defeat(game, unit)


async def _suffer_defeat(game: Game, unit: str) -> None:
    def form() -> Field[str | None]:
        land, piece = ground(game), game.table.pieces.get(unit)
        if not piece or piece.owner != ISRAEL or not piece.place or not land.is_land(piece.place):
            return Settled(None)
        clear = [z for z in land.neighbours(piece.place) if z not in land.held_against(ISRAEL)]
        why_not = "A unit retreats to an adjacent zone that is clear of the enemy."
        zone = PlaceChoice("Retreat to", game.board, clear, rule="retreat", why_not=why_not)
        return Maybe(zone, "Take the hit") if clear else Settled(None)

    refuge = await game.ask(ISRAEL, "retreat", form, {"unit": unit})
    if refuge:
        game.explain("retreat", "retreated", {"unit": unit})
        game.move(unit, refuge)
    if not (refuge and game.rules.house.retreat_cancels_hit):
        take_hit(game, unit)


def _ones_from(unlucky: Fighter) -> Iterator[Modifier]:
    """Its own 1, and another for each gun or aircraft that supported it."""
    yield Modifier(source="rolled-one", value=1, about={"unit": unlucky.unit})
    for each in unlucky.modifiers:
        if each.source in (INDIRECT_FIRE, CLOSE_AIR_SUPPORT):
            yield Modifier(source="supported-one", value=1, about=each.about)


def _arm_of(supporter: Piece) -> str:
    return INDIRECT_FIRE if supporter.kind == ARTILLERY else CLOSE_AIR_SUPPORT


def _fighter(game: Game, unit: Piece) -> Fighter:
    return fighter(unit, game.rules.forces[unit.owner or ""].modifiers[unit.kind])


def _every_fighter(game: Game) -> list[Fighter]:
    return [_fighter(game, unit) for unit in ground(game).troops(*game.rules.forces)]


async def _skirmish(game: Game, battle: Battle) -> None:
    """Section 5.1: a raid settled by SCRUD. It is fought where the first defender stands."""
    raider, defender = (game.table.pieces.get(side[0].unit) for side in battle)
    if raider and raider.owner:
        note_attack(game, raider.owner)
    if defender and defender.place:
        await resolve(game, battle, defender.place, (UMPIRE, UMPIRE))


SCRUD = scrud_action(_every_fighter, _skirmish)
