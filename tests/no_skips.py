"""A pytest plugin for CI (`-p tests.no_skips`): a run in which any test was skipped fails."""

import pytest


def pytest_sessionfinish(session, exitstatus):
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    if exitstatus == pytest.ExitCode.OK and terminal and terminal.stats.get("skipped"):
        terminal.write_line("\nNo test may be skipped in this run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
