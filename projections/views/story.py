"""The log as a story: a sentence for each event that a reader would care about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from pydantic import Field

from domain import events as e
from domain.engine.fields import spoken
from domain.scenario import Scenario
from domain.seats import ALL, UMPIRE, Audience
from domain.secrecy import Viewer
from domain.state import Prompt
from domain.table import DRAW_PILE
from domain.values import Model
from domain.wording import Wording
from projections.views import contact_story, control_story
from projections.views.phrases import DICE_AGAIN, listed, percent, rating_in_words
from projections.views.retractions import is_lasting
from projections.views.story_context import THE_BEGINNING, Earlier, StoryContext
from projections.views.story_subjects import subjects_of


class Line(Model):
    n: int
    kind: str = Field(
        description="phase, argument, rating, outcome, table, fact, ruling, note, answer, message,"
        " clock or inject"
    )
    text: str
    details: tuple[str, ...] = Field(default=(), description="Reasons, or why it came out so")
    seat: str | None = None
    person: str | None = None
    turn: int = 0
    audience: Audience = "all"
    retracts_to: int | None = None
    argument: int | None = Field(default=None, description="The one that it came of")
    made_of: tuple[int, ...] = Field(default=(), description="Of an argument: its sheet or parts")
    is_markdown: bool = False
    lasting: bool = Field(default=False, description="No retraction takes it back")
    side: str | None = Field(default=None, description="Its seat, or else its pieces' owner")
    pieces: tuple[str, ...] = Field(default=(), description="Those that it is about")
    places: tuple[str, ...] = Field(default=(), description="Where it happened")
    route: tuple[str, ...] = Field(default=(), description="From where to where, of a move")
    dice: tuple[tuple[int, int], ...] = Field(default=(), description="Each die's sides and face")


def tell(
    events: Iterable[e.Event],
    scenario: Scenario,
    wording: Wording,
    viewer: Viewer,
    earlier: Earlier = THE_BEGINNING,
) -> Iterator[Line]:
    """The story of some whole commands. `scenario` is the viewer's own copy."""
    teller = _Teller(StoryContext(wording, scenario, viewer, earlier))
    for _, run in groupby(viewer.sift(events), lambda event: event.cause):
        lines = teller.lines_for(caused := list(run))
        is_set_up = any(isinstance(event.data, e.TableAmended) for event in caused[:2])
        yield from lines if viewer.sees_everything or not is_set_up else ()


def _in_company(events: Iterable[e.Event]) -> Iterator[list[e.Event]]:
    """Each event by itself, except that pieces which go the same way one after another are one."""
    run: list[e.Event] = []
    for event in events:
        way = _way(event)
        if run and (way is None or way != _way(run[-1]) or event.n != run[-1].n + 1):
            yield run
            run = []
        run.append(event)
    if run:
        yield run


def _way(event: e.Event) -> tuple[object, ...] | None:
    match data := event.data:
        case e.PieceMoved():
            return "moved", data.origin, data.to, event.audience
        case e.PiecePlaced(gained=False):
            return "placed", data.place, event.audience
    return None


def origin_of(drawn: e.DiceRolled | e.CardDrawn) -> str:
    if drawn.shared:
        return "from shared dice"
    if drawn.seed is None:
        return "entered at the table" if drawn.prompted else "as it had fallen before"
    return "from the seed"


_SOURCES = {
    "table": "The room uses real dice",
    "seed": "Dice come from the seed",
    "shared": "Dice are rolled with the players' devices",
}


