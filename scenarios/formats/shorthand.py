"""What an author may leave out or write loosely, filled in before a scenario is checked."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, sqrt

from domain.errors import shortened, suggestion
from domain.seats import ALL
from scenarios.formats.names import id_from, simplified
from scenarios.formats.nodes import Finding, Node

# Each can carry white lettering.
COLOURS = ("#2456a6", "#b3261e", "#2e7d32", "#a35c00", "#6a3fa0", "#00727a", "#a8326e", "#55595f")

_NAMED = ("seats", "pieces", "tracks", "decks", "channels", "forms", "tables")


def cards_of(scenario: Node) -> list[Node]:
    return [card for deck in scenario["decks"].items for card in deck["cards"].items]


def give_ids(items: list[Node], fallback: str) -> None:
    """An item without an id gets one from its name or subject, or else its kind."""
    used = {item["id"].text for item in items}
    numbers: Counter[str] = Counter()
    for item in items:
        if isinstance(item.value, dict) and item["id"].value is None:
            names = (id_from(item[key].text) for key in ("name", "subject", "kind"))
            stem = next(filter(None, names), fallback)
            chosen = stem
            while chosen in used:
                numbers[stem] += 1
                chosen = f"{stem}-{numbers[stem] + 1}"
            used.add(chosen)
            item.members["id"] = item.like(chosen)


def spell_out_names(scenario: Node) -> None:
    """`seats: [Red, Blue]` gives only their names."""
    for item in (*scenario["seats"].items, *scenario["tracks"].items):
        if item.text:
            item.value, item.written = {"name": item.like(item.text)}, ""


def borrow_ids(scenario: Node, base: Node) -> None:
    """An item with no id, and the name of one in the scenario that it extends, is that one."""
    lists = [(scenario[each], base[each]) for each in _NAMED]
    for own, theirs in (*lists, (scenario["map"]["places"], base["map"]["places"])):
        index = Index(theirs.items)
        for item in own.items:
            index.resolve(meant := item.like(item["name"].text))
            if item.members and item["id"].value is None and meant.text in index.by_id:
                item.members["id"] = meant


def give_all_ids(scenario: Node) -> None:
    if scenario["id"].value is None and scenario["name"].text:
        give_ids([scenario], "scenario")
    for section in (*_NAMED, "injects"):
        give_ids(scenario[section].items, section.removesuffix("s"))
    for form in scenario["forms"].items:
        _give_fields_ids(form)
    give_ids(scenario["map"]["places"].items, "place")
    give_ids(cards_of(scenario), "card")


def _give_fields_ids(holder: Node) -> None:
    give_ids(holder["fields"].items, "field")
    for field in holder["fields"].items:
        _give_fields_ids(field)


def fill_in(scenario: Node) -> Iterator[Finding]:
    if ruleset := id_from(scenario["ruleset"].text):
        scenario["ruleset"].value = ruleset
    _colour_seats(scenario["seats"].items)
    board = scenario["map"]
    _describe_map(board)
    seats, places = Index(scenario["seats"].items), Index(board["places"].items)
    for thing in (*scenario["pieces"].items, *scenario["tracks"].items):
        seats.resolve_to_an_id(thing["owner"])
        _resolve_seats(thing["seen_by"], seats)
        places.resolve(thing["place"])
        _pad_hex(thing["place"], board)
    for place in board["places"].items:
        _pad_hex(place["id"], board)
        for neighbour in place["adjacent"].items:
            places.resolve_to_an_id(neighbour)
    forms = Index(scenario["forms"].items)
    for channel in scenario["channels"].items:
        _resolve_seats(channel["seats"], seats)
        forms.resolve_to_an_id(channel["form"])
    forms.resolve(scenario["rules"]["sheet"])
    for situation in scenario["secrets"]["situations"].items:
        _resolve_keys(situation["cells"], seats)
    _resolve_keys(coalitions := scenario["rules"]["coalitions"], seats)
    for partners in coalitions.members.values():
        _resolve_seats(partners, seats)
    yield from _link(board, places)


def _resolve_keys(named: Node, seats: "Index") -> None:
    if named.members:
        named.value = {seats.find(name) or name: node for name, node in named.members.items()}


def _resolve_seats(named: Node, seats: "Index") -> None:
    if named.text and named.text != ALL:
        named.value, named.written = [named.like(named.text)], ""
    for seat in named.items:
        seats.resolve_to_an_id(seat)


class Index:
    """Finds a seat, a place or the like by its id or its name, in any letter case."""

    def __init__(self, items: list[Node]) -> None:
        self.by_id = {item["id"].text: item for item in items}
        self._meanings: dict[str, set[str]] = {}
        for key in ("name", "id"):
            meanings: dict[str, set[str]] = {}
            for item in items:
                meanings.setdefault(simplified(item[key].text), set()).add(item["id"].text)
            self._meanings |= meanings

    def find(self, name: str) -> str | None:
        if name and name in self.by_id:
            return name
        meant = self._meanings.get(simplified(name), set())
        return next(iter(meant)) if simplified(name) and len(meant) == 1 else None

    def resolve(self, reference: Node) -> None:
        if reference.text not in self.by_id and (meant := self.find(reference.text)):
            reference.value = meant

    def resolve_to_an_id(self, reference: Node) -> None:
        """Then a name that is nobody's is reported as unknown, and not as a badly formed id."""
        self.resolve(reference)
        if reference.text not in self.by_id and id_from(reference.text):
            reference.value = id_from(reference.text)


