"""Print the key that auditors check records with."""

from service.cli.asking import installation
from service.cli.options import AsJson
from service.cli.terminal import reply


def command(as_json: AsJson = False) -> None:
    with installation() as app:
        reply(as_json, {"key": str(app.key)}, str(app.key))
