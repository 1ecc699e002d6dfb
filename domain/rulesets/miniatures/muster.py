"""Setting up: each side musters its force in secret, and deploys it under blinds."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from domain.board import Point, place_at, point_of
from domain.engine.board_fields import Spot
from domain.engine.fields import Choice, Field, Number, Settled, Text, Wrapper, spoken
from domain.engine.forms import EmptyMeans, Many, Members, Omissible
from domain.engine.waits import Phase
from domain.errors import Illegal, Malformed, shortened
from domain.rulesets.miniatures.armoury import BLIND
from domain.rulesets.miniatures.army_list import NUMERALS, ArmyList
from domain.rulesets.miniatures.battlefield import FIRING_POINT, MEASURING
from domain.rulesets.miniatures.deck import restack, special_cards_marker
from domain.rulesets.miniatures.force import Element, Force, Formation, build_force
from domain.rulesets.miniatures.options import Game, Options, Side
from domain.rulesets.miniatures.roster import MOST_SUPPORT
from domain.seats import ALL, only
from domain.table import Piece

DUMMY = "dummy"

_POSITIONS = {"true": "On the table", "false": "Off the table"}


def set_up(game: Game) -> None:
    game.mark(MEASURING, game.rules.measuring)
    restack(game)


# Rosters


async def muster(game: Game) -> Phase:
    async def choose(seat: str) -> Force:
        default = game.scenario.players[seat].secrets["roster"]
        return await game.ask(seat, "roster", RosterField(game.rules, seat, default))

    forces = await game.together(map(choose, game.players))
    for seat, force in zip(game.players, forces, strict=True):
        game.mark(special_cards_marker(seat), force.special_cards, only(seat))
        for formation in force.formations:
            _call_up(game, seat, force, formation)
    return Phase("deployment")


class RosterField(Wrapper[Force]):
    """Takes whatever a roster file may hold. Null, or an empty form, is the scenario's roster."""

    def __init__(self, rules: Options, seat: str, default: Any) -> None:
        self._rules, self._default = rules, default
        self._army_list = rules.sides[seat].army_list
        super().__init__(_roster_form(rules, rules.lists[self._army_list]))

    def read(self, value: Any) -> Force:
        roster = self._default if value in (None, {}) else value
        force = build_force(self._rules, roster, self._army_list)
        if isinstance(force, Force):
            return force
        reasons = " ".join(f"{_part_of_a_roster(o.path)}: {o.message}" for o in force)
        broken = [objection.rule for objection in force if objection.rule != "roster"]
        raise Illegal(broken[0], reasons) if broken else Malformed(reasons)

    def schema(self) -> dict[str, Any]:
        usual = {"type": "null", "title": "Take the scenario's force"}
        names = ", ".join(formation.name for formation in self.read(None).formations)
        usual["description"] = f"The scenario's force has: {names}."
        return {"anyOf": [self.inner.schema(), usual], "x-kind": "maybe"}

    def sample(self, rng: Random) -> Any:
        rosters = (self.inner.sample(rng) for _ in range(100))
        return next(filter(self.accepts, rosters), None)

    def plainest(self) -> None:
        return None


def _part_of_a_roster(path: Sequence[str | int]) -> str:
    steps = (f"unit {step + 1}" if isinstance(step, int) else shortened(step) for step in path)
    return spoken(", ".join(steps).replace(", unit ", " unit ")) or "Roster"


def _roster_form(rules: Options, army: ArmyList) -> Field[Any]:
    def maybe(field: Field[Any]) -> Field[Any]:
        is_empty = isinstance(field, Choice) and not field.options
        return Settled(None) if is_empty else Omissible(field, None)

    def types(label: str, ids: Iterable[str]) -> Field[Any]:
        return maybe(Choice(label, {each: rules.armoury.types[each].name for each in ids}))

    companies = army.companies.values()
    offers = [offer for company in companies for offer in company.support]
    level = maybe(Number("Its Big Man's level, if not the lowest", 1, len(NUMERALS)))
    company = {
        "company": Choice("Company", {key: each.name for key, each in army.companies.items()}),
        "troops": types("Troops", (troops for each in companies for troops in each.troops)),
        "commander": level,
        "vehicles": types("Vehicles", (kind for each in companies for kind in each.vehicles)),
    }
    most_guns = max((each.guns for each in army.support.values()), default=0)
    entry = {
        "unit": Choice("Unit", {offer.unit: army.support[offer.unit].name for offer in offers}),
        "type": types("Type", (kind for offer in offers for kind in army.types_in(offer))),
        "from": maybe(Choice("From, if not the nearest", [offer.source for offer in offers])),
        "guns": maybe(Number("Guns, if not a full battery", 1, max(most_guns, 1))),
        "commander": level,
        "on_table": maybe(Choice("Where, for mortars and missiles", _POSITIONS)),
    }
    support = Many("Support", Members("Support unit", **entry), most=MOST_SUPPORT)
    usual = Choice("Card", [card for card, when in army.cards.items() if when == "usually"])
    members = company | {"support": maybe(support) if offers else Settled(None)}
    if any(each.armoured for each in companies):
        members["infantry"] = maybe(Members("Infantry with a tank company", **company))
    if usual.options:
        members["leave_out"] = maybe(Many("Special cards to leave out", usual, distinct=True))
    return Members("Your own roster", **members, name=maybe(Text("Its name", "A Company", 80)))