class _Teller:
    def __init__(self, words: StoryContext) -> None:
        self._words = words
        self._company: list[str] = []
        self._audience: Audience = ALL
        self._command: e.CommandGiven | None = None

    def lines_for(self, caused: Sequence[e.Event]) -> list[Line]:
        """What came of one command. Its speaker gets a line of their own if no other names them."""
        self._command = caused[0].data if isinstance(caused[0].data, e.CommandGiven) else None
        speaker = self._command.person if self._command else None
        lines: list[Line] = []
        stand_in: list[Line] = []
        for *companions, event in _in_company(caused):
            line = self._line_for(event, companions, is_first=not lines)
            if line and line.kind == "answer":
                stand_in = [line]
            elif line and not (line.kind == "clock" and any(line.text == x.text for x in lines)):
                lines.append(line)
        if speaker and all(line.person != speaker for line in lines):
            return sorted(lines + stand_in, key=lambda line: line.n)
        return lines

    def _line_for(
        self, event: e.Event, companions: Sequence[e.Event], *, is_first: bool
    ) -> Line | None:
        """One line tells of the `companions` too. It has the last one's number."""
        for each in (*companions, event):
            self._words.learn(each)
        self._company = [getattr(each.data, "piece", "") for each in companions]
        self._audience = event.audience
        if isinstance(event.data, e.PhaseStarted):
            self._command = None  # What follows is the rules' doing.
        kind, sentence = _SENTENCES.get(type(event.data), ("", None))
        if sentence is None or self._words.started is None:
            return None
        text, *details = sentence(self, event.data) or [""]
        if not text:
            return None
        if kind in ("ruling", "fact") and event.audience != ALL:
            details.append(f"Known only to {self._those_told(UMPIRE)}")
        return Line(
            n=event.n,
            kind=kind,
            text=text[:1].upper() + text[1:],
            details=tuple(filter(None, details)),
            seat=getattr(event.data, "seat", None),
            person=self._speaker_of(event.data, is_first=is_first),
            turn=self._words.started.turn,
            audience=event.audience,
            retracts_to=event.data.to if isinstance(event.data, e.Retracted) else None,
            is_markdown=isinstance(event.data, e.Narrated | e.MessageSent),
            lasting=is_lasting(event),
            argument=getattr(event.data, "argument", None),
            **subjects_of([each.data for each in (*companions, event)], self._words),
        )

    def _speaker_of(self, payload: e.Payload, *, is_first: bool) -> str | None:
        """A command may set off other seats' orders, which are not its speaker's doing."""
        if "person" in type(payload).model_fields or self._command is None:
            return getattr(payload, "person", None)
        match payload:
            case e.DiceRolled() | e.Resolved() | e.CardDrawn() if is_first:
                doer: str | None = self._command.seat
            case e.PieceMoved() | e.PiecePlaced():
                doer = self._words.owners.get(payload.piece)
            case (
                e.ArgumentRated()
                | e.DiceSourceSet()
                | e.DiceScreened()
                | e.GameEnded(rule="umpire")
            ):
                doer = UMPIRE
            case _:
                doer = getattr(payload, "seat", None)
        return self._command.person if doer == self._command.seat else None

    # Commands

    def given(self, given: e.CommandGiven) -> list[str]:
        words, asked = self._words, given.input
        if not given.person:
            return []
        seat = words.seat(given.seat)
        match asked["type"]:
            case "answer" if opened := words.recall(e.PromptOpened, asked["prompt"]):
                prompt = Prompt(asked["prompt"], opened.seat, opened.kind, opened.about, ALL)
                verb = "passes" if asked.get("value") is None else "answers"
                return [f"{seat} {verb}.", f"Asked: {words.prompt(prompt)}"]
            case "act":
                return [f"{seat} acts out of turn: {words.action(asked['action']).rstrip('.')}."]
            case "autoplay":
                return [f"{seat} lets bots answer."]
        return []

    def rolled(self, rolled: e.DiceRolled) -> list[str]:
        if rolled.shared or not (
            rolled.prompted and self._command and self._command.seat == rolled.seat
        ):
            return []
        return [f"{self._words.seat(self._command.seat)} rolls {self._dice(rolled)}."]

    # Flow

    def phase(self, started: e.PhaseStarted) -> list[str]:
        return [self._words.heading(started.turn, started.phase, started.about)]

    def branched(self, branched: e.GameBranched) -> list[str]:
        if branched.carries_on:
            return ["The umpire takes back the ending, and plays on."]
        return [f"This branch leaves its parent here, with {DICE_AGAIN[branched.dice]}."]

    def branch_made(self, made: e.BranchMade) -> list[str]:
        whose = " of a branch" if made.through else ""
        return [f"{self._words.seat(made.seat)}{whose} branches the game at event {made.at}."]

    def retracted(self, retracted: e.Retracted) -> list[str]:
        taken_back = f"The umpire takes play back to event {retracted.to}"
        why = f": {retracted.reason}" if retracted.reason else "."
        return [f"{taken_back}, with {DICE_AGAIN[retracted.dice]}{why}"]

    def ruling(self, ruling: e.RulingMade) -> list[str]:
        if ruling.skips:
            return [f"The umpire skips {self._named(ruling.skips, 'seat')}: {ruling.reason}"]
        if ruling.text:
            return [f"The umpire rules: {ruling.text}", f"Because: {ruling.reason}"]
        return [f"The umpire rules: {ruling.reason}"]

    def dice_source(self, chosen: e.DiceSourceSet) -> list[str]:
        source = _SOURCES[chosen.source]
        return [f"{source} {'for the next roll' if chosen.once else 'from now on'}."]

    def screened(self, screened: e.DiceScreened) -> list[str]:
        if screened.lowered:
            return ["Rolls are made in the open again."]
        dice = {"table": ", with real dice", "seed": ", from the seed"}.get(
            screened.source or "", ""
        )
        rolls = "The next roll is" if screened.once else "From now on, rolls are"
        return [f"{rolls} made in private{dice}."]

    def note(self, note: e.NoteMade) -> list[str]:
        to = "" if self._audience == ALL else f" to {self._those_told(note.seat)}"
        return [f"{self._words.seat(note.seat)} says{to}: {note.text}"]

    def ended(self, ended: e.GameEnded) -> list[str]:
        return [self._words.verdict(ended)]

    # The table

    def placed(self, placed: e.PiecePlaced) -> list[str]:
        if placed.gained and placed.owner:
            token = f"{self._words.piece(placed.piece)} ({spoken(placed.kind).lower()})"
            return [f"{self._words.seat(placed.owner)} gains {token}."]
        place = self._named(placed.place, "place")
        where = f"placed at {place}" if placed.place else place
        return [f"{self._with_company(placed.piece)}: {where}."]

    def moved(self, moved: e.PieceMoved) -> list[str]:
        origin, to = (self._named(place, "place") for place in (moved.origin, moved.to))
        way = "a short way" if origin == to else f"from {origin}"
        return [f"{self._with_company(moved.piece)}: {way} to {to}."]

    def changed(self, changed: e.PieceChanged) -> list[str]:
        words, traits = self._words, {**changed.traits, **changed.secrets}
        changes = [
            changed.status,
            changed.name and "renamed",
            changed.kind and f"now {spoken(changed.kind).lower()}",
            changed.owner and f"now with {self._named(changed.owner, 'seat')}",
            *(words.trait(name, value) for name, value in traits.items() if value is not None),
        ]
        told = "; ".join(filter(None, changes))
        return [f"{words.piece(changed.piece)}: {told}."] if told else []

    def removed(self, removed: e.PieceRemoved) -> list[str]:
        fate = "out of sight" if removed.hidden else spoken(removed.fate).lower() or "off the table"
        return [f"{self._words.piece(removed.piece)}: {fate}."]

    def track(self, changed: e.TrackChanged) -> list[str]:
        name = self._words.track(changed.track)
        moves = "stands at"
        if changed.was is not None:
            moves = f"{'rises' if changed.value > changed.was else 'falls'} from {changed.was} to"
        how = f"{moves} {changed.value}".replace("-", "−")
        return [f"{name} {how}.", self._rule(changed.rule) if changed.rule else ""]

    def card_moved(self, moved: e.CardMoved) -> list[str]:
        words = self._words
        if moved.pile == DRAW_PILE and len(moved.cards) > 1:
            return [f"{len(moved.cards)} cards are shuffled into {words.deck(moved.deck)}."]
        if moved.pile in words.scenario.players:
            return [f"{words.seat(moved.pile)} takes {self._named(moved.cards, 'card')}."]
        return []

    def card_drawn(self, drawn: e.CardDrawn) -> list[str]:
        words = self._words
        source = origin_of(drawn).capitalize()
        drew = f"Drawn from {words.deck(drawn.deck)}: {words.card(drawn.card)}."
        face = words.scenario.face_by_id.get(words.faces.get(drawn.card, drawn.card))
        face = face or words.scenario.face_by_id.get(drawn.card.rpartition(".")[0])
        if face and face.full_text:
            drew += f" {face.full_text}"
        return [drew, f"{source}, out of {len(drawn.remaining)}"]

    def marker(self, marked: e.MarkerSet) -> list[str]:
        text = self._words.marker(marked.marker, marked.value)
        return [f"{text.rstrip('.')}."] if text else []

    def fact(self, fact: e.FactEstablished) -> list[str]:
        return [f"Established: {fact.text}"]

    def narrated(self, narrated: e.Narrated) -> list[str]:
        return [narrated.text]

    # Judgement

    def argued(self, made: e.ArgumentMade) -> list[str]:
        if "actions" in made.details:
            return [f"Control takes up a matter: {made.action}"]
        verb = "reveals" if made.reveals else "plans" if "sheet" in made.details else "argues"
        result = f"So that: {made.result}" if made.result else ""
        reasons = [f"Because: {reason}" for reason in made.reasons] + self._cited(made.cites)
        return [f"{self._words.seat(made.seat)} {verb}: {made.action}", result, *reasons]

    def reason(self, given: e.ReasonGiven) -> list[str]:
        verb = {"for": "speaks for", "against": "speaks against", "contest": "contests the rating"}
        said = f"{self._words.seat(given.seat)} {verb[given.side]}: {given.text}"
        return [said, *self._cited(given.cites)]

    def rated(self, rated: e.ArgumentRated) -> list[str]:
        rating = rating_in_words(rated.rating)
        if rating.endswith("%"):  # The players may have set it between them.
            text = f"Its chance is put at {rating}."
        elif rated.was is None and rated.rating.startswith(("+", "−")):
            text = f"The umpire weighs the reasons: {rating}."
        elif rated.was is None:
            text = f"The umpire rates it {rating}."
        elif rated.was == rated.rating:
            text = f"The umpire keeps it at {rating}."
        else:
            text = f"The umpire changes it from {rating_in_words(rated.was)} to {rating}."
        return [f"{text} {rated.reason}".strip(), *map(self._modifier, rated.modifiers)]

    def vote(self, cast: e.VoteCast) -> list[str]:
        vote = {True: "yes", False: "no"}[cast.vote] if type(cast.vote) is bool else cast.vote
        if isinstance(vote, dict) and "percent" in vote:
            return [f"{self._words.seat(cast.seat)} puts it at {vote['percent']}%."]
        return [f"{self._words.seat(cast.seat)} votes: {self._named(vote, 'word')}."]

    def resolved(self, resolved: e.Resolved) -> list[str]:
        words = self._words
        plainly = f"{spoken(resolved.rule)}: {spoken(resolved.outcome).lower()}."
        odds = (f"{spoken(name).lower()} ({percent(odds)})" for name, odds in resolved.odds.items())
        return [
            words.outcome(resolved) or plainly,
            self._rule(resolved.rule),
            *map(self._modifier, resolved.modifiers),
            *map(self._roll, resolved.rolls),
            f"Odds beforehand: {', '.join(odds)}" if resolved.odds else "",
        ]

    def _named(self, value: Any, kind: str) -> str:
        return self._words.format_field(value, kind)

    def _rule(self, rule: str) -> str:
        source = self._words.rule(rule)
        return source if source.startswith("House rule") else f"Rule: {source}"

    def _those_told(self, by: str) -> str:
        others = [self._named(seat, "seat") for seat in self._audience if seat != by]
        return listed(others) or "the white cell"

    def _with_company(self, piece: str) -> str:
        return self._named([*self._company, piece], "piece")

    def _cited(self, facts: Iterable[int]) -> list[str]:
        known = {n: self._words.recall(e.FactEstablished, n) for n in facts}
        return [f"Citing: {fact.text if fact else f'event {n}'}" for n, fact in known.items()]

    def _modifier(self, modifier: e.Modifier) -> str:
        return f"{self._words.format_field(modifier.value, '+')} {self._words.modifier(modifier)}"

    def _roll(self, n: int) -> str:
        """Nothing, of a roll that the viewer did not see."""
        rolled = self._words.recall(e.DiceRolled, n)
        if rolled is None:
            return ""
        speaker = self._words.speaker_behind(n) if rolled.prompted else None
        return f"{self._dice(rolled)}, by {speaker}" if speaker else self._dice(rolled)

    def _dice(self, rolled: e.DiceRolled) -> str:
        source = origin_of(rolled)
        if rolled.total:
            return f"{rolled.dice}d{rolled.sides}: a total of {rolled.total} ({source})"
        return f"d{rolled.sides}: {', '.join(map(str, rolled.faces))} ({source})"


