"""Finding mistakes in a scenario's triggers, projects, injects and ideas."""

from collections.abc import Iterator

from domain.mechanics.arguing.ideas import SeatSecrets
from domain.mechanics.arguing.options import (
    MOST_STAGES,
    ArgumentRules,
    Consequences,
    Secrets,
    Trigger,
)
from domain.mechanics.arguing.tokens import PROJECT, STANDING_MODIFIER
from domain.scenario import Problem, Scenario, read_as, unknown

Path = tuple[str | int, ...]


def check_arguments(scenario: Scenario, rules: ArgumentRules) -> Iterator[Problem]:
    tracks = scenario.track_by_id
    yield from unknown(("rules", "modifier_tracks"), "track", rules.modifier_tracks, tracks)
    if rules.token_box:
        yield from unknown(("rules", "token_box"), "place", [rules.token_box], scenario.map.spaces)
    for index, trigger in enumerate(rules.triggers):
        path = ("rules", "triggers", index)
        yield from unknown((*path, "track"), "track", [trigger.track], tracks)
        yield from _check_threshold(scenario, trigger, path)
        yield from check_consequences(scenario, trigger, path)
        if trigger.id in (earlier.id for earlier in rules.triggers[:index]):
            yield (*path, "id"), f"Another trigger has the id '{trigger.id}'."

    projects = [piece.id for piece in scenario.pieces if piece.kind == PROJECT]
    yield from unknown(("rules", "projects"), "project", rules.projects, projects)
    for project, consequences in rules.projects.items():
        yield from check_consequences(scenario, consequences, ("rules", "projects", project))
    yield from _check_tokens(scenario)

    secrets, found = read_as(Secrets, scenario.secrets, ("secrets",))
    yield from found
    for index, inject in enumerate(secrets.injects if secrets else ()):
        yield from check_consequences(scenario, inject, ("secrets", "injects", index))
    for index, seat in enumerate(scenario.seats):
        yield from read_as(SeatSecrets, seat.secrets, ("seats", index, "secrets"))[1]


def _check_threshold(scenario: Scenario, trigger: Trigger, path: Path) -> Iterator[Problem]:
    if track := scenario.track_by_id.get(trigger.track):
        for key, value in (("at_least", trigger.at_least), ("at_most", trigger.at_most)):
            if value is not None and (nearest := track.clamp(value)) != value:
                yield (*path, key), f"{value} is off the track, which stops at {nearest}."


def _check_tokens(scenario: Scenario) -> Iterator[Problem]:
    for index, piece in enumerate(scenario.pieces):
        path = ("pieces", index, "traits")
        if piece.kind == STANDING_MODIFIER and type(piece.traits.get("value")) is not int:
            yield path, "A standing modifier needs a 'value', such as -1."
        if piece.kind == PROJECT and piece.traits.get("stages") not in range(1, MOST_STAGES + 1):
            yield path, f"A project needs 'stages', from 1 to {MOST_STAGES}."


def check_consequences(scenario: Scenario, given: Consequences, path: Path) -> Iterator[Problem]:
    seats = [seat.id for seat in scenario.seats]
    yield from unknown((*path, "tracks"), "track", given.tracks, scenario.track_by_id)
    yield from unknown((*path, "bonuses"), "seat", (each.seat for each in given.bonuses), seats)
    yield from unknown((*path, "moves"), "piece", given.moves, [p.id for p in scenario.pieces])
    if scenario.map.kind != "none":
        nowhere = (place for place in given.moves.values() if not scenario.map.has(place))
        yield from unknown((*path, "moves"), "place", nowhere, scenario.map.spaces)
