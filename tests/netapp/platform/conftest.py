import os
import queue
import sys
from types import SimpleNamespace
from unittest import mock

import pytest


@pytest.fixture(autouse=True)
def own_environment(request):
    if "launch" in request.fixturenames:
        # The driver sets SDL's variables once for the process, so they must outlive this test.
        request.getfixturevalue("launch")
    with mock.patch.dict(os.environ):
        for name in ("NETAPP_HOME", "NETCORE_CACHE"):
            os.environ.pop(name, None)
        yield


class Picked:
    """The two callbacks of `pick_file`, and a stand-in for the thread that they must run on."""

    def __init__(self):
        self.posted = queue.Queue()
        self.outcomes = []
        self.callbacks = (self.outcomes.append, self.outcomes.append)

    def mainthread(self, callback):
        return lambda outcome: self.posted.put((callback, outcome))

    def wait(self):
        callback, outcome = self.posted.get(timeout=60)
        assert not self.outcomes, "a callback ran off Kivy's thread"
        callback(outcome)
        return self.outcomes.pop()


@pytest.fixture
def picked(monkeypatch):
    picked = Picked()
    monkeypatch.setitem(sys.modules, "kivy.clock", SimpleNamespace(mainthread=picked.mainthread))
    return picked
