"""A pytest plug-in that holds the rules in content and the rules in play to each other.

A full run fails if no event ever cites some rule, or if an event cites a rule that content lacks.
"""

import os

import pytest

from arena import rulesets
from arena.engine.state.fight import Fight
from arena.loading import rulebook

NARROWING = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob", "lf", "stepwise")
NOT_RUNNING_HERE = ("collectonly", "setuponly", "setupplan", "showfixtures", "numprocesses")


def made_up(rule):
    """Whether it belongs to a ruleset that a test has registered, which has no content."""
    return rule.partition(".")[0] in set(rulesets.names()) - set(rulesets.SHIPPED)


def faults(cited, known):
    """`cited` maps each id to the test that first saw it."""
    unplayed, unknown = sorted(known - cited.keys()), sorted(cited.keys() - known)
    return [
        *(f"{rule} is in content/rules, but no event in any test cites it" for rule in unplayed),
        *(f"{rule} is not in content/rules, but an event cites it in {cited[rule]}" for rule in unknown),
    ]


def whole_suite(config):
    if hasattr(config, "workerinput") or any(config.getoption(o, None) for o in NARROWING + NOT_RUNNING_HERE):
        return False
    asked = {(config.invocation_params.dir / arg).resolve() for arg in config.args}
    return not asked.isdisjoint({config.rootpath.resolve(), (config.rootpath / "tests").resolve()})


class RuleCoverage:
    def __init__(self):
        self.cited = {}
        self.faults = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session):
        emit, cited = Fight.emit, self.cited

        def overheard(fight, event):
            for rule in event.rules:
                if rule not in cited and not made_up(rule):
                    cited[rule] = os.environ.get("PYTEST_CURRENT_TEST", "a test")
            emit(fight, event)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Fight, "emit", overheard)
            result = yield  # raises if the run is cut short
        self.faults = faults(cited, {rule.id for rule in rulebook.rules_of()})
        session.testsfailed += bool(self.faults)
        return result

    def pytest_terminal_summary(self, terminalreporter):
        if self.faults:
            terminalreporter.section("FAILED: rules in content against rules in play", red=True)
            for fault in self.faults:
                terminalreporter.line(fault)
