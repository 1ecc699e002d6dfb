"""Where chance comes from, and who sees it."""

from typing import NamedTuple

from domain import events as e
from domain.events import CHANCE_PROMPTS
from domain.seats import Audience


class Screen(NamedTuple):
    """The umpire is rolling in private. While it `hides_a_roll`, explanations are private too."""

    audience: Audience
    once: bool
    source: e.DiceSource | None
    hides_a_roll: bool = False


class Call(NamedTuple):
    """Shared dice are in the air. Nothing else may happen until they are revealed."""

    n: int
    audience: Audience
    called: e.DiceCalled


class Shared(NamedTuple):
    """It serves every roll for this audience until the next command."""

    n: int
    audience: Audience
    revealed: e.DiceRevealed


class Dice(NamedTuple):
    """Where chance comes from. `seed` and `inherited` are event numbers."""

    source: e.DiceSource = "seed"
    next_at_table: bool = False
    seed: int = 1
    entropy: tuple[str, ...] = ()
    inherited: tuple[int, ...] = ()
    screen: Screen | None = None
    call: Call | None = None
    shared: Shared | None = None


def fold_dice(dice: Dice, event: e.Event) -> Dice:
    if event.data.scope != "play" or dice.next_at_table:
        dice = _fold_source(dice, event)
    return dice._replace(screen=_fold_screen(dice.screen, event.data)) if dice.screen else dice


def _fold_source(dice: Dice, event: e.Event) -> Dice:  # noqa: C901
    match data := event.data:
        case e.GameCreated():
            return Dice(source=data.dice, seed=event.n)
        case e.GameBranched():
            held = dice.next_at_table or data.holds_roll
            # Nobody's device is at a new branch, and bots and analysts want a seed.
            source = "seed" if dice.source == "shared" and not data.carries_on else dice.source
            return Dice(source, held, event.n, dice.entropy, screen=dice.screen)
        case e.DiceCalled():
            return dice._replace(call=Call(event.n, event.audience, data))
        case e.DiceRevealed():
            return dice._replace(call=None, shared=Shared(event.n, event.audience, data))
        case e.CommandGiven() if dice.shared:
            return dice._replace(shared=None)
        case e.EntropyAdded():
            return dice._replace(entropy=(*dice.entropy, data.text))
        case e.DiceInherited():
            return dice._replace(inherited=(*dice.inherited, event.n))
        case e.DiceSourceSet(once=True):
            return dice._replace(next_at_table=data.source == "table")
        case e.DiceSourceSet():
            return dice._replace(source=data.source, next_at_table=False)
        case e.DiceScreened():
            screen = None if data.lowered else Screen(event.audience, data.once, data.source)
            return dice._replace(screen=screen)
        case e.PromptOpened() if data.kind in CHANCE_PROMPTS:
            return dice._replace(next_at_table=False)
    return dice


def _fold_screen(screen: Screen, payload: e.Payload) -> Screen | None:
    """One roll takes in all the dice that fall before the rules next ask for a decision."""
    match payload:
        case e.DiceRolled():
            return screen._replace(hides_a_roll=True)
        case e.PromptOpened() if screen.hides_a_roll and payload.kind not in CHANCE_PROMPTS:
            return None if screen.once else screen._replace(hides_a_roll=False)
    return screen


def called_for_again(dice: Dice, then: Dice) -> Dice:
    """What the umpire had asked of the next roll holds again, once that roll is taken back."""
    screen = dice.screen and dice.screen._replace(hides_a_roll=False)
    return dice._replace(
        next_at_table=dice.next_at_table or then.next_at_table, screen=then.screen or screen
    )
