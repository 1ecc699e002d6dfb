"""This machine's networks, and which of them a room's phones are most likely to be on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Interface, IPv6Interface, ip_interface

from ifaddr import IP, Adapter

# Linux and macOS name an adapter for its driver. Windows describes it in words.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|vnic|lx[cd]br|podman|cni|flannel"
    r"|u?tun|tap|wg|ppp|ipsec|zt|feth|cscotun|gpd|nordlynx)"
    r"|virtual|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)


@dataclass(frozen=True)
class Network:
    name: str
    interface: IPv4Interface | IPv6Interface
    is_virtual: bool
    """A VPN, or the inside of Docker or of a virtual machine."""
    is_wireless: bool

    @property
    def address(self) -> str:
        return str(self.interface.ip)


def likeliest_first(adapters: Iterable[Adapter]) -> list[Network]:
    networks = [_network(adapter, ip) for adapter in adapters for ip in adapter.ips]
    usable = [n for n in networks if not (n.interface.is_loopback or n.interface.is_link_local)]
    return sorted(usable, key=_doubts)


def _network(adapter: Adapter, ip: IP) -> Network:
    address = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
    names = (ip.nice_name, adapter.nice_name)
    return Network(
        ip.nice_name,
        ip_interface(f"{address}/{ip.network_prefix}"),
        is_virtual=any(map(_VIRTUAL.search, names)),
        is_wireless=any(map(_WIRELESS.search, names)),
    )


def _doubts(network: Network) -> tuple[bool, ...]:
    """The gravest comes first."""
    own, subnet = network.interface.ip, network.interface.network
    return (
        network.is_virtual,
        own.version == 6,
        subnet.num_addresses <= 4,  # A tunnel, with no room for a phone.
        int(own) == int(subnet.network_address) + 1,  # A network that this machine made itself.
        not network.is_wireless,
        not own.is_private,
    )
