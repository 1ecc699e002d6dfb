"""A game as one seat might imagine it: all that it has seen, and guesses for the rest.

The real rules are never resumed, since they hold other seats' sealed answers. The open phase is
played again from what the seat saw at its start, with its own answers and the dice that it saw.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from domain import events as e
from domain.engine.bots import Bots, as_a_command
from domain.engine.chance import Slot
from domain.engine.commands.declaration import Envelope
from domain.engine.game import Game
from domain.engine.journal import NoPast
from domain.engine.ruleset import Interject, Situation
from domain.errors import Stale
from domain.scenario import Scenario
from domain.secrecy import Viewer
from domain.state import Cause, Position, Prompt, State
from domain.table import DRAW_PILE, Card, Table

_FIRST_EVENT = 10**9
"""Past any number on the table. The real count would tell of events that the seat has not seen."""

_MOST_ANSWERS_BETWEEN = 200
_EVEN_STEPS = (0.382, 0.414, 0.586, 0.618)
"""From the golden and the silver ratio, whose multiples spread out most evenly."""


class Imagination:
    def __init__(self, game: Game, asked: Situation[Any]) -> None:
        viewer, position = Viewer(asked.seat), game.state.position
        seen = list(viewer.sift(position.tape))
        opening = viewer.table(position.opening)._replace(revision=position.table.revision)
        self.asked = asked
        self._opening = _with_draw_piles(opening, asked.scenario)
        self._answers = list(_own_answers(seen, asked.seat))
        self._seed = asked.rng.getrandbits(40)
        self._luck = _Luck(_dice_and_cards(seen), _Fortunes(self._seed), 0)
        self._rules = Game(game.ruleset, asked.scenario, self._luck, NoPast(), State())
        self._briefs = dict.fromkeys((*asked.scenario.players, "umpire"), asked.scenario)

    def world(self, number: int) -> tuple[Game, Bots, Prompt]:
        """One guess, waiting at the seat's prompt. A number always gives the same luck."""
        rng = Random(self._seed + number)
        table = self._rules.ruleset.foresight.guess(self._opening, replace(self.asked, rng=rng))
        state = State(_FIRST_EVENT, Position(table, opening=table), cause=Cause(_FIRST_EVENT))
        game = self._rules.again(state, self._luck._replace(game=number))
        game.begin_the_phase()
        bots = _StandIns(game, rng, self._briefs)
        for kind, answer in self._answers:
            prompt = self._await(kind, game, bots)
            game.handle(as_a_command(answer, prompt), Envelope(prompt.seat, ""))
        return game, bots, self._await(self.asked.prompt.kind, game, bots)

    def _await(self, kind: str | None, game: Game, bots: Bots) -> Prompt:
        """Bots stand in for whatever the others did meanwhile."""
        for _ in range(_MOST_ANSWERS_BETWEEN):
            for prompt in game.state.prompts.values():
                if prompt.seat == self.asked.seat and kind in (None, prompt.kind):
                    return prompt
            if game.state.table.phase != self._opening.phase or not bots.play(1, ""):
                break
        raise Stale("The imagined game has gone another way.")


class _Fortunes:
    """Each die's luck in each imagined game, from 0 to 1.

    It steps evenly round from game to game, so that a few games see both its good and its bad.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._dice: dict[tuple[str, int], tuple[float, float]] = {}

    def of(self, slot: Slot, game: int) -> float:
        if (die := (slot.stream, slot.i)) not in self._dice:
            rng = Random(f"{self._seed}/{die}")
            self._dice[die] = rng.random(), rng.choice(_EVEN_STEPS)
        first, step = self._dice[die]
        return (first + game * step) % 1


class _Luck(NamedTuple):
    """What the seat saw fall, and then new luck, which is the same whatever the seat chooses."""

    fallen: dict[str, list[int]]
    fortunes: _Fortunes
    game: int

    def pick(self, slot: Slot, among: int) -> int:
        if slot.i < len(fallen := self.fallen.get(slot.stream, ())):
            return fallen[slot.i] % among
        return int(self.fortunes.of(slot, self.game) * among)


class _StandIns(Bots):
    """Their whims in one turn don't depend on how many they had before, so courses compare well."""

    def __init__(self, game: Game, rng: Random, briefs: dict[str, Scenario]) -> None:
        super().__init__(game, lambda _: rng, briefs=briefs)
        self._seed = rng.getrandbits(40)
        self._whims: dict[tuple[int, str, str], Random] = {}

    def _decide(self, prompt: Prompt, rng: Random) -> Any:
        if (asked := (self._game.state.table.turn, prompt.seat, prompt.kind)) not in self._whims:
            self._whims[asked] = Random(f"{self._seed}/{asked}")
        return super()._decide(prompt, self._whims[asked])


def _with_draw_piles(seen: Table, scenario: Scenario) -> Table:
    unplaced = {
        card: Card(card, face.id, deck.id, DRAW_PILE, "all")
        for deck in scenario.decks
        for face in deck.cards
        for card in face.card_ids
    }
    return seen._replace(cards={**unplaced, **seen.cards})


def _own_answers(seen: list[e.Event], seat: str) -> Iterator[tuple[str | None, Any]]:
    """Each with the kind of its prompt, or None for an action out of turn."""
    kinds = {n: data.kind for n, data, _, _ in seen if isinstance(data, e.PromptOpened)}
    for given in (event.data for event in seen):
        if isinstance(given, e.CommandGiven) and given.seat == seat:
            kind, value = kinds.get(given.input.get("prompt", 0)), given.input.get("value")
            if given.input["type"] == "act":
                yield None, Interject(given.input["action"], value)
            elif kind not in e.CHANCE_PROMPTS:
                yield kind, value


def _dice_and_cards(seen: list[e.Event]) -> dict[str, list[int]]:
    fallen: defaultdict[str, list[int]] = defaultdict(list)
    for drawn in (event.data for event in seen):
        if isinstance(drawn, e.DiceRolled):
            fallen[drawn.stream] += [face - 1 for face in drawn.faces]
        elif isinstance(drawn, e.CardDrawn):
            fallen[drawn.stream].append(drawn.remaining.index(drawn.card))
    return dict(fallen)
