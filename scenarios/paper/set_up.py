"""The scenario that a paper log is played in, and finding the log's teams and tracks in it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any, TypeVar

import orjson

from domain.errors import Malformed, Refusal, shortened, suggestion
from domain.mechanics.arguing.tokens import STANDING_MODIFIER
from domain.scenario import Scenario, Seat, TrackSetUp
from domain.seats import UMPIRE
from scenarios.formats.cells import Cell
from scenarios.formats.files import File
from scenarios.formats.names import simplified
from scenarios.formats.nodes import listed
from scenarios.loading.folders import uploaded
from scenarios.loading.loader import examine_source
from scenarios.paper.logs import PaperLog

Named = TypeVar("Named", Seat, TrackSetUp)

_THE_UMPIRE = re.compile(
    r"(the)?(umpires?|white(cell|team)|control(cell|team)?|excon|facilitator|adjudicator|referee"
    r"|gm|injects?)"
)
_FROM_PAPER = (
    "This game was played on paper, and read in from its log. Its dice are as the scribe wrote"
    " them. Where the log gives a modifier, it is one sum. Elsewhere each pro and con counts one."
)


def scenario_for(log: PaperLog, given: Scenario | None) -> Scenario:
    """Its actors, map, pieces and tracks, with nothing that would act of its own accord."""
    scenario = given or _implied_by(log)
    acting = _acting_seats(log, scenario)
    data = scenario.as_data()
    for seat in data["seats"]:
        seat.pop("secrets", None)
        if seat["id"] in acting:
            seat.pop("optional", None)
    rules: dict[str, Any] = {"order": "free", "results_of_failures": True}
    rules["turns"] = log.entries[-1].turn
    if bands := scenario.rules.get("house", {}).get("bands"):
        rules["house"] = {"bands": bands}
    data |= {"turn_names": log.turn_names} if log.turn_names else {}
    data |= {"ruleset": "matrix", "rules": rules, "decks": [], "secrets": {}}
    data["pieces"] = [each for each in data.get("pieces", ()) if each["kind"] != STANDING_MODIFIER]
    paper = {"id": "from-paper", "text": _FROM_PAPER}
    data["assumptions"] = [paper, *data.get("assumptions", ())]
    return Scenario.model_validate(data)


def seat_of(actor: Cell, scenario: Scenario) -> str:
    """A team that is called Control is not the umpire."""
    is_a_team = any(_key(seat.name) == _key(actor.text) for seat in scenario.seats)
    return UMPIRE if _is_the_umpire(actor) and not is_a_team else find(actor, scenario.seats).id


def find(cell: Cell, things: Sequence[Named]) -> Named:
    for plainly in (simplified, _key):
        for attribute in ("id", "name"):
            for thing in things:
                if plainly(getattr(thing, attribute)) == plainly(cell.text):
                    return thing
    hint = suggestion(cell.text, (thing.name for thing in things))
    raise cell.refusal(f"The scenario has no '{shortened(cell.text)}'. {hint}")


def _acting_seats(log: PaperLog, scenario: Scenario) -> set[str]:
    """Every team and track that the scenario lacks is named at once."""
    acting, faults = set(), []
    for entry in log.entries:
        try:
            acting.add(seat_of(entry.row["actor"], scenario))
            for change in entry.changes:
                find(change.track, scenario.tracks)
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Malformed(listed(faults))
    return acting


def _implied_by(log: PaperLog) -> Scenario:
    """The actors and tracks that the log names. Each track starts at 0."""
    actors = [entry.row["actor"] for entry in log.entries if not _is_the_umpire(entry.row["actor"])]
    if not actors:
        raise Malformed(f"{log.name} has only the umpire's rows, and names no team.")
    tracks = (change.track for entry in log.entries for change in entry.changes)
    written = {"name": shortened(PurePath(log.name).stem, 150), "ruleset": "matrix"}
    named = {"seats": _each_once(actors), "tracks": _each_once(tracks)}
    return examine_source(uploaded([File(log.name, orjson.dumps(written | named))])).playable()


def _each_once(cells: Iterable[Cell]) -> list[dict[str, str]]:
    names: dict[str, str] = {}
    for cell in cells:
        names.setdefault(_key(cell.text), cell.text)
    return [{"name": name} for name in names.values()]


def _key(name: str) -> str:
    """`Blue team` is Blue."""
    return simplified(re.sub(r"(?i)^team | (team|cell)$", "", name))


def _is_the_umpire(actor: Cell) -> bool:
    return bool(_THE_UMPIRE.fullmatch(simplified(actor.text)))
