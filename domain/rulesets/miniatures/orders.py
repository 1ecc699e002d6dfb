"""The form on which a player gives an order, and the round of orders that a card allows."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from domain.engine.board_fields import PieceChoice
from domain.engine.fields import Field, Settled
from domain.engine.forms import EmptyMeans, Many, Members, Menu, Omissible
from domain.errors import Illegal
from domain.rulesets.miniatures import anti_tank, blinds, fire, mortars, movement, support
from domain.rulesets.miniatures.activation import Activation, Drill, Order
from domain.rulesets.miniatures.battlefield import Battlefield, Unit
from domain.rulesets.miniatures.casualties import REMOVE_SHOCK
from domain.rulesets.miniatures.options import Game

DONE = "done"
DRILLS = {
    drill.id: drill
    for drill in (
        *(movement.MOVE, fire.FIRE, anti_tank.SHOOT, mortars.HIGH_EXPLOSIVE, mortars.LAY_SMOKE),
        *(blinds.SPOT, blinds.REVEAL, movement.MOUNT, movement.DISMOUNT, REMOVE_SHOCK),
        *(support.CALL_FIRE, support.CALL_MISSILE, support.AIR_STRIKE),
    )
}

Openings = dict[str | None, list[Unit]]
"""For one drill: who could carry it out, by target."""


async def take_orders(game: Game, activation: Activation, about: Mapping[str, Any]) -> None:
    while True:
        initiatives = activation.initiatives(Battlefield.of(game)) if activation.leader else None
        order = await game.ask(
            activation.seat,
            "order",
            lambda: _form(Battlefield.of(game), activation),
            {**about, "initiatives": initiatives},
        )
        if order is None:
            return
        await DRILLS[order.drill].carry_out(game, activation, order)
        blinds.lift_those_in_plain_sight(game, activation)
        if activation.only_one:
            return


def _form(ground: Battlefield, activation: Activation) -> Field[Order | None]:
    orders = Orders(ground, activation)
    return OrdersForm(orders) if any(map(orders.openings, DRILLS)) else Settled(None)


class OrdersForm(Menu[Order | None]):
    def __init__(self, orders: "Orders") -> None:
        self.orders = orders
        done = Settled(None, "Done with this card")
        offers = {drill: partial(orders.offer, drill) for drill in DRILLS}
        super().__init__("Order", {DONE: lambda: done, **offers})

    def sample(self, rng: Random) -> Any:
        order = super().sample(rng)
        return order if self.accepts(order) else DONE


class Orders:
    """Offers only what somebody can do. An order that names nobody goes to all who can."""

    def __init__(self, ground: Battlefield, activation: Activation) -> None:
        self.ground = ground
        self.activation = activation
        self._ready = activation.ready(ground)
        self._found: dict[str, tuple[list[Unit], Openings]] = {}

    def openings(self, drill: str) -> Openings:
        if drill not in self._found:
            able = self._able(DRILLS[drill])
            self._found[drill] = able, self._openings(DRILLS[drill], able)
        return self._found[drill][1]

    def offer(self, drill: str) -> Field[Order | None] | tuple[str, str]:
        openings, (able, _) = self.openings(drill), self._found[drill]
        if openings:
            return self._drill_form(DRILLS[drill], able, openings)
        return drill, self._why_nobody_can(DRILLS[drill], able)

    def _able(self, drill: Drill) -> list[Unit]:
        ground, activation = self.ground, self.activation
        if activation.drills is not None and drill.id not in activation.drills:
            return []
        units = [ground.unit(activation.leader)] if drill.by_leader else self._ready
        return [unit for unit in units if unit and drill.able(ground, activation, unit)]

    def _why_nobody_can(self, drill: Drill, able: list[Unit]) -> str:
        plainly = f"Nobody on this card can do that now: {drill.label.lower()}."
        targets = drill.targets(self.ground, self.activation) if able and drill.targets else ()
        for target in targets:
            if objection := drill.objection(self.ground, able[0], Order(drill.id, target=target)):
                return f"{plainly} {objection}"
        return plainly

    def _openings(self, drill: Drill, able: list[Unit]) -> Openings:
        if not able or drill.targets is None:
            return {None: able} if able else {}
        openings: Openings = {}
        for target in drill.targets(self.ground, self.activation):
            order = Order(drill.id, target=target)
            if units := [unit for unit in able if not drill.objection(self.ground, unit, order)]:
                openings[target.id] = units
        return openings

    def _drill_form(self, drill: Drill, able: list[Unit], openings: Openings) -> Field[Order]:
        members: dict[str, Field[Any]] = {}
        if drill.targets:
            members["target"] = self._target(drill, able, openings)
        members |= drill.asks(self.ground, self.activation, able)
        labelled = (u.piece._replace(name=self._with_actions_left(u)) for u in able)
        if drill.alone or self.activation.only_one == "piece":
            who = PieceChoice("Who", labelled, rule=drill.id)
            members["piece"] = Omissible(who, None)
        else:
            who = PieceChoice("Piece", labelled, rule=drill.id)
            group = Many("Who, if not all who can", who, most=len(able), distinct=True)
            members["pieces"] = Omissible(group, ())
        form = Members(drill.label, **members).to(lambda given: self._order(drill, able, **given))
        return EmptyMeans(form, drill.label)

    def _target(self, drill: Drill, able: list[Unit], openings: Openings) -> Field[Unit]:
        ground = self.ground

        def why_not(piece: str) -> str | None:
            targets = drill.targets(ground, self.activation) if drill.targets else ()
            target = next((each for each in targets if each.id == piece), None)
            return (
                drill.objection(ground, able[0], Order(drill.id, target=target)) if target else None
            )

        pieces = (ground.units[piece].piece for piece in openings if piece)
        choice = PieceChoice("Target", pieces, rule=drill.id, why_not=why_not)
        return choice.to(ground.units.__getitem__)

    def _with_actions_left(self, unit: Unit) -> str:
        left = self.activation.actions_left(unit)
        return f"{unit.name} ({left} {'action' if left == 1 else 'actions'})"

    def _order(
        self,
        drill: Drill,
        able: list[Unit],
        piece: str | None = None,
        pieces: Sequence[str] = (),
        **details: Any,
    ) -> Order:
        ground, order = self.ground, Order(drill.id, **details)
        named = [ground.units[each] for each in ([piece] if piece else pieces)]
        objections = {unit.id: drill.objection(ground, unit, order) for unit in named or able}
        units = [unit for unit in named or able if not objections[unit.id]]
        if not units or len(units) < len(named):
            raise Illegal(drill.id, next(filter(None, objections.values())))
        if drill.alone:
            return order._replace(units=units[:1])
        allowed = self.activation.within_means(ground, units)
        if len(allowed) < len(named) and self.activation.only_one:
            raise Illegal("bonus", "This card is for one platoon only.")
        if len(allowed) < len(named):
            left = self.activation.initiatives(ground)
            raise Illegal("initiatives", f"Each piece takes an initiative, and he has {left} left.")
        return order._replace(units=allowed)
