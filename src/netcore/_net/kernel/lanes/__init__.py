"""Many boards at once, one to each bit of a vector word.

The source is built once for each instruction set, and every build gives the same results.
"""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from netcore._net.kernel.lanes import path_portable
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from netcore._net.kernel.lanes.path_portable import Generator, Sieve
    from netcore._net.size import Size

MAX_SIDE = 40  # beyond it a grid leaves the cache, and par would need more bits


def can_hold(size: Size) -> bool:
    """On a torus with a side of 2, tiles share two edges, which the rules here do not allow for."""
    shortest = 3 if size.wrap else 2
    return size.square and all(shortest <= side <= MAX_SIDE for side in (size.width, size.height))


@cache
def available_paths() -> tuple[str, ...]:
    """The builds that this machine can run, the fastest first."""
    runnable = path_portable.wider_paths()
    return (*(name for name in runnable if find_spec(f"{__name__}.path_{name}")), "portable")


def chosen_path() -> str:
    name = os.environ.get("NETCORE_VECTORS") or available_paths()[0]
    if name not in available_paths():
        offer = ", ".join(available_paths())
        raise RequestError(f"NETCORE_VECTORS is {name!r}, but this machine can run only: {offer}")
    return name


def generator_class() -> type[Generator]:
    found: type[Generator] = _chosen_build().Generator
    return found


def sieve_class() -> type[Sieve]:
    found: type[Sieve] = _chosen_build().Sieve
    return found


def instructions() -> str:
    """The instruction set in use, as people call it."""
    name: str = _chosen_build().instructions()
    return name


def _chosen_build() -> ModuleType:
    return import_module(f"{__name__}.path_{chosen_path()}")
