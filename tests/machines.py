"""A real server, on a machine that is set up differently from this one."""

import os

from tests.server import ROOT, Server


def server_where(folder, set_up, *options, **variables):
    """`set_up` is Python, which runs before anything else in the server's process."""
    return Server(folder / "data", *options, **machine_where(folder, set_up), **variables)


def machine_where(folder, set_up):
    (folder / "sitecustomize.py").write_text(set_up)
    return {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}


def with_every_file_as_plain_text(folder):
    suffixes = "js css svg png json jsonl html csv xml xlsx docx"
    (folder / "mime.types").write_text(f"text/plain {suffixes}\n")
    return f"import mimetypes; mimetypes.knownfiles[:] = [{str(folder / 'mime.types')!r}]"


def with_adapters(**addresses):
    """Nothing may connect to these addresses, which are made up."""
    return (
        "import ifaddr\n"
        "ifaddr.get_adapters = lambda: ["
        "ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])"
        f" for name, address in {addresses!r}.items()]"
    )


WIFI = "127.0.0.2"
"""Stands in for the room's network, so that nothing leaves this machine."""

ON_WIFI = with_adapters(wlan0=WIFI) + (
    "\nimport ipaddress\n"
    "ipaddress.IPv4Address.is_loopback = property(lambda self: int(self) == 0x7F000001)"
)
