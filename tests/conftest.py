from tests.rule_coverage import RuleCoverage, whole_suite


def pytest_configure(config):
    if whole_suite(config):
        config.pluginmanager.register(RuleCoverage())
