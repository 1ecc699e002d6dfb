"""Print the key that auditors check records with."""

from service.cli.asking import installation
from service.cli.terminal import reply


def command() -> None:
    with installation() as app:
        reply({"key": str(app.key)}, str(app.key))
