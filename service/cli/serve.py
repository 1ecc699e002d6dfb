"""`serve`."""

import socket
from argparse import Namespace
from types import FrameType

import uvicorn

from domain.errors import Malformed
from service.api.app import create_api
from service.api.stream import Bell
from service.application import Whitecell
from service.cli.terminal import print_json, say
from service.demo import load_demo
from service.settings import Settings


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
    with _listen(arguments.host, arguments.port) as listener, Whitecell(settings, bell.ring) as app:
        if arguments.demo:
            load_demo(app)
        # A token from the environment is one that its owner has, and it stays out of the logs.
        token = None if settings.admin_token else app.seating.admin_token
        _announce(_address(arguments.host, listener), token, as_json=arguments.json)
        # There is no access log, since a join link holds a token.
        config = uvicorn.Config(
            create_api(app, bell),
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=5,
        )
        with app.follower.following(bell.ring):
            _Server(config, bell).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise Malformed(f"Can't listen on {host}, port {port}: {error}. Try --port.") from None
    # Connections inherit this. Without it, each reply waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, listener: socket.socket) -> str:
    name = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, host)
    return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"


def _announce(address: str, admin_token: str | None, *, as_json: bool) -> None:
    if as_json:
        print_json({"url": address, "admin_token": admin_token})
        return
    say(f"whitecell is at {address}, and its API reference at {address}/docs", "bold")
    if admin_token:
        say(f"Admin link: {address}/#admin={admin_token}")
