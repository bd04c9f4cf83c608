"""The rows of `netcore bench` and of `make bench`: what each one runs, and its floor."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from netcore._bench.processes import OURS
from netcore._shared.errors import RequestError


class PeerJob(NamedTuple):
    """Boards for `sgt-net` to make, from a fixed seed as ours are."""

    size: str  # in its notation
    boards: int


# Where the peer cannot do a row's job, this one shows how fast the machine is at that moment.
YARDSTICK = PeerJob("9x9", 2500)


class Row(NamedTuple):
    """`floor` is the least that we may do in the time that the peer takes for one board.

    It is about half of what an x86 core with AVX2 gives, so that only a real loss can break it.
    """

    name: str
    job: str  # the arguments of `netcore`, in which {count} and {input} are filled in
    amount: int  # of `unit`: a second or two of work on a recent core
    floor: float
    peer: PeerJob | None = None  # the same job, if the peer can do it
    input: tuple[str, str] | None = None  # a file's name, and the job that prints it beforehand
    unit: str = "boards"
    extra: str | None = None  # a library that it needs

    def command(self, count: int, folder: Path, job: str | None = None) -> list[str]:
        path = folder / self.input[0] if self.input else None
        words = [word.format(count=count, input=path) for word in (job or self.job).split()]
        return [sys.executable, *words[1:]] if words[0] == "python" else [*OURS, *words]

    def description(self, count: int) -> str:
        job = self.job.format(count=count, input=self.input and self.input[0])
        return job if job.startswith("python") else f"netcore {job}"


def _generate(request: str) -> str:
    return f"generate {request} --count {{count}} --seed 1 --threads 1"


def _on_nines(name: str, form: str, amount: int, floor: float) -> Row:
    boards = f"nines.{form}", f"{_generate('9x9')} --format {form}"
    return Row(name, f"{name} {{input}} --threads 1", amount, floor, input=boards)


ROWS = (
    Row("5x5", _generate("5x5"), 30_000_000, 600, PeerJob("5x5", 10_000)),
    Row("7x7", _generate("7x7"), 12_000_000, 550, PeerJob("7x7", 5000)),
    Row("9x9", _generate("9x9"), 6_000_000, 300, PeerJob("9x9", 5000)),
    Row("9x9w", _generate("9x9w"), 2_500_000, 170, PeerJob("9x9w", 2500)),
    Row("9x9-walls", _generate("9x9 --walls 0.2"), 3_000_000, 200, PeerJob("9x9b0.2", 2500)),
    Row("4x4w", _generate("4x4w"), 2_500_000, 70, PeerJob("4x4w", 6000)),
    Row("50x3", _generate("50x3"), 1_000_000, 190, PeerJob("50x3", 1500)),
    Row("25x25", _generate("25x25"), 120_000, 150, PeerJob("25x25", 200)),
    Row("50x50", _generate("50x50"), 15_000, 120, PeerJob("50x50", 40)),
    # The peer's time for one such board varies tenfold, so it needs a longer run.
    Row("100x100", _generate("100x100"), 1500, 150, PeerJob("100x100", 10)),
    Row("one-9x9", "generate 9x9 --seed 1", 1, 0.05, PeerJob("9x9", 1)),
    Row("9x9-all-cores", "generate 9x9 --count {count} --seed 1", 8_000_000, 300),
    Row("1000x1000", _generate("1000x1000"), 1, 0.00007),
    Row("9x9-grade-easy-medium", _generate("9x9 --grade easy,medium"), 10_000_000, 550),
    Row("9x9-grade-hard", _generate("9x9 --grade hard"), 100_000, 8),
    Row("9x9-level-easy", _generate("9x9 --level easy"), 2_500_000, 290),
    Row("9x9-level-hard", _generate("9x9 --level hard"), 80_000, 6),
    Row("9x9-level-expert", _generate("9x9 --level expert"), 600, 0.04),
    Row("9x9-level-master", _generate("9x9 --level master"), 50, 0.003),
    Row("9x9-branching-0", _generate("9x9 --branching 0"), 400_000, 60),
    Row("9x9-needs-loop", _generate("9x9 --needs loop"), 15_000, 1.7),
    Row("hexagonal-7x7", _generate("hexagonal-7x7"), 2_000_000, 150),
    Row("hexagonal-10x10w", _generate("hexagonal-10x10w"), 300_000, 22),
    Row("hexagonal-20x20", _generate("hexagonal-20x20"), 70_000, 5),
    Row("hexagonal-9x9-level-expert", _generate("hexagonal-9x9 --level expert"), 10, 0.0003),
    Row("octagonal-7x7", _generate("octagonal-7x7"), 350_000, 28),
    _on_nines("solve", "ids", 1_500_000, 120),
    _on_nines("rate", "ids", 400_000, 28),
    _on_nines("verify", "npz", 1_500_000, 150),
    Row("solve-one", "solve 4x4:48225b3556d73a64", 1, 0.0008),
    Row(
        "fifteen-solve",
        "fifteen solve {input} --threads 1",
        400,
        0.03,
        input=("positions.txt", "fifteen generate 4x4 --count {count} --seed 1"),
        unit="positions",
    ),
    Row(
        "gymnasium-9x9",
        "python -m netcore._bench.stepping {count}",
        20_000_000,
        500,
        unit="steps",
        extra="gymnasium",
    ),
)


def named(names: Sequence[str]) -> list[Row]:
    """Those rows, or all of them if there is no name."""
    by_name = {row.name: row for row in ROWS}
    for name in names:
        if name.lower() not in by_name:
            near = " or ".join(get_close_matches(name.lower(), by_name, 2))
            hint = f" Did you mean {near}?" if near else ""
            raise RequestError(
                f"there is no row {name!r}: `netcore bench --list` names them.{hint}"
            )
    return [by_name[name] for name in dict.fromkeys(map(str.lower, names))] or list(ROWS)
