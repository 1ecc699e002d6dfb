"""An account's games: those that it owns, and those at which it has a seat.

An account is one more device of its member's. So whatever shuts a device out, such as a removal or
a restore, shuts the account out too.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from domain.errors import NotFound
from service.access.accounts import Account, Accounts, KeptSeat
from service.access.caller import Caller
from service.errors import Unauthenticated
from service.games.members import Members
from service.games.seating import Seating
from service.games.stores import Service
from service.runtime.wall_clock import now
from service.store.access import token_hash


@dataclass
class MyGames(Service):
    _accounts: Accounts
    _members: Members
    _seating: Seating

    def owns(self, account: Account, game: str) -> bool:
        """A game's branches go with it, whoever made them."""
        with suppress(NotFound):
            return self._live.family(game) in self._accounts.owned(account)
        return False

    def keep_seat(self, account: Account, caller: Caller) -> None:
        first = self._access.access(caller.game).links.game
        salt = self._members.add_device(caller)
        self._accounts.keep_seat(account, KeptSeat(caller.identity, first, salt))

    def seats(self, account: Account) -> Iterator[Caller]:
        """Each in the latest game that its credential opens. Nobody is marked as online by this."""
        for kept in self._accounts.seats(account):
            device = self._access.access(kept.game).links.devices.get(token_hash(self._token(kept)))
            game = self._access.latest(kept.game)
            with suppress(Unauthenticated):
                if device and now() < device.expires:
                    yield self._seating.as_member(game, kept.member)

    def tokens(self, account: Account, game: str) -> Iterator[str]:
        """One person may have several seats at a game."""
        with suppress(NotFound):
            first = self._access.access(game).links.game
            yield from (self._token(s) for s in self._accounts.seats(account) if s.game == first)

    def _token(self, kept: KeptSeat) -> str:
        return self._access.device_token(kept.game, kept.salt)
