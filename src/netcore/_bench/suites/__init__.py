"""The standard sets of boards for timing a solver.

Each is a file of game IDs that our engine once made, and not a request, so that it outlives any
change to the generator. A released file never changes: other boards get another version.
Those of version 1 are from seed 29 of release 1, with the deepest 9x9 of the manual.
"""

from __future__ import annotations

import gzip
from importlib.resources import files
from typing import NamedTuple


class Suite(NamedTuple):
    name: str
    version: int
    boards: str

    def __str__(self) -> str:
        return f"{self.name}-{self.version}"

    def text(self) -> bytes:
        """A game ID on each line."""
        return gzip.decompress((files(__package__) / f"{self}.txt.gz").read_bytes())


SUITES = (
    Suite("nines", 1, "10,000 of 9x9, in the default mix of grades"),
    Suite("tori", 1, "200 of 25x25, wrapping"),
    Suite("large", 1, "10 of 100x100"),
    Suite("deep", 1, "500 masters of 9x9, bounded and wrapping, up to depth 20"),
    Suite("hexagons", 1, "500 of hexagonal-10x10, half of them wrapping"),
)
