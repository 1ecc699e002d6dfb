"""Putting a scenario together from its files: `include`, `extends`, lists and the map's picture.

The readers of spreadsheets, GeoJSON and pictures are slow to import, so they wait until needed.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from domain.errors import Malformed, NotFound, Refusal, shortened, suggestion
from scenarios.formats.files import File
from scenarios.formats.nodes import Faulty, Finding, Node
from scenarios.formats.shorthand import borrow_ids, give_all_ids, give_ids, spell_out_names
from scenarios.lists.card_sheets import read_effects
from scenarios.lists.traits import brief_the_umpire
from scenarios.loading.enclosures import (
    attach,
    attachments_of,
    read_text_from_its_file,
    texts_in_files,
)
from scenarios.loading.folders import Folder, Source, on_disk

if TYPE_CHECKING:
    from scenarios.maps.atlas import Atlas

MAX_FILES = 100
MAX_TOTAL_BYTES = 50_000_000
MAX_ANCESTORS = 10

FILE_KEYS = ("file", "sheet", "columns", "ignore")


@dataclass
class Assembly:
    """`shipped` are the scenarios that may be extended by id."""

    shipped: Mapping[str, Path]
    findings: list[Finding] = field(default_factory=list)
    doubts: list[Finding] = field(default_factory=list)
    is_whole: bool = True
    """False once a file could not be read, when references to it would be false alarms."""

    _sizes: list[int] = field(default_factory=list)
    _seats: list[str] = field(default_factory=list)
    _attached: dict[str, str] = field(default_factory=dict)
    _atlas: "Atlas | None" = None

    def read(self, source: Source) -> Node:
        scenario = self._read(source, 0)
        if self.is_whole:
            read_effects(scenario, self.findings, self.doubts)
        if "region" in scenario["map"].members:
            self._draw_region(scenario["map"])
        self._place_by_degrees(scenario)
        brief_the_umpire(scenario)
        if given := scenario.members.pop("files", None):
            self.findings.append(given.finding("Name each file under 'attachments' instead."))
        digests = (each["sha256"].text for each in attachments_of(scenario))
        if files := {each: self._attached[each] for each in digests if each in self._attached}:
            scenario.members["files"] = scenario.like(files)
        return scenario

    def _read(self, source: Source, descendants: int) -> Node:
        scenario = _keys_of(self._counted(source.file))
        scenario.members.pop("$schema", None)
        for name in _one_or_many(scenario.members.pop("include", None)):
            with self._noting_failure(name):
                self._include(scenario, _keys_of(self._file(name, source.folder)))
        extended = scenario.members.pop("extends", None)
        base = self._base(extended, source.folder, descendants) if extended else None
        self._read_picture(scenario["map"], source.folder)
        self._read_list(scenario, "seats", source.folder)
        self._seats += (
            seat.text or seat[key].text
            for seat in scenario["seats"].items
            for key in ("id", "name")
        )
        for section in ("pieces", "tracks", "decks", "injects"):
            self._read_list(scenario, section, source.folder)
        for deck in scenario["decks"].items:
            self._read_list(deck, "cards", source.folder)
        self._read_list(scenario["map"], "places", source.folder)
        self._read_enclosures(scenario, source.folder)
        spell_out_names(scenario)
        if base is None:
            give_all_ids(scenario)
            return scenario
        inherited = _things_in(base)
        for path in _one_or_many(scenario.members.pop("without", None)):
            if hint := _drop(base, path.text):
                message = f"There is no '{shortened(path.text)}' to do without. {hint}"
                self.findings.append(path.finding(message))
        borrow_ids(scenario, base)
        give_all_ids(scenario)
        _leave_to_people(base, inherited - _things_in(base) - _things_in(scenario))
        return _overlaid(base, scenario)

    def _base(self, name: Node, folder: Folder, descendants: int) -> Node:
        if descendants == MAX_ANCESTORS:
            raise name.refusal(f"Scenarios extend each other in a circle, or {descendants} deep.")
        try:
            shipped = self.shipped.get(name.text)
            base = on_disk(shipped) if shipped else folder.scenario(name.text or "?")
        except NotFound as missing:
            raise name.refusal(f"{missing} {suggestion(name.text, self.shipped)}") from None
        return self._read(base, descendants + 1)

    def _include(self, whole: Node, part: Node) -> None:
        """Keys merge at any depth, but never clash."""
        for key, node in part.members.items():
            given = whole.members.setdefault(key, node)
            if given is not node and isinstance(given.value, dict) and isinstance(node.value, dict):
                self._include(given, node)
            elif given is not node:
                message = f"{given.file} already gives '{shortened(key)}', on line {given.line}."
                self.findings.append(node.finding(message))

    def _read_picture(self, board: Node, folder: Folder) -> None:
        if not (name := board["picture"]).text:
            return
        from scenarios.formats.pictures import read_embedded_picture, read_picture

        del board.members["picture"]
        board.members.setdefault("kind", name.like("hexes" if board["grid"].value else "zones"))
        with self._noting_failure(name, spoils=False):
            if name.text.startswith("data:"):
                uri, width, height = read_embedded_picture(name.text)
            else:
                uri, width, height = read_picture(self._file(name, folder))
            if type(wanted := board["width"].value) is int:
                width, height = wanted, max(height * wanted // width, 1)
            found = name.like({"picture": uri, "width": width, "height": height})
            board.members.update(found.members | board.members)

    def _read_enclosures(self, scenario: Node, folder: Folder) -> None:
        for name in attachments_of(scenario):
            with self._noting_failure(name, spoils=False):
                attach(name, self._file(name, folder), self._attached)
        for holder in (scenario, *scenario["seats"].items, *scenario["injects"].items):
            attached = holder["attachments"].items
            attached[:] = [each for each in attached if each["sha256"].text in self._attached]
        for name in texts_in_files(scenario):
            with self._noting_failure(name, spoils=False):
                self.doubts += read_text_from_its_file(name, partial(self._file, folder=folder))

    def _read_list(self, holder: Node, section: str, folder: Folder) -> None:
        """A list may be a file, or have files among its items. An item can amend a file's row."""
        given = holder[section]
        if given.text:
            given = given.like([{"file": given}])
        entries = [given] if "file" in given.members else given.items
        if not any("file" in entry.members for entry in entries):
            return
        rows: list[Node] = []
        for entry in (each for each in entries if "file" in each.members):
            with self._noting_failure(entry):
                rows += self._rows(entry, section, holder, folder)
        if section != "cards":  # Their ids must differ across decks, and are given later.
            give_ids(rows, section.removesuffix("s"))
        typed = [entry for entry in entries if "file" not in entry.members]
        holder.members[section] = replace(given, value=_by_id(rows, typed), written="")

    def _rows(self, entry: Node, section: str, holder: Node, folder: Folder) -> list[Node]:
        for key in entry.members:
            if key not in FILE_KEYS:
                raise entry.refusal(f"This key is not known. {suggestion(key, FILE_KEYS)}", [key])
        file = self._file(entry["file"], folder)
        sheet = entry["sheet"].text or None
        mapped = {key: header.text for key, header in entry["columns"].members.items()}
        ignored = [header.text for header in _one_or_many(entry["ignore"])]
        if section == "places" and file.name.lower().endswith("json"):
            return self._zones(file, mapped, ignored, holder)
        if file.name.lower().endswith((".yaml", ".yml")):
            raise Malformed("A list comes from CSV or .xlsx. Name a YAML file under 'include'.")
        from scenarios.lists.inject_sheets import InjectSheet
        from scenarios.lists.listings import Listing

        if section == "injects":
            return InjectSheet(file, self.findings).read(sheet, mapped, ignored)
        seats = list(filter(None, self._seats))
        listing = Listing(file, section, seats, self.findings, self.doubts)
        return listing.read(sheet, mapped, ignored)

    def _zones(
        self, file: File, mapped: Mapping[str, str], ignored: list[str], board: Node
    ) -> list[Node]:
        from scenarios.maps.geojson import GeoJson
        from scenarios.maps.zones import zones_of

        size = board["width"].value, board["height"].value
        is_sized = all(type(side) is int and side > 0 for side in size)
        zones = zones_of(GeoJson(file, mapped, ignored), size if is_sized else None)
        self._atlas = zones.atlas
        zones.atlas.give_size(board)
        if zones.scenery:
            board.members.setdefault("features", board.like([])).items[:0] = zones.scenery
        return zones.places

    def _draw_region(self, board: Node) -> None:
        from scenarios.maps.regions import draw_region

        if self._atlas:
            raise board["region"].refusal("Take the map from a region or from GeoJSON, not both.")
        self._atlas = draw_region(board)

    def _place_by_degrees(self, scenario: Node) -> None:
        things = (*scenario["map"]["places"].items, *scenario["pieces"].items)
        if self._atlas or any(thing["degrees"].spot and thing["degrees"].items for thing in things):
            from scenarios.maps.atlas import place_by_degrees

            place_by_degrees(scenario, self._atlas, self.findings, self.doubts)

    def _file(self, name: Node, folder: Folder) -> File:
        if not name.text:
            raise Malformed("Give a file's name.")
        return self._counted(folder.file(name.text))

    def _counted(self, file: File) -> File:
        self._sizes.append(len(file.data))
        if len(self._sizes) > MAX_FILES or sum(self._sizes) > MAX_TOTAL_BYTES:
            limits = f"{MAX_FILES} files, and {MAX_TOTAL_BYTES // 10**6} MB in all"
            raise Malformed(f"A scenario may read at most {limits}.")
        return file

    @contextmanager
    def _noting_failure(self, naming: Node, spoils: bool = True) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            placed = refusal if isinstance(refusal, Faulty) else naming.refusal(str(refusal))
            self.findings += placed.findings
            self.is_whole &= not spoils


