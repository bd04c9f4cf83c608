"""Runs the measurements, and words each as a line of text as soon as it is known."""

from __future__ import annotations

import math
import platform
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from netcore import __version__
from netcore._bench import races
from netcore._bench.processes import OURS, find_peer, seconds, seconds_to_write, seconds_together
from netcore._net import lanes
from netcore._shared.parallel import thread_count

BAR_PER_DECADE = 8


@dataclass(frozen=True)
class Report:
    scale: float
    repeats: int
    folder: Path  # for the files that are written and read back

    def lines(self) -> Iterator[str]:
        yield (
            f"netcore {__version__}, Python {platform.python_version()}, {_processor()}, "
            f"{thread_count(None)} cores, {lanes.build().instructions()} lanes"
        )
        yield f"Whole processes on one thread, best of {self.repeats}."
        if find_peer() is None:
            yield "For ratios, install Simon Tatham's Net (Debian's package is sgt-puzzles)."
        for section in (self._generating, self._solving, self._threads, self._area, self._limit):
            yield ""
            yield from section()

    def _generating(self) -> Iterator[str]:
        yield _heading("generate")
        for race in races.RACES:
            boards = self._scaled(race.boards)
            rate, peer = self._rate(race.command(boards), boards), self._peer(race)
            yield _versus(race.name, rate, peer, fair="--depth" not in race.request)

    def _solving(self) -> Iterator[str]:
        yield _heading("9x9, peer generating")
        boards, peer = self._scaled(races.SOLVED_BOARDS), self._peer(races.DEFAULT)
        for verb, name in races.READERS:
            path = str(self.folder / name)
            seconds([*races.DEFAULT.command(boards), "--output", path])
            yield _versus(verb, self._rate([*OURS, verb, path, "--threads", "1"], boards), peer)

    def _threads(self) -> Iterator[str]:
        yield f"{'threads, 9x9':<21}{'boards/s':>12}{'speed-up':>10}{'as processes':>14}"
        cores, boards = thread_count(None), self._scaled(races.DEFAULT.boards)
        single = races.DEFAULT.command(boards)
        alone = self._rate(single, boards)
        yield f"{1:<21}{_figure(alone):>12}"
        for threads in sorted({cores, *(2**power for power in range(cores.bit_length()))} - {1}):
            rate = self._rate(races.DEFAULT.command(boards * threads, threads), boards * threads)
            together = min(seconds_together(single, threads) for _ in range(self.repeats))
            apart = boards * threads / together
            yield f"{threads:<21}{_figure(rate):>12}{rate / alone:>10.2f}{apart / alone:>14.2f}"

    def _area(self) -> Iterator[str]:
        yield f"{'area':<21}{'ns/tile':>12}"
        for tiling, side in product(races.AREA_TILINGS, races.AREA_SIDES):
            race = races.area_race(side, tiling)
            boards = self._scaled(race.boards)
            per_tile = 1e9 / self._rate(race.command(boards), boards) / side**2
            yield f"{race.name:<21}{_figure(per_tile):>12}  {_bar(per_tile)}"

    def _limit(self) -> Iterator[str]:
        yield f"{'to a file':<21}{'MB/s':>12}"
        path = self.folder / "boards.txt"
        command = races.DIRECT.command(self._scaled(races.DIRECT.boards // 2))
        ours = min(seconds(command, path) for _ in range(self.repeats))
        size = path.stat().st_size
        limit = min(seconds_to_write(size, path) for _ in range(self.repeats))
        yield f"{races.DIRECT.name:<21}{_figure(size / ours / 1e6):>12}"
        yield f"{'only writing':<21}{_figure(size / limit / 1e6):>12}"

    def _scaled(self, boards: int) -> int:
        return max(1, round(boards * self.scale))

    def _rate(self, command: Sequence[str], boards: int) -> float:
        return boards / min(seconds(command) for _ in range(self.repeats))

    def _peer(self, race: races.Race) -> float | None:
        peer, boards = find_peer(), self._scaled(race.peer_boards)
        return None if peer is None else self._rate([peer, *race.peer_arguments(boards)], boards)


def _heading(title: str) -> str:
    scale = f"({'#' * BAR_PER_DECADE} is ten times)"
    return f"{title:<21}{'boards/s':>12}{'sgt-net':>10}{'ratio':>8}  {scale}"


def _versus(name: str, rate: float, peer: float | None, *, fair: bool = True) -> str:
    line = f"{name:<21}{_figure(rate):>12}"
    if peer is None:
        return line
    line += f"{_figure(peer):>10}"
    if not fair:
        return f"{line}{'-':>8}  the peer cannot be asked for these"
    bar = _bar(rate / peer) if rate > peer else "the peer wins"
    return f"{line}{_figure(rate / peer):>8}  {bar}"


def _bar(value: float) -> str:
    return "#" * round(BAR_PER_DECADE * math.log10(value))


def _figure(value: float) -> str:
    """Three significant digits: more would be noise."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.processor() or platform.machine()
