"""A board as a question in plain text, for a reader who knows nothing of the game."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from netcore._net.model.board import Board, Grid, as_board
from netcore._net.model.tilings import Side

RULES = """\
Solve this Net puzzle.

Each cell of the board holds a tile, which has cables from its centre to some of its sides. You \
may turn each tile where it is, but not move or mirror it. Turn the tiles so that:
1. every cable meets a cable of the neighbouring tile, across the side that they share;
2. all tiles are joined in one network;
3. the network has no loop."""

SQUARES = """\
A tile is one hexadecimal digit: the sum of its cables, with east 1, north 2, west 4 and south 8. \
So 3 is a corner with cables east and north, and its turns are 3, 6, c and 9."""

OTHER_CELLS = """\
Each side of a cell has a bit, and a tile is two hexadecimal digits: the sum of the bits of its \
cables. A cell's sides are listed in order round it. One turn moves every cable on to the next \
side in the list, and from the last to the first. "01>5.08" says that side 01 is shared with cell \
5, where it is side 08. "01>none" says that no tile lies beyond side 01, so it has no cable."""


def prompt(board: Board | str) -> str:
    """The rules, the board, and the form of the answer, which is the solution's digits."""
    board = as_board(board)
    size = board.topology.size
    described = _squares(board) if size.square else _other_cells(board)
    order = "row by row from the top, each from left to right" if size.square else "cell by cell"
    answer = (
        f'End your reply with a line that has "Answer: " and the turned tiles, {order}:'
        f" {size.area * size.digits} hexadecimal digits in all, with no spaces."
        f" If no tile needed a turn, the digits would be {digits(board, board.tiles)}."
    )
    return "\n\n".join([RULES, *described, answer])


def digits(board: Board, tiles: Grid) -> str:
    """The tiles as an answer spells them."""
    both = tiles.tobytes().hex()
    return both[1::2] if board.topology.size.square else both


def _squares(board: Board) -> Iterator[str]:
    yield SQUARES
    notes = [f"The board has {board.width} columns and {board.height} rows, with north at the top."]
    notes.append(
        "It wraps: a cable that leaves at one edge comes back at the opposite edge."
        if board.wrap
        else "No cable may point off its edge."
    )
    if not board.tiles.all():
        notes.append("A 0 is a hole: it stays 0, and no cable may point into it.")
    yield " ".join(notes)
    yield "\n".join(" ".join(digits(board, row)) for row in board.tiles)
    walls = [
        f"- on the {name} side of row {y + 1}, column {x + 1}"
        for name, side in (("east", Side.EAST), ("south", Side.SOUTH))
        for y, x in np.argwhere(board.walls & side.value).tolist()
    ]
    if walls:
        yield "\n".join(["No cable may cross a wall. Counting from 1, there is a wall:", *walls])


def _other_cells(board: Board) -> Iterator[str]:
    topology, tiles = board.topology, board.tiles.tolist()
    neighbours, backs = topology.neighbours.tolist(), topology.backs.tolist()

    def side(cell: int, bit: int) -> str:
        beyond, back = neighbours[cell][bit.bit_length() - 1], backs[cell][bit.bit_length() - 1]
        return f"{bit:02x}>{f'{beyond}.{back:02x}' if beyond >= 0 and tiles[beyond] else 'none'}"

    def line(cell: int, tile: int) -> str:
        if not tile:
            return f"cell {cell}: a hole, which stays 00"
        sides = " ".join(side(cell, bit) for bit in topology.sides(cell))
        return f"cell {cell}: tile {tile:02x}, sides {sides}"

    yield OTHER_CELLS
    yield f"The board has {len(tiles)} cells, on the {topology.tiling} tiling."
    yield "\n".join(line(cell, tile) for cell, tile in enumerate(tiles))
