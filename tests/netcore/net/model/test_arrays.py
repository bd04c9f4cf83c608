"""Arrays of any type, shape and stride either give the right answer or never reach a kernel."""

import numpy as np
import pytest

import netcore
from netcore import Board, Position, fifteen

BOARD = netcore.generate("7x5", seed=1, walls=0.2)[0]
SLIDES = np.array([[8, 2, 0], [4, 6, 1], [3, 7, 5]])

SAME_VALUES = {
    "fortran": np.asfortranarray,
    "every other": lambda grid: np.repeat(np.repeat(grid, 2, 0), 2, 1)[::2, ::2],
    "backwards": lambda grid: grid[::-1, ::-1].copy()[::-1, ::-1],
    "big-endian": lambda grid: grid.astype(">i8"),
    "int8": lambda grid: grid.astype(np.int8),
    "unaligned": lambda grid: np.frombuffer(
        b"\0" + grid.astype(np.int32).tobytes(), np.int32, offset=1
    ).reshape(grid.shape),
    "lists": np.ndarray.tolist,
}
WRONG = {
    "fractions": lambda grid: grid + 0.5,
    "text": lambda grid: np.full(grid.shape, "x"),
    "nothing": lambda grid: np.full(grid.shape, None),
    "too large": lambda grid: grid.astype(np.int64) + 256,
    "negative": lambda grid: grid.astype(np.int64) - 256,
    "three axes": lambda grid: np.stack([grid, grid]),
    "empty": lambda grid: grid[:0],
    "no axis": lambda grid: grid[0, 0],
}


def all_about(board):
    position = Position(board)
    proof, hint = netcore.explain(board), netcore.hint(position)
    return netcore.solve(board), list(proof.steps), hint, position.lit.tolist(), board.id


@pytest.mark.parametrize("change", SAME_VALUES.values(), ids=SAME_VALUES)
def test_the_layout_of_an_array_does_not_matter(change, tmp_path, monkeypatch):
    monkeypatch.setenv("NETCORE_CACHE", str(tmp_path))
    assert all_about(Board(change(BOARD.tiles), walls=change(BOARD.walls))) == all_about(BOARD)
    solution = netcore.solve(BOARD).solution
    assert np.array_equal(*(Position(BOARD).quarters_to(s) for s in (change(solution), solution)))
    assert len(fifteen.solve(fifteen.Position(change(SLIDES))).moves) == 24


@pytest.mark.parametrize("spoil", WRONG.values(), ids=WRONG)
@pytest.mark.parametrize(
    "use",
    [
        lambda spoil: Board(spoil(BOARD.tiles)),
        lambda spoil: Board(BOARD.tiles, walls=spoil(BOARD.walls)),
        lambda spoil: Position(BOARD).quarters_to(spoil(BOARD.tiles)),
        lambda spoil: fifteen.Position(spoil(SLIDES)),
    ],
    ids=["tiles", "walls", "goal", "fifteen"],
)
def test_a_wrong_array_is_refused(use, spoil):
    with pytest.raises(netcore.FormatError):
        use(spoil)
