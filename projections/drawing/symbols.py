"""Map symbols for common kinds of piece, drawn in a square from 0 to 100.

A military unit has a MIL-STD-2525 code, from which a live page draws the standard symbol with a
library. A report has no script, so the codes that kinds stand for are drawn here too.
"""

from markupsafe import Markup

from projections.drawing.svg import element

_FRAME = "M18 28h64v44h-64z"
_CROSS = "M18 28l64 44M82 28l-64 44"
_TRACK = "M40 39h20a11 11 0 0 1 0 22h-20a11 11 0 0 1 0-22z"
_DOT = "M50 45a5 5 0 1 0 .1 0zM50 49v2"
_FLAG = "M34 82v-60h40l-10 13l10 13h-40"
_HULL = "M20 62v-22h38l8 8h14v14z"
_BOAT = "M18 54h64l-12 18h-42z"
_SHIP = _BOAT + "M32 54v-14h26v14M44 40v-10"
_WARSHIP = _BOAT + "M36 54l4-12h14l4 12M47 42v-18M40 31h14M64 54v-6l12-5"
_WHEELS = "M34 66a5 5 0 1 0 .1 0zM66 66a5 5 0 1 0 .1 0z"

# The first word that a piece's kind contains picks its symbol.
_SYMBOLS = {
    "tanker": _SHIP,
    "half-track": _HULL + "M26 66h26a5 5 0 0 1 0 10h-26a5 5 0 0 1 0-10zM70 66a5 5 0 1 0 .1 0z",
    "machine-gun": "M50 78v-54M38 38l12-14l12 14M36 56h28",
    "civilian": "M26 76v-28l24-22l24 22v28z",
    "camp": "M18 74l32-48l32 48zM50 74v-24",
    "refugee": "M50 20a8 8 0 1 0 .1 0zM50 36v22l-14 22M50 58l14 22M34 52l16-10l16 10",
    "destruction": "M50 18l8 22l22-10l-12 20l16 16l-22-2l-10 20l-8-20l-24 4l16-18l-16-18l22 6z",
    "leader": _FLAG,
    "command": _FLAG,
    "marker": "M50 24l26 26l-26 26l-26-26z",
    "observer": "M18 50q32-34 64 0q-32 34-64 0z" + _DOT,
    "truck": "M20 64v-30h38v12h14l8 8v10z" + _WHEELS,
    "jeep": "M22 64v-14h56v14zM58 50l-6-14" + _WHEELS,
    **dict.fromkeys(("blind", "unknown"), "M36 38a14 14 0 1 1 20 13q-6 3-6 11M50 74v3"),
    "police": "M50 22l24 8v20q0 20-24 30q-24-10-24-30v-20z",
    "fire": "M50 22q26 26 20 42a21 21 0 0 1-40 0q-3-10 8-22q2 10 8 10q6-12 4-30z",
    "media": "M20 36h40v30h-40zM60 46l20-10v30l-20-10",
    "submarine": "M28 50h44a10 10 0 0 1 0 20h-44a10 10 0 0 1 0-20zM42 50v-12h14v12M50 38v-10h7",
    "coastguard": _BOAT + "M48 54v-28l18 8l-18 8",
    "ship": _SHIP,
    **dict.fromkeys(("frigate", "corvette", "destroyer", "cruiser"), _WARSHIP),
    "trawler": _BOAT + "M58 54v-12h12v12M36 54v-28l18 20",
    "radar": "M30 30a28 28 0 0 0 38 36zM49 48l18-18M42 68l-8 12h30l-6-10",
    "project": "M24 74v-14h17v-16h18v-16h17v46z",
    "objective": "M50 26a24 24 0 1 0 .1 0z" + _DOT,
    "bonus": "M50 22l8 19l21 2l-16 14l5 20l-18-11l-18 11l5-20l-16-14l21-2z",
    "chit": "M72 52a22 22 0 1 1-8-18M66 22v14h-14",
    "modifier": "M50 26v32M34 42h32M34 72h32",
    "smoke": "M30 66a12 12 0 0 1 4-23a16 16 0 0 1 31-3a13 13 0 0 1 5 26z",
}

