"""A moment of a game, as the pieces of HTML that a page swaps in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from domain.engine.fields import spoken
from domain.scenario import Scenario, TrackSetUp
from domain.seats import includes
from domain.wording import Wording
from projections.drawing.counters import draw_counters
from projections.drawing.layout import Layout
from projections.drawing.pictures import draw_marks, draw_overlay, unknown_to
from projections.drawing.sides import sides_of
from projections.drawing.svg import element
from projections.drawing.tracks import draw_track
from projections.read_models.queries import TrackValue
from projections.views.game_view import GameView
from projections.views.phrases import words_for
from service.web.rendering import part

Frame = Mapping[str, Sequence[str]]
"""By the id of the element that they go in. A long list has a part for each of its items."""

_MOST_UNGROUPED_TRACKS = 12
_EXERCISE = "exercise.html"
_UNOWNED = "#5d6b78"


class _DrawnTrack(NamedTuple):
    id: str
    name: str
    value: str
    change: int
    drawing: Markup | None
    is_secret: bool


class Framer:
    """`scenario` and `history` are the viewer's own. `chair` is the seat whose page it is."""

    def __init__(
        self,
        scenario: Scenario,
        history: Mapping[str, Sequence[TrackValue]],
        chair: str = "",
        *,
        sees_truth: bool = False,
        wording: Wording | None = None,
    ) -> None:
        self._chair = chair
        self._sees_truth = sees_truth
        self._layout = Layout(scenario.map)
        self.words = words_for(scenario, wording)
        self._scenario = scenario
        self._history = history
        self._latest: dict[str, tuple[object, Sequence[str]]] = {}

    def frame(self, view: GameView) -> Frame:
        words, chair, layout, scenario = self.words, self._chair, self._layout, self._scenario
        picture = view.pieces, view.contacts
        marks = [mark for mark in view.marks if mark.seat == view.seat]
        drawings: dict[str, tuple[object, Callable[[], Sequence[str]]]] = {
            "heading": (None, lambda: [part("heading", view)]),
            "awaited": (None, lambda: [part("awaited", view, words)]),
            "now": (None, lambda: [part("now", view, words)]),
            "clock": (None, lambda: [part("clock", view, template=_EXERCISE)]),
            "moves": (None, lambda: [part("moves", view, chair, words, template=_EXERCISE)]),
            "counters": (picture, lambda: draw_counters(layout, scenario, *picture)),
            "marks": (marks, lambda: draw_marks(layout, scenario, marks)),
            "tracks": (view.tracks, lambda: [part("tracks", self._tracks(view), view.seat, words)]),
            "forces": (picture, lambda: self._forces(view)),
            "hand": (view.cards, lambda: [part("hand", view)]),
            "cards": (view.cards, lambda: [part("cards", view, words)]),
            "facts": (view.facts, lambda: [part("fact", each, words) for each in view.facts[::-1]]),
        }
        for seat in scenario.players if self._sees_truth and not layout.is_empty else ():
            drawings[f"picture-{seat}"] = (picture, view.marks), partial(self._overlay, view, seat)
        # From one moment to the next, most of the table stays as it was.
        for slot, (source, draw) in drawings.items():
            if source is None or self._latest.get(slot, (None,))[0] != source:
                self._latest[slot] = source, draw()
        return {slot: parts for slot, (_, parts) in self._latest.items()}

    def reel(self, views: Iterable[GameView]) -> dict[str, Any]:
        """Many frames, with each distinct piece of HTML sent once."""
        parts: dict[str, int] = {}
        frames = {
            view.version: {
                slot: [parts.setdefault(html, len(parts)) for html in drawn]
                for slot, drawn in self.frame(view).items()
            }
            for view in views
        }
        return {"parts": list(parts), "frames": frames}

    def _overlay(self, view: GameView, seat: str) -> list[str]:
        hidden = (piece.id for piece in view.pieces if not includes(piece.audience, seat))
        lists = {"data_hidden": " ".join(hidden), "data_unknown": " ".join(unknown_to(seat, view))}
        return [element("g", **lists), *draw_overlay(self._layout, self._scenario, view, seat)]

    def _forces(self, view: GameView) -> list[str]:
        """The viewer's own come first, and contacts last."""
        rows, contacts = [], {contact.id for contact in view.contacts}
        pieces = [piece for piece in view.pieces if piece.id not in contacts]
        for owner in dict.fromkeys((view.seat, *(piece.owner for piece in pieces))):
            if owned := [piece for piece in pieces if piece.owner == owner]:
                rows.append(part("force", owner, len(owned), self.words))
                rows += (part("piece", piece, self.words) for piece in owned)
        for seat in self._scenario.players:
            if held := [contact for contact in view.contacts if contact.seat == seat]:
                rows.append(part("force", seat, len(held), self.words, "Contacts of "))
                rows += (part("contact", contact, self.words) for contact in held)
        return rows

    def _tracks(self, view: GameView) -> dict[str | None, list[_DrawnTrack]]:
        """By owner, if there are too many to take in at a glance."""
        sides = sides_of(self._scenario)
        groups: defaultdict[str | None, list[_DrawnTrack]] = defaultdict(list)
        for name, value in view.tracks.items():
            track = self._scenario.track_by_id.get(name)
            track = track or TrackSetUp.model_construct(id=name, name=spoken(name))
            past = (
                then.value
                for then in reversed(self._history.get(name, ()))
                if then.n <= view.version
            )
            was = next((then for then in past if then != value), value)
            colour = sides[track.owner].colour if track.owner in sides else _UNOWNED
            drawing = None if track.bookkeeping else draw_track(track, value, was, colour)
            reading = track.labels.get(str(value), str(value).replace("-", "−"))
            group = track.owner if len(view.tracks) > _MOST_UNGROUPED_TRACKS else None
            is_secret = track.seen_by != "all"
            groups[group].append(
                _DrawnTrack(name, track.name, reading, value - was, drawing, is_secret)
            )
        return groups
