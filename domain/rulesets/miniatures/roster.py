"""A roster as a player writes it. Whether the list allows it is for `restrictions` to say."""

import re
import unicodedata
from copy import deepcopy
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from domain.engine.forces import Objection
from domain.errors import problems, suggestion
from domain.rulesets.miniatures.army_list import NUMERALS
from domain.values import Model, Name

MOST_SUPPORT = 20


def _plainly(written: str) -> str:
    """Without the wide letters, Roman numerals and full stops that keyboards and editors put in."""
    return unicodedata.normalize("NFKC", written).strip().removesuffix(".")


def _as_id(given: Any) -> Any:
    """People write `Sho't` and `M3 half-track`."""
    if not isinstance(given, str):
        return given
    return "-".join(re.split(r"[\s_–—-]+", re.sub("['’]", "", _plainly(given).lower())))


def _as_level(given: Any) -> Any:
    written = _plainly(str(given)).upper().removeprefix("LEVEL").strip()
    if written in NUMERALS:
        return NUMERALS.index(written) + 1
    if not re.fullmatch("[0-9]{1,3}", written):
        raise ValueError("Give a Big Man's level, such as 3 or III")
    return int(written)


def _as_counts(given: Any) -> Any:
    if isinstance(given, str):
        return {given: None}
    if isinstance(given, list) and all(isinstance(each, str) for each in given):
        return dict.fromkeys(given)
    if not isinstance(given, dict):
        raise ValueError("Give a type of vehicle, or a type and its number, such as {truck: 18}")
    return given


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str | dict) else given


def _not_a_flag(given: Any) -> Any:
    if isinstance(given, bool):
        raise ValueError("Give a whole number")
    return given


Word = Annotated[Name, BeforeValidator(_as_id)]
Level = Annotated[int, BeforeValidator(_as_level)]
Whole = Annotated[int, BeforeValidator(_not_a_flag)]


class _Entry(Model):
    @model_validator(mode="before")
    @classmethod
    def _as_written(cls, given: Any) -> Any:
        """A bare word stands for the first key, and a key with no value is left out."""
        if isinstance(given, str):
            return {next(iter(cls.model_fields)): given}
        if isinstance(given, dict):
            return {key: value for key, value in given.items() if value is not None}
        return given


class SupportEntry(_Entry):
    unit: Word
    source: Word | None = Field(default=None, alias="from")
    type: Word | None = None
    guns: Whole | None = None
    vehicles: Whole | None = None
    commander: Level | None = None
    on_table: bool | None = None


class CompanyEntry(_Entry):
    company: Word
    troops: Word | None = None
    commander: Level | None = None
    vehicles: Annotated[dict[Word, Whole | None], BeforeValidator(_as_counts)] = {}


class Roster(CompanyEntry):
    name: Name = ""
    army_list: Word | None = None
    infantry: CompanyEntry | None = None
    support: Annotated[tuple[SupportEntry, ...], BeforeValidator(_as_list)] = ()
    leave_out: Annotated[tuple[Word, ...], BeforeValidator(_as_list)] = ()


def read_roster(data: Any) -> tuple[Roster | None, list[Objection]]:
    """As much of the roster as can be read, so that a slip of the pen hides no other fault."""
    if not isinstance(data, dict):
        message = "A roster holds keys such as 'company' and 'support'."
        return None, [Objection(path=(), rule="roster", message=message)]
    try:
        return Roster.model_validate(data), []
    except ValidationError as error:
        found = problems(error)
    slips = [Objection(path=at, rule="roster", message=_hinted(at, why)) for at, why in found]
    rest = deepcopy(data)
    for at, _ in found:
        _strike_out(rest, at)
    try:
        return Roster.model_validate(rest), slips
    except ValidationError:
        return None, slips


def _hinted(at: tuple[str | int, ...], message: str) -> str:
    if "not known" not in message:
        return message
    entry = Roster if len(at) == 1 else SupportEntry if at[0] == "support" else CompanyEntry
    keys = [field.alias or name for name, field in entry.model_fields.items()]
    return f"{message} {suggestion(str(at[-1]), keys)}"


def _strike_out(data: Any, at: tuple[str | int, ...]) -> None:
    try:
        for step in at[:-1]:
            data = data[step]
        if isinstance(data, dict):
            data.pop(at[-1], None)
    except (LookupError, TypeError):
        return  # The value was written in a short form, and stays as it is.
