"""Every reason why an army list forbids a roster."""

from collections.abc import Iterable, Iterator, Sequence

from domain.engine.forces import Objection
from domain.errors import shortened, suggestion
from domain.rulesets.miniatures.armoury import Armoury, Profile
from domain.rulesets.miniatures.army_list import ArmyList, Company, Offer, Support, numeral
from domain.rulesets.miniatures.roster import MOST_SUPPORT, CompanyEntry, Roster, SupportEntry

Path = tuple[str | int, ...]
Objections = Iterator[Objection]


def objections(roster: Roster, army: ArmyList, armoury: Armoury) -> Objections:
    yield from _to_company((), roster, army)
    yield from _to_infantry(roster, army)
    parent = parent_company(roster, army)
    if len(roster.support) > MOST_SUPPORT:
        message = f"A roster may have at most {MOST_SUPPORT} support units."
        yield _no(("support",), "roster", message)
    elif parent:
        for index, entry in enumerate(roster.support):
            yield from _to_support(("support", index), entry, parent, army, armoury)
        yield from _to_both(roster.support, parent, army)
    yield from _to_cards(roster, army)


def parent_company(roster: Roster, army: ArmyList) -> Company | None:
    """Whose support options the force uses. Tanks with infantry use the infantry's."""
    company = army.companies.get(roster.company)
    if company and company.armoured and roster.infantry:
        return army.companies.get(roster.infantry.company)
    return company


def offer_for(entry: SupportEntry, parent: Company, army: ArmyList) -> Offer | None:
    """Unless the roster says where a unit is from, it is from the nearest source that has it."""
    offers = [o for o in parent.support if o.unit == entry.unit]
    offers = [o for o in offers if entry.source in (None, o.source)]
    return next((o for o in offers if entry.type in army.types_in(o)), next(iter(offers), None))


def _to_company(at: Path, entry: CompanyEntry, army: ArmyList) -> Objections:
    company = army.companies.get(entry.company)
    if company is None:
        yield _unknown((*at, "company"), "company", entry.company, army.companies)
        return
    if entry.troops and entry.troops not in company.troops:
        allowed = f"is of {_either(company.troops)}" if company.troops else "has no infantry"
        yield _no((*at, "troops"), "troops", f"A {company.name} {allowed}.")
    levels = army.establishments[company.headquarters].big_man
    yield from _to_level((*at, "commander"), entry.commander, levels, company.name)
    yield from _to_vehicles((*at, "vehicles"), entry, company, army)


def _to_vehicles(at: Path, entry: CompanyEntry, company: Company, army: ArmyList) -> Objections:
    if company.armoured and not entry.vehicles:
        message = f"Say which tanks the company has: {_either(company.vehicles)}."
        yield _no(at, "vehicle-type", message)
    for vehicle in entry.vehicles:
        if vehicle not in company.vehicles:
            message = f"A {company.name} may have {_either(company.vehicles) or 'no vehicles'}"
            yield _no(at, "vehicle-type", f"{message}, not '{shortened(vehicle)}'.")
    if len(entry.vehicles) > 1:
        yield _no(at, "one-vehicle-type", "A company's vehicles must all be of one type.")
    counts = [count for count in entry.vehicles.values() if count is not None]
    needed = army.vehicles_for(company)
    if counts and len(counts) == len(entry.vehicles) and sum(counts) != needed:
        takes = f"has {needed} tanks" if company.armoured else f"takes {needed} vehicles"
        yield _no(at, "vehicle-count", f"A {company.name} {takes}, not {sum(counts)}.")


def _to_infantry(roster: Roster, army: ArmyList) -> Objections:
    if roster.infantry is None:
        return
    company = army.companies.get(roster.company)
    infantry = army.companies.get(roster.infantry.company)
    if company and not company.armoured:
        yield _no(("infantry",), "infantry", "Only a tank company names infantry to go with it.")
    elif infantry and infantry.armoured:
        yield _no(("infantry",), "infantry", f"A {infantry.name} is not infantry.")
    else:
        yield from _to_company(("infantry",), roster.infantry, army)


def _to_support(
    at: Path, entry: SupportEntry, parent: Company, army: ArmyList, armoury: Armoury
) -> Objections:
    support = army.support.get(entry.unit)
    if support is None:
        yield _unknown(at, "support unit", entry.unit, army.support)
        return
    offer = offer_for(entry, parent, army)
    if offer is None:
        yield _not_on_offer(at, entry, parent, support)
    else:
        types = army.types_in(offer)
        yield from _to_type((*at, "type"), entry, types, f"{support.name} ({offer.source})")
        chosen = entry.type or next(iter(types), "")
        yield from _to_position((*at, "on_table"), entry, support, armoury.types.get(chosen))
    levels = army.levels_for(support, parent)
    yield from _to_level((*at, "commander"), entry.commander, levels, support.name)
    yield from _to_strength(at, entry, support, army)


