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

    @classmethod
    def from_environment(cls) -> "Settings":
        data = os.environ.get("WHITECELL_DATA") or user_data_path("whitecell", appauthor=False)
        return cls(
            data=Path(data).expanduser(),
            database_url=os.environ.get("WHITECELL_DATABASE_URL") or None,
            admin_token=os.environ.get("WHITECELL_ADMIN_TOKEN") or None,
            metrics_token=os.environ.get("WHITECELL_METRICS_TOKEN") or None,
        )

    @property
    def key_file(self) -> Path:
        return self.data / "server.key"

    @property
    def sqlite_file(self) -> Path:
        return self.data / "whitecell.sqlite"
