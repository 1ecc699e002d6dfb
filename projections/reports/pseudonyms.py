"""Pseudonyms for those who took part. They go into the events, before any sentence is made."""

import re
from collections.abc import Callable, Iterable, Sequence

from domain import events as e
from domain.scenario import Scenario
from domain.seats import STAFF
from domain.values import words_in
from projections.reports import typed_text
from projections.reports.mentions import Mentions
from projections.reports.notes import Bookmark, Notebook

_NAMED = ("person", "typist")
_TITLES = (
    "lead chief head deputy senior assistant team cell white control player facilitator the"
    " general colonel major captain commander admiral lieutenant sergeant doctor professor mrs"
)


class Pseudonyms:
    """Every export of a game gives a person the same one, so give it all the game's events.

    A name that was never recorded as somebody's, such as a nickname in a note, is not known here.
    """

    def __init__(
        self,
        events: Sequence[e.Event],
        scenario: Scenario,
        others: Iterable[str | None],
        alias: Callable[[str], str] | None = None,
    ) -> None:
        given = (getattr(each.data, role, None) for each in events for role in _roles_in(each))
        named = filter(None, (name and name.strip() for name in (*given, *others)))
        people = {name.lower(): name for name in named}
        self._aliases = {
            name: alias(name) if alias else f"Participant {n}" for n, name in enumerate(people, 1)
        }

        self._scenario = set(words_in(scenario.as_data()))
        endings = {event.data.reason for event in events if isinstance(event.data, e.GameEnded)}
        commands = (event for event in events if isinstance(event.data, e.CommandGiven))
        self._rules_words = endings.difference(*map(typed_text.passages, commands))
        seats = (name for seat in scenario.seats for name in (seat.id, seat.name))
        self._mentions = Mentions(
            {name: self._aliases[key] for key, name in people.items()},
            roles={*STAFF, *_TITLES.split(), *seats},
            words=set(re.findall(r"\w+", " ".join(self._scenario))),
        )

    def of(self, person: str | None) -> str | None:
        return person and self._aliases.get(person.strip().lower())

    def within(self, text: str) -> str:
        """Somebody's words, which may mention others."""
        is_ours = text in self._scenario or text in self._rules_words
        return text if is_ours else self._mentions.replaced_in(text)

    def event(self, event: e.Event) -> e.Event:
        data = typed_text.reworded(event, self.within).data
        names = {
            role: self.of(name) for role in _roles_in(event) if (name := getattr(data, role, None))
        }
        # A device's statement holds the words as they were typed.
        unsigned = {"signed": None} if isinstance(data, e.CommandGiven) else {}
        return event._replace(data=data.model_copy(update=names | unsigned))

    def notebook(self, notebook: Notebook) -> Notebook:
        def unnamed(note: Bookmark) -> Bookmark:
            words = {"text": self.within(note.text), "tags": tuple(map(self.within, note.tags))}
            return note.model_copy(update=words | {"person": self.of(note.person)})

        questions, noted = map(self.within, notebook.questions), map(unnamed, notebook.bookmarks)
        return notebook.model_copy(update={"questions": (*questions,), "bookmarks": [*noted]})


def _roles_in(event: e.Event) -> tuple[str, ...]:
    """A request's owner is somebody in control. A piece's is a seat."""
    return ("owner",) if isinstance(event.data, e.RequestChanged) else _NAMED
