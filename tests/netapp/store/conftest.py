import pytest

from netapp.store.saves import Saves
from netapp.store.store import Store


@pytest.fixture
def window(tmp_path):
    """Opens the saves as one more window of the game would, or in a folder of that name."""
    stores = []

    def open_saves(device=""):
        stores.append(Store(tmp_path / device))
        return Saves(stores[-1])

    yield open_saves
    for store in stores:
        store.close()
