"""The manual's URL, against a real PostgreSQL that speaks TLS, from a freshly set up machine."""

import json
import os
import re
import shutil
import ssl
import subprocess

import httpx
import pytest

from service.settings import Settings
from service.store.postgres_tls import with_certificates
from tests.manual import page
from tests.postgres import PASSWORD, Cluster
from tests.server import ROOT, WHITECELL, environment

# As under the unit's CapabilityBoundingSet. Otherwise no folder is closed to root.
NO_PRIVILEGES = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
OWN_AUTHORITY = "/etc/whitecell/database-ca.pem"


def certify(folder, name, *options):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    request += f" -subj /CN={name} -keyout {name}.key -out {name}.pem"
    subprocess.run([*request.split(), *options], cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed, so TLS is not tested")
    folder = tmp_path_factory.mktemp("certificates")
    certify(folder, "ours")
    certify(folder, "another")
    signed = ["-CA", "ours.pem", "-CAkey", "ours.key", "-addext", "basicConstraints=CA:FALSE"]
    certify(folder, "database", *signed, "-addext", "subjectAltName=DNS:localhost")
    certify(folder, "whitecell", *signed)
    return folder


@pytest.fixture(scope="module")
def cluster(certificates):
    """Takes nothing but TLS. The database `by_certificate` also wants one from its clients."""
    with Cluster() as cluster:
        cluster.new_database(name="by_certificate")
        cluster.stop()
        for name in ("database.pem", "database.key", "ours.pem"):
            cluster.put(f"data/{name}", (certificates / name).read_bytes())
        rules = b"hostssl by_certificate all all cert\nhostssl all all all password\n"
        cluster.put("data/pg_hba.conf", rules)
        files = ["--ssl_cert_file=database.pem", "--ssl_key_file=database.key"]
        cluster.start("--ssl=on", "--ssl_ca_file=ours.pem", *files)
        yield cluster


class Machine:
    def __init__(self, folder, cluster, certificates):
        self.home, self._data = folder / "home", folder / "data"
        self._cluster, self._certificates = cluster, certificates

    def keep_at_home(self, name, certificate):
        (self.home / ".postgresql").mkdir(parents=True, exist_ok=True)
        shutil.copy(self._certificates / certificate, self.home / ".postgresql" / name)

    def run(
        self, arguments, query, trusting="another.pem", host="localhost", database=None, **more
    ):
        """`trusting` stands for the system's roots."""
        url = self._cluster.url(database) if database else self._cluster.new_database()
        url = f"{url.replace('127.0.0.1', host)}?{query}"
        variables = environment(Settings(self._data, url)) | more
        variables |= {"HOME": str(self.home), "SSL_CERT_FILE": str(self._certificates / trusting)}
        command = [*(NO_PRIVILEGES if os.geteuid() == 0 else []), *WHITECELL, *arguments]
        return subprocess.Popen(
            command, env=variables, cwd=self._certificates, text=True, stderr=subprocess.PIPE
        )

    def connect(self, query, **settings):
        """Gives the complaint, if there is one."""
        process = self.run(["games"], query, **settings)
        _, complaint = process.communicate()
        assert bool(process.returncode) == bool(complaint)
        assert PASSWORD not in complaint
        return complaint


@pytest.fixture
def machine(tmp_path, cluster, certificates):
    machine = Machine(tmp_path, cluster, certificates)
    yield machine
    if machine.home.exists():
        machine.home.chmod(0o700)


def manuals_queries():
    return re.findall(r"postgresql://[^?\s]+\?([^'\s]+)", page("operations.md"))


@pytest.mark.parametrize("home", ["missing", "closed"])
def test_the_manuals_urls_work_on_a_fresh_machine(machine, cluster, home):
    if home == "closed":
        machine.home.mkdir(mode=0)
    public, private = manuals_queries()
    database = cluster.new_database().rpartition("/")[2]
    assert machine.connect(public, trusting="ours.pem", database=database) == ""
    assert machine.connect(private.replace(OWN_AUTHORITY, "ours.pem"), database=database) == ""


def test_the_units_command_serves_with_its_home_closed(machine):
    unit = (ROOT / "deploy/whitecell@.service").read_text()
    [command] = re.findall(r"ExecStart=\S+ (.*)", unit)
    machine.home.mkdir(mode=0)
    with machine.run(command.replace("%i", "0").split(), manuals_queries()[0], "ours.pem") as node:
        try:
            url = json.loads(node.stderr.readline())["url"]
            assert httpx.get(f"{url}/readyz", trust_env=False, timeout=60).is_success
        finally:
            node.terminate()


@pytest.mark.parametrize("asked", [{"sslmode": "verify-full"}, {"sslrootcert": "system"}])
@pytest.mark.parametrize("system_has_a_file", [True, False])
def test_public_authorities_are_found_unaided(monkeypatch, tmp_path, asked, system_has_a_file):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing"))
    if system_has_a_file:
        monkeypatch.delenv("SSL_CERT_FILE")
    found = with_certificates(asked)
    assert found["sslmode"] == "verify-full"
    assert "ISRG Root X1" in str(
        ssl.create_default_context(cafile=found["sslrootcert"]).get_ca_certs()
    )


@pytest.mark.parametrize("query", ["", "sslmode=require"])
def test_a_closed_home_does_not_switch_tls_off(machine, query):
    machine.home.mkdir(mode=0)
    assert machine.connect(query) == ""


@pytest.mark.parametrize(
    ("query", "settings", "complaint"),
    [
        ("sslmode=verify-full", {"trusting": "another.pem"}, "expired.*authority.*sslrootcert="),
        ("sslrootcert=system", {"trusting": "another.pem"}, "verify failed"),
        ("sslmode=verify-full", {"host": "127.0.0.1"}, 'not match host name "127.0.0.1"'),
        ("sslmode=verify-full&sslrootcert=another.pem", {}, "verify failed"),
        ("sslmode=verify-full", {"PGSSLROOTCERT": "another.pem"}, "verify failed"),
        ("sslmode=verify-full&sslrootcert=lost.pem", {}, '"lost.pem" does not exist'),
        # Anybody can get a certificate from a public authority, and this mode reads no name.
        ("sslmode=verify-ca", {}, "does not exist.*sslrootcert="),
        ("sslmode=require&sslrootcert=system", {}, "weak sslmode"),
    ],
)
@pytest.mark.long
def test_what_the_url_asks_for_is_never_weakened(machine, query, settings, complaint):
    assert re.search(complaint, machine.connect(query, **{"trusting": "ours.pem"} | settings))


def test_a_root_kept_at_home_is_the_only_one_trusted(machine):
    machine.keep_at_home("root.crt", "another.pem")
    assert "verify failed" in machine.connect("sslmode=verify-full", trusting="ours.pem")


def test_a_clients_certificate_is_sent_from_home_or_from_where_the_url_says(machine):
    query, settings = "sslmode=verify-full", {"trusting": "ours.pem", "database": "by_certificate"}
    machine.keep_at_home("postgresql.crt", "whitecell.pem")
    machine.keep_at_home("postgresql.key", "whitecell.key")
    assert machine.connect(query, **settings) == ""
    machine.home.chmod(0)
    assert "requires a valid client certificate" in machine.connect(query, **settings)
    assert machine.connect(f"{query}&sslcert=whitecell.pem&sslkey=whitecell.key", **settings) == ""
