"""Storing a game that was played on paper."""

from collections.abc import Iterable

from pydantic import Field

from domain.errors import Malformed, shortened
from domain.scenario import Scenario
from domain.values import Model
from scenarios.formats.files import File
from scenarios.paper.games import PaperGame
from scenarios.paper.logs import read_log
from service.games.new_games import NewGames, Terms
from service.store.idempotency import Claim


class PaperArrival(Model):
    id: str
    rows: int
    remarks: list[str] = Field(description="Whatever was not taken just as it was written")
    tokens: dict[str, str] = Field(description="By seat")


def import_paper(
    new_games: NewGames,
    file: File,
    scenario: Scenario | None,
    columns: Iterable[str] = (),
    sheet: str | None = None,
    winner: str | None = None,
    claim: Claim | None = None,
) -> PaperArrival:
    """Each of `columns` is KEY=HEADER. If any row is refused, nothing is stored."""
    log = read_log(file, dict(map(_key_and_header, columns)), sheet)
    paper = PaperGame(log, scenario, winner)
    name = f"{shortened(paper.scenario.name, 150)}, from paper"
    terms = Terms(name, claim=claim, outcome=paper.outcome)
    opened = new_games.create(paper.scenario, "table", terms, [paper])
    return PaperArrival(id=opened.id, tokens=opened.tokens, **opened.outcome)


def _key_and_header(column: str) -> tuple[str, str]:
    key, equals, header = column.partition("=")
    if not equals:
        raise Malformed(f"Map a column as KEY=HEADER, as in actor=Cell, not '{shortened(column)}'.")
    return key.strip().lower(), header.strip()
