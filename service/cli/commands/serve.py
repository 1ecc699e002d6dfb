"""Run the server."""

import logging
import signal
import socket
import sys
from ipaddress import ip_address
from typing import Annotated

from typer import Option

from service.api.app import create_api
from service.api.monitoring import request_log
from service.api.proxies import BehindProxies
from service.api.subscriptions import MAX_STREAMS, Subscriptions
from service.application import Whitecell
from service.cli.terminal import printed_json, say
from service.demo import load_demo
from service.runtime.certificates import Certificate
from service.runtime.garbage_collection import keep_what_is_loaded
from service.runtime.http_server import HttpServer
from service.runtime.logs import start_logging
from service.runtime.sockets import listening, url_of
from service.settings import Settings
from service.web.room import Room
from service.web.site import add_pages

_SHORT_TOKEN = 20

log = logging.getLogger(__name__)


def command(
    host: str = "127.0.0.1",
    port: int = 8000,
    demo: Annotated[bool, Option("--demo", help="Add games to look at and to try.")] = False,
    quiet: Annotated[bool, Option("--quiet", help="Print no sign-in link.")] = False,
    log_requests: Annotated[bool, Option("--log-requests", help="Log each request.")] = False,
) -> None:
    settings, subscriptions = Settings.from_environment(), Subscriptions()
    _prepare_process(log_requests=log_requests)
    with listening(host, port) as listeners, Whitecell(settings, subscriptions.notify) as app:
        if demo:
            load_demo(app)
        api = create_api(app, subscriptions)
        server = HttpServer(BehindProxies(api, settings.proxies), subscriptions.close)
        room = Room(settings, listeners[0].getsockname()[1], server.add)
        for listener in listeners:
            is_plain = settings.proxies or ip_address(listener.getsockname()[0]).is_loopback
            (server.add if is_plain else room.open)(listener)
        add_pages(api, room)
        keep_what_is_loaded()
        with (
            app.read_models.following(subscriptions.notify),
            app.workers.enabled(),
            app.timekeeper.running(),
            app.witnessing.running(),
            app.courier.running(),
        ):
            _announce(_address(host, listeners, room), room, app, settings, quiet)
            server.run()


def _prepare_process(*, log_requests: bool) -> None:
    # A command gives up the interpreter at each query, and waits this long if a thread is busy.
    sys.setswitchinterval(0.0005)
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


def _address(host: str, listeners: list[socket.socket], room: Room) -> str:
    """For whoever started the server."""
    address, port = listeners[0].getsockname()[:2]
    if len(listeners) > 1:
        return url_of("http", "localhost", port)
    return room.url_at(address) if room.certificate else url_of("http", host, port)


def _announce(address: str, room: Room, app: Whitecell, settings: Settings, quiet: bool) -> None:
    if settings.admin_token and len(settings.admin_token) < _SHORT_TOKEN:
        log.warning("WHITECELL_ADMIN_TOKEN is short enough to guess. Try: openssl rand -hex 24")
    # A token from the environment is one that its owner already has.
    token = None if settings.admin_token else app.operators.admin_token
    fingerprint = {"fingerprint": room.certificate.fingerprint} if room.certificate else {}
    if quiet:
        log.info("Serving.", extra={"url": address, "store": app.store, **fingerprint})
    elif not printed_json({"url": address, "admin_token": token, **fingerprint}):
        say(f"whitecell is at {address}, and its API reference at {address}/docs")
        room.on_opening = _tell_of_the_room
        if room.certificate:
            _tell_of_the_room(room.likeliest_url() or address, room.certificate)
        if token:
            say(f"Open this link to sign in as admin: {address}/join#{token}", "bold")


def _tell_of_the_room(url: str, certificate: Certificate) -> None:
    say(f"The room can probably reach it at {url}")
    say(f"Its certificate's SHA-256 fingerprint is {certificate.fingerprint}")