_UNITS = {
    "SFGPUCAA": _FRAME + "M18 72l32-44l32 44",
    "SFGPUCD": _FRAME + "M18 72c6-20 58-20 64 0",
    "SFGPUCIZ": _FRAME + _CROSS + _TRACK,
    "SFGPUCA": _FRAME + _TRACK,
    "SFGPUCIA": _FRAME + _CROSS + "M38 68q6-9 12 0q6-9 12 0",
    "SFGPUCIN": _FRAME + _CROSS + "M50 33v32M43 37h14M38 60q12 13 24 0",
    "SFGPUCI": _FRAME + _CROSS,
    "SFGPUCIL": _FRAME + _CROSS + "M48 60v6h5",
    "SFGPUCR": _FRAME + "M82 28l-64 44",
    "SFGPUCF": _FRAME + _DOT,
    "SFGPUCFM": _FRAME + "M50 58v-22M44 42l6-6l6 6M50 58a3 3 0 1 0 .1 0z",
    "SFGPUCE": _FRAME + "M33 58v-15h34v15M50 43v12",
    "SFGPUCVR": _FRAME + "M34 44l32 12v-12l-32 12z",
    "SFGPUCVU": _FRAME + "M34 44l16 12l16-12l-16 8z",
    "SFGPUCVF": _FRAME + "M50 50c-22-16-22 16 0 0s22 16 0 0",
    "SFGPUSM": _FRAME + "M50 28v44M18 50h64",
    "SFGPUSS": _FRAME + "M18 61h64",
    "SFSPC": "M50 22a28 28 0 1 0 .1 0zM41 38q2 14 19 24M59 38q-2 14-19 24",
}

_CODES = {
    "tanker": None,
    "anti-tank": "SFGPUCAA",
    "air-defence": "SFGPUCD",
    "mechanised": "SFGPUCIZ",
    "armour": "SFGPUCA",
    "tank": "SFGPUCA",
    "paratroop": "SFGPUCIA",
    "marine": "SFGPUCIN",
    "infantry": "SFGPUCI",
    "regular": "SFGPUCI",
    "army": "SFGPUCA",
    "militia": "SFGPUCIL",
    "cavalry": "SFGPUCR",
    "recon": "SFGPUCR",
    "artillery": "SFGPUCF",
    "mortar": "SFGPUCFM",
    "engineer": "SFGPUCE",
    "helicopter": "SFGPUCVR",
    "uav": "SFGPUCVU",
    "air": "SFGPUCVF",
    "medical": "SFGPUSM",
    "supply": "SFGPUSS",
    "naval": "SFSPC",
}


def code_for(kind: str) -> str | None:
    """By whole words, since a submarine is no marine."""
    return next((code for word, code in _CODES.items() if f"-{word}" in f"-{kind}"), None)


def draw_symbol(kind: str, colour: str, code: str | None = None) -> Markup:
    """By its own `code` if that is drawn here, or else by its kind, or else as initials."""
    paths = (
        _UNITS.get((code or "").rstrip("-")),
        _UNITS.get(code_for(kind) or ""),
        *(path for word, path in _SYMBOLS.items() if word in kind),
    )
    path = next(filter(None, paths), None)
    if path is None:
        words = kind.split("-")
        initials = (
            "".join(word[:1] for word in words[:3]).upper() if words[1:] else kind[:3].title()
        )
        lettering = {"font_size": 42, "font_weight": 700, "text_anchor": "middle"}
        return element("text", initials, x=50, y=65, fill=colour, **lettering)
    rounded = {"stroke_linejoin": "round", "stroke_linecap": "round"}
    return element("path", d=path, fill="none", stroke=colour, stroke_width=5.5, **rounded)
