"""An army list: its companies, the support open to each, and its special cards."""

from typing import Annotated, Literal

from pydantic import Field

from domain.rulesets.miniatures.armoury import Count
from domain.values import Id, Model, Name

Level = Annotated[int, Field(ge=1, le=4)]
SpecialCard = Literal[
    "blinds",
    "armoured-bonus-move",
    "armoured-bonus-fire",
    "vehicle-breakdown",
    "dynamic-leader",
    "reconnaissance-bonus-move",
    "rapid-deployment",
    "rally",
]

NUMERALS = ("I", "II", "III", "IV")


class Teams(Model):
    type: Id
    count: Count = 1


class Establishment(Model):
    """What one headquarters, platoon or battery is made of."""

    name: Name
    big_man: tuple[Level, ...] = Field(default=(), description="The levels that he may be")
    squads: Count = 0
    teams: tuple[Teams, ...] = ()
    vehicles: Count = 0


class Support(Establishment):
    types: tuple[Id, ...] = Field(default=(), description="Of its vehicles, guns or aircraft")
    guns: Count = Field(default=0, description="The most that a battery may have")
    observer: Id | None = None
    company: Id | None = Field(default=None, description="It is a whole company of this kind")
    role: Literal["reconnaissance", "engineers", "air"] | None = Field(
        default=None, description="Engineers are organised as their company's platoons are"
    )


class Offer(Model):
    unit: Id
    source: Id = Field(alias="from")
    types: tuple[Id, ...] = Field(default=(), description="In place of the unit's usual types")


class Company(Model):
    name: Name
    headquarters: Id
    platoon: Id
    platoons: Count = 3
    troops: tuple[Id, ...] = ()
    vehicles: tuple[Id, ...] = ()
    armoured: bool = Field(default=False, description="Its support is for when it has no infantry")
    support: tuple[Offer, ...] = ()


class Exclusion(Model):
    """Either of these may be fielded from this source, but not both."""

    source: Id = Field(alias="from")
    units: tuple[Id, Id]


class ArmyList(Model):
    name: Name
    prefix: Name = Field(description="Begins the name of each piece and card")
    big_man: Id
    companies: dict[Id, Company] = Field(min_length=1)
    establishments: dict[Id, Establishment]
    support: dict[Id, Support] = {}
    either_or: tuple[Exclusion, ...] = ()
    cards: dict[SpecialCard, Literal["always", "usually"]] = Field(
        description="For a force that has a use for them. A roster may leave out a usual card"
    )

    def vehicles_for(self, company: Company) -> int:
        headquarters = self.establishments[company.headquarters]
        platoon = self.establishments[company.platoon]
        return headquarters.vehicles + company.platoons * platoon.vehicles

    def types_in(self, offer: Offer) -> tuple[str, ...]:
        support = self.support[offer.unit]
        if support.company:
            return offer.types or self.companies[support.company].vehicles
        return offer.types or support.types

    def levels_for(self, support: Support, parent: Company) -> tuple[int, ...]:
        if support.company:
            return self.establishments[self.companies[support.company].headquarters].big_man
        if support.role == "engineers":
            return self.establishments[parent.platoon].big_man
        return support.big_man


def numeral(level: int) -> str:
    return NUMERALS[level - 1] if 1 <= level <= len(NUMERALS) else str(level)
