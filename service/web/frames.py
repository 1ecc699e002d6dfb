"""A moment of a game, as the pieces of HTML that a page swaps in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from domain.engine.fields import spoken
from domain.scenario import Scenario, TrackSetUp
from domain.table import Table
from domain.wording import Wording
from projections.drawing.counters import draw_counters
from projections.drawing.layout import Layout
from projections.drawing.svg import INK
from projections.drawing.tracks import draw_track
from projections.read_models.queries import TrackValue
from projections.views.game_view import GameView
from projections.views.phrases import Phrasebook
from projections.views.story import Line
from service.web.rendering import part

_MOST_UNGROUPED_TRACKS = 12


class _DrawnTrack(NamedTuple):
    name: str
    value: str
    drawing: Markup | None


class Framer:
    """`scenario` and `history` are the viewer's own."""

    def __init__(self, scenario: Scenario, history: Mapping[str, Sequence[TrackValue]]) -> None:
        self.layout = Layout(scenario.map)
        self.words = Phrasebook(Wording(), scenario, Table())
        self._scenario = scenario
        self._history = history
        self._latest: dict[str, tuple[object, str]] = {}

    def frame(self, view: GameView) -> dict[str, str]:
        """By the id of the element that each goes in."""
        words, pieces = self.words, view.pieces
        drawings: dict[str, tuple[object, Callable[[], str]]] = {
            "heading": (None, lambda: part("heading", view)),
            "now": (None, lambda: part("now", view, words)),
            "counters": (pieces, lambda: draw_counters(self.layout, self._scenario, pieces)),
            "tracks": (view.tracks, lambda: part("tracks", self._tracks(view), view.seat, words)),
            "forces": ((pieces, view.cards), lambda: part("forces", view, words)),
            "facts": (view.facts, lambda: part("facts", view)),
        }
        # From one moment to the next, most of the table stays as it was.
        for slot, (source, draw) in drawings.items():
            if source is None or self._latest.get(slot, (None,))[0] != source:
                self._latest[slot] = source, str(draw())
        return {slot: html for slot, (_, html) in self._latest.items()}

    def reel(self, views: Iterable[GameView]) -> dict[str, Any]:
        """Many frames, with each distinct piece of HTML sent once."""
        parts: dict[str, int] = {}
        frames = {
            view.version: {
                slot: parts.setdefault(html, len(parts)) for slot, html in self.frame(view).items()
            }
            for view in views
        }
        return {"parts": list(parts), "frames": frames}

    def log(self, lines: Iterable[Line]) -> str:
        return part("log", lines, self.words)

    def _tracks(self, view: GameView) -> dict[str | None, list[_DrawnTrack]]:
        """By owner, if there are too many to take in at a glance."""
        colours = {seat.id: seat.colour for seat in self._scenario.seats}
        groups: defaultdict[str | None, list[_DrawnTrack]] = defaultdict(list)
        for name, value in view.tracks.items():
            track = self._scenario.track_by_id.get(name)
            track = track or TrackSetUp.model_construct(id=name, name=spoken(name))
            values = [then.value for then in self._history.get(name, ()) if then.n <= view.version]
            if values[-1:] != [value]:
                values.append(value)
            colour = colours.get(track.owner or "", INK)
            drawing = None if track.bookkeeping else draw_track(track, values, colour)
            reading = track.labels.get(str(value), str(value).replace("-", "−"))
            group = track.owner if len(view.tracks) > _MOST_UNGROUPED_TRACKS else None
            groups[group].append(_DrawnTrack(track.name, reading, drawing))
        return groups