def _keys_of(file: File) -> Node:
    root = file.yaml()
    if not isinstance(root.value, dict):
        raise root.refusal(
            "This is not a scenario: it should hold keys such as 'name' and 'seats'."
        )
    return root


def _one_or_many(given: Node | None) -> list[Node]:
    if given is None or given.value is None:
        return []
    return given.items if isinstance(given.value, list) else [given]


def _overlaid(base: Node, changes: Node) -> Node:
    """Keys merge at any depth, and so do lists of things with ids. Anything else is replaced."""
    if isinstance(base.value, dict) and isinstance(changes.value, dict):
        changed = {key: _overlaid(base[key], node) for key, node in changes.members.items()}
        return replace(changes, value=base.members | changed)
    if changes.items and all(item["id"].text for item in (*base.items, *changes.items)):
        return replace(changes, value=_by_id(base.items, changes.items))
    return changes


def _by_id(base: list[Node], changes: list[Node]) -> list[Node]:
    """Each change amends the item with its id, once, or else is added."""
    merged = list(base)
    places = {item["id"].text: index for index, item in enumerate(base) if item["id"].text}
    for change in changes:
        if (index := places.pop(change["id"].text, None)) is None:
            merged.append(change)
        else:
            merged[index] = _overlaid(merged[index], change)
    return merged


