"""Questions that the stored events answer by themselves: luck, tables, reports and comparisons."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice
from typing import Generic, Literal, NamedTuple, TypeVar

from domain.engine.journal import KeptPast, Past
from domain.events import Event
from domain.seats import ANALYST, WHITE_CELL
from domain.secrecy import Viewer
from projections.documents.blocks import Block
from projections.documents.html import as_html_file
from projections.read_models import queries
from projections.read_models.queries import GameSummary
from projections.reports import beliefs, comparison, datasets, gis, luck, notes, outbrief, report
from projections.reports.chronicle import Chronicle
from projections.reports.datasets import TableName
from projections.reports.pseudonyms import Pseudonyms
from projections.reports.rows import Sheet
from service.access.caller import Caller
from service.analysis.questions import SearchQuestion
from service.errors import Damaged
from service.games.notebooks import Notebooks
from service.games.reading import Moment, Reading
from service.games.stores import Service

T = TypeVar("T")
ReportFormat = Literal["html", "docx", "pptx"]

GAMES_IN_A_SEARCH = 200


class Told(NamedTuple, Generic[T]):
    """An answer: as data for a program, and as a document for a person."""

    found: T
    document: Iterable[Block]


class _Export(NamedTuple):
    chronicle: Chronicle
    past: Past
    notebook: notes.Notebook | None
    name: str


@dataclass
class Reports(Service):
    _reading: Reading
    _notebooks: Notebooks

    def chronicle(self, game: str, viewer: Viewer, upto: int | None = None) -> Chronicle:
        events = self._live.named_events(game, 0, upto or self._games.version(game))
        return self._chronicle_of(game, events, viewer)

    def luck(self, game: str, viewer: Viewer) -> Told[luck.Luck]:
        chronicle = self.chronicle(game, viewer)
        found = luck.luck_in(chronicle)
        return Told(found, luck.describe(found, chronicle))

    def compare(self, one: Caller, other: Caller) -> Told[comparison.Comparison]:
        """Each game is shown as its own caller may see it."""
        subjects = self._subject(one), self._subject(other)
        found = comparison.compare(*subjects, self._events_shared(one.game, other.game))
        return Told(found, comparison.describe(found, *subjects))

    def report(self, caller: Caller, form: ReportFormat, *, anonymous: bool = False) -> bytes:
        game, viewer = caller.game, caller.viewer
        size, checkpoint = self._games.signed(game)
        self._games.check_whole(game, size)
        chronicle, past, notebook, name = self._to_export(caller, size, anonymous=anonymous)
        views = list(self._reading.views(game, viewer, report.moments(chronicle, size), past))
        key = str(self._games.signer(game))
        decisions = list(beliefs.decisions(chronicle))
        believed = list(self._reading.views(game, viewer, decisions, past)) if decisions else []
        sources = report.Sources(chronicle, name, views, notebook, checkpoint, key, believed)
        marking = chronicle.scenario.markings
        # The writers of Office files are slow to import.
        if form == "pptx":
            from projections.documents.slides import as_pptx

            subtitle = f"Outbrief · {report.dateline(chronicle)}"
            return as_pptx(name, subtitle, outbrief.slides(sources), marking)
        if form == "docx":
            from projections.documents.word import as_docx

            return as_docx(name, report.report(sources), marking)
        return as_html_file(name, list(report.report(sources)), marking)

    def picture(self, caller: Caller, form: gis.PictureFormat, at: int | None = None) -> bytes:
        game, viewer = caller.game, caller.viewer
        [view] = self._reading.views(game, viewer, [self._reading.locate(game, Moment(at))])
        return gis.picture_file(view, self._reading.scenario(game, viewer), form)

    def sheets(
        self, caller: Caller, only: TableName | None = None, *, anonymous: bool = False
    ) -> list[Sheet]:
        export = self._to_export(caller, self._games.version(caller.game), anonymous=anonymous)
        sources = export.chronicle, export.notebook or notes.NO_NOTES
        sheets = [datasets.sheet(*sources, only)] if only else datasets.every_sheet(*sources)
        return [sheet.marked(export.chronicle.scenario.markings) for sheet in sheets]

    def spreadsheet(
        self, caller: Caller, only: TableName | None = None, *, anonymous: bool = False
    ) -> bytes:
        """One table as CSV, or all of them as a workbook."""
        from projections.reports import spreadsheets  # It is slow to import.

        sheets = self.sheets(caller, only, anonymous=anonymous)
        return spreadsheets.as_csv(sheets[0]) if only else spreadsheets.as_xlsx(sheets)

    def _to_export(self, caller: Caller, upto: int, *, anonymous: bool) -> _Export:
        game, scenario = caller.game, self._live.definition(caller.game).scenario
        events = list(self._live.named_events(game, 0, upto))
        notebook = self._notebooks.read(Caller(game, Viewer(ANALYST)))
        name = self._summary(game).name or scenario.name
        if anonymous:
            aliases = Pseudonyms(events, scenario, (note.person for note in notebook.bookmarks))
            events, name = list(map(aliases.event, events)), aliases.within(name)
            notebook = aliases.notebook(notebook)
        shown = notebook if caller.seat in WHITE_CELL else None
        chronicle = self._chronicle_of(game, events, caller.viewer)
        return _Export(chronicle, KeptPast(events), shown, name)

    def _chronicle_of(self, game: str, events: Iterable[Event], viewer: Viewer) -> Chronicle:
        scenario = self._reading.scenario(game, viewer)
        return Chronicle(game, events, scenario, self._live.definition(game).wording, viewer)

    def notebook(self, caller: Caller) -> Iterator[Block]:
        chronicle = self.chronicle(caller.game, caller.viewer)
        return notes.by_question(self._notebooks.read(caller), chronicle)

    def search(self, caller: Caller, wanted: notes.Wanted) -> Told[notes.Found]:
        """In one game, its inherited events included."""
        found = notes.Found(hits=self._hits(caller, wanted, inherited=0), next=None)
        return Told(found, notes.describe_found(found))

    def search_all(self, asked: SearchQuestion) -> Told[notes.Found]:
        """For whoever holds the installation. It stops at the end of a game."""
        with self._read_models.reading() as sql:
            newest_first = queries.games(sql)[::-1]
        games = (game for game in newest_first if asked.scenario in ("", game.scenario))
        to_come = list(_after(asked.after, games))
        hits: list[notes.Hit] = []
        searched, damaged = 0, []
        while searched < min(len(to_come), GAMES_IN_A_SEARCH) and len(hits) < asked.limit:
            game, searched = to_come[searched], searched + 1
            try:
                hits += self._hits(Caller(game.id, Viewer(ANALYST)), asked, game.branched_at or 0)
            except Damaged:
                damaged.append(game.id)
        last = to_come[searched - 1].id if searched < len(to_come) else None
        found = notes.Found(hits=hits, next=last, damaged=damaged)
        return Told(found, notes.describe_found(found))

    def _hits(self, caller: Caller, wanted: notes.Wanted, inherited: int) -> list[notes.Hit]:
        noted = self._notebooks.read(caller).bookmarks if caller.seat in WHITE_CELL else []
        if wanted.tag and not noted:
            return []
        chronicle = self.chronicle(caller.game, caller.viewer)
        wanted = wanted.among(chronicle.scenario.players.values())
        return list(filter(wanted.is_met_by, notes.candidates(chronicle, noted, inherited)))

    def _subject(self, caller: Caller) -> comparison.Subject:
        view = self._reading.view(caller.game, caller.viewer, Moment())
        chronicle = self.chronicle(caller.game, caller.viewer, view.version)
        return comparison.Subject(self._summary(caller.game).name, chronicle, view)

    def _summary(self, game: str) -> GameSummary:
        with self._read_models.reading() as sql:
            return queries.games(sql, game)[0]

    def _events_shared(self, one: str, other: str) -> int:
        here, there = self._ends(one), self._ends(other)
        return max((min(here[game], there[game]) for game in here if game in there), default=0)

    def _ends(self, game: str) -> dict[str, int]:
        """For the game and each ancestor, the last event that the game has from it."""
        lineage = self._games.lineage(game)
        lasts = [each.first - 1 for each in lineage[1:]] + [self._games.version(game)]
        return {each.game: last for each, last in zip(lineage, lasts, strict=True)}


def _after(last: str, games: Iterable[GameSummary]) -> Iterable[GameSummary]:
    return islice(dropwhile(lambda game: game.id != last, games), 1, None) if last else games
