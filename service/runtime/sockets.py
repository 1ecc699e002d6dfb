"""Opening a port."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from domain.errors import Malformed

# A reader that takes nothing for this long is dropped, and so gives up its place among the streams.
_STALLED_MILLISECONDS = 120_000


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    """`::` means everywhere, IPv4 included."""
    with ExitStack() as stack:
        listeners = [stack.enter_context(listen(host, port))]
        address, port = listeners[0].getsockname()[:2]
        if address == "::":
            # One socket for both would call a proxy ::ffff:127.0.0.1, which uvicorn won't trust.
            listeners.append(stack.enter_context(listen("0.0.0.0", port)))
        yield listeners


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise Malformed(f"Can't listen on {host}, port {port}: {error}.") from None
    # Connections inherit this. Without it, each reply waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_MILLISECONDS)
    return listener
