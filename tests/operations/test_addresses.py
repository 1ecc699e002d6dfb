"""Where the server listens, and which of the machine's addresses its links carry."""

import socket
from itertools import permutations
from types import SimpleNamespace

import ifaddr
import pytest
from starlette.datastructures import URL

from service.runtime.networks import likeliest_first
from service.settings import Settings
from service.web.room import Room
from tests.server import Server


def adapter(name, address, description=None):
    host, prefix = address.split("/")
    ip = ifaddr.IP((host, 0, 0) if ":" in host else host, int(prefix), name)
    return ifaddr.Adapter(name, description or name, [ip])


# The room's network comes first in each.
MACHINES = {
    "Linux with Docker and a VPN": [
        adapter("wlp2s0", "10.20.3.44/16"),
        adapter("docker0", "172.17.0.1/16"),
        adapter("br-3fa9c1", "192.168.48.1/20"),
        adapter("tun0", "192.168.200.6/24"),
        adapter("lo", "127.0.0.1/8"),
    ],
    "a Mac with Tailscale and a virtual machine": [
        adapter("en0", "172.20.10.3/28"),
        adapter("en0", "fd12::5/64"),
        adapter("utun4", "100.101.5.9/32"),
        adapter("bridge100", "192.168.64.1/24"),
        adapter("en5", "169.254.8.8/16"),
    ],
    "Windows, where only a description gives an adapter away": [
        adapter("Ethernet", "10.1.4.20/22", "Realtek PCIe GbE Family Controller"),
        adapter("Ethernet 2", "192.168.56.1/24", "VirtualBox Host-Only Ethernet Adapter"),
        adapter("Ethernet 3", "10.200.0.17/24", "Cisco AnyConnect Virtual Miniport Adapter"),
        adapter("Local Area Connection", "10.8.0.6/24", "TAP-Windows Adapter V9"),
        adapter("vEthernet (WSL)", "172.28.16.1/20", "Hyper-V Virtual Ethernet Adapter"),
    ],
    "a docked laptop": [
        adapter("WLAN", "192.168.1.20/24", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        adapter("Ethernet", "10.1.4.20/22", "Realtek USB GbE Family Controller"),
    ],
    "a public address, and adapters that their owner named": [
        adapter("eno1", "203.0.113.9/24"),
        adapter("office", "10.6.0.2/32"),
        adapter("lab", "192.168.122.1/24"),
    ],
}


@pytest.mark.parametrize("adapters", MACHINES.values(), ids=MACHINES)
def test_the_rooms_network_is_chosen_in_whatever_order_the_system_lists_them(adapters):
    chosen = {likeliest_first(order)[0].address for order in permutations(adapters)}
    assert chosen == {adapters[0].ips[0].ip}


@pytest.fixture
def room_at(monkeypatch, tmp_path):
    adapters = [
        adapter("tun0", "10.8.0.6/24"),
        adapter("wlan0", "192.168.1.20/24"),
        adapter("wlan0", "fd12::5/64"),
        adapter("wlan0", "fe80::5/64"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    def opened(hosts):
        room = Room(Settings(tmp_path), 8000, serve=lambda listener, tls: None)
        for host in hosts.split():
            room.open(SimpleNamespace(getsockname=lambda host=host: (host, 8000)))
        return room

    return opened


@pytest.mark.parametrize(
    ("hosts", "asked_at", "picked", "url", "reaches_the_room"),
    [
        ("", "http://localhost:8000", None, "http://localhost:8000", False),
        ("", "http://localhost:8000", "10.8.0.6", "http://localhost:8000", False),
        ("10.8.0.6", "http://localhost:8000", None, "https://10.8.0.6:8000", True),
        ("0.0.0.0", "http://localhost:8000", None, "https://192.168.1.20:8000", True),
        ("0.0.0.0", "http://0.0.0.0:8000", None, "https://192.168.1.20:8000", True),
        ("0.0.0.0", "http://localhost:8000", "10.8.0.6", "https://10.8.0.6:8000", True),
        ("0.0.0.0", "http://localhost:8000", "example.org", "https://192.168.1.20:8000", True),
        ("0.0.0.0", "http://localhost:8000", "fd12::5", "https://192.168.1.20:8000", True),
        ("0.0.0.0", "https://10.8.0.6:8000", None, "https://10.8.0.6:8000", True),
        ("0.0.0.0", "https://10.8.0.6:8000", "192.168.1.20", "https://192.168.1.20:8000", True),
        (":: 0.0.0.0", "http://[::1]:8000", None, "https://192.168.1.20:8000", True),
        (":: 0.0.0.0", "http://[::1]:8000", "fd12::5", "https://[fd12::5]:8000", True),
        ("0.0.0.0", "https://games.example.org", "10.8.0.6", "https://games.example.org", True),
        ("0.0.0.0", "http://127.example.org", None, "http://127.example.org", True),
        ("0.0.0.0", "https://localhost", None, "https://localhost", False),
    ],
)
def test_links_point_only_where_the_server_listens(
    room_at, hosts, asked_at, picked, url, reaches_the_room
):
    way_in = room_at(hosts).way_in(URL(f"{asked_at}/"), picked, may_open=True)
    assert (way_in.url, way_in.reaches_the_room) == (url, reaches_the_room)


def test_only_the_admin_is_offered_a_network_that_is_still_closed(room_at):
    room = room_at("10.8.0.6")
    for is_admin, offered in ((True, ["192.168.1.20", "10.8.0.6"]), (False, ["10.8.0.6"])):
        way_in = room.way_in(URL("http://localhost:8000/"), None, may_open=is_admin)
        assert [network.address for network in way_in.choices] == offered


def test_a_server_that_listens_everywhere_answers_over_both_ip_versions(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6")
    with Server(tmp_path, "--host", "::") as server:
        for host in ("127.0.0.1", "[::1]"):
            assert server.call("GET", f"http://{host}:{server.port}/healthz").is_success
        game = server.new_game()
        through_a_proxy = server.http.post(
            f"http://127.0.0.1:{server.port}/join",
            json={"game": game.id, "token": game.tokens["umpire"]},
            headers={"X-Forwarded-Proto": "https"},
        )
        assert "Secure" in through_a_proxy.headers["set-cookie"]
