"""The shipped proxy configuration, in front of two real nodes on one PostgreSQL."""

import json
import shutil
import ssl
import subprocess
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import httpx
import pytest
import yaml

from service.settings import Settings
from tests.postgres import eventually, free_port
from tests.server import ROOT, Server

DEPLOY = ROOT / "deploy"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr crit;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    include whitecell.conf;
}
"""


class Proxy(Server):
    """Is called as a server is."""

    def __init__(self, folder, nodes):
        self._folder = folder
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        variables = {"LISTEN": f"127.0.0.1:{self.port}", "TLS": folder}
        variables |= {f"NODE_{n}": f"127.0.0.1:{node.port}" for n, node in enumerate(nodes, 1)}
        configuration = (DEPLOY / "nginx.conf.template").read_text()
        for name, value in variables.items():
            configuration = configuration.replace(f"${{WHITECELL_{name}}}", str(value))
        (folder / "whitecell.conf").write_text(configuration)
        (folder / "nginx.conf").write_text(NGINX)
        self.start()

    def start(self):
        nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not nginx or not shutil.which("openssl"):
            pytest.skip("nginx or openssl is not installed, so the proxy is not tested")
        request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
        request += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(request.split(), cwd=self._folder, check=True, capture_output=True)
        command = [nginx, "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE)
        trust = ssl.create_default_context(cafile=self._folder / "certificate.pem")
        self.http = httpx.Client(base_url=self.url, verify=trust, timeout=60, trust_env=False)
        eventually(self._answers)

    def _answers(self):
        assert self.process.poll() is None, "nginx refused its configuration"
        with suppress(httpx.ConnectError):
            return self.http.get("/readyz").is_success


@pytest.fixture
def site(postgres, tmp_path):
    settings = Settings(tmp_path / "data", postgres.new_database())
    with ExitStack() as stack:
        nodes = [stack.enter_context(Server(settings)) for _ in range(2)]
        yield SimpleNamespace(nodes=nodes, proxy=stack.enter_context(Proxy(tmp_path, nodes)))


def test_a_game_is_played_and_streamed_through_the_proxy_and_outlives_a_node(site):
    game = site.proxy.new_game()
    with game.stream("observer", game.view()["version"]) as events:
        for text in ("One node", "And the other"):
            game.send("umpire", type="note", text=text)
            assert [next(events)["type"], next(events)["data"]["text"]] == ["CommandGiven", text]

    site.nodes[0].stop(abruptly=True)
    game.autoplay()
    audited = site.proxy.call("POST", "/v1/audits", content=game.record())
    assert audited.json()["verdict"] == "verified"


def test_pages_know_that_they_are_behind_tls(site):
    game, browser = site.proxy.new_game(), site.proxy.http
    link = {"game": game.id, "token": game.tokens["umpire"]}
    joined = browser.post("/join", json=link, headers={"Origin": site.proxy.url})
    assert "Secure" in joined.headers["set-cookie"]
    assert "/join/" in browser.get(f"/games/{game.id}/umpire/seats").text


def test_the_compose_file_has_no_secret_of_its_own_and_publishes_only_the_proxy():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    for name in ("database", "node-1", "node-2"):
        variables = services[name]["environment"]
        secrets = [
            variables[key]
            for key in variables
            if key.endswith(("WORD", "DATABASE_URL", "ADMIN_TOKEN"))
        ]
        assert secrets
        assert all(":?" in secret for secret in secrets), json.dumps(secrets)
    template = (DEPLOY / "nginx.conf.template").read_text()
    assert all(f"${{{name}}}" in template for name in services["proxy"]["environment"])
