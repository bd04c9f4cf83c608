"""What all tests share. Kivy is imported only by the tests that ask for it."""

import pytest
from hypothesis import settings

from tests.system import needs

# No property may pass or fail by luck, or by the speed of the machine.
settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        if "launch" in item.fixturenames:
            item.add_marker(pytest.mark.screen)
        if item.get_closest_marker("screen"):
            item.add_marker(needs("libGL", "libEGL_mesa"))


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """`launch(source=None, size=(412, 915), **settings)` starts the app and gives its Driver."""
    from tests.netapp.driver import Driver

    monkeypatch.setenv("NETAPP_HOME", str(tmp_path / "home"))
    started = []

    def start(*arguments, **options):
        started.append(Driver(tmp_path / "home", *arguments, **options))
        return started[-1]

    yield start
    for driver in started:
        driver.close()
