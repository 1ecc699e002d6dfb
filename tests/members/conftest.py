import pytest

from tests.members.cells import Room


@pytest.fixture
def room(server):
    return Room.opened_on(server)