def _colour_seats(seats: list[Node]) -> None:
    chosen = {seat["colour"].text.lower() for seat in seats}
    spare = (colour for colour in COLOURS if colour not in chosen)
    for seat in seats:
        if seat["colour"].value is None and (colour := next(spare, None)):
            seat.members["colour"] = seat.like(colour)


def _describe_map(board: Node) -> None:
    """Its kind, and a grid's size, follow from what it holds."""
    given = {}
    if rows := board["grid"]["rows"].items:
        given["kind"] = board.like("hexes")
        if type(radius := board["grid"]["radius"].value) is int:
            columns = max(len(row.text) for row in rows)
            given["width"] = board.like(radius * (3 * columns + 2) // 2)
            given["height"] = board.like(ceil(radius * sqrt(3) * (len(rows) + 0.5)))
    elif board["picture"].value or any(place["at"].value for place in board["places"].items):
        given["kind"] = board.like("zones")
    board.members.update(given | board.members)


def _pad_hex(place: Node, board: Node) -> None:
    """A spreadsheet drops the zero from hex 0407."""
    rows = board["grid"]["rows"].items
    if rows and place.text.isdecimal():
        longest = max(len(rows), len(rows[0].text))
        place.value = place.text.zfill(2 * max(2, len(str(longest - 1))))


def _link(board: Node, places: Index) -> Iterator[Finding]:
    """`links` are routes: each place on one is adjacent to the next, both ways."""
    links = board.members.pop("links", board.like([]))
    for route in links.items or ([links] if links.value else []):
        if len(route.items) < 2:
            yield route.finding("Links are lists of places, as in [[dover, calais], [a, b, c]].")
        for stop in route.items:
            places.resolve(stop)
            if stop.text not in places.by_id:
                hint = suggestion(stop.text, places.by_id)
                yield stop.finding(f"There is no place '{shortened(stop.text)}' to link. {hint}")
        stops = [places.by_id[stop.text] for stop in route.items if stop.text in places.by_id]
        for one, other in (*pairwise(stops), *pairwise(stops[::-1])):
            adjacent = one.members.setdefault("adjacent", route.like([])).items
            if other["id"].text not in (each.text for each in adjacent):
                adjacent.append(route.like(other["id"].text))
