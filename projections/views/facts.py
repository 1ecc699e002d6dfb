"""Finding an established fact by its words."""

from collections.abc import Iterable, Iterator

from domain import events as e
from domain.table import Table
from projections.read_models.queries import Logged
from projections.views.game_view import FactView
from projections.views.phrases import folded


def matching_facts(established: Iterable[Logged], table: Table, words: str) -> Iterator[FactView]:
    wanted = folded(words).split()
    for turn, (n, fact, audience, _), _ in reversed(list(established)):
        if isinstance(fact, e.FactEstablished) and table.who_knows(n) is not None:
            text = folded(fact.text)
            if all(word in text for word in wanted):
                yield FactView(id=n, turn=turn, text=fact.text, audience=audience)
