"""Times one row, in turns with the peer, for `netcore bench` and for pytest alike."""

from __future__ import annotations

from pathlib import Path
from time import perf_counter
from typing import Any

from netcore._bench.processes import Clock, find_peer, seconds
from netcore._bench.rows import YARDSTICK, Row


class Trial:
    """`times` and `peer_times` are seconds for one board, so runs of any scale compare."""

    def __init__(self, row: Row, folder: Path, scale: float = 1, clock: Clock = perf_counter):
        self.row, self._folder, self._clock = row, folder, clock
        self._peer, self._peer_job = find_peer(), row.peer or YARDSTICK
        self.count, self._peer_count = row.amount, self._peer_job.boards
        if "{count}" in row.job or row.input:  # the others time a start-up, which has no scale
            self.count = max(1, round(self.count * scale))
            self._peer_count = max(1, round(self._peer_count * scale))
        self.times: list[float] = []
        self.peer_times: list[float] = []

    def prepare(self) -> None:
        """Writes the row's input. A first run on one board builds any tables that are cached."""
        if self.row.input:
            name, job = self.row.input
            for count in (1, self.count):
                seconds(self.row.command(count, self._folder, job), output=self._folder / name)
                if count == 1:
                    seconds(self.row.command(1, self._folder))

    def run(self) -> None:
        command = self.row.command(self.count, self._folder)
        self.times.append(seconds(command, self._clock) / self.count)

    def run_peer(self) -> None:
        if self._peer:
            command = self._peer, "--generate", str(self._peer_count), f"{self._peer_job.size}#1"
            self.peer_times.append(seconds(command, self._clock) / self._peer_count)

    def figures(self) -> dict[str, Any]:
        """What a saved run holds beside our times. The best run of each side counts."""
        row, best = self.row, min(self.times)
        figures = {"command": row.description(self.count), "count": self.count, "unit": row.unit}
        figures["per_second"] = 1 / best
        if self.peer_times:
            figures |= {
                "peer_size": self._peer_job.size,
                "peer_count": self._peer_count,
                "peer_times": self.peer_times,
                "ratio" if row.peer else "per_peer_9x9": min(self.peer_times) / best,
                "floor": row.floor,
            }
        return figures
