"""The order of battle that a legal roster stands for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from domain.engine.forces import Objection
from domain.errors import shortened, suggestion
from domain.fixes import Fix
from domain.rulesets.miniatures.armoury import LEADER, OBSERVER, TANK, Profile
from domain.rulesets.miniatures.army_list import ArmyList, Company, Establishment, Support
from domain.rulesets.miniatures.options import Options
from domain.rulesets.miniatures.restrictions import objections, offer_for, parent_company
from domain.rulesets.miniatures.roster import CompanyEntry, Roster, SupportEntry, read_roster

MECHANISED_ONLY = Fix(
    "Rapid Deployment is for armoured and mechanised formations, and not those in trucks.",
    old_defaults={"house": {"cards": {"trucks_deploy_rapidly": True}}},
)


@dataclass
class Element:
    """What will be one piece. `aboard` and `observer` are other elements' ids."""

    id: str
    name: str
    type: str
    profile: Profile
    level: int | None = None
    guns: int | None = None
    aboard: str | None = None
    observer: str | None = None
    off_table: bool = False


@dataclass
class Formation:
    id: str
    name: str
    source: str
    role: str | None = None
    elements: list[Element] = field(default_factory=list)


class Force(NamedTuple):
    name: str
    summary: str
    army: ArmyList
    formations: list[Formation]
    special_cards: list[str]

    @property
    def elements(self) -> list[Element]:
        return [element for formation in self.formations for element in formation.elements]


def has_own_card(profile: Profile) -> bool:
    """Each Big Man and FOO, and each anti-tank weapon but a platoon's own."""
    weapon = profile.anti_tank
    return profile.kind in (LEADER, OBSERVER) or bool(weapon and weapon.own_card)


def mechanises(vehicle: Profile, rules: Options) -> bool:
    """Half-tracks do. Trucks and jeeps only motorise a company."""
    return bool(vehicle.armour) or rules.house.cards.trucks_deploy_rapidly


def build_force(rules: Options, data: Any, army_list: str | None = None) -> Force | list[Objection]:
    """In a game, `army_list` is the one that the seat must use."""
    roster, found = read_roster(data)
    if roster is None:
        return found
    named = roster.army_list or army_list or rules.default_list
    allowed = [army_list] if army_list else list(rules.lists)
    if named not in allowed:
        message = f"The list '{shortened(named)}' is not on offer. {suggestion(named, allowed)}"
        return [*found, Objection(path=("army_list",), rule="army-list", message=message)]
    found += objections(roster, rules.lists[named], rules.armoury)
    return found or _Builder(rules, rules.lists[named], roster).force()


