"""What the environment says about this installation."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from domain.errors import Malformed

_ENCRYPTED_OR_LOCAL = re.compile(r"https://|http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)")


@dataclass(frozen=True)
class ProviderSettings:
    """For OpenID Connect."""

    issuer: str
    client_id: str
    client_secret: str | None = field(repr=False)
    scopes: str

    @classmethod
    def from_environment(cls) -> "ProviderSettings | None":
        issuer, client = _url("WHITECELL_OIDC_ISSUER"), os.environ.get("WHITECELL_OIDC_CLIENT_ID")
        if not (issuer or client):
            return None
        if not (issuer and client):
            raise Malformed(
                "Accounts need both WHITECELL_OIDC_ISSUER and WHITECELL_OIDC_CLIENT_ID."
            )
        secret = os.environ.get("WHITECELL_OIDC_CLIENT_SECRET") or None
        return cls(
            issuer, client, secret, os.environ.get("WHITECELL_OIDC_SCOPES") or "email profile"
        )


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str | None = field(default=None, repr=False)
    admin_token: str | None = field(default=None, repr=False)
    metrics_token: str | None = field(default=None, repr=False)
    certificate: Path | None = None
    certificate_key: Path | None = None
    proxies: str | None = None
    url: str | None = None
    mail_server: str | None = field(default=None, repr=False)
    webhook_hosts: tuple[str, ...] = ()
    notify_after: int = 60
    provider: ProviderSettings | None = None
    facilitators: tuple[str, ...] = ()
    witnesses: tuple[str, ...] = ()

    @classmethod
    def from_environment(cls) -> "Settings":
        data = os.environ.get("WHITECELL_DATA") or user_data_path("whitecell", appauthor=False)
        return cls(
            data=Path(data).expanduser(),
            database_url=os.environ.get("WHITECELL_DATABASE_URL") or None,
            admin_token=os.environ.get("WHITECELL_ADMIN_TOKEN") or None,
            metrics_token=os.environ.get("WHITECELL_METRICS_TOKEN") or None,
            certificate=_path("WHITECELL_CERTIFICATE"),
            certificate_key=_path("WHITECELL_CERTIFICATE_KEY"),
            proxies=os.environ.get("FORWARDED_ALLOW_IPS") or None,
            url=_url("WHITECELL_URL"),
            mail_server=os.environ.get("WHITECELL_MAIL_SERVER") or None,
            webhook_hosts=_listed("WHITECELL_WEBHOOK_HOSTS"),
            witnesses=_listed("WHITECELL_WITNESSES"),
            notify_after=_seconds("WHITECELL_NOTIFY_AFTER", cls.notify_after),
            provider=ProviderSettings.from_environment(),
            facilitators=_listed("WHITECELL_FACILITATORS"),
        )

    @property
    def key_file(self) -> Path:
        return self.data / "server.key"

    @property
    def sqlite_file(self) -> Path:
        return self.data / "whitecell.sqlite"


def _path(variable: str) -> Path | None:
    return Path(given).expanduser() if (given := os.environ.get(variable)) else None


def _url(variable: str) -> str | None:
    given = os.environ.get(variable, "").rstrip("/")
    if given and not _ENCRYPTED_OR_LOCAL.match(given):
        raise Malformed(f"{variable} should begin with https://, unless it is on this machine.")
    return given or None


def _listed(variable: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, os.environ.get(variable, "").split(","))))


def _seconds(variable: str, usual: int) -> int:
    given = os.environ.get(variable) or str(usual)
    if not given.isdecimal():
        raise Malformed(f"{variable} should be a whole number of seconds.")
    return int(given)
