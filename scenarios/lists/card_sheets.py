"""What a card's row says beyond its name and its text: an effect, and any other columns."""

import re
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches

from domain.errors import Malformed, shortened
from scenarios.formats.cells import Cell, in_figures
from scenarios.formats.names import simplified
from scenarios.formats.nodes import Finding, Location, Node
from scenarios.formats.shorthand import cards_of
from scenarios.formats.track_changes import track_changes

_AN_AMOUNT = re.compile(r"\d")


def read_effects(scenario: Node, problems: list[Finding], doubts: list[Finding]) -> None:
    """An effect is shown with its card. One that only moves tracks is carried out too."""
    tracks = _tracks_of(scenario)
    for card in cards_of(scenario):
        _join_track_and_change(card)
        if not card["effect"].spot or not (effect := card.members.pop("effect", None)):
            continue
        if card["text"].text:
            _note(card, effect.header, effect)
        else:
            card.members["text"] = effect
        try:
            changes = track_changes(Cell(effect.text))
        except Malformed:
            changes = []
        moves: Counter[str] = Counter()
        for named, by, _ in changes:
            moves[tracks.get(simplified(named.text), "") if by is not None else ""] += by or 0
            if meant := _misspelt(named.text, tracks):
                hint = f"Did you mean '{meant}'?"
                problems.append(
                    effect.finding(f"There is no track '{shortened(named.text)}'. {hint}")
                )
        if moves and "" not in moves:
            _move_tracks(card, effect, moves)
        elif _AN_AMOUNT.search(in_figures(effect.text)) and any(
            n in simplified(effect.text) for n in tracks
        ):
            doubts.append(
                effect.finding(
                    "This effect is left to the umpire. For the card to move tracks, write only "
                    "changes such as 'Tension +1; Support -2' here, and the rest in its text."
                )
            )


def keep_unread_column(scenario: Node, location: Location) -> bool:
    """A column that the ruleset has no use for is shown with the card. Says whether it was one."""
    match location:
        case ("decks", int(), "cards", int(), "traits", str(trait)):
            card, cell = scenario.trail(location)[4], scenario.at(location)
        case _:
            return False
    if cell is None or not cell.header:
        return False
    del card["traits"].members[trait]
    if not cell.members:
        _note(card, cell.header, cell)
    track = _tracks_of(scenario).get(simplified(cell.header))
    if track and type(cell.value) is int and cell.value:
        _move_tracks(card, cell, {track: cell.value})
    return True


def _join_track_and_change(card: Node) -> None:
    """A sheet may give an effect in two columns, headed Track and Change."""
    traits = card["traits"].members
    track, change = traits.get("track"), traits.get("change")
    if track and change and change.spot and type(change.value) is int and not card["effect"].text:
        effect = change.like(f"{track.text} {change.value:+}")
        card.members["effect"] = replace(effect, header="Effect")
        del traits["track"], traits["change"]


def _move_tracks(card: Node, cell: Node, moves: dict[str, int]) -> None:
    traits = card.members.setdefault("traits", cell.like({}))
    tracks = traits.members.setdefault("tracks", replace(cell.like({}), header=cell.header))
    tracks.members.update(cell.like(dict(moves)).members | tracks.members)


def _note(card: Node, header: str, cell: Node) -> None:
    card.members.setdefault("notes", cell.like({})).members[header] = cell.like(cell.text)


def _misspelt(name: str, tracks: dict[str, str]) -> str:
    close = get_close_matches(simplified(name), tracks, n=1, cutoff=0.8)
    return tracks[close[0]] if close and close[0] != simplified(name) else ""


def _tracks_of(scenario: Node) -> dict[str, str]:
    """Their ids, by their names and their ids."""
    return {
        name + suffix: track["id"].text
        for suffix in ("track", "")
        for key in ("name", "id")
        for track in scenario["tracks"].items
        if (name := simplified(track[key].text))
    }
