"""`netcore` as a real process: pipes, signals, a terminal and a full disk."""

import errno
import os
import pty
import resource
import signal
import subprocess
import sys
import termios
from types import SimpleNamespace

import pytest

import netcore
from netcore._cli import program
from tests.netcore.samples import SMALL, SMALL_ROW, process

ENDLESS = ("generate", "9", "--count", 10**15)


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        seen += os.read(terminal, 4096)
    return seen


@pytest.mark.parametrize("command", ["generate 9 --format tsv", "solve 2x2:8c23", "solve -"])
def test_printing_and_solving_boards_import_neither_numpy_nor_tqdm(command):
    script = (
        f"import sys; from netcore._cli import run; run({command.split()});"
        "print({'numpy', 'tqdm', 'zipfile'} & set(sys.modules))"
    )
    boards = "2x2:8c23\n" * 999 + "hexagonal-2x1:0101\n"
    done = subprocess.run(
        [sys.executable, "-c", script], input=boards, capture_output=True, text=True, check=True
    )
    *printed, imported = done.stdout.splitlines()
    assert (len(printed), imported) == (1000 if command == "solve -" else 1, "set()")


@pytest.mark.parametrize(
    ("platform", "filename", "status"),
    [("win32", None, 141), ("win32", "a?.npz", 1), ("linux", None, 1)],
)
def test_einval_from_a_stream_is_a_closed_pipe_on_windows(monkeypatch, platform, filename, status):
    def flush():
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    system = SimpleNamespace(platform=platform, stdout=SimpleNamespace(flush=flush))
    monkeypatch.setattr(program, "sys", system)
    assert program.run(["solve", SMALL]) == status


def test_a_closed_pipe_ends_it_quietly():
    with process(*ENDLESS) as running:
        assert running.stdout.readline().startswith(b"9x9:")
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 141)


@pytest.mark.parametrize("threads", [1, 2])
def test_solve_answers_each_line_as_it_comes_and_ctrl_c_ends_it_quietly(threads):
    def hear_ctrl_c():  # a test run in the background inherits deafness to it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with process("solve", "-", "--threads", threads, bufsize=0, preexec_fn=hear_ctrl_c) as running:
        for _ in range(3):
            running.stdin.write(f"{SMALL}\n".encode())
            assert running.stdout.readline().decode() == f"{SMALL_ROW}\n"
        running.send_signal(signal.SIGINT)
        assert (running.stderr.read(), running.wait()) == (b"", -signal.SIGINT)


def test_a_pack_can_be_piped():
    with process("generate", "5", "-n", 9, "--format", "npz") as maker:
        out, _ = process("verify", "-", stdin=maker.stdout).communicate()
    assert out.startswith(b"OK: 9 boards")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_terminal_shows_progress_and_a_kill_spares_the_old_pack(tmp_path, stop):
    netcore.generate(5, 3).save(path := tmp_path / "a.npz")
    before = path.read_bytes()
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    slow = ("generate", "30", "--grade", "hard", "--count", 10**9, "--threads", 1)
    with process(*slow, "-o", path, stderr=theirs) as running:
        os.close(theirs)
        try:
            assert b"<" in read_until(ours, b" boards/s]")  # before the time left
        finally:
            running.send_signal(stop)
    os.close(ours)
    assert path.read_bytes() == before
    assert stop == signal.SIGKILL or list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["a.npz", "a.tsv"])
def test_a_full_disk_spares_the_old_file(tmp_path, name):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    (path := tmp_path / name).write_text("old")
    running = process(*ENDLESS, "-o", path, preexec_fn=small_disk)
    assert running.communicate()[1].decode() == f"netcore: {path}: File too large\n"
    assert running.returncode == 1
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
