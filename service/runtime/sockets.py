"""Opening a port."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address

from domain.errors import Malformed

# A reader that takes nothing for this long is dropped, and so gives up its place among the streams.
_STALLED_MILLISECONDS = 120_000

# Loopback has sockets of its own, so that it can do without TLS. One socket for both IP versions
# would call a proxy ::ffff:127.0.0.1, which uvicorn won't trust.
_EVERYWHERE = {"0.0.0.0": ("127.0.0.1", "0.0.0.0"), "::": ("127.0.0.1", "0.0.0.0", "::")}


def url_of(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def is_only_this_machine(host: str) -> bool:
    """As the host of a link, where even `0.0.0.0` leads nowhere else."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


@contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    """`::` means everywhere, IPv4 included."""
    with ExitStack() as stack:
        first = stack.enter_context(listen(host, port))
        address, port = first.getsockname()[:2]
        if address not in _EVERYWHERE:
            yield [first]
            return
        first.close()  # It has shown that no other server has the port, which these would share.
        listeners = [
            stack.enter_context(listen(h, port, shared=True)) for h in _EVERYWHERE[address]
        ]
        if address == "::":
            with suppress(Malformed):  # A container may have no IPv6 loopback.
                listeners.append(stack.enter_context(listen("::1", port, shared=True)))
        yield listeners


def listen(host: str, port: int, *, shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        reuse_port = shared and hasattr(socket, "SO_REUSEPORT")
        listener = socket.create_server((host, port), family=family, reuse_port=reuse_port)
    except (OSError, OverflowError) as error:
        raise Malformed(f"Can't listen on {host}, port {port}: {error}.") from None
    # Connections inherit this. Without it, each reply waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_MILLISECONDS)
    return listener
