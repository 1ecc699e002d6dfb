"""Where each member wants to be told, and what they have been. It is erased with their name."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field, HttpUrl

from domain.errors import Malformed
from domain.values import Model
from service.access.caller import Caller
from service.games.stores import Service
from service.notifications.carriers import Carriers, Way
from service.notifications.notices import HEADLINES, Kind
from service.store.personal import PersonalData

_KEY = "/notifications"
_A_WEEK = 7 * 24 * 60


def _as_any_mail_server_takes_it(address: str) -> str:
    from email_validator import validate_email  # Slow to import.

    checked = validate_email(address.strip(), allow_smtputf8=False, check_deliverability=False)
    return str(checked.ascii_email)


class Preferences(Model):
    email: Annotated[str, AfterValidator(_as_any_mail_server_takes_it)] | None = None
    webhook: HttpUrl | None = Field(default=None, description="One that takes Slack's format")
    kinds: Annotated[tuple[Kind, ...], Field(max_length=len(HEADLINES))] = tuple(HEADLINES)
    warning_minutes: int = Field(default=60, ge=1, le=_A_WEEK, description="Before a deadline")

    @property
    def addresses(self) -> dict[Way, str]:
        given: dict[Way, object] = {"email": self.email, "webhook": self.webhook}
        return {way: str(address) for way, address in given.items() if address}


class Told(Model):
    """The latest notice of one kind, by one way."""

    to: str
    about: tuple[str, ...]
    time: str
    failures: int = 0


class Subscription(Model):
    game: str
    """The first of those that the member's credential opens."""

    preferences: Preferences
    told: dict[str, Told] = {}


class Subscriber(NamedTuple):
    family: str
    member: str
    subscription: Subscription


class NotificationSettings(Model):
    preferences: Preferences
    failing: list[Way] = Field(description="Where the latest notice could not be delivered")
    has_mail: bool
    webhook_hosts: list[str]


@dataclass
class Subscribers(Service):
    _data: PersonalData
    _carriers: Carriers

    def everybody(self) -> Iterator[Subscriber]:
        for family, key, value in self._data.ending_with(_KEY):
            yield Subscriber(
                family, key.removesuffix(_KEY), Subscription.model_validate_json(value)
            )

    def settings_of(self, caller: Caller) -> NotificationSettings:
        found = self.find(self._live.family(caller.game), caller.identity)
        preferences = found.subscription.preferences if found else Preferences()
        told = found.subscription.told if found else {}
        failed = [each.to for each in told.values() if each.failures]
        return NotificationSettings(
            preferences=preferences,
            failing=[way for way, address in preferences.addresses.items() if address in failed],
            has_mail=self._carriers.has_mail,
            webhook_hosts=self._carriers.webhook_hosts,
        )

    def subscribe(self, caller: Caller, preferences: Preferences) -> None:
        if not preferences.addresses:
            raise Malformed("Give an e-mail address or a webhook.")
        for way, address in preferences.addresses.items():
            self._carriers.require_allowed(way, address)
        family, member = self._live.family(caller.game), caller.identity
        new = Subscription(
            game=self._access.access(caller.game).links.game, preferences=preferences
        )
        while not self._data.put_if_new(family, member + _KEY, _stored(new)):
            if (found := self.find(family, member)) and self.change(found, preferences=preferences):
                return

    def unsubscribe(self, caller: Caller) -> None:
        self._data.drop(self._live.family(caller.game), caller.identity + _KEY)

    def find(self, family: str, member: str) -> Subscriber | None:
        stored = self._data.get(family, member + _KEY).get(member + _KEY)
        return Subscriber(family, member, Subscription.model_validate(stored)) if stored else None

    def change(self, before: Subscriber, **changes: Any) -> Subscriber | None:
        """None if anything else has changed it first, on any node."""
        family, member, old = before
        new = old.model_copy(update=changes)
        is_changed = self._data.replace(family, member + _KEY, _stored(old), _stored(new))
        return Subscriber(family, member, new) if is_changed else None


def _stored(subscription: Subscription) -> Any:
    return subscription.model_dump(mode="json")
