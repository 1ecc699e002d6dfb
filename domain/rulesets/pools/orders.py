"""What the parts of the rules put on a supreme command's menu."""

from collections.abc import Callable
from typing import NamedTuple

from domain.engine.fields import Choice, Field
from domain.engine.waits import Procedure
from domain.rulesets.pools.pool import Pool

Order = Callable[[], Procedure[None]]


class RuledOut(NamedTuple):
    """An order that can't be given now."""

    rule: str
    reason: str


Offer = Field[Order] | RuledOut


class Purchase(NamedTuple):
    name: str
    cost: int
    order: Order


def priced_offer(label: str, purchases: dict[str, Purchase], pool: Pool, rule: str) -> Offer:
    """A choice among those purchases that the pool can pay for."""
    costs = {option: purchase.cost for option, purchase in purchases.items()}
    if reason := pool.too_dear(min(costs.values())):
        return RuledOut(rule, reason)
    affordable = {
        option: f"{purchase.name}, for {purchase.cost}"
        for option, purchase in purchases.items()
        if not pool.too_dear(purchase.cost)
    }
    choice = Choice(
        label, affordable, rule=rule, why_not=lambda option: pool.too_dear(costs.get(option, 0))
    )
    return choice.to(lambda option: purchases[option].order)
