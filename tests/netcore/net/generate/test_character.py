"""Speed is not bought with dull boards: the mix of tiles, variety and independence hold."""

from functools import cache

import numpy as np
import pytest

import netcore

ENDS, STRAIGHTS, CORNERS, TEES = PIECES = [1, 2, 4, 8], [5, 10], [3, 6, 12, 9], [7, 14, 13, 11]
REQUESTS = {
    "plain": ("9x9", {}),
    "walled": ("9x9", {"walls": 0.02}),
    "wrapping": ("9x9w", {}),
    "hard": ("9x9", {"level": "hard"}),
    "winding": ("9x9", {"branching": 0}),
    "thin": ("50x3", {}),
    "hexagons": ("hexagonal-9x9", {}),
    "winding hexagons": ("hexagonal-9x9", {"branching": 0}),
}


@cache
def made(name):
    size, options = REQUESTS[name]
    return netcore.generate(size, 12_000, seed=3, **options)


def cables(name):
    """A row a board, and a column for each side that some have a cable on and some do not."""
    solutions = made(name).solutions
    bits = np.unpackbits(solutions.reshape(len(solutions), -1), axis=1)
    return bits[:, bits.std(axis=0) > 0].astype(np.float32)


@pytest.mark.parametrize(
    ("name", "usual"),
    [
        ("plain", (30, 11, 32, 27)),
        ("walled", (30, 11, 32, 27)),
        ("wrapping", (30, 10, 32, 28)),
        ("hard", (30, 10, 32, 28)),
    ],
)
def test_the_mix_of_tiles_is_the_usual_one_and_favours_no_direction(name, usual):
    for grids in (made(name).solutions, made(name).tiles):
        share = np.bincount(grids.ravel(), minlength=16) * 100 / grids.size
        assert [share[tiles].sum() for tiles in PIECES] == pytest.approx(usual, abs=1)
        assert max(share[tiles].max() / share[tiles].min() for tiles in PIECES) < 1.04


def test_straights_do_not_line_up():
    solved = made("plain").solutions
    in_line = np.sum((solved[:, :, 1:] == 5) & (solved[:, :, :-1] == 5))
    assert 2 * in_line / len(solved) == pytest.approx(1.2, abs=0.25)


@pytest.mark.parametrize("side", [9, 12, 13, 25, 40, 41])
def test_a_few_boards_in_a_hundred_are_hard_at_any_size(side):
    pack = netcore.generate(side, 2000 if side < 40 else 900, seed=1)
    assert 0.015 < np.mean(pack.grades == "hard") < 0.04
    share = np.isin(pack.solutions, STRAIGHTS).mean()
    assert 0.105 < share < 0.13, "mending should not pile up straights"


@pytest.mark.parametrize("name", REQUESTS)
def test_no_solution_comes_twice(name):
    assert len({solution.tobytes() for solution in made(name).solutions}) == len(made(name))


@pytest.mark.parametrize("name", REQUESTS)
def test_neighbours_are_no_more_alike_than_boards_of_other_seeds(name):
    """Neighbours grow in one word, along one order of the cells."""
    sides = cables(name)
    by_chance = np.mean(sides.mean(axis=0) ** 2 + (1 - sides.mean(axis=0)) ** 2)
    for gap in (1, 2, 7, 40):
        assert np.mean(sides[gap:] == sides[:-gap]) - by_chance < 0.004


@pytest.mark.parametrize("name", ["plain", "hexagons"])
def test_neighbours_are_scrambled_apart(name):
    par = made(name).par
    assert abs(np.corrcoef(par[1:], par[:-1])[0, 1]) < 0.04
