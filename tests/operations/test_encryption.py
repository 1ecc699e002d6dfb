"""Nothing crosses the room's network in the clear."""

import ssl
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import httpx
import pytest
import trustme

from domain.errors import Malformed
from service.runtime import certificates
from service.runtime.certificates import Certificate, kept_certificate
from service.runtime.sockets import listening
from tests.machines import ON_WIFI, WIFI, server_where


def fingerprint_at(port):
    shown = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate((WIFI, port)))
    return sha256(shown).digest().hex(" ").upper()


def client_at(address, trusting=None):
    verify = ssl.create_default_context(cafile=trusting)
    return httpx.Client(transport=httpx.HTTPTransport(verify=verify, local_address=address))


def test_the_room_gets_https_with_one_certificate_and_loopback_stays_plain(tmp_path):
    with server_where(tmp_path, ON_WIFI, "--host", "0.0.0.0") as server:
        printed, room = server.announced["fingerprint"], f"{WIFI}:{server.port}/healthz"
        assert fingerprint_at(server.port) == printed
        assert server.url == f"http://localhost:{server.port}"
        assert server.call("GET", "/healthz").is_success
        with client_at(WIFI, trusting=server.data / "room.crt") as phone:
            with pytest.raises(httpx.TransportError):
                phone.get(f"http://{room}")
            assert phone.get(f"https://{room}").is_success
        server.stop()
        server.start()
        assert fingerprint_at(server.port) == printed
    assert (server.data / "room.key").stat().st_mode & 0o077 == 0
    assert "PRIVATE" not in (server.data / "room.crt").read_text()


def test_the_operators_certificate_is_served_and_links_carry_its_name(tmp_path):
    authority, file, key = trustme.CA(), tmp_path / "chain.pem", tmp_path / "key.pem"
    issued = authority.issue_cert("*.example.org", "games.example.org")
    issued.cert_chain_pems[0].write_to_path(file)
    issued.private_key_pem.write_to_path(key)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    given = {"WHITECELL_CERTIFICATE": str(file), "WHITECELL_CERTIFICATE_KEY": str(key)}
    with server_where(tmp_path, ON_WIFI, "--host", "0.0.0.0", **given) as server:
        game = server.new_game()
        with client_at(WIFI, trusting=tmp_path / "authority.pem") as phone:
            by_name = {"sni_hostname": "games.example.org"}
            assert phone.get(f"https://{WIFI}:{server.port}/healthz", extensions=by_name).is_success
        seats = server.call("GET", f"/games/{game.id}/umpire/seats", game.tokens["umpire"]).text
        assert f"https://games.example.org:{server.port}/join/" in seats
        assert "will warn" not in seats
        assert not (server.data / "room.key").exists()


def test_plain_http_is_served_to_the_declared_proxy_and_to_nobody_else(tmp_path):
    with (
        server_where(tmp_path, ON_WIFI, "--host", WIFI, FORWARDED_ALLOW_IPS="127.0.0.3") as server,
        client_at("127.0.0.3") as proxy,
        client_at("127.0.0.4") as phone,
    ):
        assert server.url == f"http://{WIFI}:{server.port}"
        assert proxy.get(f"{server.url}/join").is_success
        posing = {"X-Forwarded-For": "127.0.0.3", "X-Forwarded-Proto": "https"}
        refused = phone.get(f"{server.url}/join", headers=posing)
        assert (refused.status_code, "only for the proxy" in refused.text) == (403, True)
        assert phone.get(f"{server.url}/readyz").is_success


def test_two_servers_never_share_a_port():
    with listening("0.0.0.0", 0) as [loopback, _]:
        for host in ("0.0.0.0", "127.0.0.1"):
            with (
                pytest.raises(Malformed, match="in use"),
                listening(host, loopback.getsockname()[1]),
            ):
                pass


def test_a_certificate_is_made_again_only_for_a_new_address_or_near_its_end(tmp_path, monkeypatch):
    at_home = kept_certificate(tmp_path, ["192.168.1.20"], ["10.8.0.6"])
    assert kept_certificate(tmp_path, ["10.8.0.6"], ["172.17.0.1"]).leaf == at_home.leaf
    away = kept_certificate(tmp_path, ["10.1.4.20"], [])
    assert away.hosts == ["10.1.4.20", "10.8.0.6", "192.168.1.20"]
    assert away.leaf.not_valid_after_utc - away.leaf.not_valid_before_utc < timedelta(days=825)

    class Later(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(UTC) + timedelta(days=700)

    monkeypatch.setattr(certificates, "datetime", Later)
    assert kept_certificate(tmp_path, ["10.1.4.20"], []).leaf != away.leaf


@pytest.mark.parametrize(
    ("certificate", "key", "cause"),
    [
        ("missing", "key", "certificate .*missing. No such file"),
        ("key", "key", "holds none in PEM form"),
        ("certificate", "missing", "key in .*missing. No such file"),
        ("certificate", "other-key", "must be this certificate's"),
    ],
)
def test_a_fault_in_the_operators_files_is_named(tmp_path, certificate, key, cause):
    issued, other = (trustme.CA().issue_cert("example.org") for _ in range(2))
    issued.cert_chain_pems[0].write_to_path(tmp_path / "certificate")
    issued.private_key_pem.write_to_path(tmp_path / "key")
    other.private_key_pem.write_to_path(tmp_path / "other-key")
    with pytest.raises(Malformed, match=cause):
        Certificate.read(tmp_path / certificate, tmp_path / key)
