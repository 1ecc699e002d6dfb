"""Finding every problem in a scenario at once.

A model stops at faults of shape, and so never gets to dangling references. So each fault is noted
and set aside, and the scenario is read again, until nothing new turns up.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ValidationError

from domain.engine.commands.injects import MAX_INJECTS
from domain.errors import Malformed, NotFound, plainly, problems, suggestion
from domain.rulesets import latest_ruleset
from domain.scenario import Problem, Scenario
from scenarios.formats.cells import Cell
from scenarios.formats.names import id_from
from scenarios.formats.nodes import Finding, Location, Node
from scenarios.formats.shorthand import cards_of
from scenarios.lists.card_sheets import keep_unread_column

MOST_PROBLEMS = 200
MAX_ITEMS = {"seats": 100, "pieces": 5_000, "tracks": 1_000, "places": 5_000, "cards": 5_000}
MAX_ITEMS["injects"] = MAX_INJECTS
MAX_HEXES = 20_000

_MOST_READINGS = 12
_MOST_READ_AT_ONCE = 100_000  # Each spare column of a card sheet is one for every card.
_UNKNOWN_KEY, _MISSING, _NOT_A_LIST, _NOT_AN_OBJECT = (
    plainly(kind, "") for kind in ("extra_forbidden", "missing", "tuple_type", "model_type")
)
_FILE_KEYS: dict[Location, tuple[str, ...]] = {
    (): ("include", "extends", "without"),
    ("map",): ("links",),
}


class _Reading(NamedTuple):
    scenario: Scenario | None
    misshapen: list[Problem]
    others: list[Problem]


def examine(root: Node, is_whole: bool = True) -> tuple[Scenario | None, list[Finding]]:
    """With findings, the scenario is patched or None. References count only if it `is_whole`."""
    if oversized := list(_oversized(root)):
        return None, oversized
    findings: list[Finding] = []
    tries: Counter[Location] = Counter()
    reading = _Reading(None, [], [])
    for _ in range(_MOST_READINGS):
        reading = _read(root.data, is_patched=bool(tries) or not is_whole)
        if sum(_take_as_meant(root, *problem) for problem in reading.misshapen + reading.others):
            continue
        # Misspelt keys go first: once one is put right, it is no longer missing.
        misspelt = [problem for problem in reading.misshapen if problem[1] == _UNKNOWN_KEY]
        faults = misspelt or _innermost(reading.misshapen)
        findings += _explained(root, faults, tries)
        if not sum(_set_aside(root, *fault, tries) for fault in faults):
            break
    findings += _explained(root, reading.others if is_whole else [], tries)
    if not findings and reading.scenario is None:
        findings = _explained(root, reading.misshapen, ())
    return reading.scenario, findings


def _oversized(root: Node) -> Iterator[Finding]:
    """Before any model reads it, so that the refusal is quick."""
    lists = {section: root[section].items for section in ("seats", "pieces", "tracks", "injects")}
    lists |= {"places": root["map"]["places"].items, "cards": cards_of(root)}
    for section, items in lists.items():
        if len(items) > (most := MAX_ITEMS[section]):
            yield items[most].finding(f"A scenario may have at most {most:,} {section}.")
    grid = root["map"]["grid"]
    marks = Counter("".join(row.text for row in grid["rows"].items))
    if sum(marks[mark] for mark in grid["legend"].members) > MAX_HEXES:
        yield grid.finding(f"A map may have at most {MAX_HEXES:,} hexes.")


def _read(data: dict[str, Any], is_patched: bool) -> _Reading:
    try:
        scenario = Scenario.model_validate(data)
    except ValidationError as error:
        return _Reading(None, problems(error), [])
    found = list(islice(scenario.problems(), MOST_PROBLEMS))
    try:
        ruleset = latest_ruleset(scenario.ruleset)
        rules = ruleset.rules.model_validate(scenario.rules)
    except NotFound as refusal:
        return _Reading(scenario, [], [(("ruleset",), refusal.message), *found])
    except ValidationError as error:
        return _Reading(scenario, [(("rules", *at), why) for at, why in problems(error)], found)
    is_known_to_be_wrong = bool(found) or is_patched
    try:
        found.extend(islice(ruleset.check(scenario, rules), _MOST_READ_AT_ONCE))
    except Exception:
        if not is_known_to_be_wrong:  # A ruleset may trip over what has already been found.
            raise
    return _Reading(scenario, [], found)


def _take_as_meant(root: Node, location: Location, message: str) -> bool:
    """Put right, without a word, what could only have meant one thing."""
    if message == _UNKNOWN_KEY:
        return keep_unread_column(root, location)
    node = root.at(location)
    if node is None or isinstance(node.value, dict | list):
        return False
    if node.value is None and not (node.text and "valid string" in message):
        return root.trail(location)[-2].members.pop(str(location[-1]), None) is not None
    meant = _meaning(node, message)
    if meant is None or (meant == node.value and type(meant) is type(node.value)):
        return False
    node.value = meant
    return True


def _meaning(node: Node, message: str) -> Any:
    cell = Cell(node.text)
    with suppress(Malformed):
        if "valid string" in message:
            return node.text
        if "valid integer" in message:
            return Cell(node.text.removesuffix("%").strip()).whole()
        if message == _NOT_A_LIST and "," not in node.text:
            return [node.copy()]
        if message.startswith("Input should be '") and f"'{id_from(node.text)}'" in message:
            return id_from(node.text)
        if message.startswith("Give a date") and ":" in node.text:
            return cell.moment().isoformat(" ", "minutes")
    return None


def _innermost(faults: list[Problem]) -> list[Problem]:
    """A list whose only item is wrong is also called too short, which helps nobody."""
    holders = {location[:depth] for location, _ in faults for depth in range(len(location))}
    return [fault for fault in faults if fault[0] not in holders]


def _explained(root: Node, faults: list[Problem], set_aside: Iterable[Location]) -> list[Finding]:
    known = set(set_aside)
    fresh = (
        (location, message)
        for location, message in faults
        if not any(location[: depth + 1] in known for depth in range(len(location)))
    )
    return [
        root.finding(f"{message} {_advice(root, location, message)}".strip(), location)
        for location, message in islice(fresh, MOST_PROBLEMS)
    ]


def _advice(root: Node, location: Location, message: str) -> str:
    node = root.at(location) or root.like(None)
    if message == _UNKNOWN_KEY:
        keys = _keys_beside(root, location)
        if node.spot:
            return "Rename the column, or list it under 'ignore'."
        if node.value is None and not _spelt_right(location, keys):
            return "If it is the rest of some text with a comma in it, put that text in quotes."
        return suggestion(str(location[-1]).lower(), keys) if keys else ""
    if message.startswith("An id is") and id_from(node.text):
        return f"Try '{id_from(node.text)}'."
    if message.startswith("String should match pattern '^#"):
        return 'Write a colour in quotes, as "#2456a6".'
    if message.startswith("Give a date") and node.text:
        try:
            Cell(node.text).moment()
        except Malformed as doubt:
            return doubt.message
    if "valid string" in message and node.members:
        return "Put quotes round text that holds a colon."
    return "Write it as [one, two]." if message == _NOT_A_LIST else ""


def _set_aside(root: Node, location: Location, message: str, tries: Counter[Location]) -> bool:
    """Take the fault out, or put a stand-in there. Says whether that could be done."""
    if location and isinstance(location[-1], int) and message != _NOT_AN_OBJECT:
        location = location[:-1]
    holder, node = root.at(location[:-1]), root.at(location)
    if not location or holder is None:
        return False
    key = str(location[-1])
    tries[location] += 1
    if message == _UNKNOWN_KEY:
        meant = _spelt_right(location, _keys_beside(root, location))
        misplaced = holder.members.pop(key)
        if meant and meant not in _FILE_KEYS.get(location[:-1], ()):
            holder.members.setdefault(meant, misplaced)
        return True
    if node and message == _NOT_AN_OBJECT:
        node.value = {}
    elif tries[location] > 4 or (node and (node.members or any(i.members for i in node.items))):
        return False
    elif node and message.startswith("An id is") and id_from(node.text):
        node.value = id_from(node.text)
    elif node and tries[location] == 1:
        holder.members.pop(key, None)
    else:
        stand_in = 1 if node else "-".join(id_from(str(step)) for step in location)[-60:].strip("-")
        holder.members[key] = holder.like(stand_in)
    return True


def _spelt_right(location: Location, keys: list[str]) -> str | None:
    return next(iter(get_close_matches(str(location[-1]).lower()[:80], keys, n=1)), None)


def _keys_beside(root: Node, location: Location) -> list[str]:
    """The keys that the model knows, where this one stands."""
    kind: Any = Scenario
    steps = location[:-1]
    if steps[:1] == ("rules",):
        kind, steps = latest_ruleset(root["ruleset"].text).rules, steps[1:]
    for step in steps:
        kind = _bare(kind)
        if keys := _fields_of(kind):
            kind = keys.get(str(step))
        else:
            kind = next((each for each in reversed(get_args(kind)) if each is not ...), None)
    known = (key for key in _fields_of(_bare(kind)) if key != "files")
    return [*known, *_FILE_KEYS.get(location[:-1], ())]


def _fields_of(kind: Any) -> dict[str, Any]:
    if get_origin(kind) or not isinstance(kind, type) or not issubclass(kind, BaseModel):
        return {}
    return {field.alias or name: field.annotation for name, field in kind.model_fields.items()}


def _bare(kind: Any) -> Any:
    """`Thing | None` is a `Thing`."""
    return get_args(kind)[0] if type(None) in get_args(kind) else kind
