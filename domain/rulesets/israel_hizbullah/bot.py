"""How bots choose their actions. Their words come from the `ideas` in the scenario's seats."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from domain.engine.ruleset import Interject, Policy
from domain.mechanics.arguing import bot as matrix
from domain.mechanics.arguing.ideas import ZONE, Idea, idea_behind, ideas_of
from domain.rulesets.israel_hizbullah import field_bot
from domain.rulesets.israel_hizbullah.council import PASSED, PROPOSED, RESOLUTION
from domain.rulesets.israel_hizbullah.endings import LAST_OFFER
from domain.rulesets.israel_hizbullah.field_bot import Asked, first_legal, land_of
from domain.rulesets.israel_hizbullah.ground import DESTRUCTION
from domain.rulesets.israel_hizbullah.movement import action_routes
from domain.rulesets.israel_hizbullah.options import (
    ENEMY,
    EVENTS,
    FACTIONS,
    HIZBULLAH,
    ISRAEL,
    LEBANON,
    MILITARY,
    NARRATIVES,
    NON_MILITARY,
    WAR_TURN,
)
from domain.rulesets.israel_hizbullah.support import is_at_war, support_of
from domain.scenario import CardFace
from domain.table import IN_PLAY


def _card(asked: Asked, deck: str) -> CardFace | None:
    return next((asked.scenario.face_by_id[c.face] for c in asked.table.pile(IN_PLAY, deck)), None)


def _zones_for(asked: Asked, when: str) -> list[str]:
    """The situations that an idea's `when` can name, other than cards."""
    land = land_of(asked)
    if when == "border-in-israel":
        return field_bot.border(land, ISRAEL)
    if when == "border-in-lebanon":
        return field_bot.border(land, LEBANON)
    if when == "shiite-zone":
        return land.free_shiite_zones()
    if when in ("ruins-in-israel", "ruins-in-lebanon"):
        zones = land.zones(when.removeprefix("ruins-in-"))
        return [zone for zone in zones if land.count(zone, DESTRUCTION)]
    holder = {"israeli-troops": ISRAEL, "hizbullah-troops": HIZBULLAH}.get(when)
    held = {unit.place for unit in land.troops(holder)} if holder else set()
    return [zone for zone in land.zones(LEBANON) if zone in held]


def _ideas(asked: Asked, kind: str) -> list[tuple[Idea, str | None]]:
    """Those that fit the moment, with their zones. One that answers a card usually comes first."""
    cards = [card.id for deck in (EVENTS, FACTIONS) if (card := _card(asked, deck))]
    cards += ["resolution-proposed"] if asked.table.marker(RESOLUTION) == PROPOSED else []
    period = "wartime" if is_at_war(asked.table) else "prewar"
    topical: list[tuple[Idea, str | None]] = []
    general: list[tuple[Idea, str | None]] = []
    zones_for = cache(partial(_zones_for, asked))
    for idea in ideas_of(asked.scenario, asked.seat):
        tags = [tag for tag in idea.when if tag not in (period, *cards)]
        if idea.kind == kind and all(zones := [zones_for(tag) for tag in tags]):
            zone = asked.rng.choice(zones[0]) if zones else None
            (topical if set(cards) & set(idea.when) else general).append((idea, zone))
    return topical if topical and asked.rng.random() < 0.8 else topical + general


def _argument(asked: Asked, kind: str, tagged: bool = False) -> Any:
    def wrapped(answer: dict[str, Any]) -> Any:
        return {kind: answer} if tagged else answer

    def unwrapped(answer: Any) -> dict[str, Any]:
        plain: dict[str, Any] = answer[kind] if tagged else answer
        return plain

    chosen = matrix.best_argument(asked, _ideas(asked, kind), wrapped)
    image = _card(asked, NARRATIVES)
    if chosen and image and asked.rng.random() < 0.15:
        plain = unwrapped(chosen)
        link = f"One picture will tell the story: {image.name[0].lower()}{image.name[1:]}"
        linked = plain | {"narrative": True, "reasons": [*plain["reasons"], link]}
        return first_legal(asked, wrapped(linked), chosen)
    return chosen


