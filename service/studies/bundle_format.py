"""A replication bundle: a zip of all that a study's findings rest on, with a signed list of it."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Literal

from pydantic import TypeAdapter

from domain.record.canonical import canonical
from domain.record.checkpoints import Checkpoint
from domain.studies.ledger import Entry
from domain.values import Model
from projections.studies.coding import Coding
from projections.studies.observations import Observation
from service.games.bundles import STUDY_IN_A_BUNDLE

MANIFEST = STUDY_IN_A_BUNDLE
LEDGER = "ledger.json"
REGISTER = "register.json"
GATHERED = "gathered.json"
DATASET = "dataset.csv"
DICTIONARY = "dictionary.csv"
FINDINGS = "findings.json"


class Manifest(Model):
    format: Literal["whitecell-study"]
    version: Literal[1]
    study: str
    key: str
    files: dict[str, str]
    """The hash of each of the others."""
    signed: str


class Gathered(Model):
    """What a play's record does not hold."""

    said: list[Observation]
    codings: dict[int, dict[str, Coding]]


ENTRIES = TypeAdapter(list[Entry])
BY_PLAY = TypeAdapter(dict[str, Gathered])


def record_of(game: str) -> str:
    return f"records/{game}.jsonl"


def checkpoint_of(study: str, files: Mapping[str, str]) -> Checkpoint:
    return Checkpoint(f"study-{study}", len(files), sha256(canonical(dict(files))).digest())
