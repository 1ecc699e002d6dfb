"""Whether a scenario has all that these rules will reach for."""

from collections.abc import Iterator

from domain.rulesets.pools import components as c
from domain.rulesets.pools.cards import CapabilityCard, HistoryCard
from domain.rulesets.pools.options import Options, Side
from domain.rulesets.pools.pool import POOL_NAMES, exhaustions_of, maximum_of
from domain.scenario import Problem, Scenario, read_as, unknown

_SIDE_TRACKS = (
    *POOL_NAMES,
    *map(maximum_of, POOL_NAMES),
    *map(exhaustions_of, POOL_NAMES),
    *(c.SUPPLY, c.SUPPLY_BONUS, c.AIR, c.CARRIED_BID, c.DEFENSIVE_TURNS),
)


def check_scenario(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    if sorted(rules.seats) != sorted(scenario.players):
        yield ("rules", "sides"), "Give one side for each of the scenario's two seats."
    if len(rules.nations) < sum(len(side.nations) for side in rules.sides):
        yield ("rules", "sides"), "Each nation needs an id of its own."
    decks = [deck for side in rules.sides for deck in (side.history_deck, side.capability_deck)]
    if len({*decks, c.MORALE}) <= len(decks):
        yield ("rules", "sides"), "Each side needs two decks of its own."
    yield from unknown(("rules", "sides"), "deck", decks, [deck.id for deck in scenario.decks])
    morale = [face.id for deck in scenario.decks if deck.id == c.MORALE for face in deck.cards]
    if morale != [c.MORALE]:
        yield ("decks",), f"These rules need a deck '{c.MORALE}' with one card, '{c.MORALE}'."

    yield from _missing_tracks(scenario, rules)
    yield from _faults_in_the_front(scenario, rules)
    for side in rules.sides:
        yield from _faults_in_cards(scenario, rules, side)
        yield from _faults_in_commanders(scenario, side)


def _missing_tracks(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    needed = [c.FRONT]
    needed += [c.track_of(seat, track) for seat in rules.seats for track in _SIDE_TRACKS]
    needed += [c.track_of(n, track) for n in rules.nations for track in (c.TROOPS, c.REPLACEMENTS)]
    needed += [c.track_of(n.id, c.CALL_UPS) for n in rules.nations.values() if n.dearer_by]
    for track in needed:
        if track not in scenario.track_by_id:
            yield ("tracks",), f"These rules need a track '{track}'."


def _faults_in_the_front(scenario: Scenario, rules: Options) -> Iterator[Problem]:
    places = [line.place for line in rules.lines]
    yield from unknown(("rules", "lines"), "place", places, scenario.map.named)
    if len(set(places)) < len(places):
        yield ("rules", "lines"), "Each line needs a place of its own."
    last = len(places) - 1
    front = scenario.track_by_id.get(c.FRONT)
    if front and ((front.min, front.max) != (0, last) or front.start in (0, last)):
        at = ("tracks", scenario.tracks.index(front))
        yield at, f"The front must run from 0 to {last}, a step a line, and start between them."


def _faults_in_cards(scenario: Scenario, rules: Options, side: Side) -> Iterator[Problem]:
    models: dict[str, type[HistoryCard | CapabilityCard]] = {
        side.history_deck: HistoryCard,
        side.capability_deck: CapabilityCard,
    }
    nations = [nation.id for nation in side.nations]
    theirs = {each.history_deck for each in rules.sides} - {side.history_deck}
    shared = [f.traits.get("shared") for d in scenario.decks if d.id in theirs for f in d.cards]
    for d, deck in enumerate(scenario.decks):
        for f, face in enumerate(deck.cards if deck.id in models else ()):
            at = ("decks", d, "cards", f, "traits")
            terms, faults = read_as(models[deck.id], face.traits, at)
            if terms is None:
                yield from faults
                continue
            yield from unknown((*at, "nation"), "nation", filter(None, [terms.nation]), nations)
            if isinstance(terms, HistoryCard):
                others = [other.id for other in deck.cards if other is not face]
                yield from unknown((*at, "needs"), "card", filter(None, [terms.needs]), others)
                if terms.shared and terms.shared not in shared:
                    yield (*at, "shared"), "No card in the other side's deck shares this name."


def _faults_in_commanders(scenario: Scenario, side: Side) -> Iterator[Problem]:
    nations = [nation.id for nation in side.nations]
    for index, piece in enumerate(scenario.pieces):
        if (piece.kind, piece.owner) == (c.COMMANDER, side.seat):
            nation = str(piece.traits.get("nation", ""))
            yield from unknown(("pieces", index, "traits", "nation"), "nation", [nation], nations)
