"""The server's log: one JSON object a line, on standard error, with nothing secret in it."""

import json
import logging
from datetime import UTC, datetime
from traceback import walk_tb
from typing import Any

_QUIET_SECONDS = 10

# Nothing else that a caller passes as `extra` is written.
_MEMBERS = ("url", "store", "fingerprint", "method", "route", "status", "ms", "game", "address")


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.addFilter(_Unrepeated())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("service").setLevel(logging.INFO)
    logging.captureWarnings(True)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().strip(),
        }
        line |= {name: getattr(record, name) for name in _MEMBERS if hasattr(record, name)}
        if record.exc_info and record.exc_info[1]:
            line["error"] = _described(record.exc_info[1])
        return json.dumps(line)


class _Unrepeated(logging.Filter):
    """While the database is away, every request has the same complaint."""

    def __init__(self) -> None:
        super().__init__()
        self._since = 0.0
        self._said: set[tuple[str, str]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        if record.created - self._since > _QUIET_SECONDS:
            self._since, self._said = record.created, set()
        complaint = (record.getMessage(), getattr(record, "address", ""))
        is_new = complaint not in self._said
        self._said.add(complaint)
        return is_new


def _described(error: BaseException) -> dict[str, Any]:
    """What and where, but not its message, which may quote a token or a seat's secret."""
    places = [
        f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        for frame, line in walk_tb(error.__traceback__)
    ]
    causes = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    return {
        "type": type(error).__name__,
        "stack": places,
        "causes": [_described(cause) for cause in causes if cause],
    }