def _not_on_offer(at: Path, entry: SupportEntry, parent: Company, support: Support) -> Objection:
    sources = [offer.source for offer in parent.support if offer.unit == entry.unit]
    if sources:
        message = f"A {parent.name} gets its {support.name} from {_either(sources)}"
        return _no((*at, "from"), "support", f"{message}, not '{shortened(entry.source or '')}'.")
    if parent.armoured:
        allowed = _either(offer.unit for offer in parent.support)
        message = f"Tanks without infantry may call only on {allowed}, not {entry.unit}."
        return _no(at, "independent-tanks", message)
    return _no(at, "support", f"A {parent.name} may not call on {entry.unit}.")


def _to_type(at: Path, entry: SupportEntry, types: Sequence[str], name: str) -> Objections:
    if entry.type is None and len(types) > 1:
        yield _no(at, "support-type", f"Say which type the {name} has: {_either(types)}.")
    elif entry.type is not None and entry.type not in types:
        allowed = f"may have {_either(types)}" if types else "has no choice of type"
        yield _no(at, "support-type", f"The {name} {allowed}, not '{shortened(entry.type)}'.")


def _to_position(
    at: Path, entry: SupportEntry, support: Support, profile: Profile | None
) -> Objections:
    stays_off = bool(support.guns) or support.role == "air"
    if entry.on_table and stays_off and not (profile and profile.men):
        yield _no(at, "on-table", f"The {support.name} stays off the table.")
    is_guided = profile and profile.anti_tank and profile.anti_tank.guided
    if entry.on_table is False and not stays_off and not is_guided:
        yield _no(at, "on-table", f"This {support.name} can't fire from off the table.")


def _to_strength(at: Path, entry: SupportEntry, support: Support, army: ArmyList) -> Objections:
    if entry.guns is not None and not support.guns:
        yield _no((*at, "guns"), "battery", f"The {support.name} is not a battery.")
    elif entry.guns is not None and not 1 <= entry.guns <= support.guns:
        message = f"A battery has from 1 to {support.guns} guns, not {entry.guns}."
        yield _no((*at, "guns"), "battery", message)
    company = army.companies.get(support.company or "")
    vehicles = army.vehicles_for(company) if company else support.vehicles
    if entry.vehicles not in (None, vehicles):
        message = f"The {support.name} has {vehicles or 'no'} vehicles, not {entry.vehicles}."
        yield _no((*at, "vehicles"), "vehicle-count", message)


def _to_level(at: Path, level: int | None, levels: Sequence[int], name: str) -> Objections:
    if level is None or level in levels:
        return
    allowed = _either(map(numeral, levels))
    message = f"The {name}'s Big Man is Level {allowed}, not {numeral(level)}."
    yield _no(at, "big-man-level", message if levels else f"The {name} has no Big Man.")


def _to_both(entries: Sequence[SupportEntry], parent: Company, army: ArmyList) -> Objections:
    offers = [offer_for(entry, parent, army) for entry in entries]
    taken = {(o.source, o.unit): index for index, o in enumerate(offers) if o}
    for rule in army.either_or:
        if all((rule.source, unit) in taken for unit in rule.units):
            one, other = (army.support[unit].name for unit in rule.units)
            message = f"Field the {rule.source}'s {one} or its {other}, not both."
            for offer in parent.support:
                if offer.unit in rule.units and offer.source != rule.source:
                    message += f" You may take {offer.unit} with 'from: {offer.source}'."
            later = max(taken[rule.source, unit] for unit in rule.units)
            yield _no(("support", later), "either-or", message)


def _to_cards(roster: Roster, army: ArmyList) -> Objections:
    presence = {str(card): when for card, when in army.cards.items()}
    for index, card in enumerate(roster.leave_out):
        if card not in presence:
            yield _unknown(("leave_out", index), "special card", card, presence)
        elif presence[card] == "always":
            yield _no(("leave_out", index), "cards", f"The {card} card is always present.")


def _either(names: Iterable[str]) -> str:
    *most, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(most)} or {last}" if most else last


def _unknown(at: Path, what: str, given: str, known: Iterable[str]) -> Objection:
    message = f"The list has no {what} '{shortened(given)}'. {suggestion(given, known)}"
    return _no(at, "army-list", message)


def _no(at: Path, rule: str, message: str) -> Objection:
    return Objection(path=at, rule=rule, message=message)
