"""A round of SCRUD at the table, and the umpire's call for one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from domain.engine.board_fields import PieceChoice
from domain.engine.fields import Chances, Confirm, Field, Number
from domain.engine.forms import Many, Members, Omissible
from domain.engine.ruleset import Action
from domain.engine.waits import Odds, Procedure
from domain.errors import Illegal
from domain.events import Modifier
from domain.fixes import DISCRETION
from domain.mechanics import scrud
from domain.mechanics.arguing.options import Game
from domain.mechanics.arguing.variant import AnyGame
from domain.seats import ALL, UMPIRE, audience_of, either_of, only
from domain.table import Piece

# Larger and more varied battles than this go without odds, so as not to hold up the room.
_MOST_EFFORT = 5_000


class Fighter(NamedTuple):
    unit: str
    modifiers: tuple[Modifier, ...]

    @property
    def modifier(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    def helped_by(self, source: str, value: int, **about: str) -> "Fighter":
        modifier = Modifier(source=source, value=value, about={"unit": self.unit, **about})
        return self._replace(modifiers=(*self.modifiers, modifier))


class Battle(NamedTuple):
    attackers: Sequence[Fighter]
    defenders: Sequence[Fighter]

    @property
    def everyone(self) -> list[Fighter]:
        return [*self.attackers, *self.defenders]

    @property
    def modifiers(self) -> list[Modifier]:
        return [each for fighter in self.everyone for each in fighter.modifiers if each.value]


class Round(NamedTuple):
    """`faces` holds each unit's natural roll."""

    faces: dict[str, int]
    defeated: list[str]
    rolls: tuple[int, ...]


def fighter(unit: Piece, modifier: int) -> Fighter:
    return _fighter(unit.id, unit.kind, modifier)


@lru_cache(4096)  # Each of the umpire's views lists every unit that could fight.
def _fighter(unit: str, kind: str, modifier: int) -> Fighter:
    return Fighter(unit, ()).helped_by("unit", modifier, kind=kind)


def chances(game: Game, battle: Battle) -> Chances:
    """Who inflicts more hits."""
    attackers, defenders = ([each.modifier for each in side] for side in battle)
    if scrud.effort(attackers, defenders) > _MOST_EFFORT:
        return {}
    summary = dict.fromkeys(("attacker-wins", "even", "defender-wins"), Fraction(0))
    for hits, chance in scrud.hit_chances(attackers, defenders, game.rules.capped_scrud).items():
        summary[_outcome(*hits)] += chance
    return summary


@contextmanager
def joined(game: Game, battle: Battle) -> Iterator[None]:
    """Hidden units are shown to those in the fight, and it is kept from whoever can't see them."""
    pieces, units = game.table.pieces, [each.unit for each in battle.everyone]
    named = [*units, *(each.about["by"] for each in battle.modifiers if "by" in each.about)]
    if not game.has(DISCRETION):
        named, audience = units, audience_of(ALL)
    else:
        owners = (pieces[unit].owner for unit in units if unit in pieces)
        audience = either_of(game.who_sees(named), only(*filter(None, owners)))
    for unit in named:
        if unit in game.table.pieces:
            game.show(unit, either_of(game.table.pieces[unit].audience, audience))
    with game.in_private(audience):
        yield


async def fight(game: Game, battle: Battle, purpose: str, seats: tuple[str, str]) -> Round:
    """`seats` roll for the attackers and the defenders. Taking the hits is left to the caller."""
    leader = game.table.pieces.get(battle.attackers[0].unit)
    rolls = await game.together(
        game.roll(f"{purpose}/{role}", len(side), seat=seat, names=_names(game, side))
        for role, side, seat in zip(("attack", "defence"), battle, seats, strict=True)
    )
    attack, defence = (
        [scrud.Throw(f.unit, face, f.modifier) for f, face in zip(side, roll.faces, strict=True)]
        for side, roll in zip(battle, rolls, strict=True)
    )
    pairs = scrud.pair_off(attack, defence, game.rules.capped_scrud)
    for pair in pairs:
        told = pair._asdict() | {"defeated": pair.defeated}
        game.explain("scrud", "defeat" if pair.defeated else "tie", told)

    on_attacker = sum(pair.defeated == pair.attacker for pair in pairs)
    on_defender = sum(pair.defeated == pair.defender for pair in pairs)
    events = (*rolls[0].events, *rolls[1].events)
    game.explain(
        "scrud",
        _outcome(on_attacker, on_defender),
        {"on_attacker": on_attacker, "on_defender": on_defender},
        seat=leader.owner if leader else None,
        modifiers=battle.modifiers,
        rolls=events,
        odds=chances(game, battle),
    )
    faces = {throw.unit: throw.face for throw in (*attack, *defence)}
    return Round(faces, [pair.defeated for pair in pairs if pair.defeated], events)


def scrud_action(
    fighters: Callable[[AnyGame], list[Fighter]],
    resolve: Callable[[AnyGame, Battle], Procedure[None]],
) -> Action[Any]:
    """The umpire settles a clash with dice, in place of an argument or after one."""

    def form(game: Game, seat: str) -> Field[Battle] | None:
        able = {each.unit: each for each in fighters(game)} if seat == UMPIRE else {}
        if len(able) < 2:
            return None

        def side(units: Sequence[str], edge: int) -> list[Fighter]:
            return [able[unit].helped_by("edge", edge) if edge else able[unit] for unit in units]

        def build(given: dict[str, Any]) -> Battle:
            if not set(given["attackers"]).isdisjoint(given["defenders"]):
                raise Illegal("scrud", "A unit can't be on both sides.")
            attackers = side(given["attackers"], given["attackers_modifier"])
            return Battle(attackers, side(given["defenders"], given["defenders_modifier"]))

        unit = PieceChoice("Unit", map(game.table.pieces.__getitem__, able), rule="scrud")
        return Members(
            "Fight a round of SCRUD",
            attackers=Many("Attackers", unit, least=1, distinct=True),
            defenders=Many("Defenders", unit, least=1, distinct=True),
            attackers_modifier=Omissible(Number("Modifier for each attacker", -3, 3), 0),
            defenders_modifier=Omissible(Number("Modifier for each defender", -3, 3), 0),
        ).to(build)

    async def run(game: Game, seat: str, battle: Battle) -> None:
        about = {role: [each.unit for each in side] for role, side in battle._asdict().items()}
        odds = Odds(chances(game, battle), battle.modifiers)
        with joined(game, battle):
            await game.ask(UMPIRE, "throw-scrud", Confirm("Roll"), about, odds=lambda: odds)
        await resolve(game, battle)

    return Action(form, run)


def _names(game: Game, side: Sequence[Fighter]) -> list[str]:
    labels = game.table.piece_labels
    return [f"{labels.get(each.unit, each.unit)} ({each.modifier:+})" for each in side]


def _outcome(on_attacker: int, on_defender: int) -> str:
    if on_attacker == on_defender:
        return "even"
    return "attacker-wins" if on_defender > on_attacker else "defender-wins"
