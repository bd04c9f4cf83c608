"""The shared readers and writers under every format."""

import io
import itertools
import os
import threading
from unittest import mock

import pytest

from netcore import CancelledError, FormatError
from netcore._shared import atomic, stream
from netcore._shared.parallel import ordered_map, stop_if_abandoned


class Trickle(io.RawIOBase):
    """A pipe that gives one byte at a time."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self._data.readinto(memoryview(buffer)[:1])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("arriving", [io.BytesIO, lambda data: io.BufferedReader(Trickle(data))])
def test_text_is_the_same_however_it_was_saved_and_arrives(encoding, end, arriving):
    data = f"\ufeff2×2:8c23{end}{end}c{end}d".encode(encoding)
    assert stream.Text.decoded(arriving(data)).rest("it") == "2×2:8c23\n\nc\nd\n"


def test_one_accent_is_utf_8():
    assert stream.Text.decoded(io.BytesIO("café".encode())).rest("it") == "café\n"


def test_an_endless_line_or_document_is_refused():
    with pytest.raises(FormatError, match="line 1: a line is longer than 16 MB"):
        stream.Text(itertools.repeat("a" * 100_000)).next_line()
    with pytest.raises(FormatError, match="a shape is longer than 16 MB"):
        stream.Text(itertools.repeat("a\n" * 2_000_000)).rest("a shape")


@pytest.fixture(params=["nameless", "named", "hard links forbidden"])
def folder(request, monkeypatch, tmp_path):
    if request.param == "named":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    if request.param == "hard links forbidden":
        monkeypatch.setattr(os, "link", mock.Mock(side_effect=PermissionError(13, "SELinux")))
    (tmp_path / "file").write_text("old")
    return tmp_path


def test_a_file_is_replaced_only_at_the_end_and_keeps_its_mode(folder):
    (folder / "file").chmod(0o600)
    with atomic.replacing(folder / "file") as file:
        file.write(b"new")
        file.flush()
        assert (folder / "file").read_text() == "old"
    assert [(p.read_text(), p.stat().st_mode & 0o777) for p in folder.iterdir()] == [("new", 0o600)]


def test_a_failure_leaves_the_old_file_and_no_litter(folder):
    with pytest.raises(KeyboardInterrupt), atomic.replacing(folder / "file") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_a_link_is_written_through(folder):
    (folder / "link").symlink_to("file")
    with atomic.replacing(folder / "link") as file:
        file.write(b"new")
    assert (folder / "link").is_symlink()
    assert (folder / "file").read_text() == "new"


def test_an_error_names_the_file_that_was_asked_for(folder):
    with (
        pytest.raises(FileNotFoundError, match="nowhere/x"),
        atomic.replacing(folder / "nowhere/x"),
    ):
        pass


def test_a_live_map_answers_before_the_next_job_comes_and_passes_errors_on():
    answered = threading.Event()

    def jobs():
        yield 1
        assert answered.wait(60)
        yield from range(2, 30)
        raise FormatError("the end")

    results = ordered_map(str, jobs(), 2, live=True)
    assert next(results) == "1"
    answered.set()
    assert [next(results) for _ in range(28)] == [str(n) for n in range(2, 30)]
    with pytest.raises(FormatError, match="the end"):
        next(results)


@pytest.mark.parametrize("live", [False, True])
def test_a_job_is_stopped_once_its_reader_has_left(live):
    started, stopped = threading.Event(), threading.Event()

    def work(job):
        if job == "quick":
            return started.wait(60)
        started.set()
        with pytest.raises(CancelledError):
            for _ in range(2000):
                stop_if_abandoned()
                stopped.wait(0.01)
        return stopped.set()

    results = ordered_map(work, ["quick", "endless"], 2, live=live)
    assert next(results)
    assert not stopped.is_set()
    results.close()
    assert stopped.wait(20)
