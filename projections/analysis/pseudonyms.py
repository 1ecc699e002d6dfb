"""Putting pseudonyms in place of the names of those who took part."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from projections.analysis.chronicle import Chronicle

_SHORTEST_PART = 3


def pseudonyms(chronicle: Chronicle, others: Iterable[str] = ()) -> Callable[[str], str]:
    """Replaces each recorded name in a text, and any part of one that is no word of the scenario.

    A name that was never recorded as somebody's, such as a nickname in a note, is not known here.
    """
    given = (
        getattr(event.data, role, None)
        for event in chronicle.events
        for role in ("person", "typist")
    )
    people = dict.fromkeys(filter(None, (name and name.strip() for name in (*given, *others))))
    aliases = {name: f"Participant {number}" for number, name in enumerate(people, 1)}

    of_the_scenario = set(re.findall(r"\w+", chronicle.scenario.model_dump_json()))
    parts = [(part, name) for name in people for part in re.findall(r"\w[\w'-]+", name)]
    bearers = Counter(part for part, _ in parts)
    for part, name in parts:
        if len(part) >= _SHORTEST_PART and not part[0].islower() and part not in of_the_scenario:
            aliases.setdefault(part, aliases[name] if bearers[part] == 1 else "a participant")
    if not aliases:
        return str
    longest_first = sorted(aliases, key=len, reverse=True)
    names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return lambda text: names.sub(lambda found: aliases[found[0]], text)
