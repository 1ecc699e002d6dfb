"""What the environment says about this installation."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str | None = field(default=None, repr=False)
    admin_token: str | None = field(default=None, repr=False)
    metrics_token: str | None = field(default=None, repr=False)
    certificate: Path | None = None
    certificate_key: Path | None = None
    proxies: str | None = None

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
        )

    @property
    def key_file(self) -> Path:
        return self.data / "server.key"

    @property
    def sqlite_file(self) -> Path:
        return self.data / "whitecell.sqlite"


def _path(variable: str) -> Path | None:
    return Path(given).expanduser() if (given := os.environ.get(variable)) else None
