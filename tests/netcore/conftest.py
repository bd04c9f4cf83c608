import io
from typing import NamedTuple

import pytest

from netcore._cli import run
from netcore._io.npz import writer


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a `netcore` command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=b""):
        given = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given)))
        capsys.readouterr()
        return Outcome(run([str(argument) for argument in arguments]), *capsys.readouterr())

    return command


@pytest.fixture
def small_chunks(monkeypatch):
    """So that a few boards make a pack of many chunks."""
    monkeypatch.setattr(writer, "CHUNK_BYTES", 300)
