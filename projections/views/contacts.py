"""A side's contacts and marks, as it and control see them."""

from pydantic import Field

from domain.events import Confidence, MarkShape
from domain.table import Contact
from domain.values import Model
from projections.views.phrases import Phrasebook


class ContactView(Model):
    id: str
    seat: str = Field(description="Whose it is")
    label: str
    place: str | None = Field(description="Where it was last seen")
    turn: int = Field(description="When it was last seen")
    age: int = Field(description="In turns")
    confidence: Confidence
    kind: str = Field(description="Empty if it is unknown")
    name: str = Field(description="Empty unless it has been identified, rightly or not")
    owner: str | None
    source: str
    passed_by: str | None
    truth: str | None = Field(description="For the white cell: the piece behind it, if any")
    truth_name: str
    notes: list[str] = Field(description="How sure, how old and from whom, in words")


class MarkView(Model):
    id: str
    seat: str
    shape: MarkShape
    points: tuple[tuple[int, int], ...]
    text: str


def contact_view(
    contact: Contact, turn: int, words: Phrasebook, *, knows_truth: bool
) -> ContactView:
    truth, age = words.piece(contact.truth) if contact.truth else "", turn - contact.turn
    notes = [
        contact.confidence.capitalize(),
        {0: "Seen this turn", 1: "Seen last turn"}.get(age, f"Seen {age} turns ago"),
        f"Source: {contact.source}" if contact.source else "",
        f"Passed on by {words.seat(contact.passed_by)}" if contact.passed_by else "",
        f"Really {truth or 'nothing'}" if knows_truth else "",
    ]
    return ContactView(
        label=contact.label,
        age=age,
        truth_name=truth,
        notes=[note for note in notes if note],
        **contact._asdict(),
    )
