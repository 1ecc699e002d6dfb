"""The addresses at which the people in the room can reach this server. All of them are HTTPS."""

import socket
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from ssl import SSLContext

import ifaddr
from starlette.datastructures import URL

from domain.errors import Malformed
from service.runtime.certificates import Certificate, kept_certificate
from service.runtime.networks import Network, likeliest_first
from service.runtime.sockets import is_only_this_machine, listen, url_of
from service.settings import Settings


@dataclass(frozen=True)
class WayIn:
    """Where join links point, and where else they could."""

    url: str
    reaches_the_room: bool
    network: Network | None
    choices: list[Network]
    certificate: Certificate | None = None
    """What a phone will be shown, unless a proxy shows its own."""

    follows_the_page: bool = False
    """A proxy or a name leads here, and no link may go round it."""


class Room:
    def __init__(
        self, settings: Settings, port: int, serve: Callable[[socket.socket, SSLContext], None]
    ) -> None:
        self._settings = settings
        self._port = port
        self._serve = serve
        self._hosts: list[IPv4Address | IPv6Address] = []
        # Read now, so that a fault in it shows at the start and not with the room waiting.
        given = settings.certificate
        self._operators = Certificate.read(given, settings.certificate_key) if given else None
        self.certificate: Certificate | None = None
        self.on_opening: Callable[[str, Certificate], None] = lambda url, certificate: None

    def networks(self) -> list[Network]:
        """An adapter has many IPv6 addresses, so they are left out unless they are in use."""
        networks = [] if self._settings.proxies else likeliest_first(ifaddr.get_adapters())
        return [each for each in networks if each.interface.version == 4 or self._is_open(each)]

    def url_at(self, address: str) -> str:
        host = self.certificate.host_for(address) if self.certificate else address
        return url_of("https", host, self._port)

    def likeliest_url(self) -> str | None:
        """None if only this machine can reach the server."""
        urls = (self.url_at(each.address) for each in filter(self._is_open, self.networks()))
        return next(urls, None)

    def way_in(self, asked_at: URL, picked: str | None, *, may_open: bool) -> WayIn:
        """For somebody whose own browser is at `asked_at`."""
        own_url, host = str(asked_at).rstrip("/"), asked_at.hostname or ""
        choices = [each for each in self.networks() if may_open or self._is_open(each)]
        by_address = {each.address: each for each in choices}
        is_at_an_adapter = host in by_address and own_url == url_of("https", host, self._port)
        is_local = is_only_this_machine(host)
        if self._settings.proxies or not (
            is_at_an_adapter or (is_local and not asked_at.is_secure)
        ):
            return WayIn(own_url, not is_local, None, [], self.certificate, follows_the_page=True)
        preferred = [by_address.get(picked or ""), by_address.get(host)]
        network = next(filter(None, [*preferred, *filter(self._is_open, choices), *choices]), None)
        if network and self._is_open(network):
            return WayIn(self.url_at(network.address), True, network, choices, self.certificate)
        return WayIn(own_url, False, network, choices)

    def open_to(self, address: str) -> None:
        """Listen at another of this machine's addresses too, until the server stops."""
        network = next((each for each in self.networks() if each.address == address), None)
        if network is None:
            raise Malformed("That is not one of this machine's addresses.")
        if not self._is_open(network):
            self.open(listen(address, self._port))

    def open(self, listener: socket.socket) -> None:
        host = ip_address(listener.getsockname()[0])
        self.certificate = self.certificate or self._operators or self._own_certificate(host)
        self._serve(listener, self.certificate.tls)
        self._hosts.append(host)
        self.on_opening(self.url_at(str(host)), self.certificate)

    def _own_certificate(self, host: IPv4Address | IPv6Address) -> Certificate:
        addresses = [each.address for each in self.networks()]
        needed = addresses[:1] if host.is_unspecified else [str(host)]
        return kept_certificate(self._settings.data, needed, ["localhost", *addresses])

    def _is_open(self, network: Network) -> bool:
        own = network.interface.ip
        return any(
            host == own or (host.is_unspecified and host.version == own.version)
            for host in self._hosts
        )
