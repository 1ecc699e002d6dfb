"""The checker that is one HTML file."""

from pathlib import Path

from markupsafe import Markup

from service.web.rendering import fragment

_BUILT = Path(__file__).parent / "static/built"


def checker_html() -> bytes:
    script, styles = (
        Markup((_BUILT / name).read_text(encoding="utf-8"))
        for name in ("checker.js", "checker.css")
    )
    return fragment("checker.html", script=script, styles=styles).encode()
