"""Many boards at once, one to each bit of a vector word. docs/how-it-works.md has an example.

The source is built once for each instruction set, and every build gives the same results.
"""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from netcore._net.lanes import path_portable
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from netcore._net.model.size import Size

MOST_CELLS = 1 << 14  # beyond it, one board would wait too long for the others of its word
MOST_SIFTED_CELLS = 1600  # beyond it, too few boards come in a batch to fill the lanes


class Build(Protocol):
    Generator: type[path_portable.Generator]
    Sieve: type[path_portable.Sieve]

    def instructions(self) -> str:
        """The instruction set, as people call it."""


def can_hold(size: Size) -> bool:
    """On a torus with a side of 2, tiles share two edges, which the rules here do not allow for."""
    return min(size.width, size.height) >= (3 if size.wrap else 2) and size.area <= MOST_CELLS


def can_sift(size: Size) -> bool:
    return size.square and can_hold(size) and size.area <= MOST_SIFTED_CELLS


@cache
def available_paths() -> tuple[str, ...]:
    """The builds that this machine can run, the fastest first."""
    return (*filter(_is_built, path_portable.wider_paths()), "portable")


def build() -> Build:
    name = os.environ.get("NETCORE_VECTORS") or available_paths()[0]
    if name not in available_paths():
        offer = ", ".join(available_paths())
        raise RequestError(f"NETCORE_VECTORS is {name!r}, but this machine can run only: {offer}")
    return cast("Build", import_module(f"{__name__}.path_{name}"))


def _is_built(name: str) -> bool:
    try:
        import_module(f"{__name__}.path_{name}")
    except ModuleNotFoundError:
        return False
    return True
