"""What a scenario may say about its arguments."""

from typing import Literal

from pydantic import Field

from domain.engine.play import Play
from domain.exercise import Threshold
from domain.mechanics.argument_methods import Bands
from domain.values import Id, Model, Name, Prose

MOST_STAGES = 3

Method = Literal["weighted", "estimative", "vote", "ruling", "percentage", "rating"]


class Award(Model):
    seat: Id
    keyword: Name
    count: int = Field(default=1, ge=1, le=10)


class Consequences(Model):
    """What a card, a trigger, an inject or a finished project does to the table."""

    fact: Prose = ""
    tracks: dict[Id, int] = Field(default={}, description="How far each track moves")
    bonuses: tuple[Award, ...] = ()
    moves: dict[Id, Name] = Field(default={}, description="Where each piece goes")


class Trigger(Consequences, Threshold):
    """Fires once, when its track first gets there."""

    id: Id
    ends_game: bool = False


class Inject(Consequences):
    id: Id
    name: Name


class Secrets(Model):
    """The scenario's `secrets`, which only the white cell sees."""

    injects: tuple[Inject, ...] = ()


class HouseRules(Model):
    """Ours: the published advice leaves these open."""

    bands: Bands = Bands()
    tied_vote: Literal["umpire", "fails"] = Field(
        default="umpire", description="The umpire has a casting vote, or the argument fails"
    )
    unanimous_vote_is_major: bool = Field(default=True, title="A unanimous vote is a major result")
    track_step: int = Field(default=1, ge=1, description="How far an argument moves a track")


class ArgumentRules(Model):
    """What any game built on matrix arguments may set."""

    method: Method = Field(
        default="weighted", description="How arguments are decided, unless the umpire picks another"
    )
    average: Literal["median", "mean"] = Field(default="median", title="Average of sealed picks")
    proposer_votes: bool = Field(default=True, title="A seat votes on its own argument")
    fail_chits: bool = Field(default=False, description="A failure earns one re-roll for later")
    results_of_failures: bool = Field(
        default=False, title="Ask the umpire for results even after a plain failure"
    )
    secret_arguments: int = Field(default=1, ge=0, le=10, description="How many a seat may hold")
    modifier_tracks: tuple[Id, ...] = ()
    token_box: Id | None = Field(default=None, description="Where bonuses and the like are kept")
    triggers: tuple[Trigger, ...] = ()
    projects: dict[Id, Consequences] = Field(default={}, description="What finishing each does")
    capped_scrud: bool = Field(default=False, title="Hold SCRUD scores between 1 and 6")
    house: HouseRules = Field(default=HouseRules(), title="House rules")

    def partners_of(self, seat: str) -> tuple[str, ...]:
        """Those who must agree to its arguments."""
        return ()


Game = Play[ArgumentRules]
