"""A board as text for a terminal.

Cables joined to the server are heavy and the rest light, as the game fills them with ink.

    ╭───────────╮
    │ ■━━━┓   □ │     ◉ the server     ■ □ computers, on and off
    │   · ┃ ·═╧═│
    │ ■━━━◉ ║░░░│     ║ ═ walls        ░ a hole
    ╰───────────╯     a dotted border wraps
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from netcore._net.position import Position
from netcore._net.tile import Side

if TYPE_CHECKING:
    from netcore._net.board import Board, Grid

EAST, NORTH, WEST, SOUTH = map(int, Side)  # an enum is slow over a million tiles
LIT = 16  # added to a tile that is joined to the server
SERVER, RED_SERVER = "◉", "\x1b[1;31m◉\x1b[0m"
CENTRES = "░□□└□─┘┴□┌│├┐┬┤┼░■■┗■━┛┻■┏┃┣┓┳┫╋"  # by tile


def draw(board: Board, tiles: Grid | None = None, *, colour: bool = False) -> str:
    """The board with its tiles turned as `tiles`, or as it starts. `colour` adds ANSI codes."""
    position = Position(board, tiles)
    rows: list[list[int]] = (position.tiles + LIT * position.lit).tolist()
    walls: list[list[int]] = board.walls.tolist()
    server_x, server_y = board.server
    lines = [_border(rows[0], walls[0], NORTH, board.wrap)]
    for y, row in enumerate(rows):
        cells = [_cell(tile) for tile in row]
        if y == server_y and row[server_x] % LIT:
            cell = cells[server_x]
            cells[server_x] = cell[0] + (RED_SERVER if colour else SERVER) + cell[2]
        if y:
            lines.append(_between_rows(rows[y - 1], row, walls[y], board.wrap))
        lines.append(_row(cells, row, walls[y], board.wrap))
    lines.append(_border(rows[-1], walls[-1], SOUTH, board.wrap))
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