class _Builder:
    def __init__(self, rules: Options, army: ArmyList, roster: Roster) -> None:
        self._rules = rules
        self._types = rules.armoury.types
        self._army = army
        self._roster = roster
        self._formations: list[Formation] = []
        self._parent = parent_company(roster, army) or army.companies[roster.company]
        self._troops = (roster.infantry or roster).troops or next(iter(self._parent.troops), None)
        self._is_mechanised = False

    def force(self) -> Force:
        roster, company = self._roster, self._army.companies[self._roster.company]
        self._add_company(roster, "company")
        summary = company.name
        if roster.infantry:
            self._add_company(roster.infantry, "accompanying", "infantry-", "Infantry ")
            summary += f" with a {self._parent.name}"
        taken: Counter[str] = Counter()
        for entry in roster.support:
            taken[entry.unit] += 1
            self._add_support(entry, taken[entry.unit])
        name = roster.name or f"{self._army.prefix} {company.name}"
        cards = [card for card in self._special_cards() if card not in roster.leave_out]
        return Force(name, f"{summary}. {self._army.name}.", self._army, self._formations, cards)

    def _add_company(self, entry: CompanyEntry, source: str, key: str = "", name: str = "") -> None:
        company: Company = self._army.companies[entry.company]
        vehicle = next(iter(entry.vehicles), None)
        if vehicle and mechanises(self._types[vehicle], self._rules):
            self._is_mechanised = True
        headquarters = self._army.establishments[company.headquarters]
        formation = self._begin(f"{key}hq", name + headquarters.name, source)
        self._fill(formation, headquarters, vehicle, entry.commander)
        platoon = self._army.establishments[company.platoon]
        for n in range(1, company.platoons + 1):
            formation = self._begin(f"{key}platoon-{n}", f"{name}{n} {platoon.name}", source)
            self._fill(formation, platoon, vehicle)

    def _add_support(self, entry: SupportEntry, nth: int) -> None:
        support, offer = self._army.support[entry.unit], offer_for(entry, self._parent, self._army)
        assert offer, "The roster has been checked"
        chosen = entry.type or next(iter(self._army.types_in(offer)), "")
        key, name = entry.unit, support.name
        if nth > 1:
            key, name = f"{key}-{_letter(nth)}", f"{name} {_letter(nth).upper()}"
        if support.company:
            whole = CompanyEntry(
                company=support.company, commander=entry.commander, vehicles={chosen: None}
            )
            self._add_company(whole, offer.source, f"{key}-", f"{name}, ")
            return
        formation = self._begin(key, name, offer.source, support.role)
        if support.guns:
            self._fill_battery(formation, support, entry, chosen)
        elif support.role == "air":
            self._add(formation, chosen)[0].off_table = True
        elif support.role == "engineers":
            platoon = self._army.establishments[self._parent.platoon]
            self._fill(formation, platoon, None, entry.commander)
        else:
            self._fill(formation, support, chosen, entry.commander)
            for element in formation.elements:
                element.off_table = entry.on_table is False

    def _fill_battery(
        self, formation: Formation, support: Support, entry: SupportEntry, gun: str
    ) -> None:
        observers = self._formations[0].elements  # Tanks alone: their senior officer observes.
        if support.observer and not self._parent.armoured:
            observers = self._add(formation, support.observer)
        guns = entry.guns or support.guns
        for element in self._add(formation, gun, guns if entry.on_table else 1):
            element.observer = observers[0].id
            if not entry.on_table:
                element.guns, element.off_table = guns, True
                element.name = f"{self._army.prefix} {formation.name}"

    def _begin(self, key: str, name: str, source: str, role: str | None = None) -> Formation:
        self._formations.append(Formation(key, name, source, role))
        return self._formations[-1]

    def _fill(
        self,
        formation: Formation,
        establishment: Establishment,
        vehicle: str | None,
        level: int | None = None,
    ) -> None:
        if establishment.big_man:
            self._add(formation, self._army.big_man)[0].level = level or establishment.big_man[0]
        if self._troops:
            self._add(formation, self._troops, establishment.squads)
        for teams in establishment.teams:
            self._add(formation, teams.type, teams.count)
        if vehicle:
            loads = list(_loads(formation.elements, self._types[vehicle].carries))
            vehicles = self._add(formation, vehicle, establishment.vehicles)
            for load, carrier in zip(loads, vehicles, strict=False):
                for element in load:
                    element.aboard = carrier.id

    def _add(self, formation: Formation, type_id: str, count: int = 1) -> list[Element]:
        profile = self._types[type_id]
        before = sum(element.type == type_id for element in formation.elements)
        added = []
        for n in range(before + 1, before + count + 1):
            key = f"{formation.id}-{type_id}"
            name = f"{self._army.prefix} {formation.name} {profile.label or profile.name}"
            if before + count > 1:
                key, name = f"{key}-{n}", f"{name} {n}"
            added.append(Element(key, name, type_id, profile))
        formation.elements += added
        return added

    def _special_cards(self) -> Iterator[str]:
        afield = [e for f in self._formations for e in f.elements if not e.off_table]
        has_tanks = any(element.profile.kind == TANK for element in afield)
        has_a_use = {
            "blinds": True,
            "armoured-bonus-move": has_tanks,
            "armoured-bonus-fire": has_tanks,
            "vehicle-breakdown": any(element.profile.is_vehicle for element in afield),
            "dynamic-leader": True,
            "reconnaissance-bonus-move": any(f.role == "reconnaissance" for f in self._formations),
            "rapid-deployment": has_tanks or self._is_mechanised,
            "rally": True,
        }
        return (card for card, useful in has_a_use.items() if useful and card in self._army.cards)


def _loads(elements: list[Element], room: int) -> Iterator[list[Element]]:
    """The Big Man has a vehicle to himself, and teams share one."""
    load: list[Element] = []
    for element in elements:
        if element.level:
            yield [element]
        elif element.profile.men <= room:
            if sum(each.profile.men for each in (*load, element)) > room:
                yield load
                load = []
            load.append(element)
    if load:
        yield load


def _letter(nth: int) -> str:
    return chr(ord("a") + nth - 1)
