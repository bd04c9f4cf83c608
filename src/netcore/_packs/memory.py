"""Refuses at once what could only end with the system killing the process."""

import os
import sys
from contextlib import suppress

from netcore._shared.errors import RequestError


def check_fits(size: int, what: str, advice: str) -> None:
    memory = sys.maxsize
    with suppress(AttributeError, ValueError, OSError):  # Windows refuses by itself, in good time
        memory = min(memory, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    if 0 < memory < size:
        raise RequestError(
            f"{what} would take {size / 1e9:,.1f} GB, and this machine has {memory / 1e9:,.1f}: "
            f"{advice}",
            code="out-of-memory",
        )
