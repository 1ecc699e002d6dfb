"""A sweep: the scenario's sensors are rolled in private, and control releases what they find.

This is a house mechanism of ours. Each side has one roll for each piece that it can't see, with
the best of its sensors that are in range.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import Any

from domain.engine.contact_forms import ContactForms, Reports, latest_contact
from domain.engine.fields import Confirm, Field
from domain.engine.forms import Hinted, Many, OneOf
from domain.engine.play import Play
from domain.seats import UMPIRE, WHITE_CELL_ONLY, includes
from domain.sensors import Detection, Sensor
from domain.table import Piece

RELEASE = "release-contacts"

Game = Play[Any]
Proposal = dict[str, dict[str, Any]]


def sweep_form(game: Game, seat: str) -> Field[bool] | None:
    return Confirm("Roll the sensors") if seat == UMPIRE and game.scenario.detection else None


async def sweep(game: Game, *_: object) -> None:
    """Control is asked even if nothing is found, or the wait would tell the sides that it was."""
    detection = game.scenario.detection
    assert detection
    with game.in_private(WHITE_CELL_ONLY):
        proposals = [
            proposal
            for seat in game.players
            for target in list(game.table.pieces.values())
            if (proposal := await _look_for(game, detection, seat, target))
        ]
        reports = await game.ask(UMPIRE, RELEASE, lambda: _release_form(game, proposals))
    game.report(chain.from_iterable(each() for each in reports))


async def _look_for(game: Game, detection: Detection, seat: str, target: Piece) -> Proposal | None:
    if includes(target.audience, seat):
        return None
    signature = target.trait("signature") or _signature_of(target, detection)
    in_range = _sensors_in_range(game, detection, seat, target)
    sensor = max(in_range, key=lambda each: each.chances.get(str(signature), 0), default=None)
    # Each pair has its own stream, so that no roll depends on what else is out there. One that is
    # out of reach is rolled too, or the count of hidden events would tell a side what is near.
    roll = await game.roll(f"{seat}/detection/{target.id}", 1, 100, unasked=True)
    if sensor is None or not (chance := sensor.chances.get(str(signature))):
        game.explain("detection", "out-of-reach", {"piece": target.id}, seat=seat)
        return None
    is_found = roll.total <= chance
    odds = {"found": Fraction(chance, 100), "missed": 1 - Fraction(chance, 100)}
    told = {"piece": target.id, "sensor": sensor.name, "chance": chance, "score": roll.total}
    outcome = "found" if is_found else "missed"
    game.explain("detection", outcome, told, seat=seat, rolls=roll.events, odds=odds)
    return _proposal(game, seat, sensor, target) if is_found else None


def _signature_of(piece: Piece, detection: Detection) -> str | None:
    by_name = {name: each for each, names in sorted(detection.signatures.items()) for name in names}
    return by_name.get(piece.id) or by_name.get(piece.kind) or piece.kind


def _sensors_in_range(
    game: Game, detection: Detection, seat: str, target: Piece
) -> Iterator[Sensor]:
    own = game.table.pieces_of(seat)
    for sensor in detection.sensors:
        carriers = (p for p in own if p.id in sensor.carried_by or p.kind in sensor.carried_by)
        if any(game.board.is_in_range(each.place, target.place, sensor.range) for each in carriers):
            yield sensor


def _proposal(game: Game, seat: str, sensor: Sensor, target: Piece) -> Proposal:
    """A side that had it last turn too knows it again. After a gap, it is a new contact."""
    held = latest_contact(game, seat, target.id)
    follows = held is not None and held.turn >= game.table.turn - 1
    seen = {"detail": sensor.detail, "confidence": sensor.confidence, "source": sensor.name}
    return {"grant": {"pieces": [target.id], "to": [seat], "follows": follows, **seen}}


def _release_form(game: Game, proposals: list[Proposal]) -> Field[tuple[Reports, ...]]:
    forms = ContactForms(game)
    grant = {"grant": forms.grant()} if game.table.pieces else {}
    report = OneOf("Report", grant | {"plant": forms.plant()})
    standing = [each for each in proposals if each["grant"]["pieces"][0] in game.table.pieces]
    reports = Many("What each side is told", report, most=len(standing) + 100)
    return Hinted(reports, {"default": standing, "x-summarised": True}).if_skipped(standing)
