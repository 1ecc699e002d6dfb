"""The umpire weighs the reasons, and picks the method."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from domain.engine.fields import Choice, Field, Lazy, Number, Settled, Text
from domain.engine.forms import Members, Omissible
from domain.errors import shortened
from domain.events import Modifier, NoteMade
from domain.mechanics.arguing.aims import START_PROJECT
from domain.mechanics.arguing.members import some_if_any, track_name
from domain.mechanics.arguing.options import MOST_STAGES, Game
from domain.mechanics.arguing.variant import Variant, aim_of
from domain.seats import ALL, UMPIRE, WHITE_CELL_ONLY
from domain.table import Argument

MOST_MODIFIER = 12

_METHODS = {
    "weighted": "Weighted probabilities (2d6)",
    "estimative": "Estimative probability (sealed picks, d100)",
    "vote": "Vote",
    "ruling": "Umpire's ruling",
    "percentage": "A percentage that the umpire sets (d100)",
    "rating": "One of Engle's six ratings (d6)",
    "unopposed": "Unopposed: it succeeds without a roll",
}

_IN_PRIVATE = {"estimative": "percentage", "vote": "weighted"}
"""What stands in for the methods that ask the whole room."""


class Weighing(NamedTuple):
    """`reasons` count on 2d6 alone: in the other methods, people weigh them."""

    method: str
    reasons: tuple[Modifier, ...]
    circumstances: tuple[Modifier, ...]
    why: str
    stages: int
    needs_major: bool
    reads_faces: bool


async def weigh(game: Game, variant: Variant, argument: int) -> Weighing:
    about = {"argument": argument, "method": _usual_method(game, game.table.arguments[argument])}
    form = partial(_form, game, variant, argument)
    given = await game.ask(UMPIRE, "weigh", lambda: Lazy(form), about)
    if given["private"]:
        note = NoteMade(seat=UMPIRE, text=given["private"], argument=argument, person=game.person)
        game.emit(note, WHITE_CELL_ONLY)

    made = game.table.arguments[argument]
    reasons = [
        reason.model_copy(update={"value": reason.value * given[name]})
        for name, reason in _reasons(game, made).items()
        if given[name]
    ]
    circumstances = [track_modifier(game, track, made.seat) for track in given["tracks"]]
    if given["other"]:
        circumstances.append(Modifier(source="umpire", value=given["other"]))
    return Weighing(
        method=given["method"],
        reasons=tuple(reasons),
        circumstances=tuple(circumstances),
        why=given["why"],
        stages=given["stages"],
        needs_major=variant.needs_major(game, made),
        reads_faces=variant.reads_faces(made),
    )


def track_modifier(game: Game, track: str, seat: str) -> Modifier:
    """Another player's track counts against the argument."""
    sign = 1 if game.scenario.track_by_id[track].owner in (None, seat) else -1
    about = {"name": track_name(game, track)}
    return Modifier(source="track", value=sign * game.table.track(track), about=about)


def _form(game: Game, variant: Variant, argument: int) -> Field[dict[str, Any]]:
    made = game.table.arguments[argument]
    weights: dict[str, Field[Any]] = {
        name: Omissible(Number(_label(name, reason), 0, 2, "weighted"), 1)
        for name, reason in _reasons(game, made).items()
    }
    public = (t for t in game.rules.modifier_tracks if game.table.tracks[t].audience == ALL)
    tracks = Choice("Track", {track: track_name(game, track) for track in public})
    stages = Number("Successes that the project needs", 1, MOST_STAGES, "big-project")
    return Members(
        "Weigh",
        **weights,
        tracks=some_if_any("Modifier tracks that bear on it", tracks),
        other=Omissible(Number("Any other modifier", -MOST_MODIFIER, MOST_MODIFIER), 0),
        stages=Omissible(stages, MOST_STAGES) if aim_of(made) == START_PROJECT else Settled(0),
        method=Omissible(Lazy(lambda: _method(game, variant, made)), _usual_method(game, made)),
        why=Omissible(Text("Why?", "The timing tells against it"), ""),
        private=Omissible(Text("Private reasoning", "They don't know what is coming"), ""),
    )


def _method(game: Game, variant: Variant, made: Argument) -> Choice:
    objection = None
    if any(reason.side == "against" for reason in made.reasons):
        objection = "Somebody has spoken against it, so it is not unopposed."
    elif variant.needs_major(game, made):
        objection = "It needs a major success, so it can't go through on the nod."
    ruled_out = {"unopposed": objection} if objection else {}
    if made.audience != ALL:
        ruled_out |= dict.fromkeys(_IN_PRIVATE, "The other players can't judge a secret argument.")
    methods = {method: label for method, label in _METHODS.items() if method not in ruled_out}
    return Choice("Another method", methods, rule="method", why_not=ruled_out.get)


def _usual_method(game: Game, made: Argument) -> str:
    method = game.rules.method
    return method if made.audience == ALL else _IN_PRIVATE.get(method, method)


def _reasons(game: Game, made: Argument) -> dict[str, Modifier]:
    """Each at its plain weight, under its name in the form: `for_1`, `against_1`, `fact_1`."""

    def spoken(side: str, value: int) -> Iterator[Modifier]:
        for reason in made.reasons:
            if reason.side == side:
                about = {"seat": reason.seat, "text": shortened(reason.text, 200)}
                yield Modifier(source=f"reason-{side}", value=value, about=about)

    cited = (
        Modifier(source="fact", value=1, about={"text": shortened(fact, 200)})
        for fact in game.facts(made.cites)
    )
    sides = {"for": spoken("for", 1), "fact": cited, "against": spoken("against", -1)}
    return {
        f"{side}_{number}": reason
        for side, reasons in sides.items()
        for number, reason in enumerate(reasons, 1)
    }


def _label(name: str, reason: Modifier) -> str:
    return f"{name.partition('_')[0].capitalize()}: {reason.about['text']}"
