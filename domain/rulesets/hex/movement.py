"""Movement: so many moves a turn, each of one piece or of a group from one hex."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from random import Random
from typing import Any, NamedTuple

from domain.engine.board_fields import Move
from domain.engine.fields import Field, Schema, Settled
from domain.engine.forms import Maybe
from domain.errors import Illegal, shortened
from domain.mechanics.hexes import Paths
from domain.rulesets.hex.forces import Forces, ids
from domain.rulesets.hex.options import Game
from domain.seats import shared_by
from domain.table import Piece

MOVES_LEFT = "moves-left"


class March(NamedTuple):
    group: list[Piece]
    origin: str
    path: tuple[str, ...]
    power: int


async def move(game: Game, seat: str) -> None:
    moved: Counter[str] = Counter()

    def form() -> Field[March | None]:
        spent = [piece for piece in moved if moved[piece] >= game.rules.house.moves_per_piece]
        routes = _Routes(Forces.of(game), seat, spent)
        return Maybe(GroupMove(routes), "End movement") if any(routes.values()) else Settled(None)

    left = game.rules.moves_per_turn
    while left and (march := await game.ask(seat, "move", form, {"seat": seat, "left": left})):
        *via, to = march.path
        told = {"power": march.power, "origin": march.origin, "to": to, "via": via or None}
        audience = reduce(shared_by, (piece.audience for piece in march.group))
        game.explain("movement", "moved", told, seat=seat, audience=audience)
        for piece in march.group:
            game.move(piece.id, to)
        moved.update(ids(march.group))
        left -= 1
    if game.rules.house.attack_costs_a_move:
        game.mark(MOVES_LEFT, left)


class _Routes(Mapping[str, Paths]):
    """Where each piece that has yet to move can go. Most are never asked about, so it is lazy."""

    def __init__(self, forces: Forces, seat: str, spent: Collection[str]) -> None:
        self.forces = forces
        self.seat = seat
        self.spent = spent
        self.ready = {piece.id: piece for piece in forces.pieces(seat) if piece.id not in spent}

    def __getitem__(self, piece: str) -> Paths:
        return self.forces.paths(self.seat, self.origin(piece), self.range(piece))

    def __iter__(self) -> Iterator[str]:
        return iter(self.ready)

    def __len__(self) -> int:
        return len(self.ready)

    def origin(self, piece: str) -> str:
        return self.ready[piece].place or ""

    def beside(self, piece: str) -> list[Piece]:
        """Those that could make a group with it, itself included."""
        stack = self.forces.at(self.seat, self.origin(piece))
        return [other for other in stack if other.id in self.ready]

    def range(self, piece: str) -> int:
        can_be_carried = self.forces.rules.house.group_pace == "fastest"
        return self.forces.pace(self.beside(piece) if can_be_carried else [self.ready[piece]])

    def why_not(self, piece: str, to: str) -> str | None:
        forces, board = self.forces, self.forces.scenario.map
        if piece in self.spent and piece in ids(forces.pieces(self.seat)):
            return f"{forces.table.pieces[piece].label} has already moved this turn."
        if piece not in self.ready:
            return None
        label, origin, pace = self.ready[piece].label, self.origin(piece), self.range(piece)
        if to not in forces.hexes.cost:
            return f"'{shortened(to)}' is not a hex that pieces can enter."
        if to == origin:
            return f"{label} is already at {board.name_of(to)}."
        if to in forces.hexes.paths(origin, pace):
            return f"The enemy bars the way to {board.name_of(to)}: entering their hex ends a move."
        return f"{label} has a range of {pace}, and {board.name_of(to)} is further than that."


class GroupMove(Field[March]):
    """A `Move` whose pieces start in one hex. Its schema also offers ranges and paths."""

    def __init__(self, routes: _Routes) -> None:
        self.routes = routes
        self._move = Move(
            "Move a piece or a group", routes, "movement", len(routes), routes.why_not
        )

    def read(self, value: Any) -> March:
        routes, forces = self.routes, self.routes.forces
        order = self._move.read(value)
        group = [routes.ready[piece] for piece in order.pieces]
        origin = routes.origin(order.pieces[0])
        if any(piece.place != origin for piece in group):
            raise Illegal("movement", "A group must start in one hex.")
        paths = forces.paths(routes.seat, origin, forces.pace(group))
        if order.to not in paths:
            raise Illegal("movement", "They can only go that far with a faster piece.")
        return March(group, origin, paths[order.to], forces.power(group))

    def schema(self) -> Schema:
        routes = self.routes
        paths: dict[str, dict[str, list[str]]] = {}
        fastest = {routes.origin(piece): piece for piece in sorted(routes, key=routes.range)}
        for origin, piece in fastest.items():
            paths[origin] = {to: list(path) for to, path in routes[piece].items()}
        ranges = {piece: routes.range(piece) for piece in routes}
        return self._move.schema() | {"x-ranges": ranges, "x-paths": paths}

    def sample(self, rng: Random) -> dict[str, Any]:
        routes = self.routes
        leader = rng.choice(list(routes))
        group = [p for p in routes.beside(leader) if p.id == leader or rng.random() < 0.5]
        paths = routes.forces.paths(routes.seat, routes.origin(leader), routes.forces.pace(group))
        if not paths:
            return self.plainest()
        return {"pieces": list(ids(group)), "to": rng.choice(list(paths))}

    def plainest(self) -> dict[str, Any]:
        routes = self.routes
        piece = next(piece for piece in routes if routes[piece])
        group = [other.id for other in routes.beside(piece) if routes[other.id] == routes[piece]]
        return {"pieces": group, "to": next(iter(routes[piece]))}
