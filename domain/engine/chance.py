"""Dice and cards: from a seed, from a parent game's luck, or entered at the table."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from domain import events as e
from domain.engine.fields import Choice, Field, Settled
from domain.engine.inherited_draws import InheritedDraws
from domain.engine.journal import Journal
from domain.engine.real_dice import Handful, OrTheSeed, Shown
from domain.engine.waits import Odds, Pause, Question
from domain.scenario import Scenario
from domain.seats import UMPIRE, WHITE_CELL_ONLY, Audience, includes, shared_by
from domain.state import stream_name
from domain.table import DRAW_PILE

T = TypeVar("T")


class Slot(NamedTuple):
    """One die or card: which seed it comes from, and where in which stream."""

    seed: int
    entropy: tuple[str, ...]
    stream: str
    i: int
    shared: e.DiceRevealed | None = None
    """With shared dice, this takes the seed's place."""


class Luck(Protocol):
    def pick(self, slot: Slot, among: int) -> int:
        """A number from 0 up to, but not including, `among`."""


@runtime_checkable
class CountsLaps(Protocol):
    def lap(self, standing: Hashable) -> None: ...


class Roll(NamedTuple):
    faces: tuple[int, ...]
    events: tuple[int, ...]
    total: int


class Chance:
    def __init__(self, journal: Journal, scenario: Scenario, luck: Luck) -> None:
        self._journal = journal
        self._scenario = scenario
        self._luck = luck

    async def roll(
        self,
        purpose: str,
        handful: Handful,
        seat: str,
        audience: Audience,
        odds: Odds | None,
        unasked: bool,
    ) -> Roll:
        count, sides = handful.count, handful.sides
        if count <= 0:
            return Roll((), (), 0)
        screen, seen_by = self._journal.state.dice.screen, self._screened(audience)
        thrower = seat if includes(seen_by, seat) else UMPIRE
        about = {"purpose": purpose, "count": count, "sides": sides}
        question = Question(thrower, "roll", handful.form, about, seen_by, lambda: odds)
        source = (screen and screen.source) or self._journal.state.dice.source
        if (unasked and source == "table") or (
            source == "shared" and self._has_fallen(purpose, handful)
        ):
            source = "seed"
        prompted, entered = await self._at_the_table(question, source, seen_by)
        shared = self._shared_for(seen_by)

        stream, first = self._next_in(purpose)
        thrown: list[e.DiceRolled] = []
        events = []
        while (index := first + sum(each.dice for each in thrown)) < first + count:
            if recorded := self._on_tape(e.DiceRolled):
                seed, shown = recorded.seed, recorded.total or recorded.faces
            elif entered:
                seed, shown = None, entered
            else:
                seed, shown = self._throw(stream, range(index, first + count), handful, shared)
            dice = e.DiceRolled(
                stream=stream,
                first=index,
                sides=sides,
                seat=seat,
                **_origin(seed, shared),
                prompted=prompted,
                continued=bool(thrown),
                **handful.as_recorded(shown),
            )
            events.append(self._journal.emit(dice, self._screened(audience)))
            thrown.append(dice)
        faces = tuple(face for dice in thrown for face in dice.faces)
        return Roll(faces, tuple(events), sum(dice.sum for dice in thrown))

    async def draw(self, deck: str, seat: str, audience: Audience) -> str | None:
        def remaining() -> list[str]:
            return [card.id for card in self._journal.state.table.pile(DRAW_PILE, deck)]

        def form() -> Field[Any]:
            pile = self._journal.state.table.pile(DRAW_PILE, deck)
            names = {card.id: self._scenario.card_label(card.face) for card in pile}
            return OrTheSeed(Choice("Card", names)) if names else Settled(None)

        if not remaining():
            return None
        # The umpire enters real cards: the list of those left would show a player other hands.
        question = Question(UMPIRE, "draw", form, {"deck": deck, "seat": seat}, audience)
        source, purpose = self._journal.state.dice.source, f"{seat}/draw/{deck}"
        before = self._inherited.find(*self._next_in(purpose)) if source == "shared" else None
        if before and before.card in remaining():
            source = "seed"
        prompted, entered = await self._at_the_table(
            question, source, self._sees_draw(deck, audience)
        )
        shared = self._shared_for(seen_by := self._sees_draw(deck, audience))
        if not (cards := remaining()):
            return None

        card: str | None = entered
        stream, index = self._next_in(purpose)
        seed = None
        if recorded := self._on_tape(e.CardDrawn):
            card = recorded.card
        elif card is None:
            seed, card = self._cut(stream, index, cards, shared)
        drawn = e.CardDrawn(
            stream=stream,
            first=index,
            card=card,
            **_origin(seed, shared),
            remaining=tuple(cards),
            deck=deck,
            seat=seat,
            prompted=prompted,
        )
        self._journal.emit(drawn, seen_by)
        return card

    async def _at_the_table(
        self, question: Question[T], source: e.DiceSource, seen_by: Audience
    ) -> tuple[bool, T | None]:
        """Whether anybody was asked what came up, and what they said."""
        journal = self._journal
        if journal.tape is not None and not journal.tape:
            await Pause()
        if journal.tape:
            source = self._source_on_tape()
        elif journal.state.dice.next_at_table:
            source = "table"
        elif source == "shared" and self._shared_for(seen_by):
            return False, None
        if source == "seed":
            return False, None
        if source == "shared":
            about = {**question.about, "shared": True}
            question = replace(question, seat=UMPIRE, about=about, audience=seen_by)
        return True, await question

    def _source_on_tape(self) -> e.DiceSource:
        """An unprompted result comes at once. A prompt may come after what a `watch` did."""
        if self._on_tape(e.DiceRolled) or self._on_tape(e.CardDrawn):
            return "seed"
        opened = (
            each.data for each in self._journal.tape or () if isinstance(each.data, e.PromptOpened)
        )
        asked = next((each.about for each in opened if each.kind in e.CHANCE_PROMPTS), {})
        return "shared" if "shared" in asked else "table"

    def _shared_for(self, seen_by: Audience) -> int | None:
        """Whoever sees a secret revealed can work out every die that it gives."""
        shared = self._journal.state.dice.shared
        return shared.n if shared and shared.audience == seen_by else None

    def _has_fallen(self, purpose: str, handful: Handful) -> bool:
        """Before a retraction, or in a parent game."""
        stream, first = self._next_in(purpose)
        before = (self._inherited.find(stream, first + i) for i in range(handful.count))
        return all(each and each.faces and each.sides == handful.sides for each in before)

    def _screened(self, audience: Audience) -> Audience:
        screen = self._journal.state.dice.screen
        return shared_by(audience, screen.audience) if screen else audience

    def _sees_draw(self, deck: str, audience: Audience) -> Audience:
        """It lists what remains, so it is only for those who know where all the cards are."""
        cards = (card for card in self._journal.state.table.cards.values() if card.deck == deck)
        is_open = all(card.audience in ("all", audience) for card in cards)
        return audience if is_open else WHITE_CELL_ONLY

    def _on_tape(self, kind: type[T]) -> T | None:
        tape = self._journal.tape
        return tape[0].data if tape and isinstance(tape[0].data, kind) else None

    def _next_in(self, purpose: str) -> tuple[str, int]:
        state = self._journal.state
        stream = stream_name(state.table.turn, purpose)
        return stream, state.position.drawn.get(stream, 0)

    def _throw(
        self, stream: str, indexes: range, handful: Handful, shared: int | None
    ) -> tuple[int | None, Shown]:
        """As many of these dice as come from the same seed as the first."""
        if total := self._inherited_total(stream, indexes, handful):
            return None, total
        sides = handful.sides

        def seed_for(index: int) -> int | None:
            before = self._inherited.find(stream, index)
            if before and (before.seed is not None or (before.faces and before.sides == sides)):
                return before.seed
            return shared or self._journal.state.dice.seed

        def face(seed: int | None, index: int) -> int:
            if seed is not None:
                return self._pick(seed, stream, index, sides) + 1
            before = self._inherited.find(stream, index)
            assert before
            return before.faces[index - before.first]

        seed, run = next(groupby(indexes, seed_for))
        return seed, tuple(face(seed, index) for index in run)

    def _inherited_total(self, stream: str, indexes: range, handful: Handful) -> int | None:
        """A total that the parent entered serves again only for the very same dice."""
        before = self._inherited.find(stream, indexes[0])
        if not before or not handful.summed or len(indexes) != handful.count:
            return None
        wanted = (indexes[0], handful.count, handful.sides)
        return before.total if (before.first, before.count, before.sides) == wanted else None

    def _cut(
        self, stream: str, index: int, cards: Sequence[str], shared: int | None
    ) -> tuple[int | None, str]:
        before = self._inherited.find(stream, index)
        if before and before.card is not None and before.card in cards:
            return None, before.card
        seed = (before and before.seed) or shared or self._journal.state.dice.seed
        return seed, cards[self._pick(seed, stream, index, len(cards))]

    def _pick(self, seed: int, stream: str, index: int, among: int) -> int:
        dice = self._journal.state.dice
        shared = dice.shared.revealed if dice.shared and dice.shared.n == seed else None
        return self._luck.pick(
            Slot(seed, dice.entropy if seed == 1 else (), stream, index, shared), among
        )

    @cached_property
    def _inherited(self) -> InheritedDraws:
        numbers = self._journal.state.dice.inherited
        events = self._journal.events(numbers[0] - 1, numbers[-1]) if numbers else ()
        return InheritedDraws(each.data for each in events if type(each.data) is e.DiceInherited)


def _origin(seed: int | None, shared: int | None) -> dict[str, Any]:
    return {"seed": None, "shared": shared} if shared and seed == shared else {"seed": seed}
