"""What both games' commands share: progress and messages on stderr, and SOURCE arguments."""

from __future__ import annotations

import errno
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, BinaryIO, NoReturn

import click

if TYPE_CHECKING:
    from tqdm import tqdm

DONE, FAILED, WRONG_USAGE, CLOSED_PIPE = 0, 1, 2, 141  # exit statuses
PROGRESS_DELAY = 0.3  # seconds: quicker work shows no bar, and never pays for importing tqdm

_bars: list[tqdm[NoReturn]] = []
cleanups: list[Callable[[], object]] = []  # for a signal, which ends the process with no unwinding


@contextmanager
def when_stopped(*actions: Callable[[], object]) -> Iterator[None]:
    """Has those done if Ctrl+C or SIGTERM ends the process inside the block."""
    cleanups.extend(actions)
    try:
        yield
    finally:
        del cleanups[-len(actions) :]


def note(message: str) -> None:
    for bar in _bars:
        bar.clear()
    click.echo(message, err=True)


def complain(message: str) -> None:
    note(f"netcore: {message}")


def describe(error: Exception) -> str:
    """The cause and the place, without Python's error number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def counted(count: int, noun: str = "board") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def pace(count: int, seconds: float) -> str:
    rate = count / max(seconds, 1e-9)
    return f"in {seconds:.2f} s ({rate:{',.0f' if rate >= 10 else '.2g'}} a second)"


def generated(count: int, size: object, seconds: float, seed: int) -> str:
    return f"{counted(count)} of {size} {pace(count, seconds)}, seed {seed}"


@contextmanager
def progress(
    total: int | None, unit: str = "boards", *, printing: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount done. A terminal shows the rate and time left.

    `printing` says that results go to stdout meanwhile: on a terminal, they are the progress.
    """
    visible = sys.stderr.isatty() and not (printing and sys.stdout.isatty())
    due, done = monotonic() + PROGRESS_DELAY, 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        if _bars:
            _bars[0].update(amount)
        elif visible and monotonic() >= due:
            from tqdm import tqdm

            scaled = total is None or total >= 10_000
            _bars.append(
                tqdm(total=total, initial=done, unit=f" {unit}", unit_scale=scaled, leave=False)
            )

    try:
        yield advance
    finally:
        while _bars:
            _bars.pop().close()


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "it is closed", "stdin")
    return sys.stdin.buffer


def is_named_like_a_file(argument: str) -> bool:
    """A time of day in a file's name must not make it pass for an ID."""
    return bool(re.search(r"\.(txt|[tc]sv|jsonl?|npz|parquet|sav|xlsx)$", argument, re.IGNORECASE))


def no_such_source(argument: str, wanted: str) -> str:
    shown = argument if argument.isprintable() and 0 < len(argument) < 300 else repr(argument[:60])
    return f"{shown}: no such file, and not {wanted}"


def named(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each SOURCE with what an error calls it if it is not a file: one alone needs no name."""
    for number, argument in enumerate(arguments, 1):
        yield argument, f"argument {number}" if len(arguments) > 1 else ""
