"""The addresses at which the people in the room can reach this server."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from domain.errors import Malformed
from service.listening import listen


class _SecondDoor(uvicorn.Server):
    """Lives and dies with the main server, which handles the signals."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Room:
    def __init__(self, app: ASGIApp, host: str, port: int) -> None:
        self._app = app
        self._host = ip_address(host)
        self._port = port
        self._opened: dict[str, asyncio.Task[None]] = {}

    def networks(self) -> list[str]:
        """This machine's own addresses, on whatever networks it is on."""
        addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        four = (ip_address(address) for address in addresses if isinstance(address, str))
        return [str(each) for each in four if not each.is_loopback and not each.is_link_local]

    def address_for_others(self, asked_at: str, hostname: str) -> str | None:
        """None if only this machine can reach the server."""
        if hostname != "localhost" and not hostname.startswith(("127.", "::1")):
            return asked_at
        hosts = self.networks() if self._host.is_unspecified else list(self._opened)
        return f"http://{hosts[-1]}:{self._port}" if hosts else None

    def open_to(self, address: str) -> None:
        """Listen at another of this machine's addresses too, until the server stops."""
        if address not in self.networks():
            raise Malformed("That is not one of this machine's addresses.")
        if address not in self._opened:
            config = uvicorn.Config(self._app, lifespan="off", log_config=None, access_log=False)
            serving = _SecondDoor(config).serve([listen(address, self._port)])
            self._opened[address] = asyncio.create_task(serving)
