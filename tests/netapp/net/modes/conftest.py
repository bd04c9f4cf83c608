import shutil
import time
from datetime import datetime
from pathlib import Path

import pytest

from netapp.store.store import FILE_NAME, Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "store")
    yield store
    store.close()


@pytest.fixture
def on_day(monkeypatch):
    """Sets the system's time to noon of a day."""

    def go(day):
        monkeypatch.setattr(time, "time", datetime(day.year, day.month, day.day, 12).timestamp)

    return go


@pytest.fixture
def release_1(tmp_path):
    """The app's folder, with a store that release 1 wrote while it was played."""
    (tmp_path / "home").mkdir()
    shutil.copy(Path(__file__).with_name("release-1.sqlite"), tmp_path / "home" / FILE_NAME)
    return tmp_path / "home"


@pytest.fixture
def launch(launch, monkeypatch):
    """Nothing here looks at pixels, and drawing them in software would take most of the time."""
    monkeypatch.setattr("tests.netapp.driver.Driver.draws", False)
    return launch