def _prewar_action(asked: Asked) -> Any:
    rng, card = asked.rng, _card(asked, EVENTS)
    traits = card.traits if card else {}
    is_strong = support_of(asked.table, asked.seat) >= 6
    nerve = asked.by_style(0.3, 1, 2.5)
    if is_strong and rng.random() < nerve * (0.3 if traits.get("border_clash") else 0.03):
        return "start-war"
    if is_strong and rng.random() < nerve * 0.08:
        return first_legal(asked, {"mobilise": field_bot.mobilisation(asked)})
    ideas = ideas_of(asked.scenario, asked.seat)
    has_an_opening = card and any(card.id in idea.when for idea in ideas)
    kind = MILITARY if has_an_opening or rng.random() < 0.2 else NON_MILITARY
    return _argument(asked, kind, tagged=True) or "pass"


def _military_action(asked: Asked) -> Any:
    table, rng = asked.table, asked.rng
    if table.marker(RESOLUTION) == PASSED and (_is_flagging(asked) or rng.random() < 0.5):
        return "pass"
    orders = field_bot.advance(asked, action_routes(land_of(asked), asked.seat))
    if orders and rng.random() < 0.3:
        return first_legal(asked, {"move": {"orders": orders}})
    return _argument(asked, MILITARY, tagged=True) or "pass"


def _argue(asked: Asked) -> Any:
    has_offered = asked.table.marker(LAST_OFFER) == asked.table.turn
    is_late = asked.table.marker(RESOLUTION) == PASSED or asked.table.track(WAR_TURN) > 6
    keenness = asked.by_style(0.6, 0.3, 0.1)
    wants_peace = (is_late or _is_flagging(asked)) and asked.rng.random() < keenness
    if wants_peace and not has_offered and asked.offer("offer-ceasefire"):
        return Interject("offer-ceasefire", True)
    purchase = matrix.offer_to_buy(asked, 0.05, kind=NON_MILITARY)
    return purchase or _argument(asked, asked.about["kind"])


def _is_flagging(asked: Asked) -> bool:
    return support_of(asked.table, asked.seat) <= 2


def _accepts_ceasefire(asked: Asked) -> bool:
    ours, theirs = (support_of(asked.table, seat) for seat in (asked.seat, ENEMY[asked.seat]))
    chance = 0.6 if ours > theirs or _is_flagging(asked) else 0.2
    return asked.rng.random() < chance * asked.by_style(1.5, 1, 0.5)


def _results(asked: Asked) -> Any:
    """A successful attack on troops puts a hit on one of them."""
    answer, made = matrix.results(asked), asked.table.argument(asked.about["argument"])
    idea = idea_behind(asked.scenario, made) if made and made.succeeded else None
    if made is None or idea is None or isinstance(answer, Interject) or not _is_an_attack(idea):
        return answer
    targets = land_of(asked).troops(ENEMY[made.seat], zone=made.details.get("where"))
    hits = [{"hit": unit.id} for unit in targets[:1]]
    return first_legal(asked, {"effects": [*answer.get("effects", []), *hits]}, answer)


def _is_an_attack(idea: Idea) -> bool:
    has_a_target = any(tag.endswith("-troops") for tag in idea.when)
    return idea.kind == MILITARY and has_a_target and ZONE in idea.action


def _sometimes(chance: float, policy: Callable[[Asked], Any]) -> Policy[Any]:
    return lambda asked: policy(asked) if asked.rng.random() < chance else None


POLICY: dict[str, Policy[Any]] = {
    **matrix.ARGUMENTS,
    "results": _results,
    "where": lambda asked: None,
    "prewar-action": _prewar_action,
    "military-action": _military_action,
    "faction-action": lambda asked: _argument(asked, NON_MILITARY, tagged=True) or "pass",
    "argue": _argue,
    "argue-extra": lambda asked: _argument(asked, asked.about["kind"]),
    "argue-once": _sometimes(0.25, lambda asked: _argument(asked, NON_MILITARY)),
    "argue-after-clash": lambda asked: _argument(asked, NON_MILITARY),
    "argue-friction": _sometimes(0.5, lambda asked: _argument(asked, NON_MILITARY)),
    "argue-victory": lambda asked: matrix.sum_up(asked, asked.about["case"]),
    "narrative-vote": lambda asked: asked.rng.random() < 0.4,
    "ceasefire": _accepts_ceasefire,
    "reinforce-israel": field_bot.reinforce_israel,
    "reinforce-hizbullah": field_bot.reinforce_hizbullah,
    "move": field_bot.move,
    "attack": field_bot.attack,
    "second-round": lambda asked: asked.rng.random() < asked.by_style(0.3, 0.6, 0.9),
    "combat-bonuses": _sometimes(0.3, field_bot.combat_bonus),
    "retreat": field_bot.retreat,
    "air-strike": field_bot.strike,
    "rocket-fire": field_bot.strike,
    "civilians": field_bot.civilians,
}
