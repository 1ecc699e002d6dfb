"""What a scenario tells these rules."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from domain.engine.play import Play
from domain.mechanics.results_tables import OddsColumns, ratio
from domain.values import Id, Model

RESULTS = {
    "AE": "attacker-eliminated",
    "AR": "attacker-retreats",
    "NE": "no-effect",
    "EX": "exchange",
    "DR": "defender-retreats",
    "DE": "defender-eliminated",
}


def _heading(odds: str) -> str:
    ratio(odds)
    return odds


Heading = Annotated[str, AfterValidator(_heading)]
Result = Literal["AE", "AR", "NE", "EX", "DR", "DE"]
MOST = 100
Count = Annotated[int, Field(ge=0, le=MOST)]
Chooser = Literal["owner", "enemy"]


class PieceType(Model):
    power: int = Field(gt=0)
    movement: Count


class Terrain(Model):
    cost: int = Field(default=1, gt=0, description="Movement spent to enter")
    impassable: bool = False
    defence: int = Field(default=1, gt=0, description="Multiplies the defender's power")


class ResultsTable(Model):
    """Each column lists its results for a roll of 1, 2, 3 and so on."""

    combat: dict[Heading, tuple[Result, ...]] = Field(min_length=1)
    air_strike: tuple[Count, ...] = Field(default=(), description="Pieces destroyed")
    defection: tuple[Count, ...] = Field(default=(), description="Pieces that change sides")

    @cached_property
    def odds(self) -> OddsColumns:
        return OddsColumns(self.combat)

    @cached_property
    def outcomes(self) -> dict[str, tuple[str, ...]]:
        """The combat columns, with each result by its full name."""
        return {odds: tuple(map(RESULTS.__getitem__, rows)) for odds, rows in self.combat.items()}


class Trigger(Model):
    track: Id
    above: int | None = None
    at_most: int | None = None

    @model_validator(mode="after")
    def _has_one_limit(self) -> Self:
        if (self.above is None) == (self.at_most is None):
            raise ValueError("Give either 'above' or 'at_most'")
        return self

    def is_met_by(self, value: int) -> bool:
        if self.above is not None:
            return value > self.above
        return self.at_most is not None and value <= self.at_most


class AirForce(Model):
    per_turn: Count = 1
    no_fly_zone: tuple[Trigger, ...] = Field(default=(), description="Any one grounds it for good")


class Defection(Model):
    kinds: tuple[Id, ...] = Field(min_length=1, description="The pieces that may change sides")
    led_by: tuple[Id, ...] = Field(default=(), description="The pieces that keep them loyal")


class Reinforcement(Model):
    seat: Id
    turn: int = Field(gt=0, description="They arrive before the seat's own turn of this number")
    pieces: dict[Id, Annotated[int, Field(gt=0, le=100)]] = Field(min_length=1)


class Victory(Model):
    lead_needed: dict[Id, int] = Field(min_length=1, description="In victory points, by seat")
    otherwise: Id | None = Field(default=None, description="Who wins if nobody has that lead")
    contested_cities_go_to: Id | None = None


class HouseRules(Model):
    """Where Fight for Libya's text is silent. The defaults are our readings."""

    moves_first: Id | None = Field(default=None, description="The first seat, unless given")
    city_scores_for: Literal["occupier", "last-occupier"] = Field(
        default="occupier", title="A city scores for its"
    )
    contested_city_scores_for: Id | None = Field(default=None, description="Until the count")
    moves_per_piece: int = Field(default=1, gt=0, title="Moves that one piece may make in a turn")
    group_pace: Literal["slowest", "fastest"] = Field(
        default="slowest", title="A group goes at the pace of its"
    )
    enemy_hex_ends_move: bool = Field(default=True, title="Entering an enemy hex ends a move")
    air_strikes_come: Literal["after-movement", "before-movement"] = "after-movement"
    attacks: Literal["optional", "compulsory"] = Field(
        default="optional", title="Attacks in a contested hex are"
    )
    attack_costs_a_move: bool = Field(default=False, title="An attack costs a move")
    odds_above_table: Literal["best-column", "defender-eliminated"] = Field(
        default="best-column", title="At odds better than the table's best"
    )
    odds_below_table: Literal["refused", "worst-column"] = Field(
        default="refused", title="At odds worse than the table's worst"
    )
    retreat_chosen_by: Chooser = Field(default="owner", title="A stack's retreat is chosen by its")
    losses_chosen_by: Chooser = Field(default="owner", title="A stack's losses are chosen by its")
    beaten_pieces_defect: Literal["whoever-attacked", "in-defence", "never"] = Field(
        default="whoever-attacked", title="Beaten pieces with no leader defect"
    )
    defectors_chosen_by: Chooser = Field(default="owner", title="Defectors are chosen by their")
    defectors_go: Literal["nearest-stack", "nowhere"] = Field(
        default="nearest-stack", title="After the defection roll, defectors go to"
    )
    reinforcements_may_split: bool = Field(
        default=True, title="Reinforcements may be split between cities"
    )
    reinforcements_with_no_city: Literal["lost", "join-a-stack"] = Field(
        default="lost", title="Reinforcements with no city to enter"
    )


@dataclass(frozen=True, eq=False)
class Combat:
    """The combat table, with the house rules for odds that are off either end of it."""

    table: ResultsTable
    house: HouseRules

    def column(self, attack: int, defence: int) -> tuple[str, tuple[str, ...]] | None:
        """The heading of the column to roll on, and its results. None if the odds are too poor."""
        columns = self.table.odds
        odds = columns.column(attack, defence)
        if odds is None and self.house.odds_below_table == "refused":
            return None
        odds = odds or columns.worst
        overrun = self.house.odds_above_table == "defender-eliminated"
        if overrun and columns.is_off_the_top(attack, defence):
            return f"{attack // defence}-1", (RESULTS["DE"],)
        return odds, self.table.outcomes[odds]


@lru_cache(16)
def _shared_combat(table: str, house: HouseRules) -> Combat:
    """Games with the same table share one, and so share what the bots have worked out from it."""
    return Combat(ResultsTable.model_validate_json(table), house)


class Options(Model):
    turns: int = Field(gt=0, le=1000, title="Turns in the game")
    moves_per_turn: int = Field(gt=0, title="Moves for each side in a turn")
    piece_types: dict[Id, PieceType] = Field(min_length=1)
    terrain: dict[Id, Terrain] = {}
    results_table: ResultsTable
    air_strikes: dict[Id, AirForce] = Field(default={}, description="By seat")
    defection: dict[Id, Defection] = Field(default={}, description="By the seat that suffers it")
    reinforcements: tuple[Reinforcement, ...] = ()
    victory: Victory
    house: HouseRules = Field(default=HouseRules(), title="House rules")

    @cached_property
    def powers(self) -> dict[str, int]:
        return {kind: each.power for kind, each in self.piece_types.items()}

    @cached_property
    def paces(self) -> dict[str, int]:
        return {kind: each.movement for kind, each in self.piece_types.items()}

    @cached_property
    def combat(self) -> Combat:
        return _shared_combat(self.results_table.model_dump_json(), self.house)

    @cached_property
    def costs(self) -> dict[str, int | None]:
        return {name: None if each.impassable else each.cost for name, each in self.terrain.items()}


Game = Play[Options]
