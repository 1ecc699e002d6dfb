"""The addresses at which the people in the room can reach this server."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr
import uvicorn
from starlette.datastructures import URL
from starlette.types import ASGIApp

from domain.errors import Malformed
from service.runtime.networks import Network, likeliest_first
from service.runtime.sockets import listen, url_of


class _SecondDoor(uvicorn.Server):
    """Lives and dies with the main server, which handles the signals."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


@dataclass(frozen=True)
class WayIn:
    """Where join links point, and where else they could."""

    url: str
    reaches_the_room: bool
    network: Network | None
    choices: list[Network]


class Room:
    def __init__(self, app: ASGIApp, hosts: Iterable[str], port: int) -> None:
        self._app = app
        self._hosts = [ip_address(host) for host in hosts]
        self._port = port
        self._doors: list[asyncio.Task[None]] = []

    def networks(self) -> list[Network]:
        """An adapter has many IPv6 addresses, so they are left out unless they are in use."""
        networks = likeliest_first(ifaddr.get_adapters())
        return [each for each in networks if each.interface.version == 4 or self._is_open(each)]

    def likeliest_url(self) -> str | None:
        """None if only this machine can reach the server."""
        urls = (url_of(each.address, self._port) for each in filter(self._is_open, self.networks()))
        return next(urls, None)

    def way_in(self, asked_at: URL, picked: str | None, *, may_open: bool) -> WayIn:
        """For somebody whose own browser is at `asked_at`."""
        own_url, host = str(asked_at).rstrip("/"), asked_at.hostname or ""
        choices = [each for each in self.networks() if may_open or self._is_open(each)]
        by_address = {each.address: each for each in choices}
        is_at_an_adapter = host in by_address and own_url == url_of(host, self._port)
        if asked_at.is_secure or not (is_at_an_adapter or _is_only_this_machine(host)):
            # A proxy or a name leads here, and no link may go round it.
            return WayIn(own_url, not _is_only_this_machine(host), None, [])
        preferred = [by_address.get(picked or ""), by_address.get(host)]
        network = next(filter(None, [*preferred, *filter(self._is_open, choices), *choices]), None)
        if network and self._is_open(network):
            return WayIn(url_of(network.address, self._port), True, network, choices)
        return WayIn(own_url, False, network, choices)

    def open_to(self, address: str) -> None:
        """Listen at another of this machine's addresses too, until the server stops."""
        network = next((each for each in self.networks() if each.address == address), None)
        if network is None:
            raise Malformed("That is not one of this machine's addresses.")
        if not self._is_open(network):
            config = uvicorn.Config(self._app, lifespan="off", log_config=None, access_log=False)
            serving = _SecondDoor(config).serve([listen(address, self._port)])
            self._doors.append(asyncio.create_task(serving))
            self._hosts.append(network.interface.ip)

    def _is_open(self, network: Network) -> bool:
        own = network.interface.ip
        return any(
            host == own or (host.is_unspecified and host.version == own.version)
            for host in self._hosts
        )


def _is_only_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
