"""A turn: cards are drawn, and each is a phase of its own, until Time Out."""

from domain.engine.fields import Choice, Field, Settled
from domain.engine.forms import Members, Omissible
from domain.engine.waits import Ending, Phase
from domain.rulesets.miniatures.activation import ACTED, Activation
from domain.rulesets.miniatures.armoury import BLIND, LEADER, OBSERVER
from domain.rulesets.miniatures.battlefield import OBJECTIVE, SMOKE, Battlefield, Unit
from domain.rulesets.miniatures.blinds import blinds_on, lift
from domain.rulesets.miniatures.deck import DECK, TIME_OUT, restack, special_cards_marker, units_on
from domain.rulesets.miniatures.options import Game
from domain.rulesets.miniatures.special_cards import activate, play_special, yet_to_act
from domain.rulesets.miniatures.support import act_off_the_table
from domain.seats import UMPIRE


async def shuffle(game: Game) -> Phase:
    game.mark(ACTED, None)
    game.reshuffle(DECK)
    return await _next_card(game)


async def _next_card(game: Game) -> Phase:
    restack(game)
    card = await game.draw(DECK)
    if card is None or card.id == TIME_OUT:
        return Phase("time-out")
    special = game.scenario.face_by_id.get(card.face)
    name = special.name if special else card.face
    return Phase("activation", about={"card": card.id, "name": name})


async def activation(game: Game) -> Phase:
    about = game.table.about
    for seat in game.players:
        for special in game.table.marker(special_cards_marker(seat), ()):
            if about["card"] == f"{seat}-{special}":
                await play_special(game, seat, special, about)
    if units := units_on(about["card"], Battlefield.of(game)):
        await _activate_units(game, units)
    return await _next_card(game)


async def _activate_units(game: Game, units: list[Unit]) -> None:
    about, first = game.table.about, units[0]
    for unit in units:
        if unit.at is None:
            await act_off_the_table(game, unit.id)
    leader = first.id if first.level and first.id == about["card"] else None
    pieces = yet_to_act(game, (unit.id for unit in units))
    await activate(game, Activation(first.owner, pieces, leader), about)


async def time_out(game: Game) -> Phase | Ending:
    is_last = game.table.turn >= game.rules.last_turn
    for smoke, _ in list(Battlefield.of(game).markers(SMOKE)):
        if smoke.number("until") <= game.table.turn:
            game.remove(smoke.id, "cleared")
    if is_last:
        for blind in blinds_on(Battlefield.of(game)):
            lift(game, blind, "shown")
    await _take_objectives(game)

    ground = Battlefield.of(game)
    standing = [seat for seat in game.players if any(map(_can_fight, ground.side(seat)))]
    if len(standing) < len(game.players):
        return Ending(next(iter(standing), None), "no-troops", "The loser has no troops left.")
    return _verdict(game) if is_last else Phase("shuffle", new_turn=True)


def _can_fight(unit: Unit) -> bool:
    return unit.at is not None and unit.kind not in (LEADER, OBSERVER)


async def _take_objectives(game: Game) -> None:
    holders = await game.ask(UMPIRE, "objectives", lambda: _holders(game))
    for objective, seat in holders.items():
        piece = game.table.pieces.get(objective)
        if seat and piece and piece.owner != seat:
            game.explain("objectives", "taken", {"piece": objective}, seat=seat)
            game.change(objective, owner=seat)
    for seat, points in _scores(game).items():
        game.set_track(f"{seat}-points", points, "objectives")


def _holders(game: Game) -> Field[dict[str, str | None]]:
    """Blinds hold nothing, or an objective would tell a real one from a dummy."""
    ground = Battlefield.of(game)
    objectives = list(ground.markers(OBJECTIVE))
    if ground.by_tape and objectives:
        seats = game.scenario.player_names
        asked = {p.id: Omissible(Choice(p.label, seats), None) for p, _ in objectives}
        return Members("Objectives that change hands", **asked)
    troops = [u for u in ground.units.values() if _can_fight(u) and u.kind != BLIND and u.actions]
    reach, holders = ground.house.objectives_held_within, {}
    for piece, at in objectives:
        near = {unit.owner for unit in troops if ground.inches(unit.point, at) <= reach}
        holders[piece.id] = near.pop() if len(near) == 1 else None
    return Settled(holders)


def _scores(game: Game) -> dict[str, int]:
    objectives = [piece for piece, _ in Battlefield.of(game).markers(OBJECTIVE)]
    return {
        seat: sum(piece.number("points", 1) for piece in objectives if piece.owner == seat)
        for seat in game.players
    }


def _verdict(game: Game) -> Ending:
    (first, most), (_, fewest) = sorted(_scores(game).items(), key=lambda score: -score[1])
    reason = f"After the last turn, the objectives stand at {most} points to {fewest}."
    return Ending(first if most > fewest else None, "objectives", reason)
