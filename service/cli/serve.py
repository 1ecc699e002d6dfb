"""`serve`."""

import socket
from argparse import Namespace
from types import FrameType

import uvicorn

from service.api.app import create_api
from service.api.stream import Bell
from service.application import Whitecell
from service.cli.terminal import print_json, say
from service.demo import load_demo
from service.listening import listen
from service.settings import Settings
from service.web.room import Room
from service.web.site import add_pages


class _Server(uvicorn.Server):
    """Ends the open streams when it is told to stop, or it would wait for them."""

    def __init__(self, config: uvicorn.Config, bell: Bell) -> None:
        super().__init__(config)
        self._bell = bell

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._bell.close()
        super().handle_exit(sig, frame)


def serve(arguments: Namespace) -> None:
    settings, bell = Settings.from_environment(), Bell()
    with listen(arguments.host, arguments.port) as listener, Whitecell(settings, bell.ring) as app:
        if arguments.demo:
            load_demo(app)
        # A token from the environment is one that its owner has, and it stays out of the logs.
        token = None if settings.admin_token else app.seating.admin_token
        _announce(_address(arguments.host, listener), token, as_json=arguments.json)
        # There is no access log, since a join link holds a token.
        api = create_api(app, bell)
        add_pages(api, Room(api, *listener.getsockname()[:2]))
        config = uvicorn.Config(
            api,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=5,
        )
        with app.follower.following(bell.ring):
            _Server(config, bell).run([listener])


def _address(host: str, listener: socket.socket) -> str:
    name = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, host)
    return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"


def _announce(address: str, admin_token: str | None, *, as_json: bool) -> None:
    if as_json:
        print_json({"url": address, "admin_token": admin_token})
        return
    say(f"whitecell is at {address}, and its API reference at {address}/docs")
    if admin_token:
        say(f"Open this link to sign in as admin: {address}/join#{admin_token}", "bold")
