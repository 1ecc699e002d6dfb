"""What a device needs in order to watch a game for itself, and to take part in its dice."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any

import orjson
from pydantic import Field

from domain import events as e
from domain.digests import key_id
from domain.engine.commands.trust import Enrol
from domain.errors import Forbidden
from domain.record.leaves import redacted_line
from domain.record.signatures import is_pledged, key_of
from domain.values import Model
from service.access.caller import Caller
from service.games.playing import Playing
from service.games.shared_dice import SharedDice
from service.games.stores import Service

LINES_AT_A_TIME = 2000


class History(Model):
    key: str = Field(description="The signer's")
    checkpoint: str = Field(description="It covers the last of the lines")
    lines: list[dict[str, Any]] = Field(description="As in the caller's copy of the record")
    edge: list[str] = Field(description="Without `after`: the roots of the tree's whole subtrees")
    registered: list[dict[str, Any]] = Field(
        description="Without `after`: its place in the register"
    )
    version: int


class OwnKey(Model):
    key: str
    previous: str = Field(description="The hash of its last accepted statement")


@dataclass
class Devices(Service):
    _dice: SharedDice
    _playing: Playing

    def history(self, caller: Caller, after: int | None) -> History:
        game, version = caller.game, self._games.version(caller.game)
        first = self._games.lineage(game)[-1].first
        wanted = version if after is None else min(max(after + LINES_AT_A_TIME, first), version)
        checkpoint = self._games.checkpoint(game, covering=wanted)
        size = checkpoint.originator_version
        edge = self._games.load(game, size).tree.edge if after is None else ()
        lines = (
            row.state if caller.viewer.may_read(row.event) else redacted_line(row.entry.leaf)
            for row in self._games.rows(game, size if after is None else after, size)
        )
        attestations = self._live.register.attestations(game, size) if after is None else ()
        return History(
            key=str(self._games.signer(game)),
            checkpoint=checkpoint.note,
            lines=[*map(orjson.loads, lines)],
            edge=[b64encode(node).decode() for node in edge],
            registered=[each.as_data() for each in attestations],
            version=version,
        )

    def keys(self, caller: Caller) -> list[OwnKey]:
        with self._live.held(caller.game) as live_game:
            keys = live_game.game.state.session.keys
        return [
            OwnKey(key=key, previous=each.previous)
            for key, each in keys.items()
            if each.seat == caller.seat
        ]

    def enrol(self, caller: Caller, new: Enrol) -> OwnKey:
        key = key_id(new.public)
        if known := next((each for each in self.keys(caller) if each.key == key), None):
            return known
        self._playing.command(caller, new)
        return OwnKey(key=key, previous="")

    def pledge(self, caller: Caller, key: str, pledged: str, signature: str) -> None:
        with self._live.held(caller.game) as live_game:
            keys = live_game.game.state.session.keys
        key_of(keys, key, caller.seat, caller.member_id)
        pledge = e.Pledge(seat=caller.seat, key=key, hash=pledged, signature=signature)
        if not is_pledged(pledge, caller.game, keys):
            raise Forbidden("The signature is not that key's, on that pledge.")
        self._dice.keep(caller.game, pledge)

    def show_number(self, caller: Caller, number: str) -> None:
        self._dice.show(caller.game, number)
        self._playing.catch_up(caller.game)
