"""What happens without an argument: event cards, track triggers and the umpire's injects."""

from typing import Any

from domain.engine.effects import apply_effects
from domain.engine.fields import Choice, Field, Text
from domain.engine.forms import Many, Members, Omissible, Readers
from domain.engine.ruleset import Action
from domain.errors import Malformed
from domain.fixes import DISCRETION
from domain.mechanics.arguing.members import one_if_any
from domain.mechanics.arguing.options import Consequences, Game, Inject, Secrets
from domain.mechanics.arguing.results import effects_member
from domain.mechanics.arguing.tokens import gain_bonuses
from domain.mechanics.arguing.variant import Variant
from domain.scenario import CardFace
from domain.seats import ALL, UMPIRE, WHITE_CELL_ONLY, only
from domain.table import DISCARDS, DRAW_PILE, IN_PLAY

TRIGGERS_FIRED = "triggers-fired"
INJECTS_USED = "injects-used"


def bring_about(game: Game, what: Consequences, rule: str) -> None:
    if what.fact:
        game.establish(what.fact)
    for track, by in what.tracks.items():
        game.adjust(track, by, rule)
    for award in what.bonuses:
        if award.seat in game.players:
            gain_bonuses(game, award.seat, award.keyword, award.count)
    for piece, place in what.moves.items():
        if piece in game.table.pieces:
            game.move(piece, place)


async def turn_over(game: Game, deck: str) -> CardFace | None:
    """Discard the deck's last card and draw the next. An empty deck is reshuffled."""
    discard(game, deck)
    if not game.table.pile(DRAW_PILE, deck):
        game.reshuffle(deck)
    card = await game.draw(deck, to=IN_PLAY)
    return game.scenario.face_by_id[card.face] if card else None


def discard(game: Game, deck: str) -> None:
    game.move_cards((card.id for card in game.table.pile(IN_PLAY, deck)), DISCARDS)


def cards_in_play(game: Game, deck: str) -> list[CardFace]:
    return [game.scenario.face_by_id[card.face] for card in game.table.pile(IN_PLAY, deck)]


def fire_triggers(game: Game) -> None:
    """One may set off another."""
    while True:
        fired = game.table.marker(TRIGGERS_FIRED, [])
        waiting = (trigger for trigger in game.rules.triggers if trigger.id not in fired)
        trigger = next((t for t in waiting if t.is_met_by(game.table.track(t.track))), None)
        if trigger is None:
            return
        track, is_discreet = game.table.tracks[trigger.track], game.has(DISCRETION)
        game.mark(TRIGGERS_FIRED, [*fired, trigger.id], WHITE_CELL_ONLY if is_discreet else ALL)
        reached = {"track": trigger.track, "value": track.value}
        game.explain("track-trigger", "fired", reached, audience=track.audience)
        with game.in_private(track.audience if is_discreet else ALL):
            bring_about(game, trigger, "track-trigger")


def is_ended_by_a_trigger(game: Game) -> bool:
    fired = game.table.marker(TRIGGERS_FIRED, [])
    return any(trigger.ends_game for trigger in game.rules.triggers if trigger.id in fired)


def _unused_injects(game: Game) -> dict[str, Inject]:
    used = game.table.marker(INJECTS_USED, [])
    prepared = Secrets.model_validate(game.scenario.secrets).injects
    return {inject.id: inject for inject in prepared if inject.id not in used}


def inject_action(variant: Variant) -> Action[Any]:
    def says_something(given: dict[str, Any]) -> None:
        if not given["prepared"] and not given["text"]:
            raise Malformed("Say what happens, or pick a prepared inject.")

    def form(game: Game, seat: str) -> Field[Any] | None:
        if seat != UMPIRE:
            return None
        prepared = {name: inject.name for name, inject in _unused_injects(game).items()}
        told = Many("Who is told?", Choice("Seat", game.scenario.player_names), distinct=True)
        return Members(
            "Inject an event",
            text=Omissible(Text("What happens?", "A storm closes the ports"), ""),
            prepared=one_if_any(Choice("Or a prepared inject", prepared)),
            seen_by=Omissible(Readers(told, everybody=[]), ()),
            effects=effects_member(game, variant, None),
        ).where(says_something)

    async def run(game: Game, seat: str, given: dict[str, Any]) -> None:
        audience = only(*given["seen_by"]) if given["seen_by"] else ALL
        game.explain("inject", "injected", audience=audience)
        with game.in_private(audience):
            if given["text"]:
                game.establish(given["text"])
            apply_effects(given["effects"])
            if prepared := given["prepared"]:
                inject = _unused_injects(game)[prepared]
                used = [*game.table.marker(INJECTS_USED, []), prepared]
                game.mark(INJECTS_USED, used, WHITE_CELL_ONLY)
                bring_about(game, inject, "inject")

    return Action(form, run)
