import pytest

from arena.storage.profile import Profile
from tests.rule_coverage import RuleCoverage, whole_suite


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
def profile(home):
    return Profile(home)
