"""The tokens of those who run the installation. Each is compared in constant time."""

import hmac

from service.settings import Settings
from service.store.access import token_hash
from service.store.keyring import Keyring


class Operators:
    def __init__(self, settings: Settings, keyring: Keyring) -> None:
        self.admin_token = settings.admin_token or keyring.admin_token
        self.admin_cookie = keyring.admin_cookie(self.admin_token)
        self._metrics_token = settings.metrics_token

    def is_admin(self, token: str) -> bool:
        return _same(token, self.admin_token)

    def is_admin_cookie(self, cookie: str) -> bool:
        return _same(cookie, self.admin_cookie)

    def is_monitor(self, token: str) -> bool:
        return self._metrics_token is not None and _same(token, self._metrics_token)


def _same(given: str, held: str) -> bool:
    """By their hashes, so that not even a length is given away."""
    return hmac.compare_digest(token_hash(given), token_hash(held))
