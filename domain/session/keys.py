"""The devices' keys, and the last command that each has signed."""

from collections.abc import Mapping
from typing import NamedTuple

from domain import events as e
from domain.digests import digest


class DeviceKey(NamedTuple):
    seat: str
    public: str
    member: str | None
    previous: str = ""


Keys = Mapping[str, DeviceKey]


def fold_keys(keys: Keys, payload: e.Payload) -> Keys:
    match payload:
        case e.KeyEnrolled():
            return {**keys, payload.key: DeviceKey(payload.seat, payload.public, payload.member)}
        case e.CommandGiven(signed=e.Signed(key=key, statement=statement)) if key in keys:
            return {**keys, key: keys[key]._replace(previous=digest("command", statement))}
    return keys
