"""What the lanes do by themselves. Elsewhere the general solver would cover for a lazy one."""

import numpy as np
import pytest

import netcore
from netcore._net import lanes
from netcore._net.generate import plain
from netcore._net.generate.request import Request
from netcore._net.generate.tuning import Sweeps, lane_tuning
from netcore._net.model.grade import CODES, Grade
from netcore._net.model.size import Size
from netcore._net.solve import verdict as solve
from tests.netcore.net.solve.test_solve import batch_of

UNKNOWN = CODES[Grade.UNKNOWN]


def sifted(size, tiles, walls=None):
    """The solutions, par and grades that the sieve alone finds."""
    cells = np.array(tiles, np.uint8).ravel()
    par, grades = np.full(len(tiles), -1, np.int32), np.full(len(tiles), UNKNOWN, np.uint8)
    lanes.build().Sieve(Size.parse(size).graph).judge_direct(cells, walls, par, grades)
    return cells.reshape(np.shape(tiles)) >> 4, par, grades


@pytest.mark.parametrize(
    ("size", "options"),
    [("5x5", {}), ("9x9", {}), ("8x6", {"walls": 0.2}), ("7x7w", {}), ("20x20", {})],
    ids=str,
)
def test_the_sieve_settles_nearly_every_easy_and_medium_board(path, size, options):
    pack = netcore.generate(size, 300, seed=1, grades="easy,medium", **options)
    walls = np.stack([board.walls & 9 for board in pack]).ravel() if options else None
    solutions, par, grades = sifted(size, pack.tiles, walls)
    settled = grades != UNKNOWN
    assert settled.mean() > 0.99
    assert np.array_equal(solutions[settled], pack.solutions[settled])
    assert np.array_equal(par[settled], pack.par[settled])
    assert grades[settled].tolist() == [CODES[grade] for grade in pack.grades[settled]]


def test_the_sieve_leaves_hard_boards_alone(path):
    pack = netcore.generate(9, 70, seed=1, grades="hard")
    solutions, par, grades = sifted("9x9", pack.tiles)
    assert (solutions.max(), par.max(), set(grades)) == (0, -1, {UNKNOWN})


def test_solving_in_bulk_goes_through_the_sieve(monkeypatch):
    class Idle:
        def __init__(self, *_):
            pass

        def judge_unknown(self, *_):
            pass

    pack = netcore.generate(7, 50, seed=1)
    monkeypatch.setattr(solve, "Solver", Idle)
    assert np.array_equal(solve.judge(batch_of(list(pack))).par, pack.par)


def test_a_large_boards_number_holds_across_the_head():
    whole = netcore.generate(41, plain.HEAD + 3, seed=1)
    assert len(set(whole)) == len(whole)
    for start, count in [(0, 1), (2, 1), (plain.HEAD - 1, 2), (plain.HEAD + 1, 2)]:
        part = netcore.generate(41, count, seed=1, start=start, threads=2)
        assert list(part) == list(whole[start : start + count])


def test_boards_made_one_by_one_do_not_repeat_the_head():
    pack = netcore.generate("2x900w", plain.HEAD + 2, seed=1, walls=0.9)
    assert len(set(pack)) == len(pack)


def test_one_large_board_waits_for_no_word(monkeypatch):
    monkeypatch.delattr(lanes, "build")
    assert netcore.generate("hexagonal-41x41")[0].tiles.size == 41 * 41


@pytest.mark.parametrize(
    ("size", "asked", "tuned", "words"),
    [
        ("3x3", {"holes": 0.9}, {}, "two tiles"),
        ("hexagonal-3x3", {"walls": 0.5}, {}, "only squares"),
        ("hexagonal-3x3", {}, {"sweeps": Sweeps(0, 5)}, "only squares"),
    ],
)
def test_the_kernel_refuses_what_it_cannot_make(size, asked, tuned, words):
    request = Request.parse(size)
    tuning = lane_tuning(request)._replace(**tuned)
    with pytest.raises(ValueError, match=words):
        lanes.build().Generator(request._replace(**asked), tuning, lambda: None)
