import os
import subprocess
import sys
from pathlib import Path

from tests.rule_coverage import faults

ROOT = Path(__file__).parent.parent
CONFTEST = """
from tests.rule_coverage import RuleCoverage, whole_suite

def pytest_configure(config):
    if whole_suite(config):
        config.pluginmanager.register(RuleCoverage())
"""
ONE_TEST = """
from types import SimpleNamespace
from arena.engine.state.events import Waited
from arena.engine.state.fight import Fight

def test_play():
    Fight.emit(SimpleNamespace(events=[]), Waited("wren", rules=("kahara.hit", "kahara.luck")))
"""


def test_there_is_no_fault_when_content_and_play_agree():
    assert faults({"dvv.ties": "a test"}, {"dvv.ties"}) == []


def test_a_full_run_fails_on_either_fault_and_a_partial_run_is_silent(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --import-mode=importlib\n")
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "test_one.py").write_text(ONE_TEST)
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def run(*args):
        command = [sys.executable, "-m", "pytest", *args]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    full, partial = run(), run("test_one.py")
    assert full.returncode == 1
    assert "kahara.damage is in content/rules, but no event" in full.stdout
    assert "kahara.luck is not in content/rules, but an event cites it in test_one.py" in full.stdout
    assert "kahara.hit" not in full.stdout
    assert partial.returncode == 0
    assert "content/rules" not in partial.stdout
