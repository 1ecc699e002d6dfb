import json
import os
from types import SimpleNamespace

import pytest

from service.application import Whitecell
from service.cli.main import main
from service.runtime.garbage_collection import collect_less_often, keep_what_is_loaded
from service.settings import Settings

pytest.register_assert_rewrite("tests.server", "tests.tabletop")

from tests.postgres import Cluster  # noqa: E402
from tests.server import Server  # noqa: E402

# The tests start hundreds of processes, and each would compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the long form of the seeded games")
    parser.addoption("--long", action="store_true", help="run the tests that are marked long too")
    parser.addoption("--faults", action="store_true", help="run the long form of the fault suite")


def pytest_configure(config):
    collect_less_often()
    config.addinivalue_line("markers", "seeded: plays more games under --soak")
    config.addinivalue_line("markers", "long: left to `make long`, so that CI stays short")
    config.addinivalue_line("markers", "both_browsers: runs in Chromium, and again in Firefox")
    config.addinivalue_line("markers", "both_databases: runs on SQLite, and again on PostgreSQL")


def pytest_generate_tests(metafunc):
    """PostgreSQL's turn is left to `make long`, unless the marker says `always`."""
    marker = metafunc.definition.get_closest_marker("both_databases")
    if marker and "database" in metafunc.fixturenames:
        second = pytest.param(
            "postgresql", marks=() if marker.kwargs.get("always") else pytest.mark.long
        )
        metafunc.parametrize("database", ["sqlite", second], indirect=True)


def pytest_collection_modifyitems(config, items):
    if not (
        config.getoption("--long") or config.getoption("--faults") or config.getoption("--soak")
    ):
        config.hook.pytest_deselected(
            items=[each for each in items if each.get_closest_marker("long")]
        )
        items[:] = [each for each in items if not each.get_closest_marker("long")]


def pytest_collection_finish():
    keep_what_is_loaded()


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
def postgres():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def database(request):
    return getattr(request, "param", "sqlite")


@pytest.fixture(scope="session")
def new_settings(request, database):
    """Makes the settings of an empty installation, on the database that is being tested."""
    cluster = request.getfixturevalue("postgres") if database == "postgresql" else None
    return lambda data: Settings(data, cluster and cluster.new_database())


@pytest.fixture(scope="session")
def servers():
    """By database. pytest would stop and start one whenever a test's `database` is another."""
    running = {}
    yield running
    for each in running.values():
        each.stop()


@pytest.fixture(scope="session")
def server(servers, database, new_settings, tmp_path_factory):
    if database not in servers:
        servers[database] = Server(new_settings(tmp_path_factory.mktemp("server")))
    return servers[database]


@pytest.fixture
def settings(tmp_path, new_settings):
    return new_settings(tmp_path / "data")


@pytest.fixture
def app(settings):
    with Whitecell(settings) as opened:
        yield opened


@pytest.fixture
def whitecell(tmp_path, settings, monkeypatch, capsys):
    """The command line, in a folder of its own. Gives the exit status and what was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WHITECELL_DATA", str(settings.data))
    monkeypatch.setenv("WHITECELL_DATABASE_URL", settings.database_url or "")

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        is_json = "--json" in arguments and out
        return SimpleNamespace(status=status, out=out, err=err, json=is_json and json.loads(out))

    return run
