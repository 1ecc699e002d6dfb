"""The checker that is one HTML file."""

from pathlib import Path

from markupsafe import Markup

from service.web.rendering import fragment

_SCRIPT = Path(__file__).parent / "static/built/checker.js"


def checker_html() -> bytes:
    return fragment("checker.html", script=Markup(_SCRIPT.read_text(encoding="utf-8"))).encode()