def _in_context(
    sentence: Callable[[StoryContext, Any], list[str]], teller: _Teller, data: Any
) -> list[str]:
    return sentence(teller._words, data)


_SENTENCES: dict[type[e.Payload], tuple[str, Callable[[_Teller, Any], list[str]]]] = {
    e.CommandGiven: ("answer", _Teller.given),
    e.DiceRolled: ("answer", _Teller.rolled),
    e.PhaseStarted: ("phase", _Teller.phase),
    e.GameBranched: ("ruling", _Teller.branched),
    e.BranchMade: ("ruling", _Teller.branch_made),
    e.Retracted: ("ruling", _Teller.retracted),
    e.RulingMade: ("ruling", _Teller.ruling),
    e.DiceSourceSet: ("ruling", _Teller.dice_source),
    e.DiceScreened: ("ruling", _Teller.screened),
    e.GameEnded: ("ruling", _Teller.ended),
    e.NoteMade: ("note", _Teller.note),
    e.Narrated: ("fact", _Teller.narrated),
    e.FactEstablished: ("fact", _Teller.fact),
    e.PiecePlaced: ("table", _Teller.placed),
    e.PieceMoved: ("table", _Teller.moved),
    e.PieceChanged: ("table", _Teller.changed),
    e.PieceRemoved: ("table", _Teller.removed),
    e.TrackChanged: ("table", _Teller.track),
    e.CardMoved: ("table", _Teller.card_moved),
    e.MarkerSet: ("table", _Teller.marker),
    e.CardDrawn: ("outcome", _Teller.card_drawn),
    e.Resolved: ("outcome", _Teller.resolved),
    e.ArgumentMade: ("argument", _Teller.argued),
    e.ReasonGiven: ("rating", _Teller.reason),
    e.ArgumentRated: ("rating", _Teller.rated),
    e.VoteCast: ("rating", _Teller.vote),
}
_SENTENCES |= {
    payload: (kind, partial(_in_context, sentence))
    for payload, (kind, sentence) in (control_story.SENTENCES | contact_story.SENTENCES).items()
}