def _call_up(game: Game, seat: str, force: Force, formation: Formation) -> None:
    """Support with nobody on the table has no blind to hide under."""
    side = game.rules.sides[seat]
    is_hidden = not all(element.off_table for element in formation.elements)
    for element in formation.elements:
        traits = _traits(seat, formation, element)
        traits["formation_name"] = f"{force.army.prefix} {formation.name}"
        piece = Piece(
            id=f"{seat}-{element.id}",
            kind=element.profile.kind,
            owner=seat,
            place=side.support_box if element.off_table else side.hidden_box,
            name=element.name,
            traits={name: value for name, value in traits.items() if value is not None},
            # A battery names its observer, so it is no more public than he is.
            audience=only(seat) if is_hidden or element.observer else ALL,
        )
        game.place(piece)


def _traits(seat: str, formation: Formation, element: Element) -> dict[str, Any]:
    profile, tube = element.profile, element.profile.indirect
    is_launcher = element.off_table and profile.anti_tank and profile.anti_tank.guided
    return {
        "type": element.type,
        "formation": f"{seat}-{formation.id}",
        "role": formation.role,
        "level": element.level,
        "men": profile.men if profile.men and not (element.level or element.guns) else None,
        "guns": element.guns,
        "rounds": tube.rounds if tube else None,
        "smoke_turns": tube.smoke_turns if tube else None,
        "aboard": f"{seat}-{element.aboard}" if element.aboard and not element.off_table else None,
        "observer": f"{seat}-{element.observer}" if element.observer else None,
        "firing_point": f"{seat}-{formation.id}-{FIRING_POINT}" if is_launcher else None,
    }


# Deployment


async def deployment(game: Game) -> Phase:
    plans = await game.together(_plan(game, seat) for seat in game.players)
    for seat, (names, places) in zip(game.players, plans, strict=True):
        # Blinds are numbered by where they stand, so that a number says nothing of what is there.
        blinds = [key for key in places if not key.endswith(FIRING_POINT)]
        blinds.sort(key=lambda key: places[key][::-1])
        prefix = game.rules.lists[game.rules.sides[seat].army_list].prefix
        for n, key in enumerate(blinds, 1):
            blind = game.unused_id(f"{seat}-{BLIND}")
            game.place(Piece(blind, BLIND, seat, place_at(places[key]), f"{prefix} Blind {n}"))
            hides = "nothing" if key.startswith(DUMMY) else names[key]
            game.confide(blind, {"conceals": key, "hides": hides}, only(seat))
        for key in places:
            if key not in blinds:
                game.place(Piece(key, FIRING_POINT, seat, place_at(places[key]), names[key]))
    return Phase("shuffle", new_turn=True)


async def _plan(game: Game, seat: str) -> tuple[dict[str, str], dict[str, Point]]:
    side, ours = game.rules.sides[seat], game.table.pieces_of(seat)
    names = {
        str(piece.trait("formation")): str(piece.trait("formation_name"))
        for piece in ours
        if piece.place == side.hidden_box and piece.trait("formation")
    }
    names |= {f"{DUMMY}-{n}": f"Dummy {n}" for n in range(1, side.dummies + 1)}
    blinds = list(names)
    fields: dict[str, Field[Any]] = {
        key: Omissible(Spot(name, game.board, side.deploys_in, rule="deployment"), None)
        for key, name in names.items()
    }
    for piece in ours:
        if key := piece.trait("firing_point"):
            names[key] = f"{piece.trait('formation_name')} firing point"
            fields[key] = _firing_point(game, side, names[key])
    form = Members("Deploy. Blinds that you leave out are placed at random", **fields)
    given: dict[str, Any] = await game.ask(seat, "deploy", EmptyMeans(form, "Deploy at random"))
    places = {key: point for key in given if (point := point_of(given[key] or ""))}
    unplaced = [key for key in blinds if key not in places]
    return names, places | await _at_random(game, seat, unplaced)


def _firing_point(game: Game, side: Side, label: str) -> Field[str]:
    width, height = game.board.width, game.board.height

    def is_on_an_edge(place: str) -> None:
        x, y = point_of(place) or (0, 0)
        if min(x, y, width - x, height - y) > game.board.scale:
            raise Illegal("missile", "A firing point must be on an edge of the table.")

    x, y = side.facing
    own_edge = place_at((width * (1 - x) // 2, height * (1 - y) // 2))
    spot = Spot(f"{label}, on a table edge", game.board).if_skipped(own_edge)
    return Omissible(spot.where(is_on_an_edge), own_edge)


async def _at_random(game: Game, seat: str, blinds: list[str]) -> dict[str, Point]:
    """In a line across the deployment area, in an order that secret dice decide."""
    side = game.rules.sides[seat]
    roll = await game.roll(f"{seat}/deployment", len(blinds), 100, seat=seat, audience=only(seat))
    if blinds:
        inputs = {"count": len(blinds)}
        game.explain(
            "deployment", "at-random", inputs, seat=seat, rolls=roll.events, audience=only(seat)
        )
    (left, top), (right, bottom) = side.deploys_in
    places = {}
    for n, (_, key) in enumerate(sorted(zip(roll.faces, blinds, strict=True)), 1):
        across, down = (1, 2), (n, len(blinds) + 1)
        if side.edge in ("north", "south"):
            across, down = down, across
        x = left + (right - left) * across[0] // across[1]
        places[key] = x, top + (bottom - top) * down[0] // down[1]
    return places
