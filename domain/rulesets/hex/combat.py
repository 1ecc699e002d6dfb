"""Combat: everything in one hex fights, by the odds and one die."""

from functools import partial
from typing import NamedTuple

from domain.engine.board_fields import PlaceChoice
from domain.engine.chance import Roll
from domain.engine.fields import Field, Settled
from domain.engine.forms import Maybe
from domain.events import Modifier
from domain.mechanics.results_tables import chances
from domain.rulesets.hex import losses
from domain.rulesets.hex.defection import would_defect
from domain.rulesets.hex.forces import Forces, chooser, enemy_of, ids
from domain.rulesets.hex.movement import MOVES_LEFT
from domain.rulesets.hex.options import Game


class Battle(NamedTuple):
    """The odds are fixed when the attack is declared. `cover` is what the ground adds."""

    place: str
    attacker: str
    defender: str
    attack: int
    defence: int
    cover: int
    odds: str
    results: tuple[str, ...]


def is_due(game: Game, seat: str, turn: int) -> bool:
    return bool(Forces.of(game).contested())


async def fight(game: Game, seat: str) -> None:
    forces = Forces.of(game)
    for place in forces.contested():
        if _battle(forces, seat, place) is None:
            told = {"place": place, "worst": game.rules.results_table.odds.worst}
            game.explain("odds", "too-poor", told, seat=seat)

    fought: list[str] = []
    form = partial(_attack_form, game, seat, fought)
    while not game.rules.house.attack_costs_a_move or len(fought) < game.table.marker(MOVES_LEFT):
        battle = await game.ask(seat, "attack", form, {"seat": seat})
        if battle is None:
            return
        fought.append(battle.place)
        await _resolve(game, battle)


def _battle(forces: Forces, seat: str, place: str) -> Battle | None:
    enemy = forces.enemy(seat)
    attack, in_the_open = forces.power_at(seat, place), forces.power_at(enemy, place)
    defence = in_the_open * forces.defence(place)
    if column := forces.rules.combat.column(attack, defence):
        return Battle(place, seat, enemy, attack, defence, defence - in_the_open, *column)
    return None


def _attack_form(game: Game, seat: str, fought: list[str]) -> Field[Battle | None]:
    forces = Forces.of(game)
    fronts = [place for place in forces.contested() if place not in fought]
    battles = {place: battle for place in fronts if (battle := _battle(forces, seat, place))}
    if not battles:
        return Settled(None)

    def why_not(place: str) -> str:
        if place in fought:
            return "A hex is attacked once in a turn."
        if place in fronts:
            return f"Odds worse than {game.rules.results_table.odds.worst} are not allowed."
        return "To attack, your pieces must be in the same hex as the enemy's."

    target = PlaceChoice(
        "Attack at",
        game.board,
        battles,
        rule="combat",
        why_not=why_not,
        odds=lambda place: chances(battles[place].results),
    )
    target.options = {
        place: f"{target.options[place]}: {battle.attack} against {battle.defence}, {battle.odds}"
        for place, battle in battles.items()
    }
    attack = target.to(battles.__getitem__)
    return attack if game.rules.house.attacks == "compulsory" else Maybe(attack, "End combat")


async def _resolve(game: Game, battle: Battle) -> None:
    place, attacker, defender = battle.place, battle.attacker, battle.defender
    results = battle.results
    roll = Roll((), (), 0)
    if len(results) > 1:
        roll = await game.roll(f"{attacker}/{place}/combat", sides=len(results), seat=attacker)
    result = results[roll.total - 1] if roll.faces else results[0]
    told = {"place": place, "attack": battle.attack, "defence": battle.defence}
    game.explain(
        "combat",
        result,
        told | {"column": battle.odds, "rolled": roll.total or None},
        seat=attacker,
        modifiers=[Modifier(source="terrain", value=battle.cover)] if battle.cover else [],
        rolls=roll.events,
        odds=chances(results),
    )
    match result:
        case "attacker-eliminated":
            _eliminate(game, battle, _everybody(game, attacker, place))
        case "attacker-retreats":
            await _retreat(game, battle, attacker)
        case "exchange":
            await _exchange(game, battle)
        case "defender-retreats":
            await _retreat(game, battle, defender)
        case "defender-eliminated":
            _eliminate(game, battle, _everybody(game, defender, place))


async def _retreat(game: Game, battle: Battle, seat: str) -> None:
    """The stack falls back one hex, to one with no enemy in it. With none, it is eliminated."""

    def form() -> Field[str | None]:
        forces = Forces.of(game)
        around = forces.hexes.neighbours[battle.place] if forces.at(seat, battle.place) else ()
        clear = [place for place in around if place not in forces.stacks[forces.enemy(seat)]]
        why_not = "A retreat is to a neighbouring hex with no enemy in it."
        to = PlaceChoice("Retreat to", game.board, clear, rule="retreat", why_not=why_not)
        return to.unless_forced()

    who = chooser(game, seat, game.rules.house.retreat_chosen_by)
    to = await game.ask(who, "retreat", form, {"seat": seat, "place": battle.place})
    stack = _everybody(game, seat, battle.place)
    if to:
        game.explain("retreat", "fell-back", {"place": battle.place, "to": to}, seat=seat)
        for piece in stack:
            game.move(piece, to)
    elif stack:
        game.explain("retreat", "cut-off", {"place": battle.place}, seat=seat)
        _eliminate(game, battle, stack)


async def _exchange(game: Game, battle: Battle) -> None:
    """The weaker side loses everything, and the stronger at least as much power."""
    place, forces = battle.place, Forces.of(game)
    weaker = min(battle.defender, battle.attacker, key=lambda seat: forces.power_at(seat, place))
    stronger, owed = enemy_of(weaker, game.scenario), forces.power_at(weaker, place)
    given_up = await game.ask(
        chooser(game, stronger, game.rules.house.losses_chosen_by),
        "exchange",
        lambda: losses.by_power(Forces.of(game), stronger, place, owed),
        {"seat": stronger, "place": place, "power": owed},
    )
    _eliminate(game, battle, (*_everybody(game, weaker, place), *given_up))


def _everybody(game: Game, seat: str, place: str) -> tuple[str, ...]:
    return ids(Forces.of(game).at(seat, place))


def _eliminate(game: Game, battle: Battle, lost: tuple[str, ...]) -> None:
    """Both sides' losses fall at the same moment. Those that defect stay where they are."""
    forces = Forces.of(game)
    for seat in (battle.defender, battle.attacker):
        stack = forces.at(seat, battle.place)
        beaten = [piece for piece in stack if piece.id in lost]
        survivors = [piece for piece in stack if piece.id not in lost]
        defectors = would_defect(game, seat, beaten, survivors, attacked=seat == battle.attacker)
        for piece in beaten:
            if piece not in defectors:
                game.remove(piece.id, losses.ELIMINATED)
        if defectors:
            enemy = forces.enemy(seat)
            told = {"place": battle.place, "count": len(defectors), "enemy": enemy}
            game.explain("defection-in-battle", "defected", told, seat=seat)
            for piece in defectors:
                losses.change_sides(game, piece.id, enemy)
