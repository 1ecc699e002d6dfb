"""A ruleset's sentences. Events hold ids and numbers, so wording can improve at any time.

A template names the values of its event in braces. After a colon comes what kind of id the value
is, if it should be shown by name: `{seat:seat}`, `{units:piece}`, `{zone:place}`, `{card:card}`,
`{deck:deck}`, `{pool:track}`, `{argument:argument}`, `{rating:word}`. `{by:+}` gives a sign,
`{hits:hit/hits}` a count with its noun, and `{now:time}` an ISO date and time in words. A list is
said as "A, B and C". In a tuple of templates, those that lack a value are left out, and so are
those with a value that is marked `?` and is zero: `{by:+?}`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

Template = str | tuple[str, ...]


@dataclass(frozen=True)
class Wording:
    turn: Template = ""
    """Given `turn`, and the phase's `about`."""

    phases: Mapping[str, Template] = field(default_factory=dict)
    prompts: Mapping[str, Template] = field(default_factory=dict)
    actions: Mapping[str, Template] = field(default_factory=dict)
    outcomes: Mapping[str, Template] = field(default_factory=dict)
    """By `rule.outcome`, or else by `rule`. Given the inputs, `seat`, `argument` and `outcome`."""

    modifiers: Mapping[str, Template] = field(default_factory=dict)
    markers: Mapping[str, Template] = field(default_factory=dict)
    """Given `value`. A marker with no wording is bookkeeping, and is not shown."""

    traits: Mapping[str, Template] = field(default_factory=dict)
    """Given `value`. A trait whose wording is empty is bookkeeping, and is not shown."""

    rules: Mapping[str, Template] = field(default_factory=dict)
    """Where each rule comes from: a section of the published text, or "House rule"."""

    successes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By rule: the outcomes that are lucky for the seat it names. By default, `success`."""

    def __or__(self, other: "Wording") -> "Wording":
        sections = (section.name for section in fields(self) if section.name != "turn")
        merged = {name: {**getattr(self, name), **getattr(other, name)} for name in sections}
        return Wording(turn=other.turn or self.turn, **merged)
