"""Generated boards: proven, as asked for, varied, and the same wherever they are made."""

import hashlib
from functools import cache
from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netcore
from netcore import RequestError
from netcore._net import lanes
from netcore._net.generate import plain, stream
from netcore._net.generate.mender import Mender
from netcore._net.generate.request import Request
from netcore._net.generate.tuning import lane_tuning
from tests.netcore.net import oracle

# (size, count, options). A change to any hash must come with a new stream number.
REFERENCE_STREAM = 3
REFERENCE = [
    ("5x5", 3000, {}, "ca5dc320a35e4c72"),
    ("9x9", 30_000, {}, "5050109e7feb248a"),
    ("9x9", 1000, {"grades": "easy"}, "a636912b5673d8fd"),
    ("9x9w", 1000, {}, "ae04ae65d24215f5"),
    ("50x3", 300, {}, "c9ae5ab8a4bfbc58"),
    ("9x9", 300, {"branching": 0.3}, "74b939ae1cdac6f8"),
    ("cube-4x4", 300, {"branching": 0}, "05e6da102622ec06"),
    ("9x9", 100, {"level": "hard"}, "a915dc2a0bbf80d2"),
    ("9x9", 100, {"grades": "hard"}, "ffa57485036fc37f"),
    ("9x9", 600, {"walls": 0.2}, "d118ac9d8fab9373"),
    ("4x4w", 300, {}, "ed00041f02de8735"),
    ("25x25", 300, {}, "6666a55abd369005"),
    ("20x20", 150, {"grades": "easy"}, "8841d99a4be110b6"),
    ("7x7w", 300, {"grades": "easy", "walls": 0.3}, "da32634db5197469"),
    ("45x40", 150, {"shape": "ring", "holes": 0.1, "walls": 0.05}, "f03496274028ba48"),
    ("hexagonal-7x7", 600, {}, "095d89f3af2e863d"),
    ("octagonal-5x5w", 300, {"holes": 0.1}, "31965916e05bc91f"),
    ("70x60", 8, {}, "8c4bbfc1909651a5"),
    ("150x120", 5, {}, "7177ef2d939082bc"),
]

answer = cache(oracle.answer)  # every path gives the same boards, so the oracle sees each once


def digest(pack):
    parts = [board.id for board in pack[:50]], pack.grades.tolist(), pack.par.tolist()
    return hashlib.sha256(
        repr(parts).encode() + pack.tiles.tobytes() + pack.solutions.tobytes()
    ).hexdigest()[:16]


def assert_proven(pack, grades):
    for index, board in enumerate(pack):
        claimed = pack.grades[index], pack.par[index], pack.solutions[index].ravel().tolist()
        assert answer(board) == claimed, board.id
    assert set(pack.grades) <= set(grades)
    assert pack.par.min() > 0
    assert not np.isin(pack.tiles, (0, 15)).any()


@pytest.mark.parametrize(("size", "count", "options", "expected"), REFERENCE, ids=str)
def test_a_seed_gives_the_reference_boards(path, size, count, options, expected):
    pack = netcore.generate(size, count, seed=2**63 + 1, **options)
    assert (stream.STREAM, digest(pack)) == (REFERENCE_STREAM, expected)


@pytest.mark.parametrize(
    ("size", "grades", "count"),
    [
        ("2x2", "easy", 20), ("2x17", "easy", 20), ("5x5", "easy,medium", 150),
        ("4x5", "hard", 5), ("7x7", "easy,medium", 100), ("8x10", "medium", 40),
        ("9x9", "easy,medium,hard", 150), ("9x9", "hard", 40), ("9x9", "easy", 40),
        ("14x13", "hard", 8), ("22x22", "medium,hard", 4), ("15x15", "easy", 5),
        ("45x4", "medium", 5), ("3x3w", "hard", 20), ("4x7w", "medium,hard", 20),
        ("5x5w", "medium,hard", 60), ("9x9w", "hard", 25), ("8x7w", "medium", 25),
    ],
)  # fmt: skip
def test_boards_are_what_they_claim(path, size, grades, count):
    assert_proven(netcore.generate(size, count, seed=5, grades=grades), grades.split(","))


@settings(max_examples=60)
@given(
    st.integers(3, 10),
    st.integers(3, 10),
    st.booleans(),
    st.floats(0, 1),
    st.integers(0, 2**64 - 1),
)
def test_any_shape_with_any_walls(width, height, wrap, density, seed):
    pack = netcore.generate(f"{width}x{height}{'w' * wrap}", 2, seed=seed, walls=density)
    assert_proven(pack, ["easy", "medium", "hard"])
    sides = 2 * width * height - (0 if wrap else width + height)
    spare = sides - (width * height - 1)
    for board, solution in zip(pack, pack.solutions, strict=True):
        assert not (board.walls & solution).any()
        assert abs(np.unpackbits(board.walls).sum() / 2 - density * spare) <= 0.5


