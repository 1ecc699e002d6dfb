"""Finding a matrix scenario's mistakes before anybody plays it."""

from collections.abc import Iterator

from domain.mechanics.arguing.checks import check_arguments, check_consequences
from domain.mechanics.arguing.options import Consequences
from domain.rulesets.matrix.options import Options
from domain.scenario import Problem, Scenario, read_as, unknown


def check_scenario(scenario: Scenario, options: Options) -> Iterator[Problem]:
    yield from check_arguments(scenario, options)
    yield from _check_coalitions(scenario, options)
    decks = [deck.id for deck in scenario.decks]
    if options.event_deck:
        yield from unknown(("rules", "event_deck"), "deck", [options.event_deck], decks)
    for index, deck in enumerate(scenario.decks):
        for number, face in enumerate(deck.cards):
            path = ("decks", index, "cards", number, "traits")
            consequences, found = read_as(Consequences, face.traits, path)
            yield from check_consequences(scenario, consequences, path) if consequences else found


def _check_coalitions(scenario: Scenario, options: Options) -> Iterator[Problem]:
    seats, allied = [seat.id for seat in scenario.seats], set()
    for leader, partners in options.coalitions.items():
        where = ("rules", "coalitions", leader)
        yield from unknown(where, "seat", (leader, *partners), seats)
        for seat in (leader, *partners):
            if seat in allied:
                yield where, f"A seat is in only one coalition, and '{seat}' is named twice."
            allied.add(seat)
