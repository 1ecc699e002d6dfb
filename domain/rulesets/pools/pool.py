"""One of a supreme command's five pools of points."""

from dataclasses import dataclass

from domain.rulesets.pools.components import tally, track_of
from domain.rulesets.pools.options import Game
from domain.seats import only

HISTORY = "alternate-history"
INITIATIVE = "initiative"
LOGISTICS = "logistics"
CAPABILITY = "military-capability"
WILL = "political-will"

POOL_NAMES = {
    HISTORY: "Alternate History",
    INITIATIVE: "Initiative",
    LOGISTICS: "Logistics",
    CAPABILITY: "Military Capability",
    WILL: "Political Will",
}


def maximum_of(track: str) -> str:
    return f"{track}-maximum"


def exhaustions_of(track: str) -> str:
    return f"{track}-exhaustions"


@dataclass(frozen=True)
class Pool:
    """It reads the table afresh each time, so it may be held across an `await`."""

    game: Game
    seat: str
    id: str

    @property
    def name(self) -> str:
        return POOL_NAMES[self.id]

    @property
    def track(self) -> str:
        return track_of(self.seat, self.id)

    @property
    def value(self) -> int:
        return max(self.game.table.track(self.track), 0)

    @property
    def maximum(self) -> int:
        return max(self.game.table.track(maximum_of(self.track)), 0)

    @property
    def is_gone(self) -> bool:
        return self.maximum == 0

    @property
    def exhaustions_track(self) -> str:
        return exhaustions_of(self.track)

    @property
    def exhaustions(self) -> int:
        return tally(self.game, self.exhaustions_track)

    def fill(self, points: int, rule: str) -> None:
        self.game.set_track(maximum_of(self.track), points, rule)
        self.game.set_track(self.track, points, rule)

    def too_dear(self, cost: int) -> str | None:
        """Why the pool can't pay this, if it can't."""
        if cost <= self.value:
            return None
        return f"That costs {cost}, and your {self.name} pool holds {self.value}."

    def spend(self, points: int, rule: str) -> None:
        self.game.set_track(self.track, max(self.value - points, 0), rule)

    def restore(self, points: int, rule: str) -> None:
        if self.value < self.maximum:
            self.game.set_track(self.track, min(self.value + points, self.maximum), rule)

    def lose(self, points: int, rule: str) -> None:
        past_zero = points - self.value
        self.spend(points, rule)
        if past_zero > 0 and self.game.rules.house.exhaustion.loss_past_zero == "carried":
            self.game.mark(self._debt_marker, self._debt + past_zero, only(self.seat))

    def lose_for_good(self, points: int, rule: str, *, value_too: bool) -> None:
        self.game.set_track(maximum_of(self.track), max(self.maximum - points, 0), rule)
        self.lose(points if value_too else max(self.value - self.maximum, 0), rule)

    def refresh(self, rule: str) -> None:
        debt = self._debt
        self.game.mark(self._debt_marker, None)
        self.game.set_track(self.track, self.maximum, rule)
        if debt and not self.is_gone:
            self.lose(debt, rule)

    @property
    def _debt_marker(self) -> str:
        return f"{self.track}-past-zero"

    @property
    def _debt(self) -> int:
        return int(self.game.table.marker(self._debt_marker, 0))


def pools_of(game: Game, seat: str) -> list[Pool]:
    return [Pool(game, seat, pool) for pool in POOL_NAMES]
