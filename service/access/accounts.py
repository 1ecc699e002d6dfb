"""People who sign in through their organisation, and what each of them has here.

| Key | Holds |
|---|---|
| `account:<id>` | a name and an e-mail address |
| `account:<id>/session/<hash>` | when a sign-in ends, and what the provider vouched for |
| `account:<id>/owns/<game>` | nothing more: they made this game |
| `account:<id>/studies/<study>` | likewise |
| `account:<id>/seat/<member>` | the game, and the salt of the account's credential there |
"""

import secrets
from collections.abc import Iterator, Mapping
from datetime import timedelta
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from domain.values import MAX_NAME
from service.runtime.wall_clock import ago, now
from service.settings import Settings
from service.store.access import token_hash
from service.store.keyring import Keyring
from service.store.personal import PersonalData

SCOPE = "accounts"
SESSION_LIFE = timedelta(hours=12)
"""So somebody whom the organisation has let go is out by the next day."""


class Account(NamedTuple):
    id: str
    name: str
    is_facilitator: bool
    session_ends: str


class KeptSeat(NamedTuple):
    member: str
    game: str
    salt: str


class Accounts:
    def __init__(self, settings: Settings, keyring: Keyring, data: PersonalData) -> None:
        self.provider = settings.provider
        self.cookie_key = keyring.seat_token("", "sign-in", "")
        self._data = data
        self._facilitators = [
            rule if "=" in rule else f"email={rule.lower()}" for rule in settings.facilitators
        ]

    def sign_in(self, claims: Mapping[str, Any]) -> str:
        """With what the provider has vouched for. Gives what the browser is to keep."""
        account, secret = token_hash(f"{claims['iss']} {claims['sub']}")[:32], secrets.token_hex(24)
        names = (claims.get(key) for key in ("name", "preferred_username", "email", "sub"))
        name = str(next(filter(None, names)))[:MAX_NAME]
        self._data.put(SCOPE, f"account:{account}", [name, str(claims.get("email") or name)])
        for key, session in self._data.get(SCOPE, f"account:{account}/session/").items():
            if session["ends"] < now():
                self._data.drop(SCOPE, key)
        session = {"ends": ago(-SESSION_LIFE), "name": name, "facts": list(self._facts_in(claims))}
        self._data.put(SCOPE, _session_key(cookie := f"{account}.{secret}"), session)
        return cookie

    def signed_in(self, cookie: str | None) -> Account | None:
        if not (self.provider and cookie):
            return None
        session = self._data.get(SCOPE, key := _session_key(cookie)).get(key)
        if session is None or session["ends"] < now():
            return None
        facts, rules = session["facts"], self._facilitators
        is_facilitator = any(fnmatchcase(fact, rule) for fact in facts for rule in rules)
        return Account(key.partition("/")[0], session["name"], is_facilitator, session["ends"])

    def sign_out(self, cookie: str) -> None:
        self._data.drop(SCOPE, _session_key(cookie))

    def note_owner(self, account: Account | None, game: str) -> None:
        """What the admin makes has no owner."""
        if account:
            self._data.put(SCOPE, f"{account.id}/owns/{game}", True)

    def owned(self, account: Account) -> list[str]:
        """The first game of each family, for as long as they are a facilitator."""
        keys = self._data.get(SCOPE, f"{account.id}/owns/") if account.is_facilitator else {}
        return [key.rpartition("/")[2] for key in keys]

    def note_study(self, account: Account | None, study: str) -> None:
        if account:
            self._data.put(SCOPE, f"{account.id}/studies/{study}", True)

    def studies(self, account: Account) -> list[str]:
        keys = self._data.get(SCOPE, f"{account.id}/studies/") if account.is_facilitator else {}
        return [key.rpartition("/")[2] for key in keys]

    def note_play(self, study: str, game: str) -> None:
        """It belongs to the study's owner, whoever starts it."""
        for entry in self._data.ending_with(f"/studies/{study}"):
            self._data.put(SCOPE, f"{entry.key.partition('/')[0]}/owns/{game}", True)

    def keep_seat(self, account: Account, seat: KeptSeat) -> None:
        self._data.put(SCOPE, f"{account.id}/seat/{seat.member}", list(seat))

    def seats(self, account: Account) -> list[KeptSeat]:
        return [KeptSeat(*each) for each in self._data.get(SCOPE, f"{account.id}/seat/").values()]

    def _facts_in(self, claims: Mapping[str, Any]) -> Iterator[str]:
        """Only of the claims that the operator asks about. Anybody can claim an address."""
        for claim in {rule.partition("=")[0] for rule in self._facilitators} & claims.keys():
            given = claims[claim]
            if claim != "email":
                values = given if isinstance(given, list) else [given]
                yield from (f"{claim}={value}" for value in values if isinstance(value, str))
            elif claims.get("email_verified") in (True, "true"):
                yield f"email={str(given).lower()}"


def _session_key(cookie: str) -> str:
    account = cookie.partition(".")[0]
    return f"account:{account if account.isalnum() else ''}/session/{token_hash(cookie)}"
