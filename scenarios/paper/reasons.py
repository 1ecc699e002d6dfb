"""The pros or the cons of an argument, which a scribe may list or only count."""

import re
from typing import NamedTuple

from scenarios.formats.cells import Cell, in_figures

_NONE = re.compile(r"(?i)(none|nil|no)( (raised|given|offered|objections?|pros|cons))?\.?")
_COUNTED = re.compile(r"(?is)[-+x×]? ?(\d{1,2})(?:\.0)?(?: (?:pros?|cons?))?(?: ?\((.+)\))?")
_TALLY = re.compile(r"I+|\|+|\++|✓+")
_BETWEEN = r"\n|(?:^|\s)[•●▪]\s*"
_BULLET = re.compile(r"^[-*–] ")


class Reasons(NamedTuple):
    """They count for `worth`, which is one each unless the scribe gave a number."""

    texts: list[str]
    worth: int


def read_reasons(cell: Cell) -> Reasons:
    text = cell.text
    if not cell.says_something or _NONE.fullmatch(text):
        return Reasons([], 0)
    if _TALLY.fullmatch(text):
        return Reasons([], len(text))
    if counted := _COUNTED.fullmatch(in_figures(text)):
        return Reasons([text] if counted[2] else [], int(counted[1]))
    between = _BETWEEN
    if re.match(r"\(?1[.)] ", text):
        between += r"|(?:^|\s)\(?\d[.)] "
    if not re.search(between, text):
        between = ";"
    texts = [_BULLET.sub("", each.strip()) for each in re.split(between, text) if each.strip()]
    return Reasons(texts, len(texts))
