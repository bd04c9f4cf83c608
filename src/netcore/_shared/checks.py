"""The arguments that both games take, checked in the same way."""

import operator
import os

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
