"""Stock arguments that a scenario gives its bots. They are no part of the rules."""

from domain.scenario import Scenario
from domain.table import Argument
from domain.values import Data, Id, Json, Model, Prose, Sentence

ZONE = "{zone}"


class Idea(Model):
    action: Sentence
    result: Prose = ""
    reasons: tuple[Sentence, ...] = ()
    aim: Json = None
    keyword: Prose = ""
    """Of a bonus that suits it."""

    members: Data = {}
    """Anything else for the argument's form, such as `secret_until`."""

    kind: Id = "action"
    when: tuple[Id, ...] = ()
    """Situations that the ruleset's bot knows. One may supply a zone, to stand in for `{zone}`."""

    against: tuple[Sentence, ...] = ()
    effects: tuple[Data, ...] = ()
    backfire: tuple[Data, ...] = ()
    """The umpire's effects on a major failure."""


class SeatSecrets(Model, extra="allow"):
    ideas: tuple[Idea, ...] = ()


def ideas_of(scenario: Scenario, seat: str) -> tuple[Idea, ...]:
    return scenario.players[seat].secrets_as(SeatSecrets).ideas


def idea_behind(scenario: Scenario, argument: Argument) -> Idea | None:
    zone = scenario.map.name_of(argument.details.get("where", ""))
    ideas = ideas_of(scenario, argument.seat)
    return next((i for i in ideas if i.action.replace(ZONE, zone) == argument.action), None)
