"""What a scenario tells these rules."""

from typing import Literal

from pydantic import Field

from domain.engine.play import Play
from domain.mechanics.arguing.options import ArgumentRules, HouseRules
from domain.values import Id, Model, Name

ISRAEL, HIZBULLAH, LEBANON, FOG = "israel", "hizbullah", "lebanon", "fog"
BELLIGERENTS = (ISRAEL, HIZBULLAH)
ACTORS = (ISRAEL, HIZBULLAH, LEBANON)
ENEMY = {ISRAEL: HIZBULLAH, HIZBULLAH: ISRAEL, LEBANON: ISRAEL}

MILITARY, NON_MILITARY = "military", "non-military"

EVENTS, NARRATIVES, FACTIONS = "events", "narratives", "factions"

WAR_TURN = "war-turn"
SHORT_RANGE, MEDIUM_RANGE, LONG_RANGE = "short-range", "medium-range", "long-range"
MISSILE_DEFENCE = "missile-defence"

OTHER_ASSETS, CALLED_UP, WITHDRAWN = "other-assets", "called-up", "withdrawn"
HIZBULLAH_RESERVES = "hizbullah-reserves"


class EventCard(Model):
    """An event card's `traits`. What is left out doesn't happen."""

    hunter: Literal["israel", "hizbullah"] | None = None
    support: int = Field(default=0, description="For a successful assassination")
    disrupts: bool = False
    delivery: bool = False
    favours: Literal["special-operation", "first-military-action", "attack-in-israel"] | None = None
    pressure: bool = False
    border_clash: bool = False


class House(HouseRules):
    """Ours, and not the authors': their text leaves these open."""

    first_if_the_card_starts_the_war: Literal["israel", "hizbullah"] = Field(
        default="israel", title="Who goes first if the card starts the war"
    )
    pressures_bind: tuple[Literal["israel", "hizbullah"], ...] = ("israel", "hizbullah")
    disruption: int = Field(
        default=-1, description="On Hizbullah's next argument, when its leader has been killed"
    )
    capability: Name = "Advanced weapons"
    prewar_mobilisations: int = Field(default=3, ge=0, description="In all, for each side")
    action_reach: int = Field(default=2, ge=1, title="Zones that an action may move a unit")
    movement_is_kinetic: bool = Field(default=True, title="Advancing by action defies a resolution")
    retreat_cancels_hit: bool = Field(default=True, title="A retreat cancels the hit")
    army_fights_unbidden: bool = Field(default=False, title="Lebanon's army fights from the start")
    amal_militia: int = Field(default=1, ge=1, le=10, title="Militia that Amal raises at a time")
    refugee_activations: int = Field(default=3, ge=1, title="Civilians that an action may activate")
    close_air_support: tuple[Id, ...] = ("air", "helicopter")
    strike_aircraft: tuple[Id, ...] = ("air",)
    intelligence: tuple[Name, ...] = ("ISR", "Intelligence")
    victory_points: dict[str, int] = {
        "overwhelming-success": 3,
        "major-success": 2,
        "success": 1,
        "major-failure": -1,
        "overwhelming-failure": -2,
    }


class Forces(Model):
    hits: int = Field(ge=1, description="How many put a unit out of the game")
    modifiers: dict[Id, int] = Field(description="By kind. Only these are ground combat units")


class Options(ArgumentRules):
    forces: dict[Id, Forces]
    divisions: tuple[Id, ...] = Field(description="The boxes of Israel's reserve divisions")
    weariness_after: int = Field(default=10, title="The last war turn without weariness rolls")
    house: House = Field(default=House(), title="House rules")


Game = Play[Options]
