"""Run the server."""

import asyncio
import logging
import signal
import socket
import sys
from typing import Annotated

import uvicorn
from typer import Option

from service.api.app import create_api
from service.api.monitoring import request_log
from service.api.subscriptions import MAX_STREAMS, Subscriptions
from service.application import Whitecell
from service.cli.options import AsJson
from service.cli.terminal import print_json, say
from service.demo import load_demo
from service.runtime.garbage_collection import keep_what_is_loaded
from service.runtime.logs import start_logging
from service.runtime.sockets import listening, url_of
from service.settings import Settings
from service.web.room import Room
from service.web.site import add_pages

_GRACE_SECONDS = 5
_STALLED_SECONDS = 1
_SHORT_TOKEN = 20

log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    """Lets requests finish when it is told to stop, but waits for no stream."""

    def __init__(self, config: uvicorn.Config, subscriptions: Subscriptions) -> None:
        super().__init__(config)
        self._subscriptions = subscriptions

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._subscriptions.close()
        asyncio.get_running_loop().call_later(_STALLED_SECONDS, self._drop_stalled_readers)
        await super().shutdown(sockets)

    def _drop_stalled_readers(self) -> None:
        for connection in list(self.server_state.connections):
            if connection.transport.get_write_buffer_size():
                connection.transport.abort()


def command(
    host: str = "127.0.0.1",
    port: int = 8000,
    demo: Annotated[bool, Option("--demo", help="Add games to look at and to try.")] = False,
    quiet: Annotated[bool, Option("--quiet", help="Print no sign-in link.")] = False,
    log_requests: Annotated[bool, Option("--log-requests", help="Log each request.")] = False,
    as_json: AsJson = False,
) -> None:
    settings, subscriptions = Settings.from_environment(), Subscriptions()
    _prepare_process(log_requests=log_requests)
    with (
        listening(host, port) as listeners,
        Whitecell(settings, subscriptions.notify) as app,
    ):
        if demo:
            load_demo(app)
        api = create_api(app, subscriptions)
        hosts = [listener.getsockname()[0] for listener in listeners]
        room = Room(api, hosts, port=listeners[0].getsockname()[1])
        add_pages(api, room)
        config = uvicorn.Config(
            api,
            log_config=None,
            access_log=False,  # It would write whole addresses, which may hold anything.
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        keep_what_is_loaded()
        with (
            app.read_models.following(subscriptions.notify),
            app.workers.enabled(),
            app.timekeeper.running(),
        ):
            address = _address(host, listeners[0])
            _announce(address, room, app, settings, quiet, as_json)
            _Server(config, subscriptions).run(listeners)


def _prepare_process(*, log_requests: bool) -> None:
    start_logging()
    request_log.setLevel(logging.INFO if log_requests else logging.WARNING)
    # uvicorn raises the signal again once it has stopped. This way the store is closed too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if sys.platform != "win32":
        import resource

        # Each stream is an open file, and the usual allowance is only about a thousand.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < 2 * MAX_STREAMS:
            wanted = min(2 * MAX_STREAMS, most) if most > 0 else 2 * MAX_STREAMS
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _address(host: str, listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    return url_of("localhost" if address in ("0.0.0.0", "::") else host, port)


def _announce(
    address: str, room: Room, app: Whitecell, settings: Settings, quiet: bool, as_json: bool
) -> None:
    if settings.admin_token and len(settings.admin_token) < _SHORT_TOKEN:
        log.warning("WHITECELL_ADMIN_TOKEN is short enough to guess. Try: openssl rand -hex 24")
    # A token from the environment is one that its owner already has.
    token = None if settings.admin_token else app.operators.admin_token
    if quiet:
        log.info("Serving.", extra={"url": address, "store": app.store})
    elif as_json:
        print_json({"url": address, "admin_token": token})
    else:
        say(f"whitecell is at {address}, and its API reference at {address}/docs")
        if (for_the_room := room.likeliest_url()) not in (None, address):
            say(f"The room can probably reach it at {for_the_room}")
        if token:
            say(f"Open this link to sign in as admin: {address}/join#{token}", "bold")