def _things_in(scenario: Node) -> set[tuple[str, str]]:
    lists = {
        "piece": scenario["pieces"],
        "track": scenario["tracks"],
        "place": scenario["map"]["places"],
    }
    return {(kind, each["id"].text) for kind, things in lists.items() for each in things.items}


def _leave_to_people(base: Node, gone: set[tuple[str, str]]) -> None:
    """An inherited objective whose test names something that has gone keeps only its words."""
    kinds = {"piece": "piece", "track": "track", "above": "track", "hold": "place", "at": "place"}
    for objectives in (seat["objectives"].items for seat in base["seats"].items):
        for index, aim in enumerate(objectives):
            named = (
                (kind, each.text)
                for key, kind in kinds.items()
                for each in aim[key].items or [aim[key]]
            )
            if not gone.isdisjoint(named):
                objectives[index] = aim["text"]


def _drop(holder: Node, path: str) -> str:
    """Take out `pieces.guard` or `rules.house`. If there is none, gives a suggestion."""
    named = holder.members or {item["id"].text: item for item in holder.items}
    if path in holder.members:
        del holder.members[path]
    elif path in named:
        holder.items.remove(named[path])
    elif step := next((name for name in named if path.startswith(f"{name}.")), None):
        return _drop(named[step], path.removeprefix(f"{step}."))
    else:
        return suggestion(path.partition(".")[0], named)
    return ""
