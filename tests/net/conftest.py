"""`path` runs a test once on each vector path that this machine has."""

import pytest

from netcore._net.kernel import lanes
from tests.packs.conftest import cli  # noqa: F401


@pytest.fixture(params=lanes.available_paths())
def path(request, monkeypatch):
    monkeypatch.setenv("NETCORE_VECTORS", request.param)
    return request.param
