"""The time, as events record it."""

from datetime import UTC, datetime, timedelta


def now() -> str:
    return timestamp(datetime.now(UTC))


def timestamp(moment: datetime) -> str:
    """Of one width and in UTC, so that text order is time order."""
    in_utc = moment.astimezone(UTC).replace(tzinfo=None)
    return in_utc.isoformat(timespec="microseconds") + "Z"


def ago(span: timedelta) -> str:
    return timestamp(datetime.now(UTC) - span)


def seconds_until(moment: str) -> float:
    return (datetime.fromisoformat(moment) - datetime.now(UTC)).total_seconds()
