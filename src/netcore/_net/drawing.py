"""A board as text for a terminal.

Cables joined to the server are heavy and the rest light, as the game fills them with ink.

    ╭───────────╮
    │ ■━━━┓   □ │     ◉ the server     ■ □ computers, on and off
    │   · ┃ ·═╧═│
    │ ■━━━◉ ║░░░│     ║ ═ walls        ░ a hole
    ╰───────────╯     a dotted border wraps
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from netcore._net.size import Size
from netcore._net.tile import Side

Cells = NDArray[np.uint8]

EAST, NORTH, WEST, SOUTH = map(int, Side)  # an enum is slow over a million tiles
LIT = 16  # added to a tile that is joined to the server
SERVER = "◉"
CENTRES = "░□□└□─┘┴□┌│├┐┬┤┼░■■┗■━┛┻■┏┃┣┓┳┫╋"  # by tile


def draw(
    size: Size, tiles: Cells, lit: NDArray[np.bool_], walls: Cells, server: tuple[int, int]
) -> str:
    """The arrays have a value for each cell, and `server` is a place."""
    rows: list[list[int]] = (tiles + LIT * lit).tolist()
    wall_rows: list[list[int]] = walls.tolist()
    server_x, server_y = server
    lines = [_border(rows[0], wall_rows[0], NORTH, size.wrap)]
    for y, row in enumerate(rows):
        cells = [_cell(tile) for tile in row]
        if y == server_y and row[server_x] % LIT:
            cell = cells[server_x]
            cells[server_x] = cell[0] + SERVER + cell[2]
        if y:
            lines.append(_between_rows(rows[y - 1], row, wall_rows[y], size.wrap))
        lines.append(_row(cells, row, wall_rows[y], size.wrap))
    lines.append(_border(rows[-1], wall_rows[-1], SOUTH, size.wrap))
    return "\n".join(lines)


def _cell(tile: int) -> str:
    if not tile % LIT:
        return "░░░"
    return _arm(tile, WEST) + CENTRES[tile] + _arm(tile, EAST)


def _arm(tile: int, side: int) -> str:
    return " " if not tile & side else "━" if tile & LIT else "─"


def _row(cells: list[str], row: list[int], walls: list[int], wrap: bool) -> str:
    parts = ["║" if walls[0] & WEST else "┊" if wrap else "│"]
    for x, cell in enumerate(cells[:-1]):
        joint = _arm(row[x], EAST) if row[x + 1] & WEST else " "
        parts += cell, "║" if walls[x] & EAST else joint
    return "".join([*parts, cells[-1], parts[0]])


def _between_rows(above: list[int], below: list[int], walls: list[int], wrap: bool) -> str:
    edge = "┊" if wrap else "│"
    return edge + "·".join(map(_gap, above, below, walls)) + edge


def _gap(above: int, below: int, walls: int) -> str:
    stubs = bool(above & SOUTH) + 2 * bool(below & NORTH)
    if walls & NORTH:
        return f"═{'═╧╤╪'[stubs]}═"
    lit = (above if stubs == 1 else below) & LIT
    return f" {(' ╹╻┃' if lit else ' ╵╷│')[stubs]} "


def _border(row: list[int], walls: list[int], side: int, wrap: bool) -> str:
    top = side == NORTH
    line = "┄" if wrap else "─"

    def piece(tile: int, wall: int) -> str:
        if wall & side:
            return f"═{'╧╤'[top] if tile & side else '═'}═"
        stub = ("┸┰" if tile & LIT else "┴┬")[top]
        return line + (stub if tile & side else line) + line

    left, right = "╭╮" if top else "╰╯"
    return left + line.join(map(piece, row, walls)) + right
