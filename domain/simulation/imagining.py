"""A game as one seat might imagine it: all that it has seen, and guesses for the rest.

The real rules are never resumed, since they hold other seats' sealed answers. The open phase is
played again from what the seat saw at its start, with its own answers and the dice that it saw.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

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


class Imagination:
    def __init__(self, game: Game, asked: Situation[Any]) -> None:
        viewer, position = Viewer(asked.seat), game.state.position
        seen = list(viewer.sift(position.tape))
        opening = viewer.table(position.opening)._replace(revision=position.table.revision)
        self.asked = asked
        self._opening = _with_draw_piles(opening, asked.scenario)
        self._answers = list(_own_answers(seen, asked.seat))
        self._fallen = _dice_and_cards(seen)
        self._rules = Game(game.ruleset, asked.scenario, _Luck({}, 0), NoPast(), State())
        self._briefs = dict.fromkeys((*asked.scenario.players, "umpire"), asked.scenario)

    def world(self, number: int) -> tuple[Game, Bots, Prompt]:
        """One guess, waiting at the seat's prompt. A number always gives the same luck."""
        rng = Random(number)
        table = self._rules.ruleset.foresight.guess(self._opening, replace(self.asked, rng=rng))
        state = State(_FIRST_EVENT, Position(table, opening=table), cause=Cause(_FIRST_EVENT))
        game = self._rules.again(state, _Luck(self._fallen, number))
        game.begin_the_phase()
        bots = Bots(game, lambda _: rng, briefs=self._briefs)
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


class _Luck:
    """What the seat saw fall, and then new luck, which is the same whatever the seat chooses."""

    def __init__(self, fallen: dict[str, list[int]], number: int) -> None:
        self._fallen = fallen
        self._number = number
        self._streams: dict[str, Random] = {}

    def pick(self, slot: Slot, among: int) -> int:
        if slot.i < len(fallen := self._fallen.get(slot.stream, ())):
            return fallen[slot.i] % among
        if slot.stream not in self._streams:
            self._streams[slot.stream] = Random(f"{self._number}/{slot.stream}")
        return int(self._streams[slot.stream].random() * among)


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
