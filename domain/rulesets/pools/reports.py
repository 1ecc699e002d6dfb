"""The umpire's report of battles that were fought at other tables."""

from typing import Any, NamedTuple

from domain.engine.fields import Choice, Field, Number, Text
from domain.engine.forms import Members, Omissible
from domain.events import Narrated
from domain.rulesets.pools import front
from domain.rulesets.pools.components import AIR, TROOPS, reduce, tally, track_of
from domain.rulesets.pools.options import Game


class Report(NamedTuple):
    """`losses` are by track."""

    line: str
    losses: dict[str, int]
    account: str | None


def report_form(game: Game) -> Field[Report]:
    lines = {line.place: game.board.name_of(line.place) for line in game.rules.lines}
    where = Choice("Where the front now stands", lines)
    tracks = [track_of(nation, TROOPS) for nation in game.rules.nations]
    tracks += [track_of(seat, AIR) for seat in game.rules.seats]

    fields: dict[str, Field[Any]] = {"front": where.if_skipped(front.line_at_the_front(game).place)}
    for track in tracks:
        label = f"{game.scenario.track_by_id[track].name} lost"
        fields[f"{track}-lost"] = Omissible(Number(label, 0, tally(game, track), "report"), 0)
    fields["account"] = Omissible(Text("What happened", "The bridgehead held"), None)

    def report(given: dict[str, Any]) -> Report:
        losses = {track: given[f"{track}-lost"] for track in tracks}
        return Report(given["front"], losses, given["account"])

    return Members("Report the battles fought at other tables", **fields).to(report)


async def apply_report(game: Game, report: Report) -> None:
    by = [line.place for line in game.rules.lines].index(report.line) - front.position(game)
    game.explain("report", "moved" if by else "held", {"line": report.line})
    if report.account:
        game.emit(Narrated(text=report.account))
    for track, lost in report.losses.items():
        reduce(game, track, lost, "report")
    await front.move_front(game, by, "report")
