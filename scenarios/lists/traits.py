"""What becomes of a column or a property that is none of a thing's own keys."""

import re
from collections.abc import Iterator

from scenarios.formats.names import KEPT_BACK, THE_UMPIRE, id_from, is_latin
from scenarios.formats.nodes import Node
from scenarios.formats.shorthand import cards_of

_SECRET = re.compile(r"^(secret|hidden|confidential)_|_(secret|hidden|confidential)$")
_FOR_THE_UMPIRE = re.compile(
    rf"(^|_)({THE_UMPIRE})s?(_|$)"
    r"|^(private|controls?)_(notes?|comments?|remarks?|only)$"
    rf"|_({KEPT_BACK}|control_only)$|(notes?|comments?)_control$"
)
_NOTES = re.compile(r"(^|_)(notes?|comments?|remarks?)(_|$)")


def trait_named(header: str) -> tuple[str, str]:
    """`Air defence` goes among the traits. `Secret strength` and `Umpire's notes` are secrets."""
    trait = (id_from(header) if is_latin(header) else "").replace("-", "_") or header
    if (openly := _SECRET.sub("", trait)) != trait:
        return "secrets", openly
    is_secret = _FOR_THE_UMPIRE.search(trait) or trait in ("secret", "secrets")
    return "secrets" if is_secret else "traits", trait


def trait_path(header: str) -> list[str]:
    """`tracks.tension` is within a trait, but `No. of tanks` is one name."""
    first, *steps = re.split(r"(?<=\w)\.(?=\w)", header, maxsplit=4)
    holder, trait = trait_named(first)
    within = [id_from(step) or step for step in steps]
    is_spelt_out = within and trait in ("secrets", "traits")
    return [trait, *within] if is_spelt_out else [holder, trait, *within]


def is_a_note(header: str) -> bool:
    return bool(_NOTES.search(id_from(header).replace("-", "_")))


def brief_the_umpire(scenario: Node) -> None:
    """Cards and maps are public, so what a sheet keeps secret about them joins `umpire_notes`."""
    if asides := list(_asides(scenario)):
        notes = scenario["umpire_notes"]
        text = "\n\n".join(filter(None, (notes.text.rstrip(), "\n".join(asides))))
        scenario.members["umpire_notes"] = notes.like(text)


def _asides(scenario: Node) -> Iterator[str]:
    board = scenario["map"]
    things = [*cards_of(scenario), *board["places"].items, *board["features"].items]
    for key, holders in (
        ("secrets", things),
        ("asides", [*scenario["seats"].items, *scenario["tracks"].items]),
    ):
        for thing in (each for each in holders if each[key].spot and each[key].members):
            for trait, said in thing.members.pop(key).members.items():
                yield f"{thing['name'].text}, {said.header or trait}: {said.text or said.data}"
