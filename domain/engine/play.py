"""All that a rule can do: change the table, ask a seat, and call on chance."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, NoReturn, Self, TypeVar, cast

from domain.engine.chance import Chance, CountsLaps, Luck, Roll
from domain.engine.fields import Field
from domain.engine.hands import Hands
from domain.engine.journal import Journal
from domain.engine.real_dice import Handful
from domain.engine.waits import (
    CutShort,
    Ending,
    Interruptions,
    Odds,
    Phase,
    Procedure,
    Question,
    Together,
)
from domain.events import DeadlineSet
from domain.fixes import Fix
from domain.game_time import MINUTE
from domain.scenario import Scenario
from domain.seats import ALL, UMPIRE, Audience, either_of, includes, only, shared_by
from domain.table import DISCARDS, DRAW_PILE, Card

R_co = TypeVar("R_co", covariant=True)
T = TypeVar("T")


class Play(Hands, Generic[R_co]):
    """`rules` is the scenario's `rules` section, read by the ruleset's own model."""

    def __init__(
        self,
        journal: Journal,
        scenario: Scenario,
        rules: R_co,
        fixes: Collection[Fix],
        luck: Luck,
        start: Callable[[Procedure[None]], None],
    ) -> None:
        super().__init__(journal, scenario, fixes)
        self.rules = rules
        self._luck = luck
        self._chance = Chance(journal, scenario, luck)
        self._start = start
        self._reckoned: dict[object, tuple[object, Any]] = {}

    async def ask(
        self,
        seat: str,
        kind: str,
        form: Field[T] | Callable[[], Field[T]],
        about: Mapping[str, Any] | None = None,
        *,
        audience: Audience = ALL,
        odds: Callable[[], Odds | None] | None = None,
    ) -> T:
        """Open a prompt and wait for its answer.

        A form that depends on the table must be a function, which is called again whenever the
        table changes. `audience` sees that the seat is being asked, `about` and `odds`. The form
        and the answer are the seat's own, until the rule makes an event of them.
        """
        current = (lambda: form) if isinstance(form, Field) else form
        if not includes(self.confined(), seat):
            seat = UMPIRE  # Or the question would tell the seat what is being kept from it.
        knows = either_of(self.who_sees(about), only(seat))
        audience = self.confined(shared_by(audience, knows))
        question: Question[T] = Question(seat, kind, current, about or {}, audience, odds)
        return await question

    async def roll(
        self,
        purpose: str,
        count: int = 1,
        sides: int = 6,
        *,
        seat: str = UMPIRE,
        audience: Audience = ALL,
        names: Sequence[str] = (),
        odds: Odds | None = None,
        summed: bool = False,
        unasked: bool = False,
    ) -> Roll:
        """`purpose` names the stream within this turn, such as `israel/rocket-hunt`.

        With real dice, `seat` is asked for the faces, so the table may change meanwhile. It is
        shown the `odds`, and the `names` that say what each die is for. If the dice are only
        `summed`, it may give their total instead, and the roll then has no faces. A roll that
        is made `unasked` never uses real dice.
        """
        handful = Handful(count, sides, names, summed)
        purpose += self._private_suffix()
        return await self._chance.roll(
            purpose, handful, seat, self.confined(audience), odds, unasked
        )

    async def draw(
        self, deck: str, *, to: str = DISCARDS, seat: str = UMPIRE, audience: Audience = ALL
    ) -> Card | None:
        """Move a random card from a draw pile to another pile. None if there is none left."""
        card = await self._chance.draw(deck, seat, audience)
        if card is None:
            return None
        self.move_cards([card], to, audience)
        return self.table.cards[card]

    def is_asking(self, seat: str) -> bool:
        return any(prompt.seat == seat for prompt in self._journal.state.prompts.values())

    def set_clock(self, **changes: int) -> None:
        """No rule may read the clock, but one may start it, or jump it forward to a `game` time."""
        state = self._journal.state
        clock = state.session.clock
        if changes.get("game", clock.game) < clock.game:
            del changes["game"]
        if changes:
            self._journal.emit(clock.set(state.cause.time, **changes))

    def set_deadline(self, deadline: str, name: str, minutes: int, skips: Sequence[str]) -> None:
        """For this phase. When it passes, prompts of these kinds get their plainest answers."""
        at = self._journal.state.session.clock.room + minutes * MINUTE
        terms: dict[str, Any] = {"result": "skip", "skips": skips, "of_the_phase": True}
        self._journal.emit(DeadlineSet(deadline=deadline, name=name, scale="room", at=at, **terms))

    def reckoned(self, reckon: Callable[[Self], T], part_of_the_table: object) -> T:
        """`reckon(game)`, which is worked out again only once that part has changed."""
        then, result = self._reckoned.get(reckon, (None, None))
        if then is not part_of_the_table:
            self._reckoned[reckon] = _, result = part_of_the_table, reckon(self)
        return cast(T, result)

    def lap(self, standing: Hashable) -> None:
        """Call this at the top of a re-roll loop, with all that its outcome depends on.

        It changes nothing in play. It lets exact odds see that the loop has come round again.
        """
        if not self._journal.tape and isinstance(self._luck, CountsLaps):
            self._luck.lap(standing)

    def reshuffle(self, deck: str) -> None:
        self.move_cards((card.id for card in self.table.pile(DISCARDS, deck)), DRAW_PILE)

    async def together(self, procedures: Iterable[Procedure[T]]) -> list[T]:
        """Run procedures side by side, with their prompts open at once."""
        return await Together(list(procedures))

    def meanwhile(self, procedure: Procedure[None]) -> None:
        """Start a procedure beside this one, as an interruption. The phase waits for it."""
        self._start(procedure)

    async def interruptions(self) -> None:
        """Wait for whatever has been started out of turn, such as a contested rating."""
        await Interruptions()

    def cut_to(self, sequel: Phase | Ending) -> NoReturn:
        """Abandon this phase. Its open prompts lapse."""
        raise CutShort(sequel)
