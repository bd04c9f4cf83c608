"""Counts what a stream of solved chunks holds."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._net.batch import NO_PAR, Batch, Chunk, joined
from netcore._net.grade import CODES, GRADES, PROVEN, Grade
from netcore._net.proof import efforts
from netcore._net.size import Size

SAMPLE_BOARDS = 2000
SAMPLE_BYTES = 1 << 18  # of large boards, the sample has fewer


@dataclass
class Survey:
    sizes: Counter[Size] = field(default_factory=Counter)
    grades: Counter[Grade] = field(default_factory=Counter)
    par: Counter[int] = field(default_factory=Counter)
    walled: int = 0
    # Every `_stride`-th board, which covers a sorted pack evenly without knowing its length.
    _sample: Chunk = field(default_factory=Chunk)
    _stride: int = 1

    @property
    def count(self) -> int:
        return self.sizes.total()

    def add(self, chunk: Chunk) -> None:
        picked = np.arange(-self.count % self._stride, len(chunk), self._stride)
        if len(picked):
            self._sample = joined([self._sample, chunk.take(picked)])
        while len(self._sample) > 1 and (
            len(self._sample) > SAMPLE_BOARDS or self._sample.nbytes > SAMPLE_BYTES
        ):
            self._sample = self._sample.take(np.arange(0, len(self._sample), 2))
            self._stride *= 2
        for batch in filter(len, chunk.batches):
            self._count(batch)

    def efforts(self) -> Counter[int]:
        """Of the sampled boards that deduction finishes."""
        found: Counter[int] = Counter()
        for batch in self._sample.batches:
            found.update(
                _tally(
                    efforts(
                        batch[
                            np.flatnonzero(
                                np.isin(batch.grades, [CODES[grade] for grade in PROVEN])
                            )
                        ]
                    )
                )
            )
        return found

    def _count(self, batch: Batch) -> None:
        self.sizes[batch.size] += len(batch)
        self.grades.update({GRADES[place]: n for place, n in _tally(batch.grades).items()})
        self.par.update(_tally(batch.par[batch.par != NO_PAR]))
        if batch.walls is not None:
            self.walled += int(np.count_nonzero(batch.walls.any(axis=(1, 2))))


def _tally(values: NDArray[np.integer[Any]]) -> dict[int, int]:
    counts = np.bincount(values)
    present = np.flatnonzero(counts)
    return dict(zip(present.tolist(), counts[present].tolist(), strict=True))
