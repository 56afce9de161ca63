import os

import pytest

from ai.reader import pretrained
from arena.storage.profile import Profile
from tests.rule_coverage import RuleCoverage, whole_suite

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `arena` does: on a busy machine, more only spin
ENCODER = pretrained.folder()
os.environ[pretrained.VARIABLE] = pretrained.OFF  # also for what is read while the tests are collected


def pytest_configure(config):
    if whole_suite(config):
        config.pluginmanager.register(RuleCoverage())


def pytest_collection_modifyitems(config, items):
    if not config.option.markexpr:
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the player's real folder."""
    monkeypatch.setenv("ARENA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def encoder(monkeypatch):
    """Other tests use the built-in reader, so that they read the same on every machine."""
    if ENCODER is None:
        (pytest.fail if os.environ.get("ARENA_TEST_ENCODER") else pytest.skip)(
            "`arena setup` has not been run"
        )
    monkeypatch.setenv(pretrained.VARIABLE, str(ENCODER))
    return ENCODER


@pytest.fixture
def profile(home):
    return Profile(home)
