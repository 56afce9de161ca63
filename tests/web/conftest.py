import pytest
from starlette.testclient import TestClient

from arena.ui.web import app
from tests.web.players import Player


@pytest.fixture
def join():
    return lambda server: Player(TestClient(server, base_url="http://localhost:8642"))


@pytest.fixture
def server(home):
    return app.create(home)


@pytest.fixture
def player(join, server):
    return join(server)
