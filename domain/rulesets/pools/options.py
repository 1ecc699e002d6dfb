"""What a scenario tells these rules."""

from typing import Annotated, Literal

from pydantic import Field

from domain.engine.play import Play
from domain.values import Id, Model, Name

Count = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]


class Nation(Model):
    id: Id
    name: Name
    supply: Count = Field(description="Its baseline, in tokens a turn")
    replacement_cost: Positive = Field(description="Logistics points for its first replacements")
    dearer_by: Count = Field(default=0, description="Added to that cost each time")
    replacement_troops: Positive = Field(description="What each purchase brings")
    gathers: Count = Field(default=0, description="Free replacements in a turn on the defensive")


class Side(Model):
    seat: Id
    nations: tuple[Nation, ...] = Field(min_length=1)
    history_deck: Id
    capability_deck: Id
    air_replacements: tuple[Count, ...] = Field(default=(), description="For turn 1, 2 and so on")


class Line(Model):
    """A place where the front can stand."""

    place: Id
    drain: Count = Field(default=0, description="Effect dice of will, if the enemy takes it")


class BidRules(Model):
    half_rounds: Literal["down", "up"] = "down"
    who_pays: Literal["both", "winner"] = "both"
    carry_over: Literal["until-it-wins", "one-turn"] = "until-it-wins"
    carry_over_counts_against_half: bool = False
    tie_goes_to: Literal["holder", "challenger"] = "holder"


class CardRules(Model):
    extra_draw_costs: tuple[Positive, ...] = Field(
        default=(1, 2, 3, 6, 10, 15),
        min_length=2,
        description="After the last, each step up is one more than the step before",
    )
    hand_limit: Count | None = Field(default=5, description="Alternate History cards kept")
    capabilities_per_commander: Positive = 1


class SupplyRules(Model):
    root_rounds: Literal["down", "up"] = "down"
    bonus_for_each: Literal["side", "nation"] = "side"
    bonus_follows: Literal["allocation", "maximum"] = "allocation"
    opening_stockpile: Count = Field(default=1, description="In turns of supply")
    attacker_receives: Count = Field(default=0, description="Percentage of a turn's supply")


class ExhaustionRules(Model):
    dice_lower: Literal["maximum-and-value", "maximum"] = "maximum-and-value"
    loss_of_will_lowers: Literal["value", "maximum-and-value"] = "value"
    loss_past_zero: Literal["dropped", "carried"] = "dropped"
    exhausted_will_rolls: Literal["for-each-pool", "once-for-all"] = "for-each-pool"
    pool_allocated_nothing: Literal["gone", "idle"] = "gone"


class BattleRules(Model):
    fought: Literal["as-umpire-chooses", "by-house-rule", "elsewhere"] = "as-umpire-chooses"
    troops_per_die: Positive = 3
    attack_supply: Count = Field(default=40, description="The most that one attack can use")
    counter_attack_supply: Count = Field(default=6, description="The most for a counter-attack")
    defence_dice: Count = 4
    margin_per_line: Positive = 20
    attack_lines: Positive = Field(default=2, description="The most that one attack can gain")
    counter_attack_lines: Count = 1
    points_per_troop_loss: Positive = 20
    points_per_air_loss: Positive = 50


class HouseRules(Model):
    """Ours, not the designer's: the note leaves these open."""

    turns: Positive = Field(default=8, title="Turns in the game")
    bids: BidRules = BidRules()
    cards: CardRules = CardRules()
    supply: SupplyRules = SupplyRules()
    exhaustion: ExhaustionRules = ExhaustionRules()
    battle: BattleRules = BattleRules()


class Options(Model):
    points: Positive = Field(default=100, title="Points for each side's five pools")
    free_cards: Count = Field(default=5, title="Free Alternate History cards in a turn")
    line_drains: bool = Field(default=True, title="Lost lines drain Political Will")
    sides: tuple[Side, Side] = Field(description="The western side first. It wins the opening tie")
    lines: tuple[Line, ...] = Field(min_length=3, description="From west to east")
    house: HouseRules = Field(default=HouseRules(), title="House rules")

    @property
    def seats(self) -> tuple[str, str]:
        return self.sides[0].seat, self.sides[1].seat

    @property
    def nations(self) -> dict[str, Nation]:
        return {nation.id: nation for side in self.sides for nation in side.nations}

    def side(self, seat: str) -> Side:
        return self.sides[self.seats.index(seat)]

    def enemy_of(self, seat: str) -> str:
        return self.seats[1 - self.seats.index(seat)]

    def forwards(self, seat: str) -> int:
        """Which way along the lines this side advances."""
        return 1 if seat == self.seats[0] else -1

    def far_side(self, seat: str) -> int:
        return len(self.lines) - 1 if seat == self.seats[0] else 0


Game = Play[Options]