@pytest.mark.parametrize(
    ("size", "grade", "walls"),
    [("120x90", "easy", 0), ("120x90", "medium", 0), ("90x120w", "hard", 0),
     ("60x60w", "medium", 0), ("2x1000", "easy", 0), ("1000x3w", "hard", 0),
     ("2x30w", "easy", 0.8), ("40x40", "hard", 0)],
)  # fmt: skip
def test_large_boards_satisfy_the_general_solver(size, grade, walls):
    pack = netcore.generate(size, 2, seed=1, start=plain.HEAD - 1, grades=grade, walls=walls)
    for board, solution, par in zip(pack, pack.solutions, pack.par, strict=True):
        assert netcore.solve(board, timeout=500) == netcore.Verdict(grade, par, solution)


@pytest.mark.parametrize(("size", "walls"), [("9x9", 0), ("6x6", 0.2), ("hexagonal-5", 0)])
def test_a_board_depends_only_on_its_number(size, walls):
    block = plain.block_size(Request.parse(size, walls=walls))
    whole = netcore.generate(size, 2 * block + 20, seed=9, walls=walls, threads=1)
    for start, count, threads in [(0, 1, 1), (7, 3, 2), (block - 1, 2, 1), (5, 2 * block + 15, 3)]:
        part = netcore.generate(size, count, seed=9, start=start, walls=walls, threads=threads)
        assert np.array_equal(part.tiles, whole.tiles[start : start + count])
    assert len(netcore.generate(size, 2, seed=9, start=2**62 - 3, walls=walls)) == 2


def test_small_boards_are_hard_only_on_request():
    assert set(netcore.generate("8x8", 5_000, seed=1).grades) == {"easy", "medium"}
    assert set(netcore.generate("5x5w", 500, seed=1).grades) == {"medium", "hard"}
    assert set(netcore.generate("25x25", 500, seed=1).grades) >= {"medium", "hard"}


def test_seeds_and_requests_give_unrelated_boards():
    packs = [netcore.generate(9, 300, seed=seed) for seed in (0, 1, 2**32)]
    packs.append(netcore.generate(9, 300, seed=0, grades="easy,medium"))
    assert len({solution.tobytes() for pack in packs for solution in pack.solutions}) == 1200


@pytest.mark.parametrize(
    ("size", "options", "reason"),
    [
        ("1x5", {}, "from 2 to 1000"),
        ("1001", {}, "from 2 to 1000"),
        ("9" * 5000, {}, "not a size"),
        ("9x9x9", {}, "not a size"),
        (9.5, {}, "not a size"),
        (9, {"grades": "guess"}, "cannot make grade 'guess'"),
        (9, {"grades": []}, "no grade"),
        (9, {"grades": "expert"}, "ask for the level expert"),
        (9, {"walls": 1.5}, "from 0 to 1"),
        (9, {"walls": float("nan")}, "from 0 to 1"),
        (9, {"walls": 1, "grades": "hard"}, "each board is easy"),
        (9, {"seed": -1}, "seed"),
        (9, {"seed": 2**64}, "seed"),
        (9, {"start": -1}, "start"),
        (9, {"start": 2**63}, "start"),
        (9, {"threads": 0}, "threads"),
        (9, {"threads": 10**6}, "threads"),
        ("9x9w", {"grades": "easy"}, "nowhere to start"),
        ("2x9w", {}, "side of 2"),
        ("hexagonal-2x2w", {}, "half turns"),
        ("2x2", {"grades": "hard"}, "found no hard 2x2 board"),
        ("2x60", {"grades": "hard"}, "found no hard 2x60 board"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_made_is_refused(size, options, reason, monkeypatch):
    monkeypatch.setattr(plain, "LANES_PATIENCE", 1 << 16)
    monkeypatch.setattr(plain, "MENDER_PATIENCE", 1 << 16)
    with pytest.raises(RequestError, match=reason):
        netcore.generate(size, **options)


def test_a_density_must_be_a_number():
    with pytest.raises(TypeError, match="wall density"):
        netcore.generate(9, walls="0.2")


def test_sizes_and_grades_are_read_as_people_type_them():
    typed = netcore.generate(" 9 × 7 W", 3, seed=1, grades="Hard, MEDIUM")
    assert list(typed) == list(netcore.generate("9x7w", 3, seed=1, grades=["medium", "hard"]))


def test_work_can_be_cancelled_between_blocks_and_inside_a_kernel(path):
    cancel = Event()
    cancel.set()
    with pytest.raises(netcore.CancelledError):
        netcore.generate(9, cancel=cancel)

    def interrupt():
        raise netcore.CancelledError

    never = Request.parse(2, grades="hard")
    with pytest.raises(netcore.CancelledError):
        lanes.build().Generator(never, lane_tuning(never), interrupt).make(1, 0, 1, 10**9)
    with pytest.raises(netcore.CancelledError):
        Mender(never, 64, interrupt).make(1, 0, 1, 10**15)


def test_a_path_that_the_machine_lacks_is_refused(monkeypatch):
    monkeypatch.setenv("NETCORE_VECTORS", "mmx")
    with pytest.raises(RequestError, match=r"can run only: .*portable"):
        netcore.generate(9)
