"""A scenario's sensors: what can find what, how far away, and how often."""

from typing import Annotated, Literal

from pydantic import Field

from domain.events import Confidence
from domain.values import Id, Model, Name


class Sensor(Model):
    id: Id
    name: Name = Field(description="It is the source of the contacts that it gives")
    carried_by: tuple[Name, ...] = Field(min_length=1, description="Pieces, or kinds of piece")
    range: int = Field(ge=0, description="In the map's unit, or else in zones or hexes")
    chances: dict[Id, Annotated[int, Field(ge=0, le=100)]] = Field(
        description="In per cent, by signature"
    )
    detail: Literal["unknown", "kind", "identified"] = "kind"
    confidence: Confidence = "probable"


class Detection(Model):
    sensors: tuple[Sensor, ...] = Field(min_length=1)
    signatures: dict[Id, tuple[Name, ...]] = Field(
        default={},
        description="The pieces and kinds that have each. A `signature` trait comes first",
    )
    before: tuple[Id, ...] = Field(
        default=(), description="The phases that begin with a sweep. By default, the rules' first"
    )
