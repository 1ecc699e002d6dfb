"""What a card's traits may say."""

from typing import Literal, Self

from pydantic import Field, model_validator

from domain.rulesets.pools.options import Count, Positive
from domain.scenario import Scenario
from domain.table import Card
from domain.values import Id, Model


class CardEffect(Model):
    """The whole vocabulary of Alternate History. A card may do several of these things."""

    supply: Count = Field(default=0, description="Tokens for the stockpile")
    supply_each_turn: Count = Field(default=0, description="Added to the baseline")
    replacements: Count = Field(default=0, description="Troops for the card's nation")
    fresh_manpower: bool = Field(default=False, description="Its replacements are cheap again")
    air: Count = 0
    will: Count = Field(default=0, description="Restored, up to the pool's maximum")
    bid: Count = Field(default=0, description="Added to the side's carried bid")
    dice_this_turn: Count = Field(default=0, description="In this turn's battle")
    dice_each_turn: Count = Field(default=0, description="In every battle from now on")
    enemy_will_dice: Count = 0
    enemy_supply_dice: Count = 0
    enemy_troops_dice: Count = 0
    enemy_air: Count = 0


class HistoryCard(Model):
    cost: Literal[1, 3, 6, 10]
    effect: CardEffect
    nation: Id | None = None
    needs: Id | None = Field(default=None, description="A card that must have been played first")
    shared: Id | None = Field(default=None, description="The same on its twin in the other deck")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.effect == CardEffect():
            raise ValueError("The card has no effect")
        if (self.effect.replacements or self.effect.fresh_manpower) and not self.nation:
            raise ValueError("Say which nation gets the replacements")
        return self


class CapabilityCard(Model):
    nation: Id = Field(description="Only this nation's commanders can hold it")
    cost: Positive = Field(description="To regenerate it")
    attack: Count = Field(default=0, description="Dice, with the initiative")
    defence: Count = Field(default=0, description="Dice, without it")

    def dice(self, *, attacking: bool) -> int:
        return self.attack if attacking else self.defence


def history_card(scenario: Scenario, card: Card) -> HistoryCard:
    return scenario.face_by_id[card.face].traits_as(HistoryCard)


def capability_card(scenario: Scenario, card: Card) -> CapabilityCard:
    return scenario.face_by_id[card.face].traits_as(CapabilityCard)


def name_of(scenario: Scenario, card: Card) -> str:
    return scenario.face_by_id[card.face].name
