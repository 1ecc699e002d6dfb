"""Coders' tags: what they come to, and how far the coders agree."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from pydantic import Field, StrictInt, model_validator

from domain.values import Id, Model
from projections.studies import statistics

AGREED = "agreed"
"""Stands where a coder would, for what the coders settled on together."""


class Tag(Model):
    """With no `start`, it is on the whole text. Places are counted in code points."""

    code: Id
    start: StrictInt | None = Field(default=None, ge=0)
    end: StrictInt | None = None
    quote: str = Field(default="", description="Given by itself, it marks where it first comes")

    @model_validator(mode="after")
    def _is_a_passage_or_the_whole(self) -> Self:
        if (self.start, self.end) != (None, None) and not (
            self.start is not None and self.end is not None and self.start < self.end
        ):
            raise ValueError("A passage has a 'start', and an 'end' after it")
        return self

    def within(self, text: str) -> "Tag":
        """An erasure can move a passage. If it is nowhere to be found, the whole has the tag."""
        if text[self.start : self.end] == self.quote or self.start is None:
            return self
        if (start := text.find(self.quote)) < 0:
            return Tag(code=self.code)
        return Tag(code=self.code, start=start, end=start + len(self.quote), quote=self.quote)


class Coding(Model):
    """With no tags, the coder has read it and found that no code applies."""

    tags: tuple[Tag, ...]
    time: str
    among: tuple[str, ...]
    """The codebook as it then was. It says nothing of a code that was added later."""

    @property
    def codes(self) -> set[str]:
        return {tag.code for tag in self.tags}


Codings = Mapping[str, Coding]
"""Of one text, by coder."""


class Agreement(Model):
    code: str | None = Field(description="None for all the codes together")
    alpha: float | None = Field(description="Krippendorff's. None until there is variety to judge")
    texts: int = Field(description="Those that at least two coders have read")
    disputed: int = Field(description="Of those, how many they differ on")


def has_code(codings: Codings, code: str) -> bool | None:
    """Until it is reconciled, only if all who read it for that code say so. None if nobody has."""
    said = _said_of(codings, code)
    return said.get(AGREED, all(said.values())) if said else None


def final_codes(codings: Codings) -> set[str]:
    given = {code for each in codings.values() for code in each.codes}
    return {code for code in given if has_code(codings, code)}


def awaits_reconciling(codings: Codings) -> bool:
    verdicts = (_said_of(codings, code) for each in codings.values() for code in each.codes)
    return any(AGREED not in said and not all(said.values()) for said in verdicts)


def _said_of(codings: Codings, code: str) -> dict[str, bool]:
    return {who: code in each.codes for who, each in codings.items() if code in each.among}


def agreement(texts: Iterable[Codings], codes: Sequence[str]) -> list[Agreement]:
    """On whether each text has each code, by what the coders said apart."""
    blind = ({who: c for who, c in codings.items() if who != AGREED} for codings in texts)
    shared = [each for each in blind if len(each) > 1]

    def on(code: str | None) -> Agreement:
        judged = [code] if code else codes
        units = ([_said_of(text, each) for each in judged] for text in shared)
        by_text = [each for each in units if any(len(unit) > 1 for unit in each)]
        return Agreement(
            code=code,
            alpha=statistics.alpha([unit for units in by_text for unit in units]),
            texts=len(by_text),
            disputed=sum(any(len({*unit.values()}) > 1 for unit in units) for units in by_text),
        )

    return [*map(on, codes), on(None)] if codes else []
