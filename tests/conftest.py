import json
import os
from types import SimpleNamespace

import pytest

from service.application import Whitecell
from service.cli.main import main
from service.settings import Settings

pytest.register_assert_rewrite("tests.server", "tests.tabletop")

from tests.server import Server  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the long form of the seeded games")


def pytest_configure(config):
    config.addinivalue_line("markers", "seeded: plays more games under --soak")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so there a skip means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("WHITECELL_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def soak(request):
    return request.config.getoption("--soak")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server"))
    yield running
    running.stop()


@pytest.fixture
def app(tmp_path):
    with Whitecell(Settings(tmp_path / "data")) as opened:
        yield opened


@pytest.fixture
def whitecell(tmp_path, monkeypatch, capsys):
    """The command line, in a folder of its own. Gives the exit status and what was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WHITECELL_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("WHITECELL_DATABASE_URL", raising=False)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        is_json = "--json" in arguments and out
        return SimpleNamespace(status=status, out=out, err=err, json=is_json and json.loads(out))

    return run
