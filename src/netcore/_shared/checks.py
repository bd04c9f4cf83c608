"""The arguments that both games take, checked in the same way."""

import operator
import os
import sys
from contextlib import suppress

from netcore._shared.errors import RequestError

SEEDS = 1 << 64


def checked_seed(seed: int | None) -> int:
    """A random one for None, small enough to be exact in any reader of JSON."""
    return int.from_bytes(os.urandom(6)) if seed is None else checked_whole("the seed", seed, SEEDS)


def checked_timeout(timeout: float) -> float:
    if not timeout > 0:
        raise RequestError(f"the timeout must be more than 0 seconds, not {timeout}")
    return timeout


def checked_whole(name: str, value: int, limit: int) -> int:
    """A number from 0 to below `limit`, which is a power of two."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not 0 <= number < limit:
        raise RequestError(
            f"{name} must be from 0 to 2**{limit.bit_length() - 1} - 1, not {number}"
        )
    return number


def check_fits(size: int, what: str, advice: str) -> None:
    """Refuses at once what could only end with the system killing the process."""
    memory = sys.maxsize
    with suppress(AttributeError, ValueError, OSError):  # Windows refuses by itself, in good time
        memory = min(memory, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    if 0 < memory < size:
        raise RequestError(
            f"{what} would take {size / 1e9:,.1f} GB, and this machine has {memory / 1e9:,.1f}: "
            f"{advice}",
            code="out-of-memory",
        )
