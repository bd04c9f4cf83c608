"""`path` runs a test once on each vector path that this machine has."""

import pytest

from netcore._net import lanes


@pytest.fixture(params=lanes.available_paths())
def path(request, monkeypatch):
    monkeypatch.setenv("NETCORE_VECTORS", request.param)
    return request.param
