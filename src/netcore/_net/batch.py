"""Boards of one size as numpy arrays: the unit in which many boards are solved and stored."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._net.block import Block
from netcore._net.board import Board, on_both_sides, size_of
from netcore._net.grade import GRADES, Grade
from netcore._net.size import Size
from netcore._net.tilings import Side

NO_PAR = -1

Cells = NDArray[np.unsignedinteger[Any]]


def cell_type(size: Size) -> np.dtype[np.unsignedinteger[Any]]:
    """uint8 on squares, and uint16 on other tilings."""
    return np.dtype(f"u{size.digits}")


@dataclass(frozen=True, slots=True)
class Batch:
    """Where a board has no single solution, or is not yet solved, that is 0 and its par NO_PAR."""

    size: Size
    cells: Cells  # (count, *size.array_shape): the tile in the low half, its solution in the high
    walls: NDArray[np.uint8] | None  # of the same shape: EAST and SOUTH bits only
    par: NDArray[np.int32]
    grades: NDArray[np.uint8]  # places in GRADES
    ratings: NDArray[np.int64] | None = None  # (count, 3): depth, stalls and rating, if known

    @classmethod
    def from_block(cls, block: Block) -> Batch:
        grid = (-1, *block.size.array_shape)
        return cls(
            block.size,
            np.frombuffer(block.cells, cell_type(block.size)).reshape(grid),
            None if block.walls is None else np.frombuffer(block.walls, np.uint8).reshape(grid),
            np.frombuffer(block.par, np.int32),
            np.frombuffer(block.grades, np.uint8),
            None
            if block.ratings is None
            else np.frombuffer(block.ratings, np.int64).reshape(-1, 3),
        )

    @classmethod
    def unsolved(cls, size: Size, tiles: Cells, walls: NDArray[np.uint8] | None) -> Batch:
        grid = (-1, *size.array_shape)
        count = tiles.size // size.area
        return cls(
            size,
            tiles.astype(cell_type(size), copy=False).reshape(grid),
            None if walls is None or not walls.any() else walls.reshape(grid),
            np.full(count, NO_PAR, np.int32),
            np.full(count, GRADES.index(Grade.UNKNOWN), np.uint8),
        )

    @classmethod
    def from_board(cls, board: Board) -> Batch:
        walls = board.walls & np.uint8(Side.EAST | Side.SOUTH)
        return cls.unsolved(size_of(board), board.tiles.copy(), walls)

    @property
    def tiles(self) -> NDArray[np.uint8]:
        return self.cells & np.uint8(15) if self.size.square else self.cells.astype(np.uint8)

    @property
    def solutions(self) -> NDArray[np.uint8]:
        return (self.cells >> np.uint8(4 * self.size.digits)).astype(np.uint8, copy=False)

    @property
    def walls_on_both_sides(self) -> NDArray[np.uint8]:
        """As `Board.walls` has them."""
        if self.walls is None:
            return np.zeros_like(self.cells, np.uint8)
        return on_both_sides(self.walls, self.size)

    @property
    def known_ratings(self) -> NDArray[np.int64]:
        if self.ratings is None:
            raise ValueError("these boards have not been rated")
        return self.ratings

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> Batch:
        walls = None if self.walls is None else self.walls[rows]
        ratings = None if self.ratings is None else self.ratings[rows]
        return Batch(self.size, self.cells[rows], walls, self.par[rows], self.grades[rows], ratings)

    def __len__(self) -> int:
        return len(self.cells)

    def board(self, index: int) -> Board:
        walls = None if self.walls is None else self.walls[index]
        return Board(self.cells[index] & (16**self.size.digits - 1), walls=walls, size=self.size)
