"""The headers that people give the columns of a scenario's lists."""

from scenarios.formats.names import KEPT_BACK
from scenarios.formats.spreadsheets import Columns

_OWNER = ("side", "seat", "team", "actor", "faction", "player", "force")
_SECRECY = {"seen_by": ("visible to",), "hidden": ("secret", "concealed")}
ON_THE_GLOBE = {
    "latitude": ("lat", "lat dd"),
    "longitude": ("lon", "long", "lng", "lon dd", "long dd"),
    "coordinates": ("coords", "lat/long", "lat/lon", "lat/lng", "latitude/longitude"),
    "mgrs": ("mgrs grid", "mgrs reference", "grid (mgrs)", "mgrs position"),
}
_CARDS = {
    "name": (
        "title",
        "card name",
        "card title",
        "event name",
        "event title",
        "headline",
        "card",
        "event",
    ),
    "id": ("card id",),
    "text": (
        *("card text", "wording", "card wording", "description", "card description"),
        *("event text", "event description", "rules text", "body", "narrative", "details"),
        *("flavour text", "flavor text", "flavour", "flavor", "event"),
    ),
    "effect": (
        "effects",
        "card effect",
        "game effect",
        "track changes",
        "impact",
        "consequence",
        "consequences",
    ),
    "copies": ("count", "quantity", "qty", "number of copies", "no. of copies", "number of cards"),
}
SIDES_PERHAPS = ("nation", "country", "affiliation", "allegiance")
"""One of these is the owner if it holds only the names of seats. Otherwise it is a trait."""

LISTS = ("effect", "objectives", "adjacent")
"""These may be spread over numbered columns, as in `Effect 1` and `Effect 2`."""


def _or_in_private(*headers: str) -> tuple[str, ...]:
    """For a column that is private anyway, however it is headed."""
    words = KEPT_BACK.split("|")
    marked = (f"{a} {b}" for h in headers for word in words for a, b in ((h, word), (word, h)))
    return (*headers, *marked)


COLUMNS: dict[str, Columns] = {
    "pieces": {
        "name": (
            *("unit", "unit name", "piece", "formation", "designation", "counter", "asset"),
            *("ship", "vessel", "callsign"),
        ),
        "id": ("unit id", "piece id"),
        "kind": ("type", "unit type", "class"),
        "owner": _OWNER,
        "place": ("location", "hex", "zone", "area", "position", "start", "set up"),
        "status": ("state",),
        "count": ("quantity", "qty", "copies"),
    }
    | _SECRECY
    | ON_THE_GLOBE,
    "cards": _CARDS,
    "decks": _CARDS | {"deck": ("pile", "deck name")},
    "places": {
        "name": ("place", "zone", "location", "area"),
        "id": ("hex",),
        "x": (),
        "y": (),
        "terrain": (),
        "adjacent": ("neighbours", "neighbors", "adjacent to", "borders"),
        "box": (),
    }
    | ON_THE_GLOBE,
    "tracks": {
        "name": ("track",),
        "id": (),
        "start": (
            "value",
            "initial",
            "starts at",
            "start value",
            "starting value",
            "initial value",
        ),
        "min": ("minimum", "low", "from"),
        "max": ("maximum", "high", "to"),
        "owner": _OWNER,
    }
    | _SECRECY,
    "seats": {
        "name": _OWNER,
        "id": (),
        "colour": ("color",),
        "brief": _or_in_private("brief", "briefing", "description"),
        "objectives": _or_in_private("objectives", "objective", "goals", "aims"),
        "optional": (),
    },
}

INJECTS: Columns = {
    "id": (
        *("serial", "ser", "serial no", "serial number", "inject id", "inject no", "inject #"),
        *("inject number", "msel #", "event #", "event no", "ref", "no", "number", "#"),
    ),
    "at": (
        *("game time", "scenario time", "exercise time", "time", "inject time", "delivery time"),
        *("planned time", "date/time", "date and time", "dtg", "when"),
    ),
    "elapsed": ("elapsed time", "time from start", "offset"),
    "day": ("date", "game day", "exercise day", "scenario date"),
    "turn": ("move", "round"),
    "condition": ("trigger", "conditions", "cue"),
    "sender": ("from", "originator", "source", "sent by"),
    "to": (
        *("recipient", "recipients", "sent to", "addressee", "audience", "training audience"),
        *("recipient player", "for", "cell", "cells"),
    ),
    "channel": (),
    "method": ("mode", "means", "medium", "via", "delivery", "delivery method", "inject mode"),
    "subject": ("title", "headline", "inject title", "summary", "event"),
    "text": (
        *("message", "inject", "inject text", "script", "content", "body", "description"),
        *("event description", "inject description", "details", "narrative"),
    ),
    "attachments": ("attachment", "files", "file"),
    "effects": ("effect", "game effect", "track changes"),
    "expected": (
        *("expected action", "expected actions", "expected response", "expected player action"),
        *("expected player response", "expected outcome"),
    ),
    "objective": ("objectives", "exercise objective", "training objective", "obj"),
}
