"""What came of a what-if, and why it stopped where it did."""

from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict, Field

from domain import events as e
from domain.simulation.what_if import Stop
from domain.state import Prompt
from domain.values import Model
from projections.documents import blocks as b
from projections.reports.chronicle import Chronicle
from projections.reports.figures import counted


class Changeable(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    event: int = Field(description="The command or the roll itself")
    text: str
    value: Any = Field(description="As it was")
    form: dict[str, Any] = Field(alias="schema", description="JSON Schema of what it could be")


class WhatIfPlayed(Model):
    id: str
    tokens: dict[str, str]
    parent: str
    at: int
    carried: int = Field(description="How many of the parent's later commands were given again")
    stopped_at: int | None = Field(description="The parent's command that needs a person")
    why: str
    waiting_for: list[str] = Field(description="What the branch is asking now, in words")
    ended: bool
    winner: str | None
    verdict: str


def step_in_words(chronicle: Chronicle, n: int) -> str:
    """What a command answered, or what a roll was for."""
    words = chronicle.words
    match step := chronicle.by_number[n].data:
        case e.CommandGiven(input={"prompt": int(prompt)}):
            asked = chronicle.by_number[prompt].data
            assert isinstance(asked, e.PromptOpened)
            question = words.prompt(Prompt(prompt, asked.seat, asked.kind, asked.about, ()))
            return f"{words.seat(asked.seat)} was asked: {question}"
        case e.CommandGiven():
            action = words.action(step.input.get("action") or step.input["type"])
            return f"{words.seat(step.seat)}: {action}."
        case e.CardDrawn():
            return f"The draw from {words.deck(step.deck)}."
    return f"The roll for {words.format_field(getattr(step, 'stream', ''), 'purpose')}."


def why_it_stopped(stop: Stop | None, parent: Chronicle) -> str:
    if stop is None:
        return "Nothing was left to carry forward."
    reasons = {
        "not-asked": "The branch does not ask that now.",
        "other-outcome": "That argument came out differently in the branch.",
        "refused": f"The rules refuse the same answer in the branch. {stop.refusal}",
    }
    asked = step_in_words(parent, stop.command)
    return f"Event {stop.command} needs a person. {asked} {reasons[stop.why]}"


def describe(played: WhatIfPlayed) -> Iterator[b.Block]:
    made = f"Branch {played.id} leaves game {played.parent} at event {played.at}"
    yield b.Paragraph(f"{made}, and carries forward {counted(played.carried, 'command')}.")
    yield b.Paragraph(played.why)
    for question in played.waiting_for:
        yield b.Paragraph(question, lead_in="The branch is waiting.")
    if played.verdict:
        yield b.Paragraph(played.verdict, "lead")
