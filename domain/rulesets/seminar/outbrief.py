"""Each cell is told how the move went, and then the next begins or the game ends."""

from domain.engine.fields import Choice, Text
from domain.engine.forms import Members, Omissible
from domain.engine.waits import Ending, Phase
from domain.events import Narrated
from domain.rulesets.seminar.options import Game
from domain.seats import UMPIRE, only

_NEXT = {"next-move": "Start the next move", "end": "End the game"}


async def outbrief(game: Game) -> Phase:
    words = {
        seat: Omissible(Text(f"For {name}", has_paragraphs=True), "")
        for seat, name in game.scenario.player_names.items()
    }
    for seat, text in (await game.ask(UMPIRE, "outbrief", Members("Send", **words))).items():
        if text:
            game.emit(Narrated(text=text), only(seat))
    usual = "end" if game.table.turn >= game.rules.moves else "next-move"
    following = await game.ask(UMPIRE, "go-on", Choice("What next?", _NEXT).if_skipped(usual))
    await game.interruptions()
    return Phase("verdict") if following == "end" else Phase("situation", new_turn=True)


async def verdict(game: Game) -> Ending:
    form = Members(
        "End the game",
        reason=Text("How did it end?", "The exercise is complete"),
        winner=Omissible(Choice("Who did best, if anybody?", game.scenario.player_names), None),
    )
    given = await game.ask(UMPIRE, "verdict", form)
    return Ending(given["winner"], "verdict", given["reason"])
