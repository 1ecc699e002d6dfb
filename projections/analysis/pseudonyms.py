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
    named = filter(None, (name and name.strip() for name in (*given, *others)))
    people = {name.lower(): name for name in named}
    aliases = {name: f"Participant {number}" for number, name in enumerate(people, 1)}

    of_the_scenario = set(re.findall(r"\w+", chronicle.scenario.model_dump_json()))
    parts = [(part, name) for name in people for part in re.findall(r"\w[\w'-]+", people[name])]
    bearers = Counter(part for part, _ in parts)
    for part, name in parts:
        if len(part) >= _SHORTEST_PART and not part[0].islower() and part not in of_the_scenario:
            alias = aliases[name] if bearers[part] == 1 else "a participant"
            aliases.setdefault(part.lower(), alias)
    if not aliases:
        return str

    def replace(found: re.Match[str]) -> str:
        """Will is a name, and will is a word."""
        is_a_word = found[0].islower() and found[0] in of_the_scenario
        if is_a_word and found[0] not in people.values():
            return found[0]
        return aliases.get(found[0].lower(), "a participant")

    longest_first = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    names = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
    return lambda text: names.sub(replace, text)
