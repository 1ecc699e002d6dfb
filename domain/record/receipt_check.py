"""Holds a record to the receipts that its server gave out."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.errors import shortened
from domain.record.reading import Flaw
from domain.record.receipts import Promise
from domain.record.survey import Survey


class _Claim(NamedTuple):
    """That the first `size` events have this root, or else that the last of them has this leaf."""

    size: int
    root: bytes | None = None
    leaf: bytes | None = None


def marks_for(promises: Iterable[Promise]) -> set[int]:
    """The events whose leaves and roots the check will need."""
    return {claim.size for promise in promises for claim in _claims_of(promise)}


def check_promises(promises: Iterable[Promise], survey: Survey) -> None:
    claims = [claim for promise in promises for claim in _claims_about(survey, promise)]
    honoured = 0
    for size, root, leaf in sorted(claims, key=lambda claim: (claim.size, claim.leaf is None)):
        if size > survey.tree.size:
            most = max(claim.size for claim in claims)
            raise Flaw(
                f"A receipt covers {most} events, so the record is cut short.",
                survey.tree.size + 1,
                expected=f"at least {most} events",
                found=f"{survey.tree.size} events",
            )
        if leaf and leaf != survey.leaves[size]:
            raise Flaw(
                f"Event {size} is not the one on its receipt.",
                size,
                expected=f"the leaf {leaf.hex()}",
                found=f"the leaf {survey.leaves[size].hex()}",
            )
        if root and root != survey.roots[size]:
            raise Flaw(
                f"A receipt covers another history, which parts from this one after event"
                f" {honoured}, and by event {size}.",
                size,
                expected=f"the root {b64encode(root).decode()}",
                found=f"the root {b64encode(survey.roots[size]).decode()}",
            )
        if root:
            honoured = size


def _claims_of(promise: Promise) -> Iterator[_Claim]:
    yield _Claim(promise.n - 1, root=promise.before)
    yield _Claim(promise.n, leaf=promise.leaf)
    yield _Claim(promise.checkpoint.size, root=promise.checkpoint.root)


def _claims_about(survey: Survey, promise: Promise) -> Iterable[_Claim]:
    """A receipt from an ancestor speaks for the events that the branch inherited."""
    game = promise.checkpoint.game
    began = next((n for n, named in survey.games.items() if named == game), None)
    if began is None:
        raise Flaw(f"A receipt is for another game, {shortened(game)}.")
    branched = min((n for n in survey.games if n > began), default=None)
    if branched is None:
        return _claims_of(promise)
    if promise.n >= branched:
        raise Flaw(
            f"A receipt is for event {promise.n} of game {shortened(game)}, and this record is of"
            f" a branch that left it after event {branched - 1}."
        )
    return (claim for claim in _claims_of(promise) if claim.size < branched)
