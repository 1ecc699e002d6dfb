"""The state of the room round the rules. It is never run again, and no retraction takes it back."""

from typing import NamedTuple

from domain import events as e
from domain.session.clock import Clock, fold_clock, with_deadlines_of
from domain.session.dice import Dice, called_for_again, fold_dice
from domain.session.injects import Injects, fold_injects
from domain.session.keys import Keys, fold_keys
from domain.session.mail import Mail, fold_mail


class Session(NamedTuple):
    """Each member has a module and a fold of its own."""

    dice: Dice = Dice()
    clock: Clock = Clock()
    mail: Mail = Mail()
    injects: Injects = {}
    keys: Keys = {}

    @property
    def is_blind_to_play(self) -> bool:
        """As it is throughout a simulation, which so saves a fold for nearly every event."""
        dice, clock = self.dice, self.clock
        return not (dice.next_at_table or dice.screen or clock.running or clock.deadlines)


def fold_session(session: Session, event: e.Event) -> Session:
    dice, clock, mail, injects, keys = session
    data = event.data
    if data.scope == "session":
        mail, injects = fold_mail(mail, event), fold_injects(injects, data)
    elif not (clock.running or clock.deadlines or keys):
        folded = fold_dice(dice, event)
        return session if folded is dice else session._replace(dice=folded)
    return Session(
        fold_dice(dice, event), fold_clock(clock, data), mail, injects, fold_keys(keys, data)
    )


def after_a_retraction(session: Session, then: Session) -> Session:
    """But what the rules had asked of the room at that point holds again."""
    dice = called_for_again(session.dice, then.dice)
    return session._replace(dice=dice, clock=with_deadlines_of(then.clock, session.clock))
