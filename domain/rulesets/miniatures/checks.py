"""What a scenario must give these rules, and what a ruling may put on the table."""

from collections.abc import Iterator
from typing import Any

from domain.engine.fields import Choice, Field, Flag, Number
from domain.engine.ruleset import Vocabulary
from domain.rulesets.miniatures.anti_tank import ROUNDS
from domain.rulesets.miniatures.armoury import BLIND, Armoury
from domain.rulesets.miniatures.army_list import ArmyList, Establishment
from domain.rulesets.miniatures.battlefield import FIRING_POINT, MEASURING, OBJECTIVE, SMOKE
from domain.rulesets.miniatures.deck import DECK, TIME_OUT
from domain.rulesets.miniatures.force import Force, build_force
from domain.rulesets.miniatures.options import Game, Options
from domain.scenario import Problem, Scenario, unknown

Path = tuple[str | int, ...]


def vocabulary(game: Game) -> Vocabulary:
    types = game.rules.armoury.types
    traits: dict[str, Field[Any]] = {
        "type": Choice("Type", {key: profile.name for key, profile in types.items()}),
        "men": Number("Men", 1, 20),
        "shock": Number("Shock", 0, 20),
        "level": Number("Big Man's level", 1, 4),
        "guns": Number("Guns in the battery", 1, 8),
        "immobile": Flag("Immobile"),
        "rounds": Number("Mortar rounds", 0, 100),
        "smoke_turns": Number("Turns of smoke", 0, 20),
        ROUNDS: Number("Anti-tank rounds", 0, 20),
        "missions": Number("Missions used", 0, 20),
        "points": Number("An objective's points", 0, 100),
    }
    kinds = [*dict.fromkeys(each.kind for each in types.values()), SMOKE, OBJECTIVE, FIRING_POINT]
    ways = {"board": "On the screen's board", "tape": "By tape, on a real table"}
    return Vocabulary(kinds, traits, {MEASURING: Choice("Measuring", ways)})


def check_scenario(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    found = [*_table(scenario, rules), *_armoury(rules.armoury)]
    for key, army in rules.lists.items():
        found += _army_list(("rules", "lists", key), army, rules.armoury)
    yield from found or _sides(scenario, rules)


def _table(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    board = scenario.map
    if board.kind != "table":
        yield ("map", "kind"), "These rules are played on a map of the kind 'table'."
    if len(scenario.seats) != 2 or set(rules.sides) != set(scenario.players):
        yield ("rules", "sides"), "There must be two seats, and a side for each."
    if not rules.house.gunnery.to_hit:
        yield ("rules", "house", "gunnery", "to_hit"), "Give at least one range."
    yield from unknown(("rules", "default_list"), "list", [rules.default_list], rules.lists)
    boxes = [place.id for place in board.places if place.box]
    for seat, side in rules.sides.items():
        at = ("rules", "sides", seat)
        yield from unknown((*at, "army_list"), "list", [side.army_list], rules.lists)
        yield from unknown(at, "box", [side.hidden_box, side.support_box], boxes)
        (left, top), (right, bottom) = side.deploys_in
        if not (0 <= left <= right <= board.width and 0 <= top <= bottom <= board.height):
            yield (*at, "deploys_in"), "Give a top left and a bottom right corner on the table."


def _armoury(armoury: Armoury) -> Iterator[Problem]:
    at = ("rules", "armoury", "types")
    if not any(profile.kind == BLIND for profile in armoury.types.values()):
        yield at, "There must be a type of the kind 'blind'."
    for key, profile in armoury.types.items():
        if profile.small_arms:
            yield from unknown((*at, key), "small arms", [profile.small_arms], armoury.small_arms)


def _army_list(at: Path, army: ArmyList, armoury: Armoury) -> Iterator[Problem]:
    def teams(establishment: Establishment) -> list[str]:
        return [each.type for each in establishment.teams]

    yield from unknown((*at, "big_man"), "type", [army.big_man], armoury.types)
    for key, establishment in army.establishments.items():
        yield from unknown(
            (*at, "establishments", key), "type", teams(establishment), armoury.types
        )
    for key, support in army.support.items():
        here = (*at, "support", key)
        named = [*teams(support), *support.types, *filter(None, [support.observer])]
        yield from unknown(here, "type", named, armoury.types)
        yield from unknown(here, "company", filter(None, [support.company]), army.companies)
        if (support.guns or support.role == "air") and not support.types:
            yield here, "Give the 'types' of its guns or aircraft."
    for key, company in army.companies.items():
        here = (*at, "companies", key)
        parts = [company.headquarters, company.platoon]
        yield from unknown(here, "establishment", parts, army.establishments)
        offered = (kind for offer in company.support for kind in offer.types)
        named = [*company.troops, *company.vehicles, *offered]
        yield from unknown(here, "type", named, armoury.types)
        yield from unknown(here, "support unit", (o.unit for o in company.support), army.support)


def _sides(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    cards = [face.id for deck in scenario.decks if deck.id == DECK for face in deck.cards]
    needed = [TIME_OUT]
    for index, seat in enumerate(scenario.seats):
        army_list = rules.sides[seat.id].army_list
        needed += [f"{seat.id}-{card}" for card in rules.lists[army_list].cards]
        force = build_force(rules, seat.secrets.get("roster"), army_list)
        if not isinstance(force, Force):
            for objection in force:
                yield ("seats", index, "secrets", "roster", *objection.path), objection.message
    for card in needed:
        if card not in cards:
            yield ("decks",), f"The deck '{DECK}' needs a card '{card}'."
