"""The roster sheet: a force's order of battle, with the figures that its player needs."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from domain.engine.forces import FormationSheet, RosterSheet, UnitLine
from domain.rulesets.miniatures.armoury import AntiTank, Indirect
from domain.rulesets.miniatures.army_list import numeral
from domain.rulesets.miniatures.force import Element, Force, Formation, build_force, has_own_card
from domain.rulesets.miniatures.options import Options


def roster_sheet(rules: Options, roster: Any) -> RosterSheet:
    force = build_force(rules, roster)
    if not isinstance(force, Force):
        return RosterSheet(legal=False, problems=tuple(force))
    return RosterSheet(
        legal=True,
        name=force.name,
        summary=force.summary,
        formations=tuple(_formation(formation, force, rules) for formation in force.formations),
        totals=_totals(force.elements),
        cards=tuple(_cards(force)),
    )


def _cards(force: Force) -> Iterator[str]:
    for formation in force.formations:
        yield f"{force.army.prefix} {formation.name}"
        yield from (each.name for each in formation.elements if has_own_card(each.profile))
    for card in force.special_cards:
        yield f"{force.army.prefix} {card.replace('-', ' ').title()}"


def _totals(elements: list[Element]) -> dict[str, int]:
    troops = [each for each in elements if not each.level and not each.off_table]
    return {
        "Big Men": sum(bool(each.level) for each in elements),
        "men in squads and teams": sum(each.profile.men for each in troops),
        "vehicles": sum(each.profile.is_vehicle for each in elements),
        "guns off the table": sum(each.guns or 0 for each in elements),
    }


def _formation(formation: Formation, force: Force, rules: Options) -> FormationSheet:
    lines = []
    for _, group in groupby(formation.elements, lambda element: element.type):
        first, *others = group
        figures = _figures(first)
        line = UnitLine(
            count=first.guns or 1 + len(others),
            name=first.profile.name,
            kind=first.profile.kind,
            figures={name: value for name, value in figures.items() if value is not None},
            notes="; ".join(_notes(first, force, rules)),
        )
        lines.append(line)
    return FormationSheet(
        id=formation.id, name=formation.name, source=formation.source, units=tuple(lines)
    )


def _figures(element: Element) -> dict[str, Any]:
    profile, weapon = element.profile, element.profile.anti_tank
    return {
        "type": element.type,
        "level": element.level,
        "men": profile.men or None,
        "actions": profile.actions_with(profile.men),
        "armour": profile.armour,
        "speed": profile.speed if profile.is_vehicle else None,
        "strike": weapon.strike_at(weapon.min_range) if weapon else None,
        "off_table": element.off_table or None,
    }


def _notes(element: Element, force: Force, rules: Options) -> Iterator[str]:
    profile = element.profile
    if element.off_table:
        yield "off the table"
    if element.observer:
        yield f"observed by {next(e.name for e in force.elements if e.id == element.observer)}"
    if element.level:
        yield f"Level {numeral(element.level)}"
    elif profile.is_vehicle:
        yield f"armour {profile.armour}, {profile.speed}, morale {profile.crew_morale}"
    elif profile.men and not element.off_table:
        yield f"{profile.men} men, {profile.actions_with(profile.men)} actions"
    if profile.small_arms:
        yield rules.armoury.small_arms[profile.small_arms].name
    if profile.anti_tank:
        yield _anti_tank(profile.anti_tank, element.off_table)
    if profile.indirect and not element.off_table:
        yield _indirect(profile.indirect)


def _anti_tank(weapon: AntiTank, is_off_table: bool) -> str:
    strikes = "/".join(dict.fromkeys(str(band.strike) for band in weapon.by_range))
    most = weapon.by_range[-1].up_to if weapon.by_range else None
    reach = "" if is_off_table else _reach(weapon.min_range, most)
    return ", ".join(filter(None, (f"{weapon.name} strike {strikes or weapon.strike}", reach)))


def _indirect(weapon: Indirect) -> str:
    notes = (
        _reach(weapon.min_range, weapon.max_range),
        weapon.rounds and f"{weapon.rounds} rounds",
        weapon.smoke_turns and f"{weapon.smoke_turns} turns of smoke",
    )
    return ", ".join(note for note in notes if note)


def _reach(least: int, most: int | None) -> str:
    if least and most:
        return f'{least}" to {most}"'
    if least:
        return f'from {least}"'
    return f'up to {most}"' if most else ""
