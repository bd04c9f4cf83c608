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
def released(tmp_path):
    """Gives the app's folder a store that was played with release 1 (7827295) or 2 (03cb164)."""

    def install(release):
        (tmp_path / "home").mkdir()
        store = Path(__file__).with_name(f"release-{release}.sqlite")
        return shutil.copy(store, tmp_path / "home" / FILE_NAME).parent

    return install


@pytest.fixture
def launch(launch, monkeypatch):
    """Nothing here looks at pixels, and drawing them in software would take most of the time."""
    monkeypatch.setattr("tests.netapp.driver.Driver.draws", False)
    return launch
