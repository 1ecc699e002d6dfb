"""What somebody typed in a cell, read as the value that they meant."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction

from dateutil import parser

from domain.errors import Malformed, shortened

_YES = ("yes", "y", "true", "x", "1", "✓", "✔")
_NO = ("no", "n", "false", "0", "-", "")
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")
_NOTHING = ("", "-", "–", "—", "n/a")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_FIGURES = {word: str(n) for n, word in enumerate(_NUMBERS.split(), 1)}
_IN_WORDS = re.compile(rf"(?ai)\b({'|'.join(_FIGURES)})(?:e?(s))?\b")
_PLAIN = re.compile(r"[-+]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})(e[-+]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([., '])\d{3}(\1\d{3}){0,3}", re.ASCII)
_DAY_AND_MONTH = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.]\d{2,4}\b")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_WHOLE_DATE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}"
    rf"|\d\d?(st|nd|rd|th)?[- ]{_MONTH}[- ]\d{{4}}|{_MONTH} \d\d?,? \d{{4}})",
    re.IGNORECASE,
)
_SERIAL_DAY = re.compile(r"[2-6]\d{4}(\.\d+)?")
_SERIAL_EPOCH = datetime(1899, 12, 30)


@dataclass(frozen=True)
class Cell:
    """False when empty. Every reading refuses what it can't be sure of, and says where."""

    text: str
    where: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def says_something(self) -> bool:
        """Unlike a dash, or `n/a`."""
        return self.text.lower() not in _NOTHING

    def refusal(self, message: str) -> Malformed:
        return Malformed(f"{self.where}: {message}" if self.where else message)

    def number(self) -> Fraction:
        """`+2`, `(1)`, `2.0`, `0,5` or `1 200`. But `1,200` could be two numbers."""
        if _THOUSANDS.fullmatch(self._figures) and _PLAIN.fullmatch(self._figures):
            raise self._two_numbers()
        return self._read(self._figures, "a number")

    @property
    def is_number(self) -> bool:
        """Or a percentage. With a leading zero it is a label, as hex 0101 is."""
        figures = self._figures.removesuffix("%").strip()
        is_label = re.match(r"0\d", figures)
        return not is_label and bool(_PLAIN.fullmatch(figures) or _THOUSANDS.fullmatch(figures))

    @property
    def is_date(self) -> bool:
        return bool(_WHOLE_DATE.fullmatch(self.text))

    def whole(self) -> int:
        """Like `number`, and `1,200` can only be in thousands."""
        if _THOUSANDS.fullmatch(self._figures) and re.fullmatch(r"[^.,]+\.000", self._figures):
            raise self._two_numbers()
        value = self._read(self._figures, "a whole number")
        if value.denominator != 1:
            raise self.refusal(f"{self._quoted} is not a whole number.")
        return int(value)

    def percent(self) -> Fraction:
        """70, from `70%`, `70` or `0.7`."""
        value = self._read(self._figures.removesuffix("%").strip(), "a percentage")
        if self._figures.endswith("%"):
            return value
        if value == 1:
            raise self.refusal(f"{self._quoted} could be 1% or 100%. Add the sign.")
        return value * 100 if abs(value) < 1 else value

    def yes_or_no(self) -> bool:
        if self.text.casefold() not in (*_YES, *_NO):
            raise self.refusal(f"{self._quoted} is neither yes nor no.")
        return self.text.casefold() in _YES

    def items(self, separators: str = ";\n") -> list[str]:
        parts = re.split(f"[{re.escape(separators)}]", self.text)
        return [part.strip() for part in parts if part.strip()]

    def moment(self, day_first: bool | None = None) -> datetime:
        """A date, with its time if it has one. `day_first_in` tells `day_first` from a column."""
        text = unicodedata.normalize("NFKC", self.text)
        if _SERIAL_DAY.fullmatch(text):
            return _SERIAL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
        numeric = _DAY_AND_MONTH.match(text)
        if numeric and day_first is None:
            day_first = day_first_in([self])
            if day_first is None and int(numeric[1]) != int(numeric[2]):
                raise self.refusal(
                    f"{self._quoted} could have its day or its month first. "
                    "Write it as 2024-03-01 or 1 March 2024."
                )
        # What the parser can't find it takes from a default, so two defaults show up a gap.
        try:
            one, other = (
                parser.parse(text[:100], default=default, dayfirst=bool(numeric and day_first))
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            )
        except (ValueError, OverflowError):
            raise self.refusal(f"{self._quoted} is not a date, such as 2024-03-01.") from None
        if one != other:
            raise self.refusal(f"{self._quoted} lacks its day, month or year.")
        return one

    def day(self, day_first: bool | None = None) -> date:
        return self.moment(day_first).date()

    def _two_numbers(self) -> Malformed:
        return self.refusal(
            f"{self._quoted} could be in thousands or have decimals. "
            "Leave out the separator, or add a decimal."
        )

    @property
    def _quoted(self) -> str:
        return f"'{shortened(self.text, 40)}'"

    @property
    def _figures(self) -> str:
        """In ASCII, with any sign in front."""
        text = unicodedata.normalize("NFKC", self.text[:100]).translate(_DASHES).lower()
        text = re.sub(r"^\(([\d., ]+)\)$", r"-\1", text)
        text = re.sub(r"^\(([-+][\d., ]+)\)$", r"\1", text)
        text = re.sub(r"^([\d., ]+)-$", r"-\1", text)
        return re.sub(r"^([-+]) +", r"\1", text)

    def _read(self, figures: str, wanted: str) -> Fraction:
        if _THOUSANDS.fullmatch(figures) and not self.text.endswith("%"):
            return Fraction(re.sub(r"[., ']", "", figures))
        if _PLAIN.fullmatch(figures):
            return Fraction(figures.replace(",", "."))
        if not self.text:
            raise self.refusal(f"This is empty, and should be {wanted}.")
        is_date = _ISO_DATE.match(self.text)
        hint = " If the spreadsheet made it a date, format the column as text." if is_date else ""
        raise self.refusal(f"{self._quoted} is not {wanted}.{hint}")


def in_figures(text: str) -> str:
    """With plain digits, signs and spaces: `minus two` is `-2`."""
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())
    text = _IN_WORDS.sub(lambda word: _FIGURES[word[1].casefold()] + (word[2] or ""), text)
    return re.sub(r"(?i)\bminus (?=\d)", "-", re.sub(r"(?i)\bplus (?=\d)", "+", text))


def day_first_in(column: Sequence[Cell]) -> bool | None:
    """Whether dates like 03/04/2024 have the day first, if others in the column settle it."""
    dates = [found for cell in column if (found := _DAY_AND_MONTH.match(cell.text))]
    day_first = any(int(each[1]) > 12 for each in dates)
    month_first = any(int(each[2]) > 12 for each in dates)
    return None if day_first == month_first else day_first
