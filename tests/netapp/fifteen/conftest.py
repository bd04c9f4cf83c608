from itertools import count

import pytest

from netcore import fifteen
from tests.netcore.fifteen.conftest import _scratch_cache  # noqa: F401


@pytest.fixture(autouse=True)
def _the_same_deals(monkeypatch):
    deal, seeds = fifteen.deal, count(1)

    def seeded(size=4, *, seed=None, **options):
        return deal(size, seed=seed or next(seeds), **options)

    monkeypatch.setattr(fifteen, "deal", seeded)
