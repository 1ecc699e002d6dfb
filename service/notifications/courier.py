"""Looks round the games for anybody who should be told, on a thread that no command waits for.

Every node does so. A notice is written down before it is sent, and only one node's writing
succeeds, so none is sent twice. One that could not be delivered is tried again.
"""

import logging
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from itertools import product
from threading import Event

from cachetools import LRUCache

from domain.errors import Refusal
from domain.seats import OBSERVER
from domain.secrecy import Viewer
from projections.read_models import queries
from projections.views.mailbox import Wanted
from service.access.caller import Caller
from service.games.mail import Mail
from service.games.seating import Seating
from service.games.stores import Service
from service.notifications.carriers import Carriers, Way
from service.notifications.notices import Kind, Notice, Waiting, notice_of
from service.notifications.preferences import Subscriber, Subscribers, Told
from service.runtime.background import keep_doing
from service.runtime.wall_clock import ago, now
from service.settings import Settings

QUIET = timedelta(minutes=10)
"""Between two notices of a kind, so that a busy hour fills nobody's inbox."""

MOST_TRIES = 5

_REST_SECONDS = 5
_VIEWS_KEPT = 4096
_THINGS_KEPT = 100_000

log = logging.getLogger(__name__)


@dataclass
class Courier(Service):
    _settings: Settings
    _carriers: Carriers
    _subscribers: Subscribers
    _seating: Seating
    _mail: Mail

    def __post_init__(self) -> None:
        super().__post_init__()
        self._waiting_at = lru_cache(_VIEWS_KEPT)(self._waiting)
        self._first_seen: LRUCache[tuple[str, str, str], str] = LRUCache(_THINGS_KEPT)
        """By member, kind and thing."""

    def running(self) -> AbstractContextManager[None]:
        self._carriers.check()
        if not self._carriers.are_set_up:
            return nullcontext()
        return keep_doing(self.look_round, Event(), _REST_SECONDS)

    def look_round(self) -> None:
        # Read before the games are, so that no node tells of what another knows to be over.
        subscribers = list(self._subscribers.everybody())
        with self._read_models.reading() as sql:
            in_play = queries.games_in_play(sql)
        for subscriber in subscribers:
            game = subscriber.subscription.game
            with suppress(Refusal):  # They have been removed, or their game is damaged.
                game = game if game in in_play else self._access.latest(game)
                if game in in_play:
                    self._look_after(subscriber, game, *in_play[game])

    def _look_after(self, subscriber: Subscriber, game: str, version: int, name: str) -> None:
        caller = self._seating.as_member(game, subscriber.member)
        wishes = subscriber.subscription.preferences
        waiting = self._waiting_at(game, version, caller.viewer)
        for kind, (way, address) in product(wishes.kinds, wishes.addresses.items()):
            things = waiting.things(kind, now(), timedelta(minutes=wishes.warning_minutes))
            about = tuple(f"{game}/{thing}" for thing in things if _concerns(caller, kind))
            last = subscriber.subscription.told.get(f"{way}/{kind}")
            untold = _untold(about, last, address)
            if self._has_waited(caller, kind, untold) and _has_rested(kind, last):
                told = Told(to=address, about=about, time=now())
                notice = self._notice(caller, kind, name)
                if (after := self._tell(subscriber, way, kind, told, notice)) is None:
                    return
                subscriber = after

    def _tell(
        self, subscriber: Subscriber, way: Way, kind: Kind, told: Told, notice: Notice
    ) -> Subscriber | None:
        """None if another node has got to them first."""
        key, before = f"{way}/{kind}", subscriber.subscription.told
        claimed = self._subscribers.change(subscriber, told=before | {key: told})
        if claimed is None or self._carriers.send(way, told.to, notice):
            return claimed
        log.warning("A notice could not be sent by %s.", way)
        is_a_retry = key in before and (before[key].to, before[key].about) == (told.to, told.about)
        failures = before[key].failures + 1 if is_a_retry else 1
        failed = {key: told.model_copy(update={"failures": failures})}
        while found := self._subscribers.find(subscriber.family, subscriber.member):
            if noted := self._subscribers.change(found, told=found.subscription.told | failed):
                return noted if found == claimed else None
        return None

    def _has_waited(self, caller: Caller, kind: Kind, things: list[str]) -> bool:
        """Somebody who is at the game deals with it first, and is spared the notice."""
        seen = [
            self._first_seen.setdefault((caller.identity, kind, each), now()) for each in things
        ]
        wait = timedelta(seconds=0 if kind == "deadline" else self._settings.notify_after)
        return bool(seen) and min(seen) <= ago(wait)

    def _waiting(self, game: str, version: int, viewer: Viewer) -> Waiting:
        state = self._games.state_at(game, version)
        prompts = [prompt.id for prompt in viewer.prompts(state) if prompt.seat == viewer.seat]
        messages = self._mail.messages(game, viewer, Wanted(), None).messages
        return Waiting(
            prompts, [each.id for each in messages if each.is_unread], state.session.clock
        )

    def _notice(self, caller: Caller, kind: Kind, game_name: str) -> Notice:
        scenario, url = self._live.scenario_for(caller.game, Viewer(OBSERVER)), self._settings.url
        seat = scenario.player_names.get(caller.seat, caller.seat)
        link = url and f"{url}/games/{caller.game}/{caller.seat}"
        return notice_of(kind, game_name or scenario.name, seat, link)


def _concerns(caller: Caller, kind: Kind) -> bool:
    return not caller.is_waiting and (kind != "move" or caller.may in ("release", "draft"))


def _untold(things: tuple[str, ...], last: Told | None, address: str) -> list[str]:
    is_lost = last and last.failures and (last.failures < MOST_TRIES or last.to != address)
    return [thing for thing in things if not last or is_lost or thing not in last.about]


def _has_rested(kind: Kind, last: Told | None) -> bool:
    is_urgent = kind == "deadline" and not (last and last.failures)
    return not last or is_urgent or last.time <= ago(QUIET)
