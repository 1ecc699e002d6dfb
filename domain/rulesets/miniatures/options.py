"""What a scenario tells these rules."""

from typing import Literal

from pydantic import Field

from domain.board import Point
from domain.engine.play import Play
from domain.rulesets.miniatures.armoury import Armoury
from domain.rulesets.miniatures.army_list import ArmyList
from domain.rulesets.miniatures.house import HouseRules
from domain.values import Id, Model


class Side(Model):
    army_list: Id
    deploys_in: tuple[Point, Point] = Field(description="Top left and bottom right, in map units")
    edge: Literal["north", "east", "south", "west"] = Field(description="Its own table edge")
    dummies: int = Field(ge=0, le=20)
    hidden_box: Id = Field(description="Holds what is still under blinds")
    support_box: Id = Field(description="Holds off-table support")

    @property
    def facing(self) -> Point:
        return {"north": (0, 1), "east": (-1, 0), "south": (0, -1), "west": (1, 0)}[self.edge]


class Options(Model):
    last_turn: int = Field(gt=0, le=100, title="Turns in the game")
    measuring: Literal["board", "tape"] = Field(
        default="board", description="With 'tape', players measure on a real table"
    )
    default_list: Id = Field(description="For a roster that names none, outside a game")
    sides: dict[Id, Side]
    lists: dict[Id, ArmyList]
    armoury: Armoury
    house: HouseRules = Field(title="House rules")


Game = Play[Options]
