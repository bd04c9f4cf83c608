"""A board as text for a terminal.

Cables joined to the server are heavy and the rest light, as the game fills them with ink.

    ╭───────────╮
    │ ■━━━┓   □ │     ◉ the server     ■ □ computers, on and off
    │   · ┃ ·═╧═│
    │ ■━━━◉ ║░░░│     ║ ═ walls        ░ a hole
    ╰───────────╯     a dotted border wraps

On other tilings a tile is a node, ● if it is joined to the server and else ○. Hexagons' cables
are lines. The rest run at angles that no character has, so they are drawn in Braille dots.
"""

# ruff: noqa: RUF001

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.size import Size
from netcore._net.model.tilings import Side
from netcore._net.model.topology import Topology, from_beyond

Cells = NDArray[np.uint8]

EAST, NORTH, WEST, SOUTH = map(int, Side)  # an enum is slow over a million tiles
LIT = 16  # added to a tile that is joined to the server
SERVER = "◉"
CENTRES = "░□□└□─┘┴□┌│├┐┬┤┼░■■┗■━┛┻■┏┃┣┓┳┫╋"  # by tile

# A hexagon's cable, by its bit: the columns and rows to its tip, and its character.
HEXAGON_ARMS = {
    1: (2, 0, "─"),
    2: (1, -1, "╱"),
    4: (-1, -1, "╲"),
    8: (-2, 0, "─"),
    16: (-1, 1, "╱"),
    32: (1, 1, "╲"),
}
BRAILLE = 0x2800
BRAILLE_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint16)  # [row, column]
LINE_CABLE, DOTTED_CABLE = 3, 2.3  # about how many columns a tiling's shortest cable takes


def draw(
    size: Size, tiles: Cells, lit: NDArray[np.bool_], walls: Cells, server: tuple[int, int]
) -> str:
    """The arrays have a value for each cell, and `server` is a place."""
    if size.square:
        return _squares(size, tiles, lit, walls, server)
    topology = Topology.of(size)
    if size.tiling == "hexagonal":
        screen = _Screen(topology, LINE_CABLE)
        screen.draw_lines(tiles, lit)
    else:
        screen = _Screen(topology, DOTTED_CABLE)
        screen.draw_dots(tiles)
    screen.draw_nodes(tiles, lit, topology.cell(*server))
    return screen.framed()


class _Screen:
    """Characters, stretched a little so that every unit of the tiling falls on them alike."""

    def __init__(self, topology: Topology, shortest_cable: float) -> None:
        self._topology = topology
        examples = np.unique(topology.kinds, return_index=True)[1].tolist()
        self._sides = [topology.sides(cell) for cell in examples]
        arms = [_to_the_sides(topology, cell) for cell in examples]
        pitch = topology.periods.diagonal() / (topology.width, topology.height)
        columns = shortest_cable / min(np.hypot(*arm.T).min() for arm in arms)
        # A row is as high as two columns are wide. Indented rows need an even count of columns.
        scale = np.rint(pitch * columns / 2) * (2, 1) / pitch
        self._arms = [arm * scale for arm in arms]
        self._centres = topology.centres * scale + 1e-6  # so that equal halves round one way
        self._nodes = np.rint(self._centres).astype(np.int32)
        width, height = np.ceil(np.array(topology.bounds[2:]) * scale).astype(int) + 1
        self._codes = np.full((height, width), ord(" "), np.uint16)

    def draw_lines(self, tiles: Cells, lit: NDArray[np.bool_]) -> None:
        met = tiles & from_beyond(self._topology, tiles)
        for bit, (across, down, line) in HEXAGON_ARMS.items():
            codes = np.where(lit & (down == 0), ord("━"), ord(line))
            cabled = tiles & bit != 0
            self._put(cabled, codes, across, down)
            if not down:
                self._put(cabled, codes, across // 2, 0)
                self._put(met & bit != 0, codes, 3 * across // 2, 0)

    def draw_dots(self, tiles: Cells) -> None:
        dots, slips = np.zeros_like(self._codes), self._nodes - self._centres
        last = np.subtract(dots.shape[::-1], 1)
        for kind, (sides, arms) in enumerate(zip(self._sides, self._arms, strict=True)):
            for bit, arm in zip(sides, arms, strict=True):
                cells = np.flatnonzero((self._topology.kinds == kind) & (tiles & bit != 0))
                beyond = self._topology.neighbours[cells, bit.bit_length() - 1]
                # Nodes slip onto whole characters. Their cables meet half way between them.
                slip = (slips[cells] + slips[np.where(beyond < 0, cells, beyond)]) / 2
                start, end = self._nodes[cells], self._centres[cells] + arm + slip
                for share in np.linspace(0, 1, round(max(abs(arm * (2, 4)))) + 2):
                    points = np.clip(start + share * (end - start), 0, last)
                    x, y = ((points + 0.5) * (2, 4)).astype(int).T
                    dots[y // 4, x // 2] |= BRAILLE_DOTS[y % 4, x % 2]
        np.copyto(self._codes, BRAILLE + dots, where=dots != 0)

    def draw_nodes(self, tiles: Cells, lit: NDArray[np.bool_], server: int) -> None:
        computers = tiles & (tiles - 1) == 0
        codes = np.array([*map(ord, "○●□■")])[lit + 2 * computers]
        codes[server] = ord(SERVER)
        codes[tiles == 0] = ord("░")
        self._put(np.ones_like(lit), codes, 0, 0)

    def framed(self) -> str:
        across, down = "┄┊" if self._topology.wrap else "─│"
        width = self._codes.shape[1]
        rows = (f"{down}{row.tobytes().decode('utf-16')}{down}" for row in self._codes)
        return "\n".join([f"╭{across * width}╮", *rows, f"╰{across * width}╯"])

    def _put(self, cells: NDArray[np.bool_], codes: NDArray[np.int_], x: int, y: int) -> None:
        columns, rows = self._nodes[cells].T
        self._codes[rows + y, columns + x] = codes[cells]


def _to_the_sides(topology: Topology, cell: int) -> NDArray[np.float64]:
    """From its centre and at right angles, which is straight towards the next cell's centre."""
    corners = topology.polygon(cell) - topology.centres[cell]
    sides = np.roll(corners, -1, axis=0) - corners
    along = (corners * sides).sum(1, keepdims=True) / (sides**2).sum(1, keepdims=True)
    return np.asarray(corners - along * sides)


def _squares(
    size: Size, tiles: Cells, lit: NDArray[np.bool_], walls: Cells, server: tuple[int, int]
) -> str:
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
