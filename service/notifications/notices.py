"""What there is to tell somebody, and the words for it.

A notice passes through other people's servers. So its words are fixed, and it is given only the
names of the game and the seat: nothing that was asked, written or called a deadline.
"""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Literal, NamedTuple

from domain.session.clock import Clock

Kind = Literal["move", "deadline", "message"]

HEADLINES: dict[Kind, str] = {
    "move": "It's your move",
    "deadline": "A deadline is near",
    "message": "You have a message",
}


class Notice(NamedTuple):
    subject: str
    text: str


def notice_of(kind: Kind, game_name: str, seat_name: str, link: str | None) -> Notice:
    """The link holds no token, so it opens only on a device that has joined."""
    subject = " ".join(f"{HEADLINES[kind]} in {game_name} ({seat_name})".split())
    return Notice(subject, f"{subject}.\n{link}" if link else f"{subject}.")


class Waiting(NamedTuple):
    """What waits for one viewer. It holds until the game's next event."""

    prompts: Iterable[int]
    unread: Iterable[int]
    clock: Clock

    def things(self, kind: Kind, time: str, warning: timedelta) -> Iterator[str]:
        """A name for each, by which to remember that it has been told of."""
        if kind != "deadline":
            return map(str, self.prompts if kind == "move" else self.unread)
        clock = self.clock.at(time)
        return (
            f"{each.deadline}@{each.at}"
            for each in clock.deadlines.values()
            if clock.running and timedelta(milliseconds=clock.left(each.at, each.scale)) <= warning
        )
