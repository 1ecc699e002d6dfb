"""Members that a form leaves out when the table offers nothing to choose from."""

from collections.abc import Iterable
from typing import Any

from domain.engine.fields import Choice, Field, Settled
from domain.engine.forms import Many, Omissible
from domain.engine.hands import Hands
from domain.secrecy import Viewer
from domain.table import Piece


def one_if_any(choice: Choice) -> Field[str | None]:
    return Omissible(choice, None) if choice.options else Settled(None)


def some_if_any(label: str, choice: Choice, **settings: Any) -> Field[tuple[str, ...]]:
    if not choice.options:
        return Settled(())
    return Omissible(Many(label, choice, distinct=True, **settings), ())


def seen_by(seat: str, pieces: Iterable[Piece]) -> list[Piece]:
    return list(Viewer(seat).sift(pieces))


def track_name(game: Hands, track: str) -> str:
    set_up = game.scenario.track_by_id.get(track)
    return set_up.name if set_up else track
