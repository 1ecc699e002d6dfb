"""What these rules need a scenario to hold, and what rulings may put on its table."""

from collections.abc import Iterator

from domain.engine.fields import Flag
from domain.engine.ruleset import Vocabulary
from domain.mechanics.arguing import tokens
from domain.mechanics.arguing.checks import check_arguments
from domain.mechanics.argument_methods import BANDS
from domain.rulesets.israel_hizbullah import options as o
from domain.rulesets.israel_hizbullah.ground import CIVILIANS, DESTRUCTION, MILITIA, REFUGEES
from domain.rulesets.israel_hizbullah.support import support_track
from domain.scenario import Problem, Scenario, read_as, unknown


def check_scenario(scenario: Scenario, options: o.Options) -> Iterator[Problem]:
    yield from check_arguments(scenario, options)
    yield from unknown(("seats",), "seat", o.ACTORS, scenario.players)
    yield from unknown(("seats",), "role", (s.id for s in scenario.seats), (*o.ACTORS, o.FOG))
    yield from unknown(("rules", "forces"), "entry for", o.ACTORS, options.forces)
    yield from unknown(("rules", "house"), "band", options.house.victory_points, BANDS)

    tracks = [*map(support_track, o.ACTORS), o.WAR_TURN, o.MISSILE_DEFENCE]
    tracks += [o.SHORT_RANGE, o.MEDIUM_RANGE, o.LONG_RANGE]
    yield from unknown(("tracks",), "track", tracks, scenario.track_by_id)
    boxes = (*options.divisions, o.OTHER_ASSETS, o.CALLED_UP, o.WITHDRAWN, o.HIZBULLAH_RESERVES)
    yield from unknown(("map", "places"), "box", boxes, scenario.map.named)
    countries = [str(p.traits.get("country")) for p in scenario.map.places if not p.box]
    yield from unknown(("map", "places"), "zone in", (o.ISRAEL, o.LEBANON), countries)
    if not any(place.terrain == "sea" for place in scenario.map.places):
        yield ("map", "places"), "One zone must have the terrain 'sea'."

    decks = [deck.id for deck in scenario.decks]
    yield from unknown(("decks",), "deck", (o.EVENTS, o.NARRATIVES, o.FACTIONS), decks)
    for index, deck in enumerate(scenario.decks):
        for number, face in enumerate(deck.cards if deck.id == o.EVENTS else ()):
            path = ("decks", index, "cards", number, "traits")
            yield from read_as(o.EventCard, face.traits, path)[1]


def vocabulary(game: o.Game) -> Vocabulary:
    kinds = {piece.kind for piece in game.scenario.pieces}
    kinds |= {CIVILIANS, REFUGEES, DESTRUCTION, MILITIA, *tokens.TOKENS}
    traits = {**tokens.TRAITS, "flown": Flag("An aircraft has flown this turn")}
    return Vocabulary(sorted(kinds), traits)
