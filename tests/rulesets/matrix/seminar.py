"""Short ways through a matrix argument."""

import pytest

from domain import events as e
from domain.errors import Illegal
from tests.tabletop import Tabletop


def strait(card="quiet-week", **options):
    top = Tabletop("strait-crisis", start=False, options={"fail_chits": False} | options)
    top.stack_deck(card)
    top.start()
    return top


def roll(top, *faces, weigh=None, results=None):
    """Weigh the argument that is waiting, roll these dice, and give the roll's explanation."""
    top.do("umpire", "weigh", weigh or {})
    top.load_dice(*faces)
    happened = top.do("umpire", "throw", True)
    if ("umpire", "results") in top.waiting:
        top.do("umpire", "results", results or {})
    return next(event.data for event in happened if isinstance(event.data, e.Resolved))


def names(top, seat, kind="bonus"):
    return [piece.name for piece in top.table.pieces_of(seat) if piece.kind == kind]


def sources(explained):
    return [(modifier.source, modifier.value) for modifier in explained.modifiers]


def refused(top, seat, verb, value):
    """The rule that refuses it. Nothing may change."""
    before = top.state
    with pytest.raises(Illegal) as refusal:
        top.do(seat, verb, value)
    assert top.state == before
    assert refusal.value.rule in top.game.ruleset.wording.rules
    return refusal.value.rule
