"""Sending a notice, through Apprise, and only to where the operator allows.

Apprise is slow to import, so that is left until there is something to send.
"""

import html
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Literal
from urllib.parse import parse_qsl, urlsplit

from pydantic import HttpUrl, ValidationError

from domain.errors import Forbidden, Malformed
from service.notifications.notices import Notice
from service.settings import Settings

if TYPE_CHECKING:
    from apprise import NotifyBase
    from apprise.plugins.email import NotifyEmail

Way = Literal["email", "webhook"]

_PATIENCE = {"cto": 10, "rto": 10}
_AS_SLACK_TAKES_IT = {"message": "text", "title": "", "type": "", "version": "", "attachments": ""}
_SIGN_OFF = "\n\nYou asked for these notices. To stop them, open the game and choose Notify me."


class Carriers:
    def __init__(self, settings: Settings) -> None:
        self._mail_server = settings.mail_server
        self.has_mail = bool(settings.mail_server)
        self.webhook_hosts = [_origin(_allowed(each)) for each in settings.webhook_hosts]
        self.are_set_up = self.has_mail or bool(self.webhook_hosts)
        logging.getLogger("apprise").disabled = True  # It would log people's addresses.

    def check(self) -> None:
        """So that a mistyped setting stops the server, and not the first notice."""
        if self.has_mail:
            self._mailer()

    def require_allowed(self, way: Way, address: str) -> None:
        if way == "email" and not self.has_mail:
            raise Forbidden("This server has not been set up to send e-mail.")
        if way == "webhook" and _origin(HttpUrl(address)) not in self.webhook_hosts:
            hosts = " or ".join(self.webhook_hosts)
            raise Forbidden(f"A webhook must be at {hosts}." if hosts else "Webhooks are off.")

    def send(self, way: Way, address: str, notice: Notice) -> bool:
        try:
            self.require_allowed(way, address)  # The operator may have changed their mind.
        except Forbidden:
            return False
        if way == "email":
            mailer = self._mailer()
            mailer.targets = [(False, address)]  # Apprise would read o'neil@ as neil@.
            return bool(mailer.send(notice.text + _SIGN_OFF, notice.subject))
        return _webhook(HttpUrl(address)).send(html.escape(notice.text, quote=False))

    def _mailer(self) -> "NotifyEmail":
        from apprise import AppriseAsset
        from apprise.exception import AppriseException
        from apprise.plugins.email import NotifyEmail

        is_mail = urlsplit(self._mail_server or "").scheme in ("mailto", "mailtos")
        with suppress(AppriseException):
            if is_mail and (given := NotifyEmail.parse_url(self._mail_server)):
                own = {"format": "text", "asset": AppriseAsset(app_id="whitecell")}
                return NotifyEmail(**_PATIENCE | given | own)
        example = "mailtos://user:password@smtp.example.org?from=games@example.org"
        raise Malformed(f"WHITECELL_MAIL_SERVER should look like {example}")


def _webhook(url: HttpUrl) -> "NotifyBase":
    """Apprise never reads a member's address itself, since its options can name files and hosts."""
    from apprise.plugins.custom_json import NotifyJSON

    return NotifyJSON(
        secure=url.scheme == "https",
        host=url.host,
        port=url.port,
        fullpath=url.path,
        params=dict(parse_qsl(url.query or "")),
        payload=_AS_SLACK_TAKES_IT,
        redirect=False,
        **_PATIENCE,
    )


def _allowed(host: str) -> HttpUrl:
    try:
        url = HttpUrl(host if "://" in host else f"https://{host}")
    except ValidationError:
        url = None
    if url is None or url.path != "/":
        raise Malformed(
            "WHITECELL_WEBHOOK_HOSTS takes hosts with no path, such as hooks.slack.com."
        )
    return url


def _origin(url: HttpUrl) -> str:
    return f"{url.scheme}://{url.host}:{url.port}".removesuffix(":443")
