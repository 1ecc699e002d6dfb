import pytest

pytest.register_assert_rewrite("tests.tabletop")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the long form of the seeded games")


def pytest_configure(config):
    config.addinivalue_line("markers", "seeded: plays more games under --soak")


@pytest.fixture(scope="session")
def soak(request):
    return request.config.getoption("--soak")
