"""Whatever is new is refused, or private, until it is declared otherwise."""

from typing import Literal

import pytest

from domain import embedding
from domain import events as e
from domain.engine.commands import KINDS, Command
from domain.engine.commands.declaration import Envelope
from domain.errors import Forbidden
from domain.fixes import REVISION
from tests.tabletop import NOON, Tabletop


def test_a_command_must_say_who_gives_it():
    with pytest.raises(TypeError, match="must say who gives it"):

        class Shout(Command):
            type: Literal["shout"]


def test_one_class_makes_a_command_which_is_private_and_for_nobody_else(request):
    class Whisper(Command):
        given_by = ("umpire",)
        type: Literal["whisper"]

        def carry_out(self, game, seat):
            game.journal.emit(e.NoteMade(seat=seat, text="Hush"), ())

    request.addfinalizer(lambda: KINDS.pop("whisper"))
    top = Tabletop("waterloo")
    before = top.events("french")
    top.game.handle(Whisper(type="whisper"), Envelope("umpire", NOON))
    assert (top.events("french"), top.events()[-1].data.text) == (before, "Hush")
    for seat in ("french", "analyst", "observer"):
        with pytest.raises(Forbidden):
            top.game.handle(Whisper(type="whisper"), Envelope(seat, NOON))


def test_an_event_must_have_a_scope():
    with pytest.raises(TypeError, match="OfPlay or OfSession"):

        class Stray(e.Payload):
            pass


def test_a_new_section_of_a_scenario_is_secret():
    scenario = {"id": "a", "seats": [{"id": "red", "plan": "Attack"}], "twist": "A storm"}
    public = [part for part, audience in embedding.split(scenario, REVISION) if audience == "all"]
    assert embedding.merge(public) == {"id": "a", "seats": [{"id": "red"}]}
