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


class MarkView(Model):
    id: str
    seat: str
    shape: MarkShape
    points: tuple[tuple[int, int], ...]
    text: str


def contact_view(contact: Contact, turn: int, words: Phrasebook) -> ContactView:
    truth = words.piece(contact.truth) if contact.truth else ""
    return ContactView(
        label=contact.label, age=turn - contact.turn, truth_name=truth, **contact._asdict()
    )
