"""What a planner writes loosely about an inject: recipients, method, trigger and effects."""

import re
from collections.abc import Iterator

from domain.errors import Malformed, shortened, suggestion
from domain.exercise import USUAL_CHANNELS
from domain.seats import ALL
from scenarios.formats.cells import Cell, in_figures
from scenarios.formats.names import THE_UMPIRE, id_from, simplified
from scenarios.formats.nodes import Finding, Node
from scenarios.formats.shorthand import Index
from scenarios.formats.track_changes import track_changes

_EVERYBODY = r"all(?: (?:cells|teams|players|participants))?|every(?:body|one)"
_CONTROL = re.compile(rf"(?i)control|exercise control|{THE_UMPIRE}")
_IN_PUBLIC = re.compile(r"(?i)news|media|press|\btv\b|television|broadcast|tweet|twitter|web")
_BOUNDS = (
    ("at_least", ">=|≥|(?:is )?at least|reaches|rises to|hits", 0),
    ("at_least", ">|(?:is |goes |rises )?(?:above|over)|exceeds", 1),
    ("at_most", "<=|≤|(?:is )?at most|(?:falls|drops) to", 0),
    ("at_most", "<|(?:is |goes |falls |drops )?(?:below|under)", -1),
)


class InjectShorthand:
    """`problems` stop the scenario from being played, and `doubts` don't."""

    def __init__(self, scenario: Node) -> None:
        self.problems: list[Finding] = []
        self.doubts: list[Finding] = []
        self._scenario = scenario
        usual = scenario.like([channel.model_dump() for channel in USUAL_CHANNELS])
        self._channels = Index(scenario["channels"].items or usual.items)
        self._seats, self._tracks = Index(scenario["seats"].items), Index(scenario["tracks"].items)
        places = Index(scenario["map"]["places"].items)
        self._named_by = {"track": self._tracks, "owner": self._seats, "seen_by": self._seats}
        self._named_by |= {"piece": Index(scenario["pieces"].items), "to": places, "place": places}

    def fill_in(self) -> None:
        for inject in (each for each in self._scenario["injects"].items if each.members):
            self._read_recipients(inject["to"])
            self._choose_channel(inject)
            self._read_threshold(inject)
            self._read_effects(inject)
            self._resolve_names(inject["effects"])
            self._resolve_names(inject["when"])
        self._check_the_clock()

    def _read_recipients(self, to: Node) -> None:
        if to.value is None or to.members:
            return
        text = to.text or ";".join(each.text for each in to.items)
        everybody = re.fullmatch(rf"(?is)(?:{_EVERYBODY})(?:,? \(?(?:but|except|less) (.+))?", text)
        named = list(dict.fromkeys(self._seats_in((everybody[1] or "") if everybody else text)))
        if everybody and set(named) <= self._seats.by_id.keys():
            others = [seat for seat in self._seats.by_id if seat not in named]
            to.value = to.like(others).value if named else ALL
        else:
            to.value = to.like(named).value
        to.written = ""

    def _seats_in(
        self, text: str, separators: tuple[str, ...] = ("[;\n]", "[,/+]", " and |&")
    ) -> Iterator[str]:
        """A seat's own name may hold a comma or an `and`, so the whole is tried first."""
        bare = re.sub(r"(?i)^the | (cell|team)$", "", text.strip(" )"))
        if seat := next(filter(None, map(self._seats.find, (text, bare, f"the {bare}"))), None):
            yield seat
        elif separators:
            for part in re.split(separators[0], text):
                yield from self._seats_in(part, separators[1:])
        elif bare and not _CONTROL.fullmatch(text.strip()):
            yield id_from(bare) or bare

    def _choose_channel(self, inject: Node) -> None:
        channel, method = inject["channel"], inject["method"]
        if channel.spot and channel.text and not (method.text or self._channels.find(channel.text)):
            method = inject.members["method"] = inject.members.pop("channel")
        elif channel.text:
            self._channels.resolve_to_an_id(channel)
            return
        is_for_all = inject["to"].value in (None, ALL)
        kinds = {name: each["kind"].text for name, each in self._channels.by_id.items()}
        chosen = self._channels.find(method.text)
        if chosen and kinds[chosen] == "news" and not is_for_all:
            return
        if not chosen and method.text and is_for_all and not _IN_PUBLIC.search(method.text):
            chosen = next((name for name in kinds if kinds[name] == "control"), None)
        if chosen:
            inject.members["channel"] = method.like(chosen)

    def _read_threshold(self, inject: Node) -> None:
        """A condition that only compares a track with a number needs no judgement."""
        key = "when" if inject["when"].text or not inject["condition"].spot else "condition"
        text = in_figures(inject[key].text[:300]).rstrip(".")
        for bound, words, step in _BOUNDS:
            found = re.fullmatch(
                rf"(?i)(?:(?:if|when|once) )?(.+?) ?(?:{words}) ?(-?\d{{1,9}})", text
            )
            if found and (track := self._tracks.find(found[1])):
                given = inject.members.pop(key)
                inject.members["when"] = given.like({"track": track, bound: int(found[2]) + step})
                return

    def _read_effects(self, inject: Node) -> None:
        if not (effects := inject["effects"]).text:
            return
        try:
            changes = track_changes(Cell(effects.text))
        except Malformed as refusal:
            self._leave_to_control(inject, refusal.message)
            return
        meant = []
        for named, by, to in changes:
            if track := self._tracks.find(named.text):
                meant.append(
                    {"track": {"track": track} | ({"to": to} if by is None else {"by": by})}
                )
            else:
                hint = suggestion(id_from(named.text), self._tracks.by_id)
                message = f"There is no track '{shortened(named.text)}'. {hint}"
                self.problems.append(effects.finding(message))
        inject.members["effects"] = effects.like(meant)

    def _leave_to_control(self, inject: Node, advice: str) -> None:
        """In a sheet, an effect in words is a note."""
        effects = inject.members.pop("effects")
        if not effects.spot:
            self.problems.append(effects.finding(advice))
            return
        inject["notes"].members[effects.header] = effects
        names = (simplified(track["name"].text) for track in self._tracks.by_id.values())
        if re.search(r"\d", effects.text) and any(n in simplified(effects.text) for n in names):
            self.doubts.append(effects.finding(f"This effect is left to control. {advice}"))

    def _resolve_names(self, given: Node) -> None:
        for key, node in given.members.items():
            if index := self._named_by.get(key):
                for each in node.items or [node]:
                    index.resolve(each)
        for inner in (*given.members.values(), *given.items):
            self._resolve_names(inner)

    def _check_the_clock(self) -> None:
        times = [each["at"] for each in self._scenario["injects"].items if each["at"].text]
        starts_at = self._scenario["clock"]["starts_at"].text
        if (dated := [at for at in times if "-" in at.text]) and "-" not in starts_at:
            advice = f'clock: {{starts_at: "{min(at.text for at in dated)}"}}'
            self.problems.append(
                dated[0].finding(f"This has a date, so the game needs one: {advice}")
            )
        elif not starts_at and (of_the_day := [at for at in times if "+" not in at.text]):
            advice = 'Say when it starts, as in clock: {starts_at: "08:00"}.'
            self.problems.append(of_the_day[0].finding(f"The game has no time of day. {advice}"))
