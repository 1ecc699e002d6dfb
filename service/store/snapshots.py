"""Snapshots: disposable, and trusted only if they carry the server's MAC."""

import hmac
import zlib
from functools import reduce
from typing import NamedTuple

import orjson
from pydantic import TypeAdapter

from domain.events import Event
from domain.record.tree import Tree
from domain.state import Position, State
from domain.table import Table
from domain.table_fold import fold_table
from service.store.keyring import Keyring
from service.store.rows import SNAPSHOT, Blob

# Part of what the MAC covers. Raise it, with the schema's version, when `State` changes shape.
_SHAPE = 3
_MAC_BYTES = 32
_USUAL_GAP = 200
_STATE = TypeAdapter(State)


class LoadedGame(NamedTuple):
    """The game aggregate: its state, and the tree of the events that led there."""

    state: State
    tree: Tree


class VoidSnapshot(Exception):
    pass


def snapshot_gap(state: State) -> int:
    """Events between snapshots. Larger ones are taken less often, so the cost of each is flat."""
    facts = sum(len(each.ids) for each in state.table.older_facts)
    remembered = facts // 25 + len(state.table.precedents) // 5
    return max(_USUAL_GAP, len(state.position.tape) // 2, remembered)


def freeze(loaded: LoadedGame) -> bytes:
    state, tree = loaded
    position = state.position._replace(tape=())
    # Nearly always the tape leads from the opening to the table, which then needn't be kept too.
    follows = _played_out(state.position) == position.table
    kept = state._replace(position=position._replace(table=Table()) if follows else position)
    contents = {
        "state": orjson.Fragment(_STATE.dump_json(kept)),
        "follows": follows,
        "tape": [event.as_data() for event in state.position.tape],
        "edge": [node.hex() for node in tree.edge],
    }
    return zlib.compress(orjson.dumps(contents), level=3)


def thaw(frozen: bytes) -> LoadedGame:
    contents = orjson.loads(zlib.decompress(frozen))
    state = _STATE.validate_python(contents["state"])
    position = state.position._replace(tape=tuple(map(Event.from_data, contents["tape"])))
    if contents["follows"]:
        position = position._replace(table=_played_out(position))
    edge = tuple(map(bytes.fromhex, contents["edge"]))
    return LoadedGame(state._replace(position=position), Tree(state.version, edge))


def _played_out(position: Position) -> Table:
    return reduce(fold_table, position.tape, position.opening)


def take(game: str, loaded: LoadedGame, keyring: Keyring) -> Blob:
    frozen, version = freeze(loaded), loaded.state.version
    return Blob(game, version, SNAPSHOT, _mac(game, version, frozen, keyring) + frozen)


def restore(snapshot: Blob, keyring: Keyring) -> LoadedGame:
    mac, frozen = snapshot.state[:_MAC_BYTES], snapshot.state[_MAC_BYTES:]
    due = _mac(snapshot.originator_id, snapshot.originator_version, frozen, keyring)
    if not hmac.compare_digest(mac, due):
        raise VoidSnapshot
    return thaw(frozen)


def _mac(game: str, version: int, frozen: bytes, keyring: Keyring) -> bytes:
    return keyring.snapshot_mac(f"{_SHAPE}/{game}/{version}/".encode() + frozen)
