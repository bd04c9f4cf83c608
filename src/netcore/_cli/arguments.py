"""What the commands of both games need to know about a SOURCE argument."""

import errno
import re
import sys
from collections.abc import Iterator, Sequence
from typing import BinaryIO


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
