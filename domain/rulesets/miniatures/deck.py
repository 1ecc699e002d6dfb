"""Stacking the deck. It holds a card for whatever has been seen, and for nothing hidden."""

from collections.abc import Iterator

from domain.rulesets.miniatures.armoury import BLIND, OBSERVER, TANK
from domain.rulesets.miniatures.battlefield import Battlefield, Unit
from domain.rulesets.miniatures.force import has_own_card, mechanises
from domain.rulesets.miniatures.options import Game
from domain.table import DRAW_PILE

DECK = "game"
TIME_OUT = "time-out"
OUT_OF_PLAY = "out-of-play"


def special_cards_marker(seat: str) -> str:
    return f"{seat}-special-cards"


def restack(game: Game) -> None:
    """Bring in the cards of what has been spotted, and take out those of what is lost."""
    wanted, cards = dict(_wanted(Battlefield.of(game))), game.table.cards
    for card, name in wanted.items():
        if card not in cards:
            game.add_cards(DECK, [card], face=name)
    ours = [card for card in cards.values() if card.deck == DECK]
    game.move_cards((c.id for c in ours if c.id in wanted and c.pile == OUT_OF_PLAY), DRAW_PILE)
    game.move_cards(
        (c.id for c in ours if c.id not in wanted and c.pile != OUT_OF_PLAY), OUT_OF_PLAY
    )


def _wanted(ground: Battlefield) -> Iterator[tuple[str, str | None]]:
    """Each card's id, and the name on its face unless the scenario gives it one."""
    yield TIME_OUT, None
    for seat in ground.rules.sides:
        units = ground.side(seat)
        for special in ground.table.marker(special_cards_marker(seat), ()):
            if any(applies_to(special, unit, ground) for unit in units):
                yield f"{seat}-{special}", None
        for unit in units:
            if unit.kind == BLIND:
                continue
            yield unit.formation, unit.formation_name
            if has_own_card(unit.profile):
                yield unit.id, unit.name


def applies_to(special: str, unit: Unit, ground: Battlefield) -> bool:
    """A card that would betray hidden tanks or scouts waits until they are seen."""
    match special:
        case "blinds":
            return unit.kind == BLIND and unit.is_deployed
        case "armoured-bonus-move" | "armoured-bonus-fire":
            return unit.kind == TANK and unit.is_deployed
        case "vehicle-breakdown":
            return unit.profile.is_vehicle and unit.is_deployed
        case "reconnaissance-bonus-move":
            return unit.piece.trait("role") == "reconnaissance" and unit.at is not None
        case "rapid-deployment":
            is_carrier = unit.profile.carries > 0 and mechanises(unit.profile, ground.rules)
            return unit.is_deployed and (unit.kind == TANK or is_carrier)
    return True


def units_on(card: str, ground: Battlefield) -> list[Unit]:
    """A battery's card is for its guns. Its FOO waits for his own."""
    if card in ground.units:
        return [ground.units[card]]
    return [u for u in ground.units.values() if u.formation == card and u.kind != OBSERVER]
